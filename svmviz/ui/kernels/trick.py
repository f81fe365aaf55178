"""The trick in numbers: one kernel value, reached with φ and without it."""

import numpy as np
import streamlit as st

from svmviz.analysis.feature_maps import SQUARE, feature_count, finite_features, gaussian_features
from svmviz.board.component import board
from svmviz.figures.kernels import size_figure
from svmviz.model.arrays import Floats
from svmviz.model.kernels import Kernel
from svmviz.scene.palette import Theme
from svmviz.text import number, tr
from svmviz.ui.typeset import aligned, cleaned, operand, series, table, tex
from svmviz.ui.widgets import chart, choice

_EXAMPLES = {"square": SQUARE, "gaussian": Kernel("rbf", gamma=0.1)}
_FARTHEST = 1000.0
_SERIES_DEGREES = (0, 2, 4, 8, 16)
_MOST_ENTRIES = 6


def _point(name: str, start: tuple[float, float], example: str) -> Floats:
    limits = (-_FARTHEST, _FARTHEST)
    return np.array(
        [
            st.number_input(name + k, *limits, at, 1.0, "%g", f"{example}-{name}{k}", width=130)
            for k, at in zip("₁₂", start, strict=True)
        ]
    )


def _vector(values: Floats) -> str:
    entries = [tex(value) for value in values]
    if len(entries) > _MOST_ENTRIES:
        entries = [*entries[:3], r"\ldots", entries[-1]]
    return "(" + r",\ ".join(entries) + ")"


def _endless_way(gamma: float, pair: Floats) -> None:
    st.markdown(tr("This φ never ends. More of its features only bring the sum closer."))
    rows = []
    for degree in _SERIES_DEGREES:
        of_x, of_z = gaussian_features(gamma, pair, degree)
        rows.append([str(degree), str(len(of_x)), number(of_x @ of_z)])
    table("series", [tr("Up to degree"), tr("Features"), "φ(x)·φ(z)"], rows)


def _long_way(kernel: Kernel, pair: Floats) -> None:
    if kernel.name == "rbf":
        _endless_way(kernel.gamma, pair)
        return
    features = finite_features(kernel, pair)
    if features is None:
        st.info(
            tr(
                "There is no long way: with these settings no real φ gives this K for all points. "
                "The Gram matrix shows when that matters."
            )
        )
        return
    of_x, of_z = features
    terms = of_x * of_z
    st.markdown(tr("Build {count} features for each point, then multiply.", count=len(terms)))
    rule = r"(x_1^2,\ \sqrt2\,x_1x_2,\ x_2^2) = " if kernel == SQUARE else ""
    total = cleaned(terms.sum(), np.abs(terms).max() / 1000)
    aligned(
        rf"\varphi(x) &= {rule}{_vector(of_x)}",
        rf"\varphi(z) &= {rule.replace('x', 'z')}{_vector(of_z)}",
        rf"\varphi(x)\cdot\varphi(z) &= {series(terms)}",
        rf"&= \boxed{{{tex(total)}}}",
    )
    if np.abs(terms).max() > 1e10 * abs(total) > 0 or (
        total == 0 and kernel(*pair[:, None]).item()
    ):
        st.caption(tr("These terms almost cancel, so rounding spoils the long way's digits."))


def _short_way(kernel: Kernel, pair: Floats) -> None:
    x, z = pair
    st.markdown(tr("Stay in the plane: one number is all that K needs."))
    if kernel.name == "rbf":
        gaps = " + ".join(f"({tex(a)} - {operand(b)})^2" for a, b in pair.T)
        squared = tex(((x - z) ** 2).sum())
        first = rf"\|x - z\|^2 &= {gaps} = {squared}"
        formula = rf"\exp(-\gamma\|x - z\|^2) = \exp(-{tex(kernel.gamma)} \cdot {squared})"
    else:
        products = " + ".join(rf"{operand(a)} \cdot {operand(b)}" for a, b in pair.T)
        first = rf"x \cdot z &= {products} = {tex(x @ z)}"
        inner = rf"({tex(kernel.gamma)} \cdot {operand(x @ z)} + {operand(kernel.coef0)})"
        formula = {
            "linear": r"x \cdot z",
            "poly": rf"{inner}^{{{kernel.degree}}}",
            "sigmoid": rf"\tanh{inner}",
        }[kernel.name]
        if kernel == SQUARE:
            formula = rf"(x \cdot z)^2 = {operand(x @ z)}^2"
    value = kernel(x[None], z[None]).item()
    aligned(first, f"K(x, z) &= {formula}", rf"&= \boxed{{{tex(value)}}}")


def _sizes(theme: Theme) -> None:
    left, right = st.columns([2, 3], gap="medium")
    with left:
        st.markdown(tr("**Why it matters**"))
        with st.container(horizontal=True):
            n = st.number_input(tr("Features n"), 1, 100_000, 100, width=140)
            degree = st.number_input(tr("Degree d"), 1, 10, 3, key="size-degree", width=140)
        st.markdown(
            tr(
                "For (x·z + 1)ᵈ, φ has (n + d)! / (n! d!) = **{size}** entries. The trick needs "
                "only the **{n}** products in x·z, whatever the degree.",
                size=number(float(feature_count(n, degree))),
                n=n,
            )
        )
    with right:
        chart(size_figure(n, degree, theme), "sizes", tr("The length of φ against the degree"))


def show(own: Kernel, theme: Theme) -> None:
    examples = {"square": "(x·z)²", "gaussian": "RBF, γ = 0.1", "own": tr("Your kernel")}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        example = choice(tr("Example"), examples, default="square", key="trick-example")
        x = _point("x", (1.0, 2.0), example)
        z = _point("z", (4.0, 6.0) if example == "gaussian" else (3.0, 4.0), example)
    if example == "own":
        board("dials")
    kernel, pair = _EXAMPLES.get(example, own), np.array([x, z])
    with st.container(key="trick"):
        long, short = st.columns(2, border=True)
        with long:
            st.markdown(tr("**The long way: φ(x)·φ(z)**"))
            _long_way(kernel, pair)
        with short:
            st.markdown(tr("**The trick: K(x, z)**"))
            _short_way(kernel, pair)
    _sizes(theme)
