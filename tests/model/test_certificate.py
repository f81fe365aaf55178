import numpy as np
import pytest

from svmviz import Kernel
from svmviz.model.certificate import certify
from svmviz.model.functions import Hyperplane
from svmviz.model.validation import checked_problem


def status(C, alpha, w=None):
    """The optimum for these two points is w = 1, b = 0, α = ½."""
    problem = checked_problem([[-1.0], [1.0]], [0, 1], Kernel("linear"), C)
    plane = None if w is None else Hyperplane(np.array([w]), np.zeros(1), 0.0)
    return certify(problem, alpha and np.array(alpha), plane, 123.0).status(convex=True)


@pytest.mark.parametrize("C", [1.0, None])
def test_the_optimum_is_recognised(C):
    assert status(C, [0.5, 0.5]) == status(C, [0.5, 0.5], w=1.0) == "optimal"


@pytest.mark.parametrize(
    ("C", "alpha", "w"),
    [
        (1.0, [0.4, 0.4], None),  # not converged
        (1.0, [0.5, 0.5], 1.1),  # the right α beside the wrong function
        (1.0, [0.6, 0.4], 1.0),  # Σαy ≠ 0, although the objectives agree
        (0.4, [0.5, 0.5], 1.0),  # α > C
        (None, [0.25, 0.25], 0.75**0.5),  # the objectives agree, but the margin is violated
        (1.0, None, 1.0),  # no α, so no bound
    ],
)
def test_anything_less_is_stopped(C, alpha, w):
    assert status(C, alpha, w) == "stopped"
