"""`svmviz.plot`: the board's picture for a model that was fitted in Python."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from svmviz.experiment.experiment import MAX_CLASSES, OWN_DATA, Experiment, Names, Points, Source
from svmviz.experiment.tasks import TaskOutcome
from svmviz.experiment.training import Scaling, Training
from svmviz.figures.board import EVERYTHING, scene_figure
from svmviz.model.arrays import Floats, Indices
from svmviz.model.machines import Novelty, Regression
from svmviz.model.multiclass import Multiclass
from svmviz.model.solution import Classifier
from svmviz.scene.compose import Focus, classifier_scene
from svmviz.scene.field import Window
from svmviz.scene.machines import Standing
from svmviz.scene.palette import COLOURS, Theme
from svmviz.scene.parts import Mark, Paths, Scene, Shape, Stroke
from svmviz.scene.roles import Roles
from svmviz.scene.tasks import task_scene
from svmviz.text import tr

Fitted = Classifier | Multiclass | Regression | Novelty

_WIDTH, _HEIGHT = 720, 480
_MOST_UNEQUAL = 10  # past this ratio of spreads, equal units would flatten the points to a line


@dataclass(frozen=True, eq=False)
class _Subject:
    """Any fitted model, in the board's terms."""

    fitted: Fitted
    X: Floats
    classes: Indices
    labels: tuple[str, ...]
    settings: dict[str, Any]

    def training(self, places: Floats, axes: Sequence[str]) -> Training:
        """Not validated: the board's limits do not bind a notebook."""
        rows, (x1, x2) = np.arange(len(places)), places.T.tolist()
        points = Points.model_construct(
            ids=tuple(rows.tolist()), x1=x1, x2=x2, classes=self.classes.tolist()
        )
        names = Names.model_construct(axes=(axes[0], axes[1]), classes=self.labels)
        experiment = Experiment.model_construct(
            points=points, source=Source(data=OWN_DATA), names=names, **self.settings
        )
        signs = np.where(self.classes == 1, 1.0, -1.0)
        return Training(experiment, rows, rows, places, places, signs, Scaling.of(places, False))


def _several_classes(fitted: Multiclass) -> _Subject:
    if len(fitted.classes) > MAX_CLASSES:
        raise ValueError(tr("plot can draw up to {limit} classes.", limit=MAX_CLASSES))
    first, count = fitted.parts[0].solution.problem, max(part.rows[-1] for part in fitted.parts) + 1
    X, classes = np.empty((count, first.X.shape[1])), np.empty(count, np.intp)
    for part in fitted.parts:
        problem = part.solution.problem
        X[part.rows], classes[part.rows[problem.y > 0]] = problem.X, part.positive
        if part.negative is not None:
            classes[part.rows[problem.y < 0]] = part.negative
    numbered = replace(fitted, classes=np.arange(len(fitted.classes)))
    settings = {"task": "multi", "kernel": first.kernel.name}
    return _Subject(numbered, X, classes, tuple(map(str, fitted.classes.tolist())), settings)


def _subject(fitted: Fitted) -> _Subject:
    if isinstance(fitted, Multiclass):
        return _several_classes(fitted)
    X, settings = fitted.problem.X, dict[str, Any](kernel=fitted.problem.kernel.name)
    if isinstance(fitted, Classifier):
        labels = fitted.problem.classes.tolist()
        names = () if labels == [-1, 1] else tuple(map(str, labels))
        return _Subject(fitted, X, (fitted.problem.y > 0).astype(np.intp), names, settings)
    if isinstance(fitted, Regression):
        settings |= {"task": "regression", "epsilon": fitted.problem.epsilon}
    else:
        settings |= {"task": "novelty", "nu": fitted.problem.nu}
    return _Subject(fitted, X, np.zeros(len(X), np.intp), (), settings)


def _board(subject: _Subject, names: Sequence[str] | None) -> tuple[Experiment, Scene]:
    fitted, places, axes = subject.fitted, subject.X, names or ("x₁", "x₂")
    if isinstance(fitted, Regression):
        places, axes = np.column_stack([places, fitted.problem.y]), (*(names or "x"), "y")
    training, spread = subject.training(places, axes), Scaling.of(places, True).unit
    stretched = isinstance(fitted, Regression) or spread.max() > _MOST_UNEQUAL * spread.min()
    window = Window.around(places, _WIDTH, _HEIGHT, spread if stretched else None)
    if isinstance(fitted, Classifier):
        scene = classifier_scene(training, fitted, window, Focus(), ("", "", "muted"))
    else:
        scene = task_scene(TaskOutcome(training, fitted), window, Focus())
    return training.experiment, scene


@dataclass(frozen=True, eq=False)
class _Heights:
    """One number for each point, and the lines to read it against."""

    title: str
    values: Floats
    levels: list[tuple[float, Stroke]]
    marks: NDArray[np.uint8]
    key: str


def _heights(subject: _Subject) -> _Heights:
    fitted, zero = subject.fitted, (0.0, Stroke("boundary", "ink", 2.5))
    lower, upper = (Stroke("margins", colour, dashed=True) for colour in ("class0", "class1"))
    if isinstance(fitted, Classifier):
        levels, marks = [(-1.0, lower), zero, (1.0, upper)], Roles.of(fitted).marks()
        return _Heights(tr("Score f(x)"), fitted.scores, levels, marks, _key(fitted))
    if isinstance(fitted, Multiclass):
        rows = np.arange(len(subject.X))
        standings = np.array(fitted.standings(fitted.decision_function(subject.X).T), float)
        own = standings[subject.classes, rows]
        standings[subject.classes, rows] = -np.inf
        wrong = fitted.predict(subject.X) != subject.classes
        support = np.isin(rows, fitted.support)
        marks = support * np.uint8(Mark.SUPPORT) | wrong * np.uint8(Mark.WRONG)
        title = tr("Lead in votes") if fitted.strategy == "ovo" else tr("Lead in score")
        key = tr("Its own class's lead over the best other one. Crosses: misclassified.")
        return _Heights(title, own - standings.max(axis=0), [zero], marks, key)
    standing = Standing.of(fitted)
    if isinstance(fitted, Regression):
        epsilon, residuals = fitted.problem.epsilon, fitted.problem.y - fitted.scores
        levels = [(-epsilon, upper), zero, (epsilon, upper)]
        return _Heights("y − f(x)", residuals, levels, standing.marks(), _key(fitted))
    marks = standing.marks() | standing.outside * np.uint8(Mark.WRONG)
    return _Heights(tr("Score f(x)"), fitted.scores, [zero], marks, _key(fitted))


def _scores(subject: _Subject, names: Sequence[str] | None) -> tuple[Experiment, Scene]:
    """A height against the only feature, or against the row number: true in any dimension."""
    X, fitted, heights = subject.X, subject.fitted, _heights(subject)
    single = X.shape[1] == 1
    positions = X[:, 0] if single else np.arange(len(X), dtype=float)
    places = np.column_stack([positions, heights.values])
    across = ("x" if names is None else names[0]) if single else tr("Row")
    in_sight = np.vstack([places, [[places[0, 0], level] for level, _ in heights.levels]])
    unit = np.where(np.ptp(in_sight, axis=0), np.ptp(in_sight, axis=0), 1) / [_WIDTH, _HEIGHT]
    window = Window.around(in_sight, _WIDTH, _HEIGHT, unit)
    xs = np.linspace(window.box.xmin, window.box.xmax, 400)
    lines = [(np.full_like(xs, level), stroke) for level, stroke in heights.levels]
    if single and not isinstance(fitted, Multiclass):
        lines.append((fitted.function(xs[:, None]), Stroke("always", "muted")))
    why = tr(
        "{count} features do not fit on a plane, so this shows one number for each point.",
        count=X.shape[1],
    )
    scene = Scene(
        box=window.box,
        status="",
        status_text="",
        tone="muted",
        marks=heights.marks,
        shapes=[Shape(Paths.of(np.column_stack([xs, ys])), stroke) for ys, stroke in lines],
        caption=heights.key if single else f"{heights.key}<br>{why}",
    )
    return subject.training(places, (across, heights.title)).experiment, scene


def _key(fitted: Fitted) -> str:
    if isinstance(fitted, Multiclass):
        return tr("Grey: tied votes. Rings: support vectors. Crosses: misclassified.")
    if isinstance(fitted, Regression):
        return tr("Solid: y = f(x). Dashed: the tube f ± ε. Rings: support vectors.")
    if isinstance(fitted, Novelty):
        return tr("Solid: f = 0. Rings: support vectors. Crosses: outliers.")
    return tr("Solid: f = 0. Dashed: f = ±1. Rings: support vectors. Crosses: misclassified.")


def plot(
    solution: Fitted, features: Sequence[str] | None = None, theme: Theme = "light"
) -> go.Figure:
    """A Plotly figure of what any `fit` function returns, or of one iterate of its trace.

    Two features, or one for a regression, give the board's picture. Any other number gives one
    height for each point, such as its score f(x). `features` names the columns of X.
    """
    if not isinstance(solution, Fitted):
        raise ValueError(tr("plot takes what svmviz.fit returns, or one iterate of its trace."))
    subject = _subject(solution)
    count = subject.X.shape[1]
    if features is not None and (isinstance(features, str) or len(features) != count):
        raise ValueError(tr("features must be a list of {count} names.", count=count))
    if theme not in COLOURS:
        raise ValueError(tr("theme must be “light” or “dark”."))
    names = None if features is None else [str(name) for name in features]
    flat = count == (1 if isinstance(solution, Regression) else 2)
    experiment, scene = (_board if flat else _scores)(subject, names)
    box = scene.box
    aspect = (box.ymax - box.ymin) / _HEIGHT / ((box.xmax - box.xmin) / _WIDTH)
    figure = scene_figure(experiment, scene, theme, _HEIGHT + 90, aspect, EVERYTHING)
    title = {
        "text": _key(solution) if flat else scene.caption,
        "font": {"size": 13},
        "x": 0.01,
        "y": 0.97,
    }
    return figure.update_layout(title=title, margin_t=70, width=_WIDTH + 60)
