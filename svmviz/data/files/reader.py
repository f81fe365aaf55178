"""Bytes to a `Table`. The content decides the format, never the file's name."""

from dataclasses import replace
from os import PathLike
from pathlib import Path

import chardet

from svmviz.data.files.delimited import read_delimited
from svmviz.data.files.layout import arrange
from svmviz.data.files.libsvm import is_libsvm, read_libsvm
from svmviz.data.files.limits import MAX_BYTES, check_bytes
from svmviz.data.files.table import DecimalMark, Table
from svmviz.text import tr

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
# Given more to choose from, chardet takes a table's few accents for Thai or Chinese.
_ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
    "cp1258",
)


def read_bytes(path: str | PathLike[str]) -> bytes:
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(
            tr("“{path}” cannot be opened: {reason}.", path=path, reason=error.strerror)
        ) from error
    check_bytes(len(content))
    return content


def _text(content: bytes) -> str:
    encoding = chardet.detect(content, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)[
        "encoding"
    ]
    if encoding is None:
        raise ValueError(tr("This is not a table. Use CSV, TSV, text, xlsx or LIBSVM format."))
    return content.decode(encoding, "replace")


def _checked(table: Table, needs_label: bool) -> Table:
    if len(table) == 1 and not table.numeric:
        raise ValueError(tr("The file has no rows of data."))
    if len(table.columns) == 1:
        raise ValueError(
            tr(
                "Each row is a single cell. Put commas, semicolons or tabs between the columns, "
                "and no quotation marks round the whole row."
            )
        )
    if needs_label and len(table.columns) < 3:
        raise ValueError(
            tr(
                "A table needs at least 3 columns: two of numbers and a label. This has {count}.",
                count=len(table.columns),
            )
        )
    if len(table.numeric) < 2:
        raise ValueError(
            tr(
                "A table needs at least 2 columns of numbers. This has {count}.",
                count=len(table.numeric),
            )
        )
    return table


def _sheet(
    content: bytes,
    sheet: str | int | None,
    decimal: DecimalMark | None,
    header: bool | None,
    needs_label: bool,
) -> Table:
    """The sheet asked for, or else the first that holds a table, with a label if any has one."""
    from svmviz.data.files.workbook import Workbook  # openpyxl is slow to import

    book = Workbook(content)
    names = [name for i, name in enumerate(book.sheets) if sheet in (None, i, name)]
    faults, narrow = [], None
    for name in names:
        grid = book.grid(name)
        try:
            table = _checked(arrange(grid, decimal, header), needs_label)
        except ValueError as fault:
            faults.append(fault)
            continue
        table = replace(table, sheet=name, sheets=book.sheets)
        if len(table.columns) > 2:
            return table
        narrow = narrow or table
    if narrow is not None:
        return narrow
    if faults:
        raise faults[0]
    raise ValueError(
        tr(
            "There is no sheet “{name}”. The sheets are: {sheets}",
            name=sheet,
            sheets=", ".join(book.sheets),
        )
    )


def read_table(
    content: bytes | str,
    sheet: str | int | None = None,
    decimal: DecimalMark | None = None,
    header: bool | None = None,
    needs_label: bool = True,
) -> Table:
    """Read a file's bytes, or pasted text. What is left as None is worked out from the content."""
    check_bytes(len(content))
    if decimal not in (None, ".", ","):
        raise ValueError(tr("The decimal mark must be “.” or “,”."))
    if isinstance(content, bytes):
        if content.startswith(_ZIP):
            return _sheet(content, sheet, decimal, header, needs_label)
        if content.startswith(_OLD_EXCEL):
            raise ValueError(
                tr("This workbook is in the old xls format, or has a password. Save it as xlsx.")
            )
        content = _text(content)
    text = content.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    text = text.lstrip("\ufeff\n").rstrip("\n\x1a")
    if is_libsvm(text):
        return _checked(read_libsvm(text), needs_label)
    return _checked(arrange(read_delimited(text), decimal, header), needs_label)
