"""Find the table among titles, blank rows, units and totals."""

import numpy as np
import pandas as pd

from svmviz.data.files.header import distinct_names, find_header
from svmviz.data.files.limits import MARGIN_ROWS, check_shape
from svmviz.data.files.numerals import matches, parse_columns
from svmviz.data.files.table import DecimalMark, Grid, Table
from svmviz.data.files.totals import named_totals, summed_row
from svmviz.text import later, tr

_OVERLONG = later("more cells than the table has columns")
_SUMMARY = later("a total or an average")
_RULE = r":?[-=_*]{3,}:?"


def arrange(grid: Grid, decimal: DecimalMark | None, header: bool | None) -> Table:
    cells = pd.DataFrame({key: column.str.strip() for key, column in grid.cells.items()})
    blank = np.ones(len(cells), bool)
    for _, column in cells.items():
        if blank.any():
            blank &= matches(column, f"|{_RULE}")
    cells, overlong = cells[~blank], grid.overlong[~blank]
    if cells.empty:
        raise ValueError(tr("The file has no rows of data."))
    found, start = find_header(cells.head(MARGIN_ROWS), overlong[:MARGIN_ROWS], header)
    headings = found or [""] * cells.shape[1]
    cells, overlong = cells.iloc[start:].reset_index(drop=True), overlong[start:]
    if cells.empty:
        raise ValueError(tr("The file has no rows of data."))
    kept = [i for i, name in enumerate(headings) if name or (cells.iloc[:, i] != "").any()]
    check_shape(len(cells), len(kept))
    totals = named_totals(cells.iloc[:, kept]) & ~overlong
    columns = parse_columns(
        distinct_names([headings[i] for i in kept]),
        [cells.iloc[:, i].mask(overlong | totals, "") for i in kept],
        decimal,
        grid.usual_mark,
    )
    unusable = {_OVERLONG: overlong, _SUMMARY: totals | summed_row(columns, len(cells))}
    return Table(columns, unusable, has_header=found is not None)
