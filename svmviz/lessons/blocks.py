"""The soft-margin QP as a learner fills it in, block by block, and what that QP solves to."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from scipy.optimize import linprog

from svmviz.analysis.textbook import solve_primal
from svmviz.experiment.schema import Value
from svmviz.experiment.training import Training
from svmviz.model.arrays import Floats
from svmviz.scene.own_line import Line
from svmviz.scene.readouts import tidy
from svmviz.text import tr

MOST_POINTS = 60
_RIDGE = 1e-9  # picks one minimum where the learner's QP has many


class Blocks(Value):
    """p = [b, w, ξ]. A's first band of rows holds the margins, and its second the slacks."""

    H_b: Literal["0", "1"] = "0"
    H_w: Literal["0", "I"] = "0"
    H_slack: Literal["0", "I"] = "0"
    f_b: Literal["0", "1", "C"] = "0"
    f_w: Literal["0", "1", "C"] = "0"
    f_slack: Literal["0", "1", "C"] = "0"
    A_b: Literal["0", "y", "−y", "−1"] = "0"
    A_w: Literal["0", "yX", "−yX", "−X"] = "0"
    A_slack: Literal["0", "I", "−I"] = "0"
    A_floor: Literal["0", "I", "−I"] = "0"
    b_margin: Literal["0", "1", "−1"] = "0"
    b_floor: Literal["0", "1", "−1"] = "0"

    def arrays(self, X: Floats, y: Floats, C: float) -> tuple[Floats, Floats, Floats, Floats]:
        """H, f, A and b_qp."""
        m, n = X.shape
        scalars = {"0": 0.0, "1": 1.0, "−1": -1.0, "I": 1.0, "−I": -1.0, "C": C}
        per_row = {name: np.full(m, value) for name, value in scalars.items()}
        per_row |= {"y": y, "yX": y, "−y": -y, "−yX": -y, "−X": -np.ones(m)}

        def bands(names: list[str], sizes: list[int]) -> Floats:
            return np.repeat([scalars[name] for name in names], sizes)

        def signed(name: str, columns: Floats) -> Floats:
            return per_row[name][:, None] * columns

        ones, identity = np.ones((m, 1)), np.eye(m)
        margins = [signed(self.A_b, ones), signed(self.A_w, X), signed(self.A_slack, identity)]
        return (
            np.diag(bands([self.H_b, self.H_w, self.H_slack], [1, n, m])),
            bands([self.f_b, self.f_w, self.f_slack], [1, n, m]),
            np.block([margins, [np.zeros((m, 1 + n)), signed(self.A_floor, identity)]]),
            bands([self.b_margin, self.b_floor], [m, m]),
        )

    @property
    def wrong(self) -> int:
        return sum(mine != right for mine, right in zip(self, SOFT_MARGIN, strict=True))


SOFT_MARGIN = Blocks(
    H_w="I", f_slack="C", A_b="−y", A_w="−yX", A_slack="−I", A_floor="−I", b_margin="−1"
)
OPTIONS = {name: get_args(field.annotation) for name, field in Blocks.model_fields.items()}


@dataclass(frozen=True)
class Answer:
    verdict: str
    line: Line | None = None


def solve_blocks(blocks: Blocks, training: Training) -> Answer:
    if not 0 < len(training.y) <= MOST_POINTS:
        return Answer(tr("Your QP is solved for 1 to {limit} points.", limit=MOST_POINTS))
    H, f, A, b_qp = blocks.arrays(training.Z, training.y, training.experiment.C)
    if not linprog(0 * f, A, b_qp, bounds=(None, None)).success:
        return Answer(tr("Your QP has no solution: no p satisfies Ap ≤ b_qp."))
    # It is unbounded if some allowed direction that H does not charge for goes downhill.
    if linprog(f, A, 0 * b_qp, H, 0 * f, bounds=(-1, 1)).fun < -1e-9:
        return Answer(tr("Your QP has no minimum: its objective can fall for ever."))
    try:
        result = solve_primal(H + _RIDGE * np.eye(len(f)), f, A, b_qp)
    except ValueError, ArithmeticError:
        result = {"status": "failed"}
    if result["status"] != "optimal":
        return Answer(tr("cvxopt could not finish your QP."))
    p = np.ravel(result["x"])
    minimum = tidy(round(float(p @ H @ p / 2 + f @ p), 5))
    b, w = p[0].round(6), p[1:3].round(6)
    if np.abs(w).max() < 1e-4:
        return Answer(tr("Your QP reaches {minimum} with w = 0: no line.", minimum=minimum))
    verdict = tr(
        "Your QP reaches {minimum} at w = ({w1}, {w2}), b = {b}.",
        minimum=minimum,
        w1=tidy(w[0].round(4)),
        w2=tidy(w[1].round(4)),
        b=tidy(b.round(4)),
    )
    return Answer(verdict, Line.of(w, b))
