"""What happened in one step of a method, in words."""

from svmviz.experiment.recordings import Frame, Mode
from svmviz.experiment.training import Outcome, Training
from svmviz.model import events
from svmviz.model.machines import Machine, Regression
from svmviz.model.solution import Iterate, Solution
from svmviz.scene.comparison import duration
from svmviz.text import number, tr


def _pair(training: Training, step: events.PairStep) -> str:
    choice = tr(
        "Point {i} breaks its KKT condition most (by {violation}), and point {j} is the partner "
        "that gains most.",
        i=training.ids[step.first] + 1,
        j=training.ids[step.second] + 1,
        violation=number(step.violation, 3),
    )
    amount = number(step.amount, 3)
    if step.clipped:
        return f"{choice} " + tr("Both α moved by {amount}, clipped at a bound.", amount=amount)
    return f"{choice} " + tr("Both α moved by {amount}, not clipped.", amount=amount)


def _sample(training: Training, step: events.SampleStep) -> str:
    values = {"epoch": step.epoch, "length": number(step.length, 3)}
    if len(step.rows) > 1:
        return tr(
            "Epoch {epoch}: {violators} of this batch's {size} points violated the margin. "
            "(w, b) moved by {length}.",
            violators=len(step.violators),
            size=len(step.rows),
            **values,
        )
    point = training.ids[step.rows[0]] + 1
    if step.violators:
        return tr(
            "Epoch {epoch}: point {point} violated the margin, so it pulled (w, b) by {length}.",
            point=point,
            **values,
        )
    return tr(
        "Epoch {epoch}: point {point} did not violate the margin, so only the penalty on ‖w‖ "
        "moved w, by {length}.",
        point=point,
        **values,
    )


def _interior(step: events.InteriorStep) -> str:
    progress = tr(
        "A Newton step moved every α at once. As the gap closes (now {gap}), they part "
        "toward their bounds.",
        gap=number(step.complementarity, 3),
    )
    if step.dual_feasible:
        return progress
    return f"{progress} " + tr("They are not feasible yet.")


def _step(training: Training, iterate: Iterate | Machine, exact: bool) -> str:
    match iterate.event:
        case events.PairStep() as step:
            return _pair(training, step)
        case events.SampleStep() as step:
            return _sample(training, step)
        case events.InteriorStep() as step:
            return _interior(step)
        case events.NewtonStep(free=free, C=C):
            return tr(
                "With C = {C}, one linear system puts the {free} free points on their margins, "
                "unless an α meets a bound first.",
                C=number(C),
                free=free,
            )
    if (exact or isinstance(iterate, Regression)) and len(iterate.support):
        return tr("With this many points, a rounded-off primal problem gives a close first guess.")
    if isinstance(iterate, Machine):
        if iterate.beta.any():
            return tr("The start: the α are shared out so that they add up to νm.")
        return tr("The start: every α is 0, so the curve is flat.")
    if iterate.alpha is None:
        return tr("SGD starts from w = 0 and b = 0.")
    if iterate.alpha.any():
        return tr("An interior-point method starts from a rough guess, with no α on a bound.")
    return tr("The start: every α is 0, so w = 0 and there is no boundary yet.")


def _end(training: Training, solution: Solution | Machine) -> str:
    values = {"steps": solution.iterations, "time": duration(solution.seconds)}
    if (
        isinstance(solution, Solution)
        and solution.solver == "sgd"
        and training.experiment.schedule == "adaptive"
    ):
        return tr("After {steps} steps ({time}), the answer is an average of them.", **values)
    if solution.status == "optimal":
        return tr("After {steps} steps ({time}) the duality gap proves this optimal.", **values)
    return tr("The method ended here, after {steps} steps ({time}).", **values)


def _arrival(frame: Frame) -> str:
    values = {"count": frame.step, "steps": frame.work, "time": duration(frame.seconds)}
    if frame.moment:
        return tr(
            "{count} points. SGD kept its weights and took {steps} more steps; {time} in all.",
            **values,
        )
    return tr(
        "{count} points. The QP has a new size, so it started again: {steps} steps; {time} in all.",
        **values,
    )


def caption(frame: Frame, mode: Mode) -> str:
    training, result = frame.outcome.training, frame.outcome.result
    if mode == "stream":
        return _arrival(frame)
    if isinstance(frame.moment, Iterate | Machine):
        exact = isinstance(frame.outcome, Outcome) and frame.outcome.method == "auto"
        text = _step(training, frame.moment, exact)
    elif isinstance(result, Solution | Machine):
        text = _end(training, result)
    else:
        return tr("Every two-class problem is solved, and together they share out the plane.")
    experiment = training.experiment
    if experiment.task != "multi":
        return text
    return tr("{pair}: {text}", pair=experiment.pair_title(*experiment.sides), text=text)
