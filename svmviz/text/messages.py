"""Find every message in the source. Run as a script, this updates each language's catalogue."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from svmviz.text.catalogue import LANGUAGES

_ROOT = Path(__file__).parents[2]
_READERS = {".py": "python", ".js": "javascript"}


def source_messages() -> list[str]:
    files = [_ROOT / "app.py", *(_ROOT / "pages").iterdir(), *(_ROOT / "svmviz").rglob("*")]
    found = [
        message
        for file in sorted(files)
        if file.suffix in _READERS
        for _, message, _, _ in extract_from_file(
            _READERS[file.suffix], file, {"tr": None, "later": None}
        )
    ]
    return list(dict.fromkeys(map(str, found)))


def update(language: str) -> None:
    """Add new messages, untranslated, and drop those that are no longer used."""
    path = Path(__file__).with_name(f"{language}.po")
    with path.open("rb") as file:
        known = {message.id: message.string for message in read_po(file)}
    catalogue = Catalog(language, header_comment="# svmviz. This translation is model-written.")
    for message in source_messages():
        catalogue.add(message, known.get(message, "")).flags.clear()
    with path.open("wb") as file:
        file.write(f"{catalogue.header_comment}\n".encode())
        file.write(b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n')
        write_po(file, catalogue, width=0, omit_header=True)


if __name__ == "__main__":
    for code in LANGUAGES.keys() - {"en"}:
        update(code)
