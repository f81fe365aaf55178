"""A QP's matrices as HTML. Long bands are cut to their ends and the selected point."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape

import numpy as np

from svmviz.model.arrays import Floats, Indices
from svmviz.model.qp import QP
from svmviz.text import number, tr
from svmviz.ui.typeset import row_attributes

_WHOLE_BAND = 6
_SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class Slot:
    """One row or column on show. Without an index it stands for those left out."""

    index: int | None
    label: str = ""
    point: int | None = None
    opens_band: bool = False


def _slots(
    bands: Sequence[slice], names: Sequence[str], ids: Indices, selected: int | None
) -> list[Slot]:
    """Each name has a field for the number: {point} in a band of points, else {feature}."""
    slots = []
    for band, name in zip(bands, names, strict=False):
        size, of_points = band.stop - band.start, "{point}" in name
        kept = set(range(size)) if size <= _WHOLE_BAND else {0, 1, size - 1}
        if of_points:
            kept.update(np.flatnonzero(ids == selected).tolist())
        for k in sorted(kept):
            if k and k - 1 not in kept:
                slots.append(Slot(None))
            point = int(ids[k]) if of_points else None
            count = str((k if point is None else point) + 1).translate(_SUBSCRIPT)
            label = name.format(point=count, feature=count)
            slots.append(Slot(band.start + k, label, point, k == 0 and band.start > 0))
    return slots


def _table(
    name: str,
    shape: tuple[int, int],
    entries: Callable[[list[int], list[int]], Floats],
    rows: list[Slot],
    columns: list[Slot],
    selected: int | None,
) -> str:
    i, j = ([slot.index for slot in slots if slot.index is not None] for slots in (rows, columns))
    values = iter(entries(i, j).ravel())

    def cell(row: Slot, column: Slot) -> str:
        band = "band" if column.opens_band else ""
        if row.index is None or column.index is None:
            dots = "⋯" if row.index is not None else "⋱" if column.index is None else "⋮"
            return f'<td class="zero {band}">{dots}</td>'
        value = next(values)
        return f'<td class="{band}{"" if value else " zero"}">{number(value)}</td>'

    labelled = shape[1] > 1  # a vector stands beside a matrix and shares its row labels
    head = "<th></th>" * labelled + "".join(f'<th scope="col">{c.label}</th>' for c in columns)
    body = "".join(
        f"<tr {row_attributes(row.point, selected, 'band' if row.opens_band else '')}>"
        + f'<th scope="row">{escape(row.label)}</th>' * labelled
        + "".join(cell(row, column) for column in columns)
        + "</tr>"
        for row in rows
    )
    letter, _, index = name.partition("_")
    caption = f"<b>{letter}<sub>{index}</sub></b> {shape[0]} × {shape[1]}"
    return (
        f'<table data-matrix="{name}"><caption>{caption}</caption>'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )


def matrix_pairs(qp: QP, ids: Indices, selected: int | None) -> dict[str, str]:
    """H beside f, A beside b_qp and, in the dual, A_eq beside b_eq; keyed by the first."""
    dual = qp.parts == ("α",)
    unknowns = ["α{point}"] if dual else ["b", "w{feature}", "ξ{point}"]
    rules = ["α{point} ≥ 0", "α{point} ≤ C"] if dual else [tr("margin") + "{point}", "ξ{point} ≥ 0"]
    p = _slots(qp.H.column_bands, unknowns, ids, selected)

    def pair(
        names: tuple[str, str],
        entries: Callable[[list[int], list[int]], Floats],
        vector: Floats,
        rows: list[Slot],
    ) -> str:
        height = len(vector)
        left = _table(names[0], (height, qp.variables), entries, rows, p, selected)
        right = _table(names[1], (height, 1), lambda i, _: vector[i], rows, [Slot(0)], selected)
        return f'<div class="svm-matrices svm-scrolls">{left}{right}</div>'

    pairs = {
        "H": pair(("H", "f"), qp.H.dense, qp.f, p),
        "A": pair(("A", "b_qp"), qp.A.dense, qp.b_qp, _slots(qp.A.row_bands, rules, ids, selected)),
    }
    if dual:
        balance = [Slot(0, "Σαy = 0")]
        pairs["A_eq"] = pair(("A_eq", "b_eq"), lambda _, j: qp.A_eq[0, j], qp.b_eq, balance)
    return pairs
