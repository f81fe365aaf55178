"""Win back the digits that rounding takes from an exact answer when C·K is large."""

import numpy as np

from svmviz.model.arrays import EPSILON, Flags, Floats
from svmviz.model.certificate import Certificate, certify, function_of
from svmviz.model.gram import Gram
from svmviz.model.problem import Problem
from svmviz.solvers.run import Cancel


def polished(problem: Problem, first: Certificate, cancel: Cancel) -> Certificate:
    """A better certificate for the same support vectors, or else `first`."""
    alpha = first.classifier.alpha
    assert alpha is not None
    free = (alpha > 0) & (alpha < problem.costs)
    if not free.any():
        return first
    beta, w, offset = alpha * problem.y, None, first.classifier.b
    if problem.gram.centre is not None:
        w, offset = plane_through(problem.gram, beta, problem.y, free)
    function = function_of(problem, beta, w, offset)

    # C multiplies even a slack of 1e-15. Stretching f by that much clears it, and costs far less.
    slack = float(abs(1 - problem.y[free] * function(problem.X[free])).max())
    candidates = [first, certify(problem, alpha, function, stop=cancel.flag)]
    if slack < 1e-6:
        stretch = 1 + 2 * slack + 16 * EPSILON
        function = function_of(
            problem, stretch * beta, None if w is None else stretch * w, stretch * offset
        )
        candidates.append(certify(problem, alpha, function, stop=cancel.flag))
    cancel.check()
    return min(candidates, key=lambda certificate: certificate.gap)


def plane_through(gram: Gram, beta: Floats, p: Floats, free: Flags) -> tuple[Floats, float]:
    """Correct w = Σ βᵢφ(xᵢ), which can cancel most of its digits, so that f = p where β is free."""
    features = gram.points.columns
    w, on_margin, y = features @ beta, features[:, free].T, p[free]
    differences = on_margin - on_margin.mean(axis=0)
    for _ in range(2):  # the second pass removes the rounding error of the first
        residual = y - on_margin @ w
        w = w + np.linalg.lstsq(differences, residual - residual.mean(), rcond=1e-13)[0]
    return w, float((y - on_margin @ w).mean())
