"""How much is read, and the refusals above that."""

from svmviz.text import tr

MAX_MEGABYTES = 50
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1000
# A full table within MAX_BYTES never has more; a sparse one could fill any memory.
MAX_CELLS = MAX_BYTES // 2
# Titles, the header and totals are looked for this far from the ends, and are not rows.
MARGIN_ROWS = 100


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(tr("The file is larger than {limit} MB.", limit=MAX_MEGABYTES))


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise ValueError(tr("The table has more than {limit:,} rows.", limit=MAX_ROWS))
    if columns > MAX_COLUMNS:
        raise ValueError(tr("The table has more than {limit:,} columns.", limit=MAX_COLUMNS))
    check_cells(rows * columns)


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise ValueError(
            tr("The table has more than {limit:,} cells, counting empty ones.", limit=MAX_CELLS)
        )
