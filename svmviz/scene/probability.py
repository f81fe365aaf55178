"""The probability layer: shading by Platt's p, its 0.5 line, and p at the probe."""

from dataclasses import replace

import numpy as np
from scipy.special import logit

from svmviz.analysis.calibration import Calibration, calibrate
from svmviz.analysis.validation import TooFewPoints
from svmviz.experiment.training import Outcome
from svmviz.model.errors import NoSolution
from svmviz.scene.contours import outlines
from svmviz.scene.field import Grid, Window, sample
from svmviz.scene.geometry import backdrop
from svmviz.scene.palette import class_colour
from svmviz.scene.parts import Action, Fill, Notice, Scene, Shape, Stat, Stroke
from svmviz.solvers.run import Cancel
from svmviz.text import number, tr

EVEN_COLOUR = "dual"
_EDGES = np.arange(1, 10) / 10


def probability_text(p: float) -> str:
    """A sigmoid never reaches 0 or 1, so neither does its rounding."""
    if 0.001 <= p <= 0.999:
        return number(p, 3)
    return f"< {number(0.001)}" if p < 0.5 else f"> {number(0.999)}"


def _tint(p: float) -> tuple[str, float]:
    return class_colour(int(p > 0.5)), 0.62 * abs(p - 0.5)


def _bands(scores: Grid, calibration: Calibration, window: Window) -> list[Shape]:
    odds = replace(scores, values=calibration.log_odds(scores.values))
    loops = outlines(odds, logit(_EDGES).tolist())
    bands = [
        Shape(loop, fill=Fill("regions", *_tint(edge + 0.05)))
        for edge, loop in zip(_EDGES, loops, strict=True)
    ]
    # Wider than the boundary, which is drawn over it and often lies almost on it.
    even = Shape(loops[len(loops) // 2], Stroke("always", EVEN_COLOUR, 4.5))
    return [backdrop(window, *_tint(0.05)), *bands, even]


def with_probability(
    scene: Scene,
    outcome: Outcome,
    window: Window,
    probe: tuple[float, float] | None,
    cancel: Cancel,
) -> Scene:
    assert outcome.solution
    function, scaling = outcome.solution.function, outcome.training.scaling
    try:
        calibration = calibrate(outcome, cancel)
    except (TooFewPoints, NoSolution) as failure:
        hide = Action(tr("Hide probabilities"), {"probability": False})
        notice = Notice(tr("No probabilities"), str(failure), [hide])
        return replace(scene, notices=[*scene.notices, notice])
    lines = [replace(shape, fill=None) for shape in scene.shapes if shape.stroke]
    shapes = _bands(sample(function, window, scaling), calibration, window) + lines
    card = scene.card
    if probe and card:
        p = calibration(function(scaling.to_model(np.array([probe]))))[0]
        stat = Stat("probability", probability_text(p), tr("probability of +1"))
        card = replace(card, stats=[*card.stats, stat])
    legend = {"even": tr("p = 0.5, shaded in steps of 0.1")} | scene.legend
    return replace(scene, shapes=shapes, card=card, legend=legend)
