import pytest

from svmviz import Kernel
from svmviz.analysis.cost import CONTENDERS, SIZES, Costs, measure
from svmviz.figures.cost import time_figure
from svmviz.solvers.run import Cancel


def test_a_spent_budget_stops_everything_but_linear_sgd():
    *_, costs = measure(Kernel(), 1.0, 0.0, Cancel())
    assert {name for name, times in costs.seconds.items() if times} == {"linear_sgd"}
    assert tuple(costs.seconds["linear_sgd"]) == SIZES


def test_an_extrapolation_follows_the_power_law_and_is_marked():
    costs = Costs({name: {} for name in CONTENDERS} | {"smo": {100: 1.0, 200: 4.0}}, 1.0)
    assert costs.extrapolated("smo", 2000) == pytest.approx(400)
    measured, guessed = time_figure(costs, "light").data
    assert (measured.x, guessed.name, guessed.line.dash) == ((100, 200), "SMO, extrapolated", "dot")
