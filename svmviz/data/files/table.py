"""A file before and after its header and its numbers have been found."""

from dataclasses import dataclass, field
from numbers import Integral
from typing import Literal

import pandas as pd

from svmviz.model.arrays import Flags, Floats
from svmviz.text import tr

DecimalMark = Literal[".", ","]


def shortened(text: str, length: int = 40) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def tidy(text: pd.Series) -> pd.Series:
    """Accents composed, invisible marks removed, and single spaces inside only."""
    visible = text.str.normalize("NFC").str.replace("[\u200b\u200e\u200f\ufeff]", "", regex=True)
    return visible.str.replace("[\\s\u00a0\u202f]+", " ", regex=True).str.strip()


@dataclass(frozen=True)
class Grid:
    """Cells as text, with whatever surrounds the table."""

    cells: pd.DataFrame
    overlong: Flags  # rows with more cells than the table has columns
    usual_mark: DecimalMark | None = None  # what this kind of file means by 1.234, if it is known


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    text: pd.Series | None  # None where every filled cell is a plain number
    numbers: Floats | None  # NaN where a cell is not a number; None for a column of words
    ambiguous: str | None = None  # a cell such as 1,234, where nothing tells what it means


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    unusable: dict[str, Flags] = field(default_factory=dict)  # by the reason, in English
    label: int | None = None  # where the format fixes it
    has_header: bool = False
    sheet: str | None = None
    sheets: tuple[str, ...] = ()

    def __len__(self) -> int:
        first = self.columns[0]
        return len(first.text if first.numbers is None else first.numbers)  # type: ignore[arg-type]

    @property
    def numeric(self) -> list[int]:
        return [i for i, column in enumerate(self.columns) if column.numbers is not None]

    def position(self, wanted: str | int) -> int:
        """Find a column by 0-based position, or by name in any case."""
        names = [column.name for column in self.columns]
        if isinstance(wanted, Integral) and 0 <= int(wanted) < len(names):
            return int(wanted)
        if isinstance(wanted, str):
            name = tidy(pd.Series([wanted]))[0]
            if name in names:
                return names.index(name)
            if name.casefold() in (folded := [name.casefold() for name in names]):
                return folded.index(name.casefold())
        listed = ", ".join(f"{i} “{shortened(name)}”" for i, name in enumerate(names))
        raise ValueError(
            tr(
                "There is no column “{name}”. The columns are: {columns}",
                name=wanted,
                columns=shortened(listed, 300),
            )
        )
