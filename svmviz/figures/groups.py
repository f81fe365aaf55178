"""The points that are drawn alike, for the legends of charts and exports."""

from dataclasses import dataclass

import numpy as np

from svmviz.experiment.experiment import Experiment
from svmviz.model.arrays import Flags
from svmviz.scene.readouts import class_name
from svmviz.scene.symbols import class_symbols
from svmviz.text import tr


@dataclass(frozen=True, eq=False)
class Group:
    symbol: int  # an index into the palette
    name: str  # may be the user's own text
    rows: Flags  # among the experiment's points


def _name(experiment: Experiment, symbol: int) -> str:
    if experiment.task == "binary":
        return class_name(experiment, symbol) if symbol < 2 else tr("on neither side")
    if experiment.task != "multi":
        return tr("Points")
    if experiment.positive is None:
        return experiment.class_title(symbol)
    positive, negative = experiment.sides
    sign = " (+1)" if symbol == positive else " (−1)" if negative in (symbol, None) else ""
    return experiment.class_title(symbol) + sign


def point_groups(experiment: Experiment) -> list[Group]:
    symbols = np.take(class_symbols(experiment), np.array(experiment.points.classes, np.intp))
    present = np.unique(symbols).tolist()
    if experiment.task == "binary":
        present.sort(key=lambda symbol: symbol != 1)
    return [Group(symbol, _name(experiment, symbol), symbols == symbol) for symbol in present]
