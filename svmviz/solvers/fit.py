"""The one way in: check the input, run a method and certify its answer."""

import importlib
import time
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmviz.model.errors import NotSeparable, OneClass
from svmviz.model.functions import Expansion, Hyperplane
from svmviz.model.kernels import Kernel
from svmviz.model.problem import Problem
from svmviz.model.solution import Solution
from svmviz.solvers.run import Answer, Cancel, Run
from svmviz.text import tr

SOLVERS = ("auto", "primal", "dual", "smo", "sgd")


def fit(
    X: ArrayLike,
    y: ArrayLike,
    *,
    kernel: Kernel = Kernel(),
    C: float | None = 1.0,
    solver: str = "auto",
    trace: bool = False,
    class_weight: Any = None,
    sgd: Any = None,
    warm_start: ArrayLike | None = None,
    cancel: Cancel | None = None,
) -> Solution:
    started = time.perf_counter()
    X = np.array(X, dtype=float, order="C")
    classes, which = np.unique(y, return_inverse=True)
    if len(classes) < 2:
        raise OneClass(tr("There are not two classes."))
    s = 2.0 * which - 1
    problem = Problem(X, s, classes, kernel, C, np.full(len(s), np.inf if C is None else C))
    run = Run(cancel or Cancel())
    if solver in ("auto", "smo"):
        answer = _smo(problem)
    else:
        extra = [sgd] if solver == "sgd" and sgd else []
        answer = importlib.import_module(f"svmviz.solvers.{solver}").solve(problem, run, *extra)
    function, norm, dual = answer.function, answer.norm_squared, None
    if answer.alpha is not None:
        beta = answer.alpha * s
        on = beta != 0
        raw = kernel(X, X[on]) @ beta[on]
        dual = answer.alpha.sum() - beta @ raw / 2
        if function is None:
            g, norm = s - raw, beta @ raw
            up = beta < np.where(s > 0, problem.costs, 0)
            down = beta > np.where(s > 0, 0, -problem.costs)
            b = g[up & down].mean() if (up & down).any() else (g[up].max() + g[down].min()) / 2
            function = (
                Hyperplane(beta @ X, np.zeros(X.shape[1]), b)
                if kernel.name == "linear"
                else Expansion(kernel, X[on], beta[on], b)
            )
    return Solution(
        problem=problem,
        function=function,
        scores=function(X),
        norm_squared=norm,
        alpha=answer.alpha,
        dual_objective=dual,
        status="optimal" if dual is not None else "stopped",
        solver=solver,
        iterations=answer.iterations,
        seconds=time.perf_counter() - started,
        variables=answer.variables,
        constraints=answer.constraints,
    )


def _smo(problem: Problem) -> Answer:
    X, y = problem.X, problem.y
    K = problem.kernel(X, X)
    lo, hi = np.where(y > 0, 0, -problem.costs), np.where(y > 0, problem.costs, 0)
    beta, g = np.zeros(len(y)), y.copy()
    for step in range(20000):
        i = np.where(beta < hi, g, -np.inf).argmax()
        gain = np.where(beta > lo, np.maximum(g[i] - g, 0), 0)
        if gain.max() < 1e-7:
            break
        curvature = np.maximum(K[i, i] + K.diagonal() - 2 * K[i], 1e-12)
        j = (gain**2 / curvature).argmax()
        t = min(gain[j] / curvature[j], hi[i] - beta[i], beta[j] - lo[j])
        beta[i] += t
        beta[j] -= t
        g -= t * (K[i] - K[j])
    else:
        if problem.C is None:
            raise NotSeparable(tr("No hard margin exists."), 2 * abs(beta) / abs(beta).sum())
    return Answer(alpha=abs(beta), iterations=step, variables=len(y), constraints=2 * len(y) + 1)
