"""The scene of several classes at once."""

import numpy as np

from svmviz.experiment.training import Training
from svmviz.model.arrays import Indices
from svmviz.model.multiclass import Multiclass
from svmviz.scene import notices, readouts
from svmviz.scene.compose import Focus
from svmviz.scene.field import Window
from svmviz.scene.geometry import line_widths
from svmviz.scene.palette import class_colour
from svmviz.scene.parts import Card, Fill, Label, Mark, Scene, Shape, Stat, Stroke
from svmviz.scene.territories import TIED, territories
from svmviz.text import number, percent, tr

_TINT, TIED_TINT = 0.13, 0.42


def support_counts(training: Training, machine: Multiclass) -> Indices:
    """In how many of the SVMs each point is a support vector."""
    rows = np.concatenate([part.rows[part.solution.support] for part in machine.parts])
    return np.bincount(rows, minlength=len(training.y))


def predictions(training: Training, machine: Multiclass) -> Indices:
    """Each point's predicted class. One that wins all its own contests needs no other scores."""
    doubtful = np.zeros(len(training.y), bool)
    for part in machine.parts:
        doubtful[part.rows[part.solution.margins <= 0]] = True
    predicted = np.array(training.experiment.points.classes, np.intp)
    if doubtful.any():
        predicted[doubtful] = machine.predict(training.Z[doubtful])
    return predicted


def _probe_card(
    training: Training, machine: Multiclass, place: tuple[float, float]
) -> tuple[Card, str]:
    Z, experiment = training.scaling.to_model(np.array([place])), training.experiment
    scores = machine.decision_function(Z).T
    values = [
        Stat(f"tally{code}", readouts.tidy(tally, 3), experiment.class_title(code))
        for code, tally in zip(
            machine.classes.tolist(), machine.standings(scores)[:, 0], strict=True
        )
    ]
    name = experiment.class_title(int(machine.predict(Z)[0]))
    if machine.ties(scores)[0]:
        sentence = tr("A tie. It goes to the first of the leaders, class {name}.", name=name)
    elif machine.strategy == "ovo":
        sentence = tr("Each pair's SVM casts one vote, and class {name} has the most.", name=name)
    else:
        sentence = tr(
            "Each class's SVM gives a score, and class {name} has the highest.", name=name
        )
    return Card(readouts.probe_title(place), values, sentence), name


def _point_card(training: Training, row: int, predicted: int, count: int) -> Card:
    experiment = training.experiment
    values = [
        Stat("own", experiment.class_title(experiment.points.classes[row]), tr("its class")),
        Stat("class", experiment.class_title(predicted), tr("predicted class")),
    ]
    if count:
        sentence = tr("A support vector in {count} of the SVMs.", count=count)
    else:
        sentence = tr("It has no pull in any of the SVMs.")
    return Card(readouts.point_title(training, row), values, sentence)


def multiclass_scene(
    training: Training, machine: Multiclass, window: Window, focus: Focus
) -> Scene:
    experiment = training.experiment
    regions = territories(machine, window, training.scaling)
    width, _ = line_widths(machine.parts[0].solution.function, training, window)
    shapes = [
        Shape(paths, fill=Fill("regions", "muted", TIED_TINT))
        if index == TIED
        else Shape(
            paths,
            Stroke("boundary", "ink", min(width, 2)),
            Fill("regions", class_colour(machine.classes[index]), _TINT),
        )
        for index, paths in regions.items()
    ]
    predicted, counts = predictions(training, machine), support_counts(training, machine)
    wrong, support = predicted != experiment.points.classes, int(np.count_nonzero(counts))
    labels, card = [], None
    if focus.probe:
        card, name = _probe_card(training, machine, focus.probe)
        labels = [Label("always", *focus.probe, name, "focus", pinned=True)]
    elif (row := focus.row_in(training)) is not None:
        card = _point_card(training, row, int(predicted[row]), counts[row])

    norm_squared = sum(part.solution.norm_squared for part in machine.parts)
    total = machine.primal_objective
    price = sum(readouts.shown_penalty(part.solution) for part in machine.parts)
    penalty = "" if experiment.cost is None else f"C·Σξ = {number(price)}"
    legend = {"boundary": tr("border"), "support": tr("support vector in any of the SVMs")}
    legend |= {"wrong": tr("misclassified")} | (
        {"tied": tr("tied votes")} if TIED in regions else {}
    )
    text, tone = notices.describe_status(machine.status)
    return Scene(
        box=window.box,
        status=machine.status,
        status_text=text,
        tone=tone,
        marks=(counts > 0) * np.uint8(Mark.SUPPORT) | wrong * np.uint8(Mark.WRONG),
        shapes=shapes,
        labels=labels,
        stats=[
            Stat("support", f"{support} / {len(counts)}", tr("support vectors")),
            Stat("accuracy", percent(1 - wrong.mean()), tr("training accuracy")),
            Stat("classes", str(len(machine.classes)), tr("classes")),
            Stat("parts", str(len(machine.parts)), tr("two-class SVMs, summed below")),
        ],
        notices=notices.status_caveats(experiment, machine.status),
        support=support,
        objective=readouts.split_objective(total, norm_squared, penalty),
        card=card,
        legend=legend,
    )
