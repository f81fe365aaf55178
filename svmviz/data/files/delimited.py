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
_SAMPLE_LINES = 20
_SAMPLE_CHARACTERS = 4000


def _separator(lines: list[str]) -> str:
    """Judged on rows with digits from below any title, with aligning spaces squeezed."""
    rows = [line for line in lines if re.search(r"\d", line)] or lines
    rows = rows[len(rows) // 4 :][-_SAMPLE_LINES:]
    rows = rows[: max(2, _SAMPLE_CHARACTERS // max(map(len, rows)))]
    # What is inside quotes says nothing about the separator, and makes the search slow.
    sample = "\n".join(re.sub(r'"[^"]*"', "0", row).strip(" ")[:_SAMPLE_CHARACTERS] for row in rows)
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


def read_delimited(text: str) -> Grid:
    """`text` has only \\n at the ends of its lines, and is not blank."""
    *top, rest = text.split("\n", MARGIN_ROWS)
    if len(top) < MARGIN_ROWS:
        top, rest = [*top, rest], ""
    top = [line for line in top if line.strip() and not line.startswith("```")]
    declared = re.fullmatch(r'"?sep=([,;\t|])"?\s*', top[0]) if top else None
    top = top[1:] if declared else top
    if not top:
        raise ValueError(tr("The file has no rows of data."))
    separator = declared[1] if declared else _separator(top)
    if separator == " ":  # numpy.savetxt writes its header as a comment
        top = [line.removeprefix("# ") for line in top]
    count = text.count("\n") - MARGIN_ROWS
    if count > MAX_ROWS:  # blank lines are not rows, but take longer to tell apart
        count = sum(
            1 for _ in islice(re.finditer(r"\S.*", text), MARGIN_ROWS, 2 * MARGIN_ROWS + MAX_ROWS)
        )
    check_shape(count, 1)
    try:
        rows = _rows(top, separator)
        width = max(multimode(len(row) for row in rows if any(row)), default=len(rows[0]))
        check_shape(count, width)
        if (header := _short_header(rows, width)) is not None:
            named = len(rows[header])
            if named == width - 1 and _are_row_names([row[0] for row in rows[header + 1 :]]):
                top[header] = f'""{separator}{top[header]}'
            elif separator == ",":
                raise ValueError(
                    tr(
                        "The header names {named} columns, but the rows have {width}. If the "
                        "numbers have decimal commas, save the file with semicolons.",
                        named=named,
                        width=width,
                    )
                )
        if separator != " ":  # a header may name columns that most rows leave off
            above = rows[: [len(row) for row in rows].index(width)]
            width = max([width, *map(len, above)])
            check_shape(count, width)
        # The ruler makes one spare column, in which rows that are too long show themselves.
        ruler = separator.join(map(str, range(width + 1)))
        cells = pd.read_csv(
            io.BytesIO("\n".join([ruler, *top, rest]).encode()),
            sep=r"\s+" if separator == " " else separator,
            usecols=range(width + 1),
            index_col=False,
            dtype="str",
            na_filter=False,
            skipinitialspace=True,
        )
    except (csv.Error, pd.errors.ParserError):
        raise ValueError(
            tr("A quotation mark is never closed, or a cell is far too long.")
        ) from None
    spare = cells.pop(str(width)).str.strip()
    overlong = ((spare != "") & ~spare.str.startswith("#")).to_numpy(bool)
    return Grid(cells, overlong, "." if separator in ", |" else None)
