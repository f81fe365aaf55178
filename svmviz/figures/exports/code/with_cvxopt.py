"""Each task's dual in cvxopt. It defines `f` and `support`, and for several classes `predict`."""

import textwrap

from svmviz.experiment.experiment import Experiment
from svmviz.experiment.training import Training
from svmviz.figures.exports.code.cells import Cell
from svmviz.figures.exports.code.fits import Fit, cancelled
from svmviz.figures.exports.code.shared import kernel_expression, preparation, scaled_with_others
from svmviz.model.machines import Machine
from svmviz.text import tr

_SLOW_QP = 1500  # variables
_TOO_LARGE = 1e8  # sums this large leave too few digits for an f near 1

_UNIT = "np.where(np.ptp({X}, axis=0), {X}.std(axis=0), 1)"
_SCALES = {
    "standardise": "{X}.mean(axis=0), " + _UNIT,
    "stretch": "0, " + _UNIT,
    "centre": "{X}.mean(axis=0), 1",
}
_BOX = """\
G = spmatrix([-1.0] * m + [1.0] * m, range(2 * m), [*range(m)] * 2)
h = matrix(np.r_[np.zeros(m), C])"""
_HARD = "G, h = spmatrix(-1.0, range(m), range(m)), matrix(np.zeros(m))"
_SOLVE = """\
P, q, A = matrix(np.outer(y, y) * {gram}), matrix({q}), matrix(1.0 * y, (1, m))
options = dict(show_progress=False, abstol={abstol}, reltol=1e-11, feastol=1e-9, refinement=2)
result = solvers.qp(P, q, G, h, A, matrix({total}), options=options)
if result["status"] != "optimal":
    print("cvxopt stopped early, at a relative gap of", result["relative gap"])
alpha, z = np.ravel(result["x"]), np.ravel(result["z"])
"""
_SOFT_BIAS = """\
zero, full = alpha / {size} < z[:m], (C - alpha) / {size} < z[m:]
free, wanted = ~zero & ~full, {edge} - K @ (alpha * y)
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
_EVERY_POINT = """\
alpha, zero = np.ones(m), np.zeros(m, bool)
b = -(K @ alpha).max()"""
_TWICE = """\
edge = np.r_[target - {epsilon!r}, target + {epsilon!r}]
{rows}, y = np.vstack([{rows}, {rows}]), np.repeat([1.0, -1.0], len(target))"""
_TRAIN = """\
def kernel(A, B):
    return {kernel}


def train({parameters}):
{body}

    def f(points):
        return {score}

    return f, {support}


{use}"""
_SEVERAL = """\
classes, parts, support = np.unique(y), [], set()
{loop}
    part, used = train(X[rows], np.where(y[rows] == positive, 1, -1){scale})
    parts.append(part)
    support.update(rows[used])


def f(points):
    return np.column_stack([part(points) for part in parts])


def predict(points):
    {predict}"""
_STRATEGIES = {
    "ovo": {
        "loop": "pairs = np.array([(a, b) for a in classes for b in classes if a < b])\n"
        "for negative, positive in pairs:\n"
        "    rows = np.flatnonzero((y == negative) | (y == positive))",
        "predict": "votes = np.where(f(points) >= 0, pairs[:, 1], pairs[:, 0])\n"
        "    return classes[(votes[:, :, None] == classes).sum(axis=1).argmax(axis=1)]",
    },
    "ovr": {
        "loop": "rows = np.arange(len(y))\nfor positive in classes:",
        "predict": "return classes[f(points).argmax(axis=1)]",
    },
}


def has_every_point_outside(experiment: Experiment) -> bool:
    """ν = 1 leaves nothing to solve."""
    return experiment.task == "novelty" and experiment.nu == 1


def _statement(experiment: Experiment) -> str:
    if experiment.task == "novelty":
        return tr("The dual: minimise ½ αᵀKα, with Σα = νm and 0 ≤ α ≤ 1. Every y is +1.")
    if experiment.task == "regression":
        return tr(
            "Each point comes twice: with y = +1 it pulls f up to its edge, the target − ε, and "
            "with y = −1 down to the target + ε. The dual: minimise ½ αᵀPα − Σ yᵢαᵢ·edgeᵢ, with "
            "Pᵢⱼ = yᵢyⱼKᵢⱼ, Σ yᵢαᵢ = 0 and 0 ≤ α ≤ C."
        )
    if experiment.margin == "soft":
        return tr("The dual: minimise ½ αᵀPα − Σα, with Pᵢⱼ = yᵢyⱼKᵢⱼ, Σ yᵢαᵢ = 0 and 0 ≤ α ≤ C.")
    return tr("The dual: minimise ½ αᵀPα − Σα, with Pᵢⱼ = yᵢyⱼKᵢⱼ, Σ yᵢαᵢ = 0 and α ≥ 0.")


def _dual(experiment: Experiment, fit: Fit, notes: list[str]) -> list[str]:
    """From m, y and K to `alpha`, `zero` and `b`."""
    if has_every_point_outside(experiment):
        notes.append(
            tr(
                "At ν = 1 every α is 1, so there is nothing to solve, and OneClassSVM would raise "
                "an error. Any ρ from the largest score up is optimal; this takes the smallest."
            )
        )
        return [_EVERY_POINT]
    notes += [
        _statement(experiment),
        tr(
            "No α comes back exactly on a bound. It counts as on one when its relative distance "
            "is smaller than that bound's multiplier z. A fixed threshold would fail at small C."
        ),
    ]
    kernel, task, code = experiment.kernel_function, experiment.task, []
    terms = {"gram": "K", "q": "-np.ones(m)", "total": "0.0", "edge": "y", "size": "alpha.max()"}
    costs = f"np.full(m, {experiment.C!r})"
    if task == "regression":
        terms |= {"q": "-y * edge", "edge": "edge"}
        if not len(fit.support):
            terms["size"] = "C"
    elif task == "novelty":
        terms |= {"q": "np.zeros(m)", "total": f"{experiment.nu!r} * m", "edge": "0"}
        costs = "np.ones(m)"
    elif experiment.balanced:
        costs = f"{experiment.C!r} * m / (2 * np.where(y > 0, (y > 0).sum(), (y < 0).sum()))"
    # A relative gap means nothing where the optimum is 0.
    terms["abstol"] = "1e-12" if isinstance(fit, Machine) and not fit.norm_squared else "0"
    if kernel.name == "sigmoid" or (kernel.name == "poly" and kernel.coef0 < 0):
        terms["gram"] = "centred"
        if task == "novelty":
            terms["q"] = f"{terms['total']} * K.mean(axis=0)"
        code.append("centred = K - K.mean(axis=0) - K.mean(axis=1)[:, None] + K.mean()")
        notes.append(tr("Centring K leaves the dual as it is, and here makes P convex."))
    if experiment.margin == "hard" and not isinstance(fit, Machine):
        return [*code, _HARD, _SOLVE.format(**terms), _HARD_BIAS]
    notes.append(
        tr(
            "Only points with 0 < α < C are sure to lie on a margin, so b comes from them. If "
            "there are none, a whole interval of b is optimal, and this takes its middle."
        )
    )
    return [*code, f"C = {costs}", _BOX, _SOLVE.format(**terms), _SOFT_BIAS.format(**terms)]


def _program(training: Training, dual: list[str]) -> str:
    experiment, prepare = training.experiment, preparation(training)[0]
    several = experiment.task == "multi" and not experiment.is_two_class
    shared_scale = scaled_with_others(training) or (several and prepare != "none")
    rows, points, body = "X", "points", []
    if prepare != "none":
        rows, points = "Z", "(points - centre) / unit"
        scales = _SCALES[prepare].format(X="X_all" if shared_scale else "X")
        body = [f"centre, unit = {scales}", "Z = (X - centre) / unit"]
    score = f"kernel({points}, {rows}[~zero]) @ (alpha * y)[~zero] + b"
    parameters = "X, y, X_all" if shared_scale else "X, y"
    support, use = "np.flatnonzero(~zero)", f"f, support = train({parameters})"
    if several:
        scale = ", X" if shared_scale else ""
        use = _SEVERAL.format(**_STRATEGIES[experiment.strategy], scale=scale)
    elif experiment.task == "novelty":
        parameters, use = "X", "f, support = train(X)"
        body.append("y = np.ones(len(X))")
    elif experiment.task == "regression":
        parameters, support = "X, target", "np.flatnonzero(~zero.reshape(2, -1).all(axis=0))"
        if experiment.standardise:
            body.append("mean, spread = target.mean(), target.std() if np.ptp(target) else 1")
            body.append("target = (target - mean) / spread")
            score = f"mean + spread * ({score})"
        body.append(_TWICE.format(epsilon=experiment.epsilon, rows=rows))
    body += [f"m, K = len(y), kernel({rows}, {rows})", *dual]
    return _TRAIN.format(
        kernel=kernel_expression(experiment.kernel_function),
        parameters=parameters,
        body=textwrap.indent("\n".join(body), "    "),
        score=score,
        support=support,
        use=use,
    )


def model(training: Training, fit: Fit) -> Cell:
    experiment, notes = training.experiment, preparation(training)[1]
    code = _program(training, _dual(experiment, fit, notes))
    if cancelled(training, fit) > _TOO_LARGE:
        notes.append(
            tr(
                "Here f is a small difference of huge terms, which may be too few digits for this "
                "plain dual. It can differ from the board, or fail. Standardise, or lower C."
            )
        )
    if len(training.y) * (2 if experiment.task == "regression" else 1) > _SLOW_QP:
        notes.append(tr("With this many points the full matrix K is large, and this can be slow."))
    imports = ["from cvxopt import matrix, solvers, spmatrix"] if "solvers." in code else []
    return Cell(tr("The SVM"), notes, [code], imports)
