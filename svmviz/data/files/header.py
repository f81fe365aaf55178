"""Find the columns' names, and the first row of data, among titles, notes and units."""

from collections import Counter

import numpy as np
import pandas as pd

from svmviz.data.files.numerals import STORED, is_missing, is_number, matches, units_of
from svmviz.data.files.table import tidy
from svmviz.model.arrays import Flags
from svmviz.text import tr

_BRACKETED = r"-?|[(\[].*[)\]]"


def _counts_up(cells: list[str]) -> bool:
    """Headings such as 0, 1, 2 or 2023, 2024."""
    whole = len(cells) > 1 and all(cell.isdecimal() and len(cell) < 5 for cell in cells)
    return whole and bool((np.diff([int(cell) for cell in cells]) == 1).all())


class _Top:
    """A file's first rows. Their lower half is taken to show what data looks like."""

    def __init__(self, rows: pd.DataFrame) -> None:
        self.cells = cells = rows.to_numpy(object)
        flat, body = pd.Series(cells.ravel(), dtype="str"), slice(len(cells) // 2, None)
        # “15 min” above numbers that are not in minutes is a name.
        units = units_of(flat).to_numpy(object).reshape(cells.shape)
        odd_unit = np.transpose([[u.isalpha() and u not in c[body] for u in c] for c in units.T])
        self.number = is_number(flat).reshape(cells.shape) & ~odd_unit
        self.word = ~self.number & ~is_missing(flat).reshape(cells.shape)
        self.bracketed = matches(flat, _BRACKETED).reshape(cells.shape)
        self.filled = cells != ""
        self.numeric = self.number[body].sum(axis=0) > self.word[body].sum(axis=0)
        self.wide = 2 * self.filled.sum(axis=1) > (self.filled[body].mean(axis=0) >= 0.5).sum()
        # What each row has in the numeric columns.
        self.numbers = self.number[:, self.numeric].sum(axis=1)
        self.words = self.word[:, self.numeric].sum(axis=1)
        self.first_numbers = int(np.argmax(self.wide & (2 * self.numbers > self.numeric.sum())))

    def row_of_names(self, overlong: Flags) -> int | None:
        """Above the numbers, the row with the most different words; among equals, the lowest."""
        worded = (self.words > 0) & (self.words >= self.numbers) & (self.filled.sum(axis=1) > 1)
        rows = np.flatnonzero((worded & self.wide & ~overlong)[: self.first_numbers]).tolist()
        names = ~self.number & ~self.bracketed
        return max(reversed(rows), key=lambda r: len(set(self.cells[r, names[r]])), default=None)

    def is_numbered_header(self, row: int) -> bool:
        """Its numbers count up, and some cell is unlike those below it."""
        cells, below = self.cells[row], self.cells[row + 1 :].T
        repetitive = np.array([2 * len(set(column)) < len(column) for column in below])
        never_whole = np.array([len(c) > 5 and not any(map(str.isdecimal, c)) for c in below])
        new_word = self.word[row] & (cells != below.T).all(axis=0) & (self.numeric | repetitive)
        unlike = new_word | (self.number[row] & never_whole)
        return _counts_up(list(cells[self.number[row]])) and bool(unlike.any())

    def headings(self, row: int) -> tuple[list[str], int]:
        """The names and their last row. Merged cells leave two rows that fill each other's gaps."""
        for upper, lower in ((row, row + 1), (row - 1, row)):
            if upper >= 0 and lower < self.first_numbers and not self.number[[upper, lower]].any():
                above, below = self.filled[upper], ~self.bracketed[lower]
                if (above & ~self.filled[lower]).any() and (below & ~above).any():
                    return list(np.where(below, self.cells[lower], self.cells[upper])), lower
        return list(self.cells[row]), row

    def describes_columns(self, row: int) -> bool:
        """Units, or the (1), (2), (3) that forms print below the names."""
        cells = self.cells[row]
        if row < self.first_numbers:
            labelled = (self.word[row] & (self.cells[row + 1 :] == cells)).any()
            only_words = self.words[row] and not self.numbers[row]
            return bool(self.bracketed[row].all() or (only_words and not labelled))
        places = [cell.strip("()") for cell in cells if cell]
        unlike_data = self.bracketed[row].all() or (self.number[row] & ~self.numeric).any()
        return bool(unlike_data) and len(places) > 2 and places[0] == "1" and _counts_up(places)


def find_header(
    rows: pd.DataFrame, overlong: Flags, header: bool | None
) -> tuple[list[str] | None, int]:
    """The headings, if there are any, and the first row of data. `header` overrides the guess."""
    top = _Top(rows)
    found = top.row_of_names(overlong)
    if found is None and (header or top.is_numbered_header(top.first_numbers)):
        found = top.first_numbers
    if found is None:
        return None, int(np.argmax(top.wide & ((top.numbers > 0) | (top.words == 0))))
    if header is False:
        return None, found
    headings, last = top.headings(found)
    below = range(last + 1, top.first_numbers + 1)
    return headings, max(filter(top.describes_columns, below), default=last) + 1


def distinct_names(headings: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for position, heading in enumerate(tidy(pd.Series(headings, dtype="str"))):
        name = heading.removesuffix(STORED) if "." in heading else heading
        name = name.removeprefix("# ") or tr("Column {number}", number=position + 1)
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names
