"""The two-class SVM in each library. Both define `f`, `support` and, if asked, `probability`."""

import math

import numpy as np

from svmviz.experiment.training import Training
from svmviz.figures.exports.code.cells import Cell
from svmviz.figures.exports.code.shared import kernel_arguments, kernel_expression, preparation
from svmviz.model.solution import Solution
from svmviz.text import tr

_SLOW_QP = 1500  # points
# Sums this large leave too few digits for an f near 1.
_TOO_LARGE_FOR_SVC, _TOO_LARGE_FOR_CVXOPT = 1e5, 1e8


def _cancelled(training: Training, solution: Solution) -> float:
    """About how large the terms are that cancel to give f."""
    assert solution.alpha is not None
    Z = training.Z - (training.Z.mean(axis=0) if preparation(training)[0] == "centre" else 0)
    farthest = Z[[np.argmax((Z**2).sum(axis=1))]]
    largest = abs(solution.problem.kernel(farthest, farthest).item())
    return float(largest * solution.alpha.sum())


def sklearn_model(training: Training, solution: Solution) -> Cell:
    experiment, (prepare, notes) = training.experiment, preparation(training)
    assert solution.alpha is not None
    C = experiment.cost
    if C is None:
        C = max(1e6, 10.0 ** math.ceil(math.log10(100 * solution.alpha.max())))
        notes.append(
            tr(
                "SVC has no true hard margin. This C is far above every α of these points, so the "
                "optimum is the same. On points that cannot be separated, SVC would still answer."
            )
        )
    if _cancelled(training, solution) > _TOO_LARGE_FOR_SVC:
        notes.append(
            tr(
                "SVC keeps kernel values in single precision, which may be too few digits here. "
                "It can differ from the board, or stop early. Standardise, or lower C."
            )
        )
    weights = ', class_weight="balanced"' if experiment.balanced and experiment.cost else ""
    settings = f"{kernel_arguments(experiment.kernel_function)}, C={C!r}{weights}"
    code = [f"svm = SVC({settings}, tol=1e-6, max_iter=10**7)"]
    imports = ["from sklearn.svm import SVC"]
    if prepare == "none":
        code.append("model = svm.fit(X, y)")
    else:
        scaler = "StandardScaler(with_std=False)" if prepare == "centre" else "StandardScaler()"
        code.append(f"model = make_pipeline({scaler}, svm).fit(X, y)")
        imports.append("from sklearn.pipeline import make_pipeline")
        imports.append("from sklearn.preprocessing import StandardScaler")
    code.append("f, support = model.decision_function, svm.support_")
    return Cell(tr("The SVM"), notes, code, imports)


def sklearn_probability() -> tuple[list[str], list[str]]:
    code = """\
calibrated = CalibratedClassifierCV(model, method="sigmoid", cv=5, ensemble=False).fit(X, y)


def probability(points):
    return calibrated.predict_proba(points)[:, 1]
"""
    return [code], ["from sklearn.calibration import CalibratedClassifierCV"]


_SCALES = {
    "standardise": "centre, unit = X.mean(axis=0), np.where(np.ptp(X, axis=0), X.std(axis=0), 1)",
    "centre": "centre, unit = X.mean(axis=0), 1",
}
_SOFT = """\
C = {costs}
G = spmatrix([-1.0] * m + [1.0] * m, range(2 * m), [*range(m)] * 2)
h = matrix(np.r_[np.zeros(m), C])"""
_HARD = "G, h = spmatrix(-1.0, range(m), range(m)), matrix(np.zeros(m))"
_SOLVE = """\
P, q, A = matrix(np.outer(y, y) * {gram}), matrix(-np.ones(m)), matrix(1.0 * y, (1, m))
options = dict(show_progress=False, abstol=0, reltol=1e-11, feastol=1e-9, refinement=2)
result = solvers.qp(P, q, G, h, A, matrix(0.0), options=options)
if result["status"] != "optimal":
    print("cvxopt stopped early, at a relative gap of", result["relative gap"])
alpha, z = np.ravel(result["x"]), np.ravel(result["z"])
"""
_SOFT_BIAS = """\
zero, full = alpha / alpha.max() < z[:m], (C - alpha) / alpha.max() < z[m:]
free, wanted = ~zero & ~full, y - K @ (alpha * y)
if free.any():
    b = wanted[free].mean()
else:
    below = zero == (y > 0)
    b = (wanted[below].max() + wanted[~below].min()) / 2"""
_HARD_BIAS = """\
zero = alpha / alpha.max() < z
b = (y - K @ (alpha * y))[~zero].mean()
if (y * (K @ (alpha * y) + b)).min() < 0.99:
    raise ValueError("cvxopt found no hard margin")"""
_TRAIN = """\
def kernel(A, B):
    return {kernel}


def train(X, y):
    {body}

    def f(points):
        return kernel({points}, {rows}[~zero]) @ (alpha * y)[~zero] + b

    return f, np.flatnonzero(~zero)


f, support = train(X, y)"""


def cvxopt_model(training: Training, solution: Solution) -> Cell:
    experiment, (prepare, notes) = training.experiment, preparation(training)
    kernel, soft = experiment.kernel_function, experiment.margin == "soft"
    rows, points = ("X", "points") if prepare == "none" else ("Z", "(points - centre) / unit")
    body = [] if prepare == "none" else [_SCALES[prepare], "Z = (X - centre) / unit"]
    body.append(f"m, K = len(y), kernel({rows}, {rows})")
    notes += [
        tr("The dual: minimise ½ αᵀPα − Σα, with Pᵢⱼ = yᵢyⱼKᵢⱼ, Σ yᵢαᵢ = 0 and 0 ≤ α ≤ C.")
        if soft
        else tr("The dual: minimise ½ αᵀPα − Σα, with Pᵢⱼ = yᵢyⱼKᵢⱼ, Σ yᵢαᵢ = 0 and α ≥ 0."),
        tr(
            "No α comes back exactly on a bound. It counts as on one when its relative distance "
            "is smaller than that bound's multiplier z. A fixed threshold would fail at small C."
        ),
    ]
    gram = "K"
    if kernel.name == "sigmoid" or (kernel.name == "poly" and kernel.coef0 < 0):
        gram = "centred"
        body.append("centred = K - K.mean(axis=0) - K.mean(axis=1)[:, None] + K.mean()")
        notes.append(tr("Centring K leaves the dual as it is, and here makes P convex."))
    if soft:
        costs = f"np.full(m, {experiment.C!r})"
        if experiment.balanced:
            costs = f"{experiment.C!r} * m / (2 * np.where(y > 0, (y > 0).sum(), (y < 0).sum()))"
        body += [_SOFT.format(costs=costs), _SOLVE.format(gram=gram), _SOFT_BIAS]
        notes.append(
            tr(
                "Only points with 0 < α < C are sure to lie on a margin, so b comes from them. If "
                "there are none, a whole interval of b is optimal, and this takes its middle."
            )
        )
    else:
        body += [_HARD, _SOLVE.format(gram=gram), _HARD_BIAS]
    if _cancelled(training, solution) > _TOO_LARGE_FOR_CVXOPT:
        notes.append(
            tr(
                "Here f is a small difference of huge terms, which may be too few digits for this "
                "plain dual. It can differ from the board, or fail. Standardise, or lower C."
            )
        )
    if len(training.y) > _SLOW_QP:
        notes.append(tr("With this many points the full matrix K is large, and this can be slow."))
    indented = "\n    ".join("\n".join(body).split("\n")).replace("\n    \n", "\n\n")
    code = _TRAIN.format(kernel=kernel_expression(kernel), body=indented, points=points, rows=rows)
    return Cell(tr("The SVM"), notes, [code], ["from cvxopt import matrix, solvers, spmatrix"])


def cvxopt_probability() -> tuple[list[str], list[str]]:
    code = """\
unseen = np.empty(len(y))
for learn, check in StratifiedKFold(5).split(X, y):
    unseen[check] = train(X[learn], y[learn])[0](X[check])
target = np.where(y > 0, 1 - 1 / ((y > 0).sum() + 2), 1 / ((y < 0).sum() + 2))


def log_loss(line):
    odds = line[0] * unseen + line[1]
    return (np.logaddexp(0, odds) - target * odds).sum()


def probability(points):
    return expit(slope * f(points) + intercept)


slope, intercept = minimize(log_loss, [0, 0]).x"""
    return [code], [
        "from scipy.optimize import minimize",
        "from scipy.special import expit",
        "from sklearn.model_selection import StratifiedKFold",
    ]
