"""Find the table among titles, blank rows, units and totals."""

from collections import Counter

import numpy as np
import pandas as pd

from svmviz.data.files.limits import MARGIN_ROWS, check_shape
from svmviz.data.files.numerals import STORED, is_missing, is_number, matches, parse_columns
from svmviz.data.files.table import DecimalMark, Grid, Table, tidy
from svmviz.model.arrays import Flags
from svmviz.text import later, tr

_OVERLONG = later("more cells than the table has columns")
_SUMMARY = later("a total or an average")
_SUMMARY_WORDS = r"(?i)((grand |sub)?totals?|sum|mean|average|tổng( cộng| số)?|cộng|trung bình) ?:?"
_RULE = r":?[-=_*]{3,}:?"


def _counts_up(cells: list[str]) -> bool:
    """Headings such as 0, 1, 2 or 2023, 2024."""
    whole = len(cells) > 1 and all(cell.isdecimal() and len(cell) < 5 for cell in cells)
    return whole and bool((np.diff([int(cell) for cell in cells]) == 1).all())


def _locate(head: pd.DataFrame, overlong: Flags, header: bool | None) -> tuple[int | None, int]:
    """The header's row, if there is one, and the first row of data."""
    cells = head.to_numpy(object)
    flat = pd.Series(cells.ravel(), dtype="str")
    number = is_number(flat).reshape(cells.shape)
    word = ~number & ~is_missing(flat).reshape(cells.shape)
    filled = cells != ""
    body = slice(len(cells) // 2, None)
    numeric = number[body].sum(axis=0) > word[body].sum(axis=0)
    wide = 2 * filled.sum(axis=1) > (filled[body].mean(axis=0) >= 0.5).sum()
    numbers, words = number[:, numeric].sum(axis=1), word[:, numeric].sum(axis=1)
    named = wide & (words > 0) & (words >= numbers) & (filled.sum(axis=1) > 1) & ~overlong
    start = int(np.argmax(wide & (2 * numbers > numeric.sum())))

    def merit(row: int) -> tuple[int, int]:
        # A row of groups above the names repeats itself; units below them are in brackets.
        return len({cell for cell in cells[row] if cell and cell[0] not in "(["}), row

    candidates = [row for row in range(start) if named[row]]
    found = max(candidates, key=merit, default=None)
    if found is None:
        first, below = cells[start], cells[start + 1 :]
        unlike = word[start] & (below != first).all(axis=0)
        unlike &= numeric | np.array([2 * len(set(column)) < len(column) for column in below.T])
        unlike |= number[start] & np.array(
            [len(c) > 5 and not any(map(str.isdecimal, c)) for c in below.T]
        )
        if header or (_counts_up(list(first[number[start]])) and unlike.any()):
            found = start
    if found is None:
        return None, int(np.argmax(wide & ((numbers > 0) | (words == 0))))
    if header is False:
        return None, found
    bracketed = matches(flat, r"-?|[(\[].*[)\]]").reshape(cells.shape)
    units = (
        r for r in range(found + 1, start) if bracketed[r].all() or (words[r] and not numbers[r])
    )
    return found, max(units, default=found) + 1


def _names(headings: list[str]) -> list[str]:
    """One distinct name for each column."""
    seen: Counter[str] = Counter()
    names = []
    for position, heading in enumerate(tidy(pd.Series(headings, dtype="str"))):
        name = heading.removesuffix(STORED) if "." in heading else heading
        name = name.removeprefix("# ") or tr("Column {number}", number=position + 1)
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def _summaries(cells: pd.DataFrame) -> Flags:
    """Last rows that begin with a word like Total, where that is not simply a label."""
    rows = np.zeros(len(cells), bool)
    for _, column in cells.iloc[:, :2].items():
        found = matches(column, _SUMMARY_WORDS)
        if not found[:-3].any() and column[found].is_unique:
            rows |= found
    return rows


def arrange(grid: Grid, decimal: DecimalMark | None, header: bool | None) -> Table:
    cells = pd.DataFrame({key: column.str.strip() for key, column in grid.cells.items()})
    blank = np.ones(len(cells), bool)
    for _, column in cells.items():
        if blank.any():
            blank &= matches(column, f"|{_RULE}")
    cells, overlong = cells[~blank], grid.overlong[~blank]
    if cells.empty:
        raise ValueError(tr("The file has no rows of data."))
    heading_row, start = _locate(cells.head(MARGIN_ROWS), overlong[:MARGIN_ROWS], header)
    headings = [""] * cells.shape[1] if heading_row is None else list(cells.iloc[heading_row])
    cells, overlong = cells.iloc[start:].reset_index(drop=True), overlong[start:]
    if cells.empty:
        raise ValueError(tr("The file has no rows of data."))
    kept = [i for i, name in enumerate(headings) if name or (cells.iloc[:, i] != "").any()]
    check_shape(len(cells), len(kept))
    unusable = {_OVERLONG: overlong, _SUMMARY: _summaries(cells.iloc[:, kept[:2]]) & ~overlong}
    sound = ~(overlong | unusable[_SUMMARY])
    columns = parse_columns(
        _names([headings[i] for i in kept]),
        [cells.iloc[:, i].where(sound, "") for i in kept],
        decimal,
        grid.usual_mark,
    )
    return Table(columns, unusable, has_header=heading_row is not None)
