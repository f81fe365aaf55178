"""Which symbol and colour each class is drawn with."""

from svmviz.experiment.experiment import MAX_CLASSES, Experiment
from svmviz.scene.palette import class_colour

BYSTANDER = MAX_CLASSES  # a grey dot, for a class that is on neither side


def class_symbols(experiment: Experiment) -> list[int]:
    """For each class number, its index in the palette.

    static/classes.js repeats this, to draw a point before its scene arrives. A test compares them.
    """
    positive, negative = experiment.sides
    if experiment.task == "multi":
        return list(range(MAX_CLASSES))
    if experiment.task != "binary":
        return [1] * MAX_CLASSES
    return [
        1 if number == positive else 0 if negative in (number, None) else BYSTANDER
        for number in range(MAX_CLASSES)
    ]


def side_colours(experiment: Experiment) -> tuple[str, str]:
    """Of +1 and of −1."""
    positive, negative = experiment.sides if experiment.task == "multi" else (1, 0)
    return class_colour(positive), class_colour(BYSTANDER if negative is None else negative)
