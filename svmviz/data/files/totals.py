"""Totals and averages below a table, which would otherwise pass for points."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from svmviz.data.files.limits import MARGIN_ROWS
from svmviz.data.files.numerals import is_number, matches
from svmviz.data.files.table import Column
from svmviz.model.arrays import Flags

_TOTAL = r"(grand |sub)?totals?|sum|mean|average|avg|tổng( cộng| số)?|cộng|trung bình"
# These count only beside a total: Max may be a person.
_STATISTIC = r"min(imum)?|max(imum)?|median|count|sd|st\.? ?dev|std|(lớn|nhỏ|cao|thấp) nhất"
# Fewer terms, or a sum no larger than they are, can match the next row by chance.
_FEWEST_TERMS = 4


def _titled(cells: pd.DataFrame, words: str) -> Flags:
    """Rows with one of these words in their first two cells. A word that repeats is a label."""
    rows = np.zeros(len(cells), bool)
    for _, column in cells.iloc[:, :2].items():
        found = matches(column, rf"(?i)({words})( \(.*\))? ?:?")
        rows[found] |= ~column[found].duplicated(keep=False).to_numpy()
    return rows


def named_totals(cells: pd.DataFrame) -> Flags:
    """Rows that begin with a word like Total, and have no data below them."""
    totals = _titled(cells, _TOTAL)
    if not totals[-MARGIN_ROWS:].any():
        return np.zeros(len(cells), bool)
    summaries, tail = totals | _titled(cells, _STATISTIC), cells.tail(MARGIN_ROWS).to_numpy(object)
    numbers = is_number(pd.Series(tail.ravel(), dtype="str")).reshape(tail.shape).sum(axis=1)
    data = np.flatnonzero((numbers >= 2) & ~summaries[-len(tail) :])
    summaries[: len(cells) - len(tail) + data.max(initial=0)] = False
    return summaries & (summaries & totals).any()


def summed_row(columns: Sequence[Column], length: int) -> Flags:
    """The last row of numbers, if in two columns or more it is the sum of all the others."""
    rows = np.zeros(length, bool)
    numeric = [column.numbers for column in columns if column.numbers is not None]
    counts = sum((~np.isnan(values) for values in numeric), np.zeros(length, int))
    last = np.flatnonzero(counts >= 2).max(initial=0)
    with np.errstate(all="ignore"):
        sums = [
            np.count_nonzero(np.nan_to_num(values[:last])) >= _FEWEST_TERMS
            and abs(values[last]) > np.nanmax(abs(values[:last]))
            and np.isclose(np.nansum(values[:last]), values[last], rtol=1e-3, atol=0)
            for values in numeric
        ]
    rows[last] = sum(sums) >= max(2, len(sums) / 2)
    return rows
