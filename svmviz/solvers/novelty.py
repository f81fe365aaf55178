"""Outlier detection with a one-class SVM."""

from numpy.typing import ArrayLike

from svmviz.model.kernels import Kernel, is_number
from svmviz.model.machines import Novelty
from svmviz.model.tasks import novelty_task
from svmviz.model.validation import check_kernel, checked_training_points
from svmviz.solvers.fit import RBF
from svmviz.solvers.machine import fit_machine
from svmviz.solvers.run import Cancel
from svmviz.text import tr


def fit_novelty(
    X: ArrayLike,
    *,
    kernel: Kernel = RBF,
    nu: float = 0.5,
    solver: str = "auto",
    trace: bool = False,
    warm_start: ArrayLike | None = None,
    cancel: Cancel | None = None,
) -> Novelty:
    """Find a region that leaves out at most the share `nu` of the rows of X, (m, n).

    At least that share are support vectors. `solver` is "auto" or "smo". `warm_start` is the `beta`
    of a nearby problem. The rest is as for `fit`.
    """
    check_kernel(kernel)
    if not (is_number(nu) and 0 < nu <= 1):
        raise ValueError(tr("nu must be above 0 and at most 1, not {value}.", value=repr(nu)))
    task = novelty_task(checked_training_points(X), kernel, float(nu))
    return fit_machine(Novelty, task, solver, trace, warm_start, cancel)
