"""A score, taken apart into its support vectors' shares."""

from dataclasses import dataclass, replace

import numpy as np

from svmviz.analysis.similarity import Votes
from svmviz.experiment.schema import MAX_COORDINATE
from svmviz.experiment.training import Training
from svmviz.model.arrays import Floats
from svmviz.scene.field import Window
from svmviz.scene.palette import class_colour
from svmviz.scene.parts import Card, Label, Paths, Scene, Shape, Stat, Stroke
from svmviz.scene.readouts import class_name, tidy
from svmviz.text import number, tr

_MOST_LISTED = 8
_RING_PIXELS = 12
_FADED = 1e-3  # of a score
_FAR = 30.0  # γ‖x − z‖² at which an RBF share is gone


@dataclass(frozen=True)
class Step:
    """One line of the sum. Its bar runs between two shares of the width."""

    name: str
    weight: str
    similarity: str
    share: str
    left: float
    right: float
    colour: str


def _steps(training: Training, votes: Votes, score: float) -> tuple[list[Step], float]:
    """The lines, and where 0 is among their bars."""
    shares, listed = votes.shares, min(_MOST_LISTED, len(votes.rows))
    points = training.ids[votes.rows[:listed]] + 1
    lines = [
        (tr("Point {number}", number=point), number(weight), number(similarity))
        for point, weight, similarity in zip(
            points, votes.weights, votes.similarities, strict=False
        )
    ]
    terms = shares[:listed].tolist()
    if listed < len(shares):
        lines.append((tr("{count} more", count=len(shares) - listed), "", ""))
        terms.append(shares[listed:].sum())
    lines += [(tr("Bias b"), "", ""), (tr("Score f"), "", "")]
    terms += [votes.b, score]
    ends = np.append(np.cumsum(terms[:-1]), score)
    low, high = min(-1.0, ends.min()), max(1.0, ends.max())
    bars = (np.sort(np.column_stack([ends - terms, ends])) - low) / (high - low)
    steps = [
        Step(*line, tidy(term), left, right, class_colour(int(term >= 0)))
        for line, term, (left, right) in zip(lines, terms, bars.tolist(), strict=True)
    ]
    return steps, float(-low / (high - low))


def _sentence(kernel: str, votes: Votes) -> str:
    if kernel == "rbf" and np.abs(votes.shares).sum() < _FADED:
        return tr("This far from every support vector each K is almost 0, so the score is just b.")
    if kernel == "rbf":
        return tr(
            "Near support vectors count most, as in a weighted vote of neighbours. Far from all "
            "of them the shares fade, and the score tends to b."
        )
    return tr(
        "This kernel depends on x·z, not on distance, so its shares do not fade far away. "
        "Choose RBF to see the score tend to b."
    )


def tally(training: Training, votes: Votes, score: float) -> dict[str, object]:
    """`score` is the solver's own, which keeps more digits than the sum of the shares."""
    with np.errstate(over="ignore", invalid="ignore"):
        lost = not abs(votes.shares.sum() + votes.b - score) <= 1e-4 * max(1.0, abs(score))
    if lost or not np.isfinite(score):
        reason = tr("Here the shares are too large to add up in float64. Lower γ, or standardise.")
        return {"note": Card("", [], reason)}
    experiment = training.experiment
    stats = [
        Stat("shares", tidy(score - votes.b), tr("Sum of the shares")),
        Stat("bias", tidy(votes.b), tr("Bias b")),
        Stat("score", tidy(score), tr("Score f")),
        Stat("class", class_name(experiment, int(score >= 0)), tr("Predicted class")),
    ]
    steps, zero = _steps(training, votes, score)
    note = Card("f(x) = Σ αᵢyᵢK(xᵢ, x) + b", stats, _sentence(experiment.kernel, votes))
    return {"note": note, "steps": steps, "zero": zero}


def far_place(training: Training) -> Floats:
    """Somewhere to the right of the points, beyond the reach of an RBF kernel."""
    reach = max(np.sqrt(_FAR / training.experiment.gamma), 3 * np.ptp(training.Z[:, 0]))
    place = np.array([training.Z[:, 0].max() + reach, training.Z[:, 1].mean()])
    return training.scaling.to_data(place).clip(-MAX_COORDINATE, MAX_COORDINATE)


def with_votes(
    scene: Scene, training: Training, votes: Votes, place: Floats, window: Window
) -> Scene:
    """The probe's ring, and a line to each listed support vector, as thick as its share."""
    turn = np.linspace(0, 2 * np.pi, 33)
    ring = place + _RING_PIXELS * window.pixel * np.column_stack([np.cos(turn), np.sin(turn)])
    shapes = [shape for shape in scene.shapes if not shape.stroke or shape.stroke.layer != "slack"]
    labels = [Label("always", place[0], place[1], tr("probe"), "focus", True, 2 * _RING_PIXELS)]
    shares = votes.shares[:_MOST_LISTED]
    for row, share in zip(votes.rows, shares, strict=False):
        if _FADED < abs(share) < np.inf:
            width = float(0.5 + 5 * abs(share) / max(1.0, abs(shares[0])))
            stroke = Stroke("always", class_colour(int(share > 0)), width)
            shapes.append(Shape(Paths.of([place, training.X[row]]), stroke))
            x1, x2 = training.X[row]
            labels.append(Label("always", x1, x2, str(training.ids[row] + 1), rise=17))
    shapes.append(Shape(Paths.of(ring), Stroke("always", "focus", 3)))
    legend = {key: text for key, text in scene.legend.items() if key != "slack"}
    return replace(scene, shapes=shapes, labels=labels, legend=legend)
