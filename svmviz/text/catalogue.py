"""Translation. A message's English text is its key in `<language>.po`, beside this file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

LANGUAGES = {"en": "English", "vi": "Tiếng Việt"}

_language: ContextVar[str | None] = ContextVar("language", default=None)
_defaults: list[Callable[[], str]] = [lambda: "en"]


@cache
def translations(language: str) -> dict[str, str]:
    """Map English messages to `language`. English itself needs no entries."""
    if language == "en":
        return {}
    with Path(__file__).with_name(f"{language}.po").open("rb") as file:
        return {str(entry.id): str(entry.string) for entry in read_po(file) if entry.id}


def set_default_language(find: Callable[[], str]) -> None:
    """Say how to find the language outside any `speaking` block."""
    _defaults.append(find)


def current_language() -> str:
    return _language.get() or _defaults[-1]()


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
    text = translations(current_language()).get(message) or message
    return text.format(**values) if values else text


def later(message: str) -> str:
    """Mark a constant for the catalogue; `tr` translates it where it is shown."""
    return message
