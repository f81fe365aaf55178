"""ε-insensitive support vector regression."""

from numpy.typing import ArrayLike

from svmviz.model.kernels import Kernel, is_number
from svmviz.model.machines import Regression
from svmviz.model.tasks import regression_task
from svmviz.model.validation import check_kernel, checked_targets, checked_training_points
from svmviz.solvers.fit import RBF
from svmviz.solvers.machine import fit_machine
from svmviz.solvers.run import Cancel
from svmviz.text import tr


def fit_regression(
    X: ArrayLike,
    y: ArrayLike,
    *,
    kernel: Kernel = RBF,
    C: float = 1.0,
    epsilon: float = 0.1,
    solver: str = "auto",
    trace: bool = False,
    warm_start: ArrayLike | None = None,
    cancel: Cancel | None = None,
) -> Regression:
    """Fit the numbers y, (m,), on X, (m, n). An error costs C for each unit beyond `epsilon`.

    `solver` is "auto" or "smo". `warm_start` is the `beta` of a nearby problem. The rest is as for
    `fit`.
    """
    check_kernel(kernel)
    if not (is_number(C) and C > 0):
        raise ValueError(tr("C must be a finite number above 0, not {value}.", value=repr(C)))
    if not (is_number(epsilon) and epsilon >= 0):
        raise ValueError(
            tr("epsilon must be a finite number, 0 or more, not {value}.", value=repr(epsilon))
        )
    points = checked_training_points(X)
    targets = checked_targets(y, len(points))
    task = regression_task(points, targets, kernel, float(C), float(epsilon))
    return fit_machine(Regression, task, solver, trace, warm_start, cancel)
