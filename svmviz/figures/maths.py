"""The charts of the maths page."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from svmviz.analysis.losses import LOSS_NAMES, LOSSES
from svmviz.analysis.optimality import Multipliers
from svmviz.figures.style import axis, class_marker, curve, figure
from svmviz.model.arrays import Flags, Floats, Indices
from svmviz.scene.palette import COLOURS, Theme, class_colour, tint
from svmviz.text import tr

Trace = dict[str, Any]

MOST_ARROWS = 40  # for each class; beyond this, neighbours in the chain are merged


class Charts:
    """Charts of one set of points, in which the selected row is ringed."""

    def __init__(self, theme: Theme, ids: Indices, y: Floats, selected: int | None) -> None:
        self.theme, self.colours = theme, COLOURS[theme]
        self.ids, self.y, self.selected = ids, y, selected

    def _points(self, across: Floats, up: Floats, shown: Flags | bool = True) -> list[Trace]:
        size = 10 if len(self.y) <= 300 else 5
        traces: list[Trace] = []
        for number, side in enumerate((-1, 1)):
            rows = (self.y == side) & shown
            marker = class_marker(self.theme, number, size)
            traces.append(
                {"x": across[rows], "y": up[rows], "mode": "markers", "marker": marker}
                | {"customdata": self.ids[rows] + 1, "showlegend": False}
                | {"hovertemplate": "%{customdata}: (%{x:.4g}, %{y:.4g})<extra></extra>"}
            )
        ringed = (np.arange(len(self.y)) == self.selected) & shown
        ring = {"symbol": "circle-open", "size": 20, "color": self.colours["focus"]}
        marks = {"mode": "markers", "marker": ring | {"line": {"width": 2.5}}}
        quiet = {"showlegend": False, "hoverinfo": "skip"}
        return [*traces, {"x": across[ringed], "y": up[ringed]} | marks | quiet]

    def _arrows(self, path: Floats, name: str, colour: str, width: float = 2) -> Trace:
        head = {"symbol": "arrow", "angleref": "previous", "size": 9 + width}
        line = curve(self.theme, path[:, 0], path[:, 1], name, colour, width=width)
        return line | {"mode": "lines+markers", "marker": head}

    def _chain(self, start: Floats, steps: Floats, side: int, name: str) -> tuple[Trace, Floats]:
        """One class's steps, head to tail, and where they end."""
        rows = np.flatnonzero((self.y == side) & steps.any(axis=1))
        path = np.cumsum(np.vstack([start, steps[rows]]), axis=0)
        kept = np.unique(np.linspace(0, len(rows), MOST_ARROWS + 1).round().astype(int))
        return self._arrows(path[kept], name, class_colour(int(side > 0))), path

    def _step_labels(self, path: Floats, steps: Floats, side: int) -> list[Trace]:
        rows = np.flatnonzero((self.y == side) & steps.any(axis=1))
        x, y = ((path[1:] + path[:-1]) / 2).T
        shown = (rows == self.selected) | (len(rows) <= 6)
        colours = np.where(rows == self.selected, self.colours["focus"], self.colours["muted"])
        text = [f"<b>{point + 1}</b>" for point in self.ids[rows[shown]]]
        font = {"color": colours[shown], "size": 15}
        place = "bottom right" if side > 0 else "top left"
        return [
            {"x": x[shown], "y": y[shown], "mode": "text", "text": text, "textfont": font}
            | {"textposition": place, "showlegend": False, "hoverinfo": "skip"}
        ]

    def _head_to_tail(self, steps: Floats, drop: float = 0.0) -> list[Trace]:
        """Class +1's steps from the origin, then class −1's, starting `drop` lower."""
        start, traces = np.zeros(2), []
        for side, name in ((1, tr("class +1")), (-1, tr("class −1"))):
            arrows, path = self._chain(start, steps, side, name)
            traces += [arrows, *self._step_labels(path, steps, side)]
            start = path[-1] - [0, drop]
        return traces

    def weights(self, pulls: Floats, X: Floats, w: Floats) -> go.Figure:
        total = self._arrows(np.array([[0, 0], w]), "w", "ink", 3.5)
        return figure(
            self.theme,
            [*self._head_to_tail(pulls[:, None] * X), total],
            height=300,
            xaxis=axis(self.theme, "w₁"),
            yaxis=axis(self.theme, "w₂", scaleanchor="x"),
        )

    def forces(self, pulls: Floats) -> go.Figure:
        steps = np.column_stack([pulls, np.zeros_like(pulls)])
        return figure(
            self.theme,
            self._head_to_tail(steps, drop=1),
            height=170,
            xaxis=axis(self.theme, tr("running total of α·y")),
            yaxis={"visible": False, "range": [-2.1, 1.1]},
        )

    def step(self, multipliers: Multipliers) -> go.Figure:
        """α against y·f, on the only path that the KKT conditions allow."""
        margins, C = multipliers.classifier.margins, multipliers.classifier.problem.C
        left, right = min(0, margins.min()) - 0.3, max(2, margins.max()) + 0.3
        top = C or 1.2 * multipliers.alpha.max()
        path = np.array([[left, top], [1, top], [1, 0], [right, 0]])[int(C is None) :]
        allowed = curve(
            self.theme,
            path[:, 0],
            path[:, 1],
            tr("where the conditions allow a point"),
            "rule",
            width=7,
        )
        return figure(
            self.theme,
            [allowed, *self._points(margins, multipliers.alpha)],
            height=300,
            showlegend=True,
            xaxis=axis(self.theme, "y·f(x)"),
            yaxis=axis(self.theme, tr("multiplier α")),
        )

    def bias(self, multipliers: Multipliers) -> go.Figure:
        """Each support vector's estimate of b, against its α."""
        alpha, estimates = multipliers.alpha, multipliers.bias_estimates
        solution = multipliers.classifier
        ends = [0, 1.05 * alpha.max()]
        lines = [curve(self.theme, ends, [solution.b] * 2, tr("the board's b"), "ink")]
        if solution.problem.C is not None:
            mean = [estimates[alpha > 0].mean()] * 2
            lines.append(curve(self.theme, ends, mean, tr("mean of all"), "wrong", dash="dash"))
        if not multipliers.free.any():
            low, high = multipliers.bias_interval()
            band = curve(
                self.theme,
                ends + ends[::-1],
                [low, low, high, high],
                tr("equally good b"),
                "good",
                width=0,
            )
            shade = tint(self.theme, "good", 0.18, sheer=True)
            lines.insert(0, band | {"fill": "toself", "fillcolor": shade})
        # Estimates that agree must not have their rounding errors magnified.
        reach = max(0.5, 1.2 * np.abs(estimates[alpha > 0] - solution.b).max())
        return figure(
            self.theme,
            [*lines, *self._points(alpha, estimates, alpha > 0)],
            height=280,
            showlegend=True,
            xaxis=axis(self.theme, tr("multiplier α")),
            yaxis=axis(
                self.theme, tr("estimate of b"), range=[solution.b - reach, solution.b + reach]
            ),
        )

    def losses(self, margins: Floats | None) -> go.Figure:
        """The four losses, with the SVM's points on the hinge if there is an SVM."""
        seen = np.zeros(1) if margins is None else margins
        left, right = min(-2, seen.min() - 0.2), max(3, seen.max() + 0.2)
        t = np.union1d(np.linspace(left, right, 200), [-1e-9, *np.linspace(-2, 3, 101), 0, 1])
        styles: dict[str, dict[str, Any]] = {
            "hinge": {"colour": "ink", "width": 3},
            "squared": {"colour": "warning", "dash": "dash"},
            "log": {"colour": "good"},
            "zero_one": {"colour": "muted", "dash": "dot"},
        }
        curves = [
            curve(self.theme, t, loss(t), tr(LOSS_NAMES[name]), **styles[name])
            for name, loss in LOSSES.items()
        ]
        points = [] if margins is None else self._points(margins, LOSSES["hinge"](margins))
        top = 1.1 * (1 - left)
        return figure(
            self.theme,
            curves + points,
            height=280,
            xaxis=axis(self.theme, "y·f(x)"),
            yaxis=axis(self.theme, tr("loss"), range=[-0.06 * top, top]),
        )
