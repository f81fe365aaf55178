"""Translation. A message's English text is its key in `<language>.po`, beside this file."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

LANGUAGES = {"en": "English"}

_language: ContextVar[str] = ContextVar("language", default="en")


@cache
def translations(language: str) -> dict[str, str]:
    """Map English messages to `language`. English itself needs no entries."""
    if language == "en":
        return {}
    with Path(__file__).with_name(f"{language}.po").open("rb") as file:
        return {str(entry.id): str(entry.string) for entry in read_po(file) if entry.id}


def current_language() -> str:
    return _language.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Translate into `language` inside this block, in this thread or task only."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def tr(message: str, /, **values: object) -> str:
    """Translate `message`, then fill its {named} fields."""
    text = translations(_language.get()).get(message) or message
    return text.format(**values) if values else text


def later(message: str) -> str:
    """Mark a constant for the catalogue; `tr` translates it where it is shown."""
    return message
