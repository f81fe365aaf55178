"""Excel workbooks."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import openpyxl
import pandas as pd

from svmviz.data.files.limits import MARGIN_ROWS, MAX_BYTES, MAX_MEGABYTES, check_cells, check_shape
from svmviz.data.files.numerals import STORED
from svmviz.data.files.table import Grid
from svmviz.text import tr

# Its warnings are about styles and extensions, and some quote a cell.
warnings.filterwarnings("ignore", module="openpyxl")


@contextmanager
def _refusing_damage() -> Iterator[None]:
    """A damaged workbook can raise almost anything, with its cells in the message."""
    try:
        yield
    except Exception:
        raise ValueError(tr("The file is damaged, or is not an xlsx workbook.")) from None


def _text(value: object) -> str:
    if isinstance(value, float):
        return repr(value) if "e" in repr(value) else f"{value!r}{STORED}"
    return str(value)


class Workbook:
    def __init__(self, content: bytes) -> None:
        with _refusing_damage(), zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(entry.file_size for entry in archive.infolist())
        if unpacked > MAX_BYTES:
            raise ValueError(
                tr(
                    "The workbook is larger than {limit} MB once unpacked. Save the sheet as CSV.",
                    limit=MAX_MEGABYTES,
                )
            )
        with _refusing_damage():
            self._book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        shown_first = sorted(self._book.worksheets, key=lambda s: s.sheet_state != "visible")
        self.sheets: tuple[str, ...] = tuple(sheet.title for sheet in shown_first)

    def _values(self, name: str) -> Iterator[tuple[object, ...]]:
        with _refusing_damage():
            sheet = self._book[name]
            sheet.reset_dimensions()  # the size that a sheet declares is often wrong
            yield from sheet.values

    def grid(self, name: str) -> Grid:
        rows, width, cells = [], 0, 0
        for count, values in enumerate(self._values(name)):
            check_shape(count // 2, 1)  # past Excel's own last row: a row number is corrupt
            cells += len(values)  # a formatted cell far to the right brings all those before it
            check_cells(cells)
            row = ["" if value is None else _text(value) for value in values]
            while row and not row[-1]:
                row.pop()
            if row:
                rows.append(row)
                width = max(width, len(row))
                check_shape(len(rows) - MARGIN_ROWS, width)
        for row in rows:
            row += [""] * (width - len(row))
        return Grid(pd.DataFrame(rows, dtype="str"), np.zeros(len(rows), bool))
