"""Words for the states in which there is no answer, or the answer needs a caveat."""

from svmviz.data.presets import example_for
from svmviz.experiment.experiment import Experiment
from svmviz.experiment.training import Failure, Training
from svmviz.model.errors import NotConvex, NotSeparable, OneClass, TooLarge
from svmviz.model.solution import Solution
from svmviz.scene.geometry import is_flat
from svmviz.scene.parts import Action, Notice, Tone
from svmviz.scene.roles import Roles
from svmviz.solvers.sgd import stable_step
from svmviz.text import number, tr


def _soft_margin() -> Action:
    return Action(tr("Use a soft margin"), {"margin": "soft"})


def _rbf() -> Action:
    return Action(tr("Use the RBF kernel"), {"kernel": "rbf"})


def _better_conditioning(experiment: Experiment) -> list[Action]:
    actions = []
    if experiment.margin == "hard" and experiment.task in ("binary", "multi"):
        actions.append(_soft_margin())
    elif experiment.C > 1 and experiment.task != "novelty":
        actions.append(Action(tr("Set C to 1"), {"C": 1.0}))
    if not experiment.standardise:
        actions.append(Action(tr("Standardise"), {"standardise": True}))
    return actions


def _inseparable(training: Training, failure: NotSeparable) -> Notice:
    title, blamed = tr("No hard margin exists"), training.X[failure.rows]
    if (blamed == blamed[0]).all():
        text = tr(
            "The marked points are in the same place but have opposite labels. No kernel can "
            "tell them apart: move one, or allow violations."
        )
        return Notice(title, text, [_soft_margin()])
    if training.experiment.kernel == "linear":
        text = tr(
            "The two classes' convex hulls overlap. The marked points surround a spot that lies "
            "in both, and no line can have that spot on both of its sides."
        )
    else:
        text = tr(
            "Even in this kernel's feature space the two classes' convex hulls overlap. The "
            "marked points are enough to rule out every boundary that it can draw."
        )
    others = [] if training.experiment.kernel == "rbf" else [_rbf()]
    return Notice(title, text, [_soft_margin(), *others])


def explain_failure(training: Training, failure: Failure) -> tuple[str, Notice]:
    """A status for programs, and the lesson for people."""
    experiment = training.experiment
    match failure:
        case OneClass() if not len(experiment.points):
            example = Action(tr("Load an example"), {"load": example_for(experiment.task)})
            if experiment.task in ("binary", "multi"):
                text = tr(
                    "Click the board to place points of both classes. The SVM appears at once."
                )
            else:
                text = tr("Click the board to place points. The SVM appears at once.")
            return "empty", Notice(tr("No points yet"), text, [example])
        case OneClass():
            positive, negative = experiment.sides
            rival = int(positive == 0) if negative is None else negative
            missing = rival if positive in experiment.points.classes else positive
            text = tr("A boundary runs between two classes. Place a point of the other one.")
            switch = Action(tr("Place the other class"), {"brush": missing})
            return "one_class", Notice(tr("Only one class"), text, [switch])
        case NotSeparable():
            return "not_separable", _inseparable(training, failure)
        case NotConvex():
            text = tr(
                "On these points this kernel is not a dot product in any space, so there is no w "
                "and the problem is not convex. Only SMO can go on, to a stationary point."
            )
            return "not_convex", Notice(tr("Not a valid kernel here"), text, [_rbf()])
        case TooLarge():
            return "too_large", Notice(tr("Too large for this method"), str(failure))
    notice = Notice(tr("Beyond floating point"), str(failure), _better_conditioning(experiment))
    return "beyond_precision", notice


def describe_status(status: str, solver: str = "auto") -> tuple[str, Tone]:
    if status == "optimal":
        return tr("Optimal"), "good"
    if status == "stationary":
        return tr("Stationary, not certified"), "warning"
    if solver == "sgd":
        return tr("Approximate"), "muted"
    return tr("Stopped early"), "warning"


def _constant_step(experiment: Experiment, solution: Solution) -> Notice:
    limit, step = stable_step(solution.problem), number(experiment.step)
    mend = [Action(tr("Use our schedule"), {"schedule": "adaptive"})]
    if experiment.step > limit:
        text = tr(
            "Each step multiplies w by 1 − η/(Cm). With η = {step}, above 2Cm = {limit}, that "
            "flips w and makes it larger every time.",
            step=step,
            limit=number(limit),
        )
        return Notice(tr("SGD diverged"), text, mend)
    text = tr(
        "A constant step never shrinks, so the last few points keep knocking w about. A smaller "
        "η hovers closer to the optimum, but takes longer to get there."
    )
    return Notice(tr("SGD cannot settle"), text, mend)


def status_caveats(experiment: Experiment, status: str) -> list[Notice]:
    if status == "stationary":
        text = tr(
            "This kernel is indefinite on these points: there is no true w, and another start "
            "could end at another boundary."
        )
        return [Notice(tr("Not a valid kernel here"), text, [_rbf()])]
    if status == "stopped":
        text = tr("The steps or the precision ran out before this could be proved optimal.")
        return [Notice(tr("Stopped early"), text, _better_conditioning(experiment))]
    return []


def loose_bias(interval: tuple[float, float], ceiling: str = "C") -> Notice:
    text = tr(
        "No α is strictly between 0 and {C}, so every b from {low} to {high} is as good. "
        "The board uses the middle.",
        C=ceiling,
        low=number(interval[0]),
        high=number(interval[1]),
    )
    return Notice(tr("b is not unique"), text)


def caveats(experiment: Experiment, solution: Solution) -> list[Notice]:
    notices = []
    if solution.solver != "sgd":
        notices = status_caveats(experiment, solution.status)
    elif experiment.schedule == "constant":
        notices.append(_constant_step(experiment, solution))
    elif experiment.schedule == "pegasos":
        text = tr(
            "Its first step is Cm long whatever the scale of the data, so with a large C or "
            "unscaled features it spends most of the run recovering."
        )
        notices.append(Notice(tr("Pegasos starts wildly"), text))
    if is_flat(solution):
        text = tr("The classes' pulls cancel, so f is the same everywhere: there is no boundary.")
        notices.append(Notice("w = 0", text, [] if experiment.kernel == "rbf" else [_rbf()]))
    if solution.b_interval:
        notices.append(loose_bias(solution.b_interval, Roles.of(solution).ceiling))
    return notices
