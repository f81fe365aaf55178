"""Compile and import everything before the first click."""

from contextlib import suppress

import numpy as np

from svmviz.model.errors import NoSolution
from svmviz.model.kernels import Kernel
from svmviz.solvers.fit import SOLVERS, fit
from svmviz.solvers.sgd import SgdOptions


def warm_up() -> None:
    """Trigger every compilation and late import that any fit or prediction can need.

    Each compiled loop has one signature for all kernels and inputs, so a few tiny fits do it.
    """
    X = np.array([[0.0, 0.0], [1.0, 1.1], [0.0, 1.0], [1.2, 0.0], [2.0, 0.3]])
    y = np.array([0, 0, 1, 1, 1])
    for solver in SOLVERS:
        fit(X, y, C=100.0, solver=solver, sgd=SgdOptions(epochs=1)).decision_function(X)
    fit(np.tile(X, (40, 1)), np.tile(y, 40))  # enough points for sorting them to be considered
    fit(np.tile(X, (400, 1)), np.tile(y, 400), kernel=Kernel("linear"))  # and for smoothing
    with suppress(NoSolution):
        fit(X, y, kernel=Kernel("linear"), C=None)
