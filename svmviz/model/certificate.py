"""Measure an answer from scratch, and say what that proves.

Any classifier's objective P is at least the optimum, and any feasible α's dual objective
D = Σα − ½‖Σ αᵢyᵢφ(xᵢ)‖² is at most the optimum. So P − D bounds the error of both.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmviz.model.arrays import EPSILON, Floats, freeze
from svmviz.model.compiled import compiled
from svmviz.model.functions import DecisionFunction, Expansion, Hyperplane, Polynomial
from svmviz.model.gram import Gram
from svmviz.model.kkt import Conditions, survey
from svmviz.model.problem import Problem, Sample
from svmviz.model.rows import NEVER
from svmviz.model.solution import Classifier, Status

OPTIMAL_GAP = 1e-6
BALANCED = 1e-8  # the error allowed in Σβ, as a share of Σ|β|


class Certificate(NamedTuple):
    classifier: Classifier
    gap: float = math.inf  # relative; infinite where α or a hard margin is infeasible
    b_interval: tuple[float, float] | None = None
    noise: float = 0.0  # the rounding error to expect in Σ αᵢyᵢK(xᵢ, x)

    def status(self, convex: bool) -> Status:
        return status_of(self.gap, convex)


def status_of(gap: float, convex: bool) -> Status:
    """Without convexity a closed gap shows only that the KKT conditions hold."""
    if gap <= OPTIMAL_GAP:
        return "optimal" if convex else "stationary"
    return "stopped"


def certify(
    problem: Problem,
    alpha: Floats | None,
    function: DecisionFunction | None = None,
    norm_squared: float | None = None,
    stop: NDArray[np.uint8] = NEVER,
) -> Certificate:
    """Judge `function` against `alpha`. Without a function, judge the one that α defines."""
    if alpha is None:
        assert function is not None
        scores, norm_squared = _evaluate(problem, function, norm_squared)
        return Certificate(
            Classifier(problem=problem, function=function, scores=scores, norm_squared=norm_squared)
        )

    freeze(alpha)  # now, so that the compiled loops only ever see it read-only
    gram, beta = problem.gram, alpha * problem.y
    products, w, quadratic = expand(gram, beta, stop)
    scores, (lo, hi) = np.empty(len(beta)), problem.box
    kkt = Conditions(
        *_score(beta, problem.y, products, lo, hi, gram.diagonal, gram.typical, scores)
    )
    dual = kkt.mass - quadratic / 2

    if function is None:
        function, norm_squared = function_of(problem, beta, w, kkt.level), quadratic
    else:
        scores, norm_squared = _evaluate(problem, function, norm_squared)
    *tally, lowest, highest = _tally(alpha, problem.y, problem.costs, scores)
    if is_rounding_error(highest - lowest, kkt):
        scores, norm_squared = np.full(len(beta), (highest + lowest) / 2), 0.0
        function = constant(problem, (highest + lowest) / 2)
        *tally, _, _ = _tally(alpha, problem.y, problem.costs, scores)

    classifier = Classifier(
        problem=problem,
        function=function,
        scores=scores,
        norm_squared=norm_squared,
        alpha=alpha,
        dual_objective=dual,
    )
    gap = _gap(classifier, dual, kkt, *tally)
    interval = None
    if has_interval(gap, kkt):
        shift = function.b - float((scores - products).mean())  # from the centred offset to b
        interval = kkt.top + shift, kkt.bottom + shift
    return Certificate(classifier, gap, interval, kkt.noise)


def expand(
    gram: Gram, beta: Floats, stop: NDArray[np.uint8]
) -> tuple[Floats, Floats | None, float]:
    """Kβ; w, if the Gram has explicit features; and βᵀKβ."""
    arranged = gram.arrange(beta)
    if gram.centre is None:
        products = gram.restore(gram.times(arranged, stop))
        return products, None, float(beta.dot(products))
    w = gram.points.columns @ arranged
    return w @ gram.points.columns, w, float(w @ w)


def has_interval(gap: float, kkt: Conditions) -> bool:
    """Whether every b from `kkt.top` to `kkt.bottom` is optimal."""
    return gap <= OPTIMAL_GAP and kkt.free == 0 and -kkt.violation > 1e-9 + 8 * kkt.noise


def relative_gap(gap: float, primal: float, norm_squared: float, kkt: Conditions) -> float:
    """An indefinite kernel can make any objective 0, so there Σ|β| stands in for it."""
    scale = kkt.mass if norm_squared < 0 else primal
    if not scale > 0:
        return 0.0 if gap == 0 else math.inf
    return gap / scale if math.isfinite(gap / scale) else math.inf


def function_of(problem: Sample, beta: Floats, w: Floats | None, offset: float) -> DecisionFunction:
    """The decision function of β. `w` is its weight on the Gram's explicit features, if any."""
    centre = problem.gram.centre
    plane = None if w is None or centre is None else Hyperplane(w, centre, offset)
    if plane is not None and problem.kernel.name == "linear":
        return plane
    support = beta.nonzero()[0]
    vectors, coefficients = problem.X.take(support, axis=0), beta.take(support)
    if plane is None:
        return Expansion(problem.kernel, vectors, coefficients, offset)
    return Polynomial(problem.kernel, vectors, coefficients, plane.b, plane)


def _evaluate(
    problem: Problem, function: DecisionFunction, claimed: float | None
) -> tuple[Floats, float]:
    """The scores and ‖w‖² of a method's own function."""
    scores = function(problem.X)
    if isinstance(function, Hyperplane):
        return scores, float(function.w @ function.w)
    if isinstance(function, Polynomial):
        return scores, float(function.plane.w @ function.plane.w)
    # cᵀKc can cancel many digits. The method's figure is kept if it is within that error.
    c = function.coefficients
    recomputed = float(c @ (function(function.vectors) - function.b))
    largest = max(
        problem.gram.largest,
        abs(problem.kernel.coef0) ** problem.kernel.degree
        if problem.kernel.name == "poly"
        else 0.0,
    )
    error = 16 * EPSILON * largest * float(abs(c).sum()) ** 2
    return scores, claimed if claimed is not None and abs(
        claimed - recomputed
    ) <= error else recomputed


def is_rounding_error(spread: float, kkt: Conditions) -> bool:
    """Whether scores that differ by `spread` over the training points show that w = 0."""
    return spread <= min(1e-10 * min(kkt.size, 1.0) + 4 * EPSILON * kkt.size, 1e-7)


def constant(problem: Sample, b: float) -> DecisionFunction:
    n = problem.X.shape[1]
    if problem.kernel.name == "linear":
        return Hyperplane(np.zeros(n), np.zeros(n), b)
    return Expansion(problem.kernel, np.empty((0, n)), np.empty(0), b)


def _gap(
    classifier: Classifier,
    dual: float,
    kkt: Conditions,
    outside: float,
    imbalance: float,
    penalty: float,
) -> float:
    problem = classifier.problem
    if outside or not imbalance <= BALANCED * kkt.mass:
        return math.inf
    primal = classifier.norm_squared / 2
    if problem.C is None:
        violation = classifier.worst_violation
        if not violation <= OPTIMAL_GAP:
            return math.inf
        primal /= (1 - violation) ** 2  # of the multiple of f that violates nothing
    else:
        primal += penalty
    gap = abs(primal - dual) + imbalance * abs(kkt.level)
    return relative_gap(gap, primal, classifier.norm_squared, kkt)


@compiled
def _score(
    beta: Floats,
    y: Floats,
    products: Floats,
    lo: Floats,
    hi: Floats,
    diagonal: Floats,
    typical: float,
    scores: Floats,
) -> tuple[float, float, float, int, float, float, float, float]:
    """Return β's `Conditions`, and fill `scores` with Kβ + b for the best b."""
    g = scores
    for i in range(len(y)):
        g[i] = y[i] - products[i]
    found = survey(beta, g, lo, hi, diagonal, typical)
    for i in range(len(y)):
        scores[i] = products[i] + Conditions(*found).level
    return found


@compiled
def _tally(
    alpha: Floats, y: Floats, costs: Floats, scores: Floats
) -> tuple[int, float, float, float, float]:
    """How many α are outside their bounds, |Σαy|, C·Σξ, and the least and greatest score."""
    outside, balance, penalty, lowest, highest = 0, 0.0, 0.0, math.inf, -math.inf
    for i in range(len(alpha)):
        outside += not 0 <= alpha[i] <= costs[i]
        balance += alpha[i] * y[i]
        penalty += 0.0 if y[i] * scores[i] >= 1 else costs[i] * (1 - y[i] * scores[i])
    for score in scores:
        if math.isnan(score):
            return outside, abs(balance), penalty, score, score
        lowest, highest = min(lowest, score), max(highest, score)
    return outside, abs(balance), penalty, lowest, highest
