from string import Formatter

import pytest

from svmviz.text.catalogue import LANGUAGES, speaking, tr, translations
from svmviz.text.messages import source_messages

pytestmark = pytest.mark.parametrize("language", LANGUAGES.keys() - {"en"})


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_every_message_is_translated_and_none_is_left_over(language):
    translated = {message for message, text in translations(language).items() if text}
    assert translated == set(source_messages()), "run `make messages`, then fill in the blanks"


def test_translations_keep_their_fields(language):
    assert not [key for key, text in translations(language).items() if fields(key) != fields(text)]


def test_a_language_holds_only_inside_its_block(language):
    with speaking(language):
        assert tr("Undo") != "Undo"
    assert tr("Undo") == "Undo"
