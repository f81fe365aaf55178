"""`svmviz.plot`: the board's picture for a classifier that was fitted in Python."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go

from svmviz.experiment.experiment import OWN_DATA, Experiment, Names, Points, Source
from svmviz.experiment.training import Scaling, Training
from svmviz.figures.board import EVERYTHING, scene_figure
from svmviz.model.arrays import Floats
from svmviz.model.solution import Classifier
from svmviz.scene.compose import Focus, classifier_scene
from svmviz.scene.field import Window
from svmviz.scene.palette import COLOURS, Theme
from svmviz.scene.parts import Paths, Scene, Shape, Stroke
from svmviz.scene.roles import Roles
from svmviz.text import tr

_WIDTH, _HEIGHT = 720, 480
_MOST_UNEQUAL = 10  # past this ratio of spreads, equal units would flatten the points to a line


def _experiment(classifier: Classifier, places: Floats, axes: Sequence[str]) -> Experiment:
    """Not validated: the board's limits do not bind a notebook."""
    problem, (x1, x2) = classifier.problem, places.T.tolist()
    classes = (problem.y > 0).astype(int).tolist()
    labels = problem.classes.tolist()
    return Experiment.model_construct(
        kernel=problem.kernel.name,  # type: ignore[arg-type]
        points=Points.model_construct(ids=tuple(range(len(x1))), x1=x1, x2=x2, classes=classes),
        source=Source(data=OWN_DATA),
        names=Names.model_construct(
            axes=(str(axes[0]), str(axes[1])),
            classes=() if labels == [-1, 1] else tuple(map(str, labels)),
        ),
    )


def _plane(classifier: Classifier, names: Sequence[str] | None) -> tuple[Experiment, Scene]:
    X, rows = classifier.problem.X, np.arange(len(classifier.scores))
    experiment = _experiment(classifier, X, ("x₁", "x₂") if names is None else names)
    training = Training(experiment, rows, rows, X, X, classifier.problem.y, Scaling.of(X, False))
    spread = Scaling.of(X, True).unit
    unit = spread if spread.max() > _MOST_UNEQUAL * spread.min() else None
    window = Window.around(X, _WIDTH, _HEIGHT, unit)
    return experiment, classifier_scene(training, classifier, window, Focus(), ("", "", "muted"))


def _scores(classifier: Classifier, names: Sequence[str] | None) -> tuple[Experiment, Scene]:
    """f against the only feature, or against the row number: true in any dimension."""
    X, scores = classifier.problem.X, classifier.scores
    single = X.shape[1] == 1
    places = np.column_stack([X[:, 0] if single else np.arange(len(X)), scores]).astype(float)
    across = ("x" if names is None else names[0]) if single else tr("Row")
    in_sight = np.vstack([places, [[places[0, 0], -1], [places[0, 0], 1]]])
    unit = np.where(np.ptp(in_sight, axis=0), np.ptp(in_sight, axis=0), 1) / [_WIDTH, _HEIGHT]
    window = Window.around(in_sight, _WIDTH, _HEIGHT, unit)
    xs = np.linspace(window.box.xmin, window.box.xmax, 400)
    lines = [
        (np.full_like(xs, -1), Stroke("margins", "class0", dashed=True)),
        (np.zeros_like(xs), Stroke("boundary", "ink", 2.5)),
        (np.ones_like(xs), Stroke("margins", "class1", dashed=True)),
    ]
    if single:
        lines.append((classifier.function(xs[:, None]), Stroke("always", "muted")))
    scene = Scene(
        box=window.box,
        status="",
        status_text="",
        tone="muted",
        marks=Roles.of(classifier).marks(),
        shapes=[Shape(Paths.of(np.column_stack([xs, ys])), stroke) for ys, stroke in lines],
    )
    if not single:
        caption = tr(
            "{count} features do not fit on a plane, so this shows each point's score.",
            count=X.shape[1],
        )
        scene = replace(scene, caption=caption)
    return _experiment(classifier, places, (across, tr("Score f(x)"))), scene


def plot(
    solution: Classifier, features: Sequence[str] | None = None, theme: Theme = "light"
) -> go.Figure:
    """A Plotly figure of a solution, or of one iterate of its trace.

    Two features give the board's picture. Any other number gives each point's score f(x), between
    the margins at ±1. `features` names the columns of X.
    """
    if not isinstance(solution, Classifier):
        raise ValueError(tr("plot takes what svmviz.fit returns, or one iterate of its trace."))
    count = solution.problem.X.shape[1]
    if features is not None and (isinstance(features, str) or len(features) != count):
        raise ValueError(tr("features must be a list of {count} names.", count=count))
    if theme not in COLOURS:
        raise ValueError(tr("theme must be “light” or “dark”."))
    names = None if features is None else list(features)
    experiment, scene = (_plane if count == 2 else _scores)(solution, names)
    box = scene.box
    aspect = (box.ymax - box.ymin) / _HEIGHT / ((box.xmax - box.xmin) / _WIDTH)
    figure = scene_figure(experiment, scene, theme, _HEIGHT + 90, aspect, EVERYTHING)
    key = tr("Solid: f = 0. Dashed: f = ±1. Rings: support vectors. Crosses: misclassified.")
    title = {"text": f"{key}<br>{scene.caption}", "font": {"size": 13}, "x": 0.01, "y": 0.97}
    return figure.update_layout(title=title, margin_t=70, width=_WIDTH + 60)
