"""How each method's answer measures up to the exact optimum."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from svmviz.experiment.experiment import Experiment
from svmviz.experiment.schema import Value
from svmviz.experiment.training import Method, Outcome
from svmviz.model.solution import Solution
from svmviz.scene import notices
from svmviz.scene.readouts import tidy
from svmviz.solvers.sgd import HARD_MARGIN_C
from svmviz.text import later, number, tr

METHOD_NAMES: dict[Method, str] = {
    "primal": later("Primal QP"),
    "dual": later("Dual QP"),
    "sgd": "SGD",
    "smo": "SMO",
    "auto": later("Active set"),
}
COLUMNS = {
    "status": later("Status"),
    "objective": later("Objective J"),
    "gap": later("Gap to the optimum"),
    "iterations": later("Iterations"),
    "time": later("Time"),
    "variables": later("Variables"),
    "constraints": later("Constraints"),
    "support": later("Support vectors"),
    "w": later("Weights w"),
    "b": later("Bias b"),
}


class Facts(Value):
    """The raw numbers of one row, which come back when the verdict is asked for."""

    status: Literal["optimal", "stationary", "stopped"]
    excess: float | None  # objective over the optimum, as a share of it
    violation: float
    seconds: float = Field(ge=0)
    variables: int


@dataclass(frozen=True)
class Row:
    cells: dict[str, str]
    facts: Facts | None = None


def duration(seconds: float) -> str:
    return f"{number(1000 * seconds, 2)} ms" if seconds < 1 else f"{number(seconds, 3)} s"


def share_text(share: float) -> str:
    return "< 0.0001%" if abs(share) < 1e-6 else f"{number(100 * share, 2)}%"


def row(outcome: Outcome, exact: Solution | None) -> Row:
    found = outcome.result
    if not isinstance(found, Solution):
        return Row({"status": notices.explain_failure(outcome.training, found)[1].title})
    excess = None
    if exact and exact.status == "optimal":
        excess = found.primal_objective / exact.primal_objective - 1
    violation = found.worst_violation if found.problem.C is None else 0.0
    gap = "–" if excess is None else share_text(excess)
    if violation > 1e-6:
        gap = tr("infeasible by {value}", value=number(violation, 2))
    if found.w is not None:
        w = f"({', '.join(map(number, found.w))})"
    else:
        w = f"‖w‖ = {number(found.norm_squared**0.5)}" if found.norm_squared >= 0 else "–"
    cells = {
        "status": notices.describe_status(found.status, found.solver)[0],
        "objective": number(found.primal_objective, 6),
        "gap": gap,
        "iterations": str(found.iterations),
        "time": duration(found.seconds),
        "variables": str(found.variables),
        "constraints": str(found.constraints),
        "support": str(len(found.support)),
        "w": w,
        "b": tidy(found.b),
    }
    facts = Facts(
        status=found.status,
        excess=excess,
        violation=violation,
        seconds=found.seconds,
        variables=found.variables,
    )
    return Row(cells, facts)


def _about_sgd(experiment: Experiment, sgd: Facts) -> str:
    if experiment.margin == "hard":
        return tr(
            "A hard margin has no hinge form, so SGD used C = {C}; its worst violation is {value}.",
            C=number(HARD_MARGIN_C),
            value=tidy(sgd.violation, 2),
        )
    if sgd.excess is None:
        return ""
    return tr(
        "SGD, which looks at a few points at a time, ends {gap} above the optimum.",
        gap=share_text(sgd.excess),
    )


def verdict(experiment: Experiment, facts: dict[Method, Facts]) -> str:
    """What the table shows, in a few sentences. A method with no answer is absent from `facts`."""
    if not facts:
        return tr("No method has an answer here. The reason is under the sliders.")
    if any(found.status == "stationary" for found in facts.values()):
        return tr(
            "This kernel is indefinite here, so there is no optimum to agree on. The QPs and SGD "
            "refuse, and SMO stops where no pair can improve."
        )
    exact = {method: found for method, found in facts.items() if found.status == "optimal"}
    sentences = []
    if "primal" in exact and "dual" in exact:
        sentences.append(
            tr(
                "The primal ({primal} variables) and the dual ({dual}) are different problems "
                "with the same optimum: that is strong duality.",
                primal=exact["primal"].variables,
                dual=exact["dual"].variables,
            )
        )
    if "sgd" in facts:
        sentences.append(_about_sgd(experiment, facts["sgd"]))
    for method in ("primal", "dual", "smo"):
        if method not in exact:
            name = tr(METHOD_NAMES[method])
            sentences.append(tr("{method} did not reach a certified optimum.", method=name))
    if len(exact) > 1:
        quickest = min(exact, key=lambda method: exact[method].seconds)
        name = tr(METHOD_NAMES[quickest])
        sentences.append(tr("The quickest exact method this time was {method}.", method=name))
    return " ".join(filter(None, sentences))
