"""The numbers and sentences beside the lift, the surface and the Gram matrix."""

import numpy as np

from svmviz.analysis.similarity import SortedGram
from svmviz.experiment.training import Outcome, Training
from svmviz.scene.geometry import is_flat
from svmviz.scene.lift import LIFT_AXES, Lifted
from svmviz.scene.parts import Card, Stat
from svmviz.scene.readouts import affine
from svmviz.scene.roles import Roles
from svmviz.text import number, tr

_NEAR_IDENTITY = 0.05


def _nothing() -> Card:
    return Card("", [], tr("There is no SVM to draw. The note under the board says what to do."))


def lift_note(above: Lifted) -> Card:
    solution = above.outcome.solution
    if not (solution and above.plane):
        return _nothing()
    if is_flat(solution):
        return Card("w = 0", [], tr("No plane does better than giving every point the same score."))
    symbols = [f"({name})" if len(name) > 3 else name for name in LIFT_AXES[above.lift]]
    wrong = np.count_nonzero(Roles.of(solution).wrong)
    stats = [
        Stat("width", number(2 / np.sqrt(solution.norm_squared)), tr("Margin width 2/‖w‖ in 3-D")),
        Stat("support", str(len(solution.support)), tr("Support vectors")),
        Stat("wrong", str(wrong), tr("Misclassified")),
    ]
    sentence = tr(
        "A linear SVM is fitted to the lifted points. Its grey plane cuts the bent sheet along "
        "the thick curve, which is the boundary on the board. The dashed planes are its margins."
    )
    return Card(f"f = {affine(above.plane.w, above.plane.b, symbols)}", stats, sentence)


def surface_note(outcome: Outcome) -> Card:
    if outcome.solution is None:
        return _nothing()
    sentence = tr(
        "Each point stands at the height of its score. Cut the surface at 0 and you get the "
        "boundary; cut it at +1 and −1 and you get the margins."
    )
    return Card("f(x) = Σ αᵢyᵢK(xᵢ, x) + b", [], sentence)


def _gram_verdict(gram: SortedGram, kernel: str) -> str:
    if gram.smallest < 0:
        return tr(
            "An eigenvalue is negative, which a table of dot products never has. With these "
            "settings K is not a kernel: no φ exists."
        )
    if gram.from_identity < _NEAR_IDENTITY:
        return tr(
            "This is almost the identity: each point resembles only itself, so the SVM can only "
            "memorise."
        )
    if kernel == "rbf":
        return tr(
            "No eigenvalue is negative, as a kernel requires. Raise γ and everything but the "
            "diagonal fades, until the matrix is the identity."
        )
    if kernel == "sigmoid":
        return tr(
            "No eigenvalue is negative here, but that does not make the sigmoid a kernel. Try "
            "another γ, or a negative coef0."
        )
    return tr("No eigenvalue is negative, as a kernel requires.")


def gram_note(gram: SortedGram | None, training: Training) -> Card:
    if gram is None:
        overflow = tr("The kernel's values are too large for float64. Scale the features down.")
        return Card("", [], overflow if len(training.y) else tr("Place a point to get a matrix."))
    rounding = tr("A value within rounding error of 0 is shown as 0.")
    stats = [
        Stat("eigenvalue", number(gram.smallest), tr("Smallest eigenvalue"), rounding),
        Stat("identity", number(gram.from_identity), tr("Largest difference from the identity")),
    ]
    sentences = [_gram_verdict(gram, training.experiment.kernel)]
    if len(gram.K) < len(training.y):
        sentences.append(
            tr(
                "These are {shown} of the {all} points. The whole matrix's smallest eigenvalue "
                "is no larger than this one.",
                shown=len(gram.K),
                all=len(training.y),
            )
        )
    return Card(tr("K for every pair of points, sorted by class"), stats, " ".join(sentences))
