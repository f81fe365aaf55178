"""Text with commas, semicolons, tabs, bars or spaces between its cells."""

import csv
import io
import re
from itertools import islice
from statistics import multimode

import numpy as np
import pandas as pd
from clevercsv import Detector

from svmviz.data.files.limits import MARGIN_ROWS, MAX_ROWS, check_shape
from svmviz.data.files.numerals import is_number
from svmviz.data.files.table import Grid
from svmviz.text import tr

_SEPARATORS = [",", ";", "\t", "|", " "]
_DECIMAL_COMMA = re.compile(r"(?<![^\s;|])([-+]?[\d.]+),(\d+)(?![^\s;|])")
_QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*+"')
_SAMPLE_LINES = 20
_SAMPLE_CHARACTERS = 4000


def _separator(lines: list[str]) -> str:
    """Judged on rows with digits from below any title, with aligning spaces squeezed."""
    # What is inside quotes says nothing about the separator, and makes the search slow.
    lines = _QUOTED.sub("0", "\n".join(lines)).split("\n")
    rows = [line for line in lines if re.search(r"\d", line)] or lines
    rows = rows[len(rows) // 4 :][-_SAMPLE_LINES:]
    rows = rows[: max(2, _SAMPLE_CHARACTERS // max(map(len, rows)))]
    sample = "\n".join(row.strip(" ")[:_SAMPLE_CHARACTERS] for row in rows)
    sample = re.sub(r" *([,;\t|]) *", r"\1", re.sub(" +", " ", sample))
    sample = re.sub(r"[^\w\n,;\t| .+-]", "", sample)
    sample = _DECIMAL_COMMA.sub(r"\1.\2", sample) if re.search(r"[;\t| ]", sample) else sample
    dialect = Detector().detect(sample, delimiters=_SEPARATORS, method="consistency")
    if dialect is None:
        raise ValueError(
            tr("It is not clear what separates the columns. Save the table as CSV and try again.")
        )
    return " " if dialect.delimiter == "\t" and _tabs_align(lines) else dialect.delimiter or " "


def _tabs_align(lines: list[str]) -> bool:
    """Some rows have spare tabs, which line the cells up and do not stand for empty ones."""
    cells = [[cell for cell in line.split("\t") if cell] for line in lines]
    uneven = len({line.rstrip().count("\t") for line in lines}) > 1
    return uneven and len(set(map(len, cells))) == 1 and cells == [line.split() for line in lines]


def _rows(lines: list[str], separator: str) -> list[list[str]]:
    if separator == " ":
        lines = [line.replace("\t", " ").strip() for line in lines]
    return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))


def _short_header(rows: list[list[str]], width: int) -> int | None:
    """The row of words just above the first full row, if it names too few columns."""
    first = next(i for i, row in enumerate(rows) if len(row) == width)
    if first == 0 or not 2 <= len(rows[first - 1]) < len(np.trim_zeros(np.array(rows[first]), "b")):
        return None
    above, below = (is_number(pd.Series(rows[i]).str.strip()).any() for i in (first - 1, first))
    return first - 1 if below and not above else None


def _are_row_names(cells: list[str]) -> bool:
    """R writes row names, or 1, 2, 3…, under no heading."""
    counted = cells == [str(i + 1) for i in range(len(cells))]
    return counted or (len(set(cells)) == len(cells) and not is_number(pd.Series(cells)).any())


def _complete_header(top: list[str], rows: list[list[str]], width: int, separator: str) -> None:
    """Give R's row names a heading in `top`; refuse rows that were split inside their numbers."""
    if (header := _short_header(rows, width)) is None:
        return
    named = len(rows[header])
    if named == width - 1 and _are_row_names([row[0] for row in rows[header + 1 :]]):
        top[header] = f'""{separator}{top[header]}'
    elif separator == ",":
        raise ValueError(
            tr(
                "The header names {named} columns, but the rows have {width}. If the numbers have "
                "decimal commas, or commas between thousands, save the file with semicolons.",
                named=named,
                width=width,
            )
        )


def _check_quotes(cells: pd.DataFrame, separator: str) -> None:
    """Two stray quotation marks make one cell of all the rows between them."""
    width = cells.shape[1]
    lines = (
        line.split(separator)
        for _, column in cells.items()
        for cell in column[column.str.contains("\n", regex=False)].head(MARGIN_ROWS)
        for line in cell.split("\n")[1:]
    )
    rows = list(islice((row for row in lines if len(row) == width), _SAMPLE_LINES))
    numbers = is_number(pd.Series([cell for row in rows for cell in row], dtype="str"))
    if (numbers.reshape(-1, width).sum(axis=1) >= 2).any():
        raise ValueError(tr("A stray quotation mark joins several rows into one cell. Remove it."))


def _rows_below_top(text: str) -> int:
    """Blank lines take longer to tell from rows, so that is done only where it matters."""
    count = text.count("\n") - MARGIN_ROWS
    if count <= MAX_ROWS:
        return count
    return sum(
        1 for _ in islice(re.finditer(r"\S.*", text), MARGIN_ROWS, 2 * MARGIN_ROWS + MAX_ROWS)
    )


def read_delimited(text: str) -> Grid:
    """`text` has only \\n at the ends of its lines."""
    lines = text.split("\n", MARGIN_ROWS)
    top = [line for line in lines[:MARGIN_ROWS] if line.strip() and not line.startswith("```")]
    declared = re.fullmatch(r'"?sep=([,;\t|])"?\s*', top[0]) if top else None
    top = top[1:] if declared else top
    if not top:
        raise ValueError(tr("The file has no rows of data."))
    separator = declared[1] if declared else _separator(top)
    if separator == " ":  # numpy.savetxt writes its header as a comment
        top = [line.removeprefix("# ") for line in top]
    try:
        rows = _rows(top, separator)
        usual = max(multimode(len(row) for row in rows if any(row)), default=len(rows[0]))
        # A header may name columns that most rows leave off.
        above = [] if separator == " " else rows[: [len(row) for row in rows].index(usual)]
        width = max([usual, *map(len, above)])
        check_shape(_rows_below_top(text), width)
        _complete_header(top, rows, usual, separator)
        # The ruler makes one spare column, in which rows that are too long show themselves.
        ruler = separator.join(map(str, range(width + 1)))
        cells = pd.read_csv(
            io.BytesIO("\n".join([ruler, *top, *lines[MARGIN_ROWS:]]).encode()),
            sep=r"\s+" if separator == " " else separator,
            usecols=range(width + 1),
            index_col=False,
            dtype="str",
            na_filter=False,
            skipinitialspace=True,
        )
    except csv.Error, pd.errors.ParserError:
        raise ValueError(
            tr("A quotation mark is never closed, or a cell is far too long.")
        ) from None
    spare = cells.pop(str(width)).str.strip()
    if '"' in text:
        _check_quotes(cells, separator)
    overlong = ((spare != "") & ~spare.str.startswith("#")).to_numpy(bool)
    return Grid(cells, overlong, "." if separator in ", |" else None)
