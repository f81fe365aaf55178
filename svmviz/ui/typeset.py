"""Numbers in LaTeX, and tables whose rows belong to points."""

from collections.abc import Iterable, Sequence
from html import escape

import numpy as np
import streamlit as st

from svmviz.model.arrays import Floats
from svmviz.text import number

_PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")
_MOST_TERMS = 4


def tex(value: float, digits: int = 4) -> str:
    mantissa, _, exponent = number(value, digits).partition("×10")
    power = rf"{{\times}}10^{{{exponent}}}" if exponent else ""
    return (mantissa + power).translate(_PLAIN).replace("∞", r"\infty")


def cleaned(value: float, scale: float) -> float:
    """0 for what is only the rounding error of terms as large as `scale`."""
    return 0.0 if abs(value) <= 1e-11 * abs(scale) else float(value)


def operand(value: float) -> str:
    """A number that is safe after a sign."""
    return f"({tex(value)})" if value < 0 else tex(value)


def column(values: Floats) -> str:
    entries = r" \\ ".join(tex(cleaned(value, np.abs(values).max())) for value in values)
    return rf"\begin{{bmatrix}} {entries} \end{{bmatrix}}"


def series(values: Floats, factors: Sequence[str] | None = None) -> str:
    """A sum with its signs. A long one keeps its first terms and its last."""
    terms = [tex(value) + (factors[k] if factors else "") for k, value in enumerate(values)]
    if len(terms) > _MOST_TERMS:
        terms = [*terms[:2], r"\cdots", terms[-1]]
    return " + ".join(terms).replace("+ -", "- ")


def aligned(*lines: str) -> None:
    st.latex(r"\begin{aligned}" + r" \\ ".join(lines) + r"\end{aligned}")


def row_attributes(point: int | None, selected: int | None, style: str = "") -> str:
    """A click on a row with a point selects that point; static/maths.js listens for it."""
    if point is None:
        return f'class="{style}"'
    return f'data-point="{point}" class="{style}{" lit" if point == selected else ""}"'


def table(
    name: str,
    headings: Sequence[str],
    rows: Iterable[Sequence[str]],
    points: Sequence[int] | None = None,
    selected: int | None = None,
    prose: bool = False,
) -> None:
    head = "".join(f'<th scope="col">{escape(text)}</th>' for text in headings)
    body = "".join(
        f"<tr {row_attributes(points[k] if points else None, selected)}>"
        + "".join(f"<td>{escape(text)}</td>" for text in row)
        + "</tr>"
        for k, row in enumerate(rows)
    )
    st.html(
        f'<div class="svm-scrolls"><table class="svm-table{" prose" if prose else ""}" '
        f'data-testid="{name}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'
    )
