"""The one way in: check the input, test that an answer exists, run a method, certify its answer."""

import time

from numpy.typing import ArrayLike

from svmviz.model.arrays import Floats
from svmviz.model.certificate import certify
from svmviz.model.errors import NotConvex
from svmviz.model.kernels import Kernel
from svmviz.model.problem import Problem
from svmviz.model.solution import Solution
from svmviz.model.validation import ClassWeight, check_choice, checked_problem, checked_warm_start
from svmviz.solvers import auto, smo
from svmviz.solvers import sgd as sgd_method
from svmviz.solvers.convexity import is_convex
from svmviz.solvers.run import Answer, Cancel, Run
from svmviz.solvers.sgd import SgdOptions
from svmviz.solvers.trace import Recorder, iterate_bytes
from svmviz.text import tr

SOLVERS = ("auto", "primal", "dual", "smo", "sgd")

RBF, _SGD = Kernel(), SgdOptions()


def fit(
    X: ArrayLike,
    y: ArrayLike,
    *,
    kernel: Kernel = RBF,
    C: float | None = 1.0,
    solver: str = "auto",
    trace: bool = False,
    class_weight: ClassWeight = None,
    sgd: SgdOptions = _SGD,
    warm_start: ArrayLike | None = None,
    cancel: Cancel | None = None,
) -> Solution:
    """Train a two-class SVM on X, (m, n), and y, (m,). The label that sorts last is +1.

    `C=None` is a hard margin. `class_weight` multiplies C for each class, as in scikit-learn.
    `warm_start` is one α per row from a nearby problem, which speeds up `auto`. `trace=True` keeps
    the method's iterates. Setting `cancel` from another thread raises `Cancelled` here.

    Raises `ValueError` for bad input, and a `NoSolution` for valid input that has no SVM.
    """
    check_choice("solver", solver, SOLVERS)
    if not isinstance(sgd, SgdOptions):
        raise ValueError(tr("sgd must be a svmviz.SgdOptions, not {value}.", value=repr(sgd)))
    problem = checked_problem(X, y, kernel, C, class_weight)
    start = None if warm_start is None else checked_warm_start(warm_start, len(problem.y))
    return solve_problem(problem, cancel or Cancel(), start, solver, trace, sgd)


def solve_problem(
    problem: Problem,
    cancel: Cancel,
    start: Floats | None = None,
    solver: str = "auto",
    trace: bool = False,
    sgd: SgdOptions = _SGD,
) -> Solution:
    """`fit`, for input that has been checked."""
    convex = _pretest(problem, solver, start, cancel)

    started = time.perf_counter()
    run = Run(cancel, Recorder(iterate_bytes(problem, vectors=2)) if trace else None)
    if solver == "auto":
        answer, certificate = auto.solve(problem, run, convex, start)
    else:
        answer = _solve(problem, run, solver, sgd)
        certificate = certify(
            problem, answer.alpha, answer.function, answer.norm_squared, cancel.flag
        )
    cancel.check()
    seconds = time.perf_counter() - started - (run.recorder.overhead if run.recorder else 0.0)

    classifier = certificate.classifier
    return Solution(
        problem=problem,
        function=classifier.function,
        scores=classifier.scores,
        norm_squared=classifier.norm_squared,
        alpha=classifier.alpha,
        dual_objective=classifier.dual_objective,
        status=certificate.status(convex),
        solver=solver,
        iterations=answer.iterations,
        seconds=seconds,
        variables=answer.variables,
        constraints=answer.constraints,
        b_interval=certificate.b_interval,
        trace=run.recorder.finish(answer.iterations, seconds, classifier) if run.recorder else None,
    )


def _pretest(problem: Problem, solver: str, start: Floats | None, cancel: Cancel) -> bool:
    """Raise if this method can have no answer. Return whether the problem is convex."""
    cancel.check()
    convex = is_convex(problem, cancel)
    if not convex and solver not in ("auto", "smo"):
        raise NotConvex(
            tr(
                "This kernel is indefinite on these points, so there is no feature space and no "
                "convex problem for this method to solve. SMO can still find a stationary point."
            )
        )
    if problem.C is None and solver != "auto":
        auto.solve(problem, Run(cancel), convex, start)  # separates the classes, or says why not
    return convex


def _solve(problem: Problem, run: Run, solver: str, sgd: SgdOptions) -> Answer:
    if solver == "smo":
        return smo.solve(problem, run)
    if solver == "sgd":
        return sgd_method.solve(problem, run, sgd)
    from svmviz.solvers import dual, primal  # these import cvxopt

    return (primal if solver == "primal" else dual).solve(problem, run)
