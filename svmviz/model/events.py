"""What happened in one step of a method, as facts for a caption."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Start:
    """Nothing has happened yet."""


@dataclass(frozen=True)
class PairStep:
    """SMO moved two multipliers."""

    first: int  # the row that broke its KKT condition most
    second: int  # the partner that promised the largest gain
    violation: float  # by how much the pair broke the conditions before the step
    amount: float  # how far each α moved
    clipped: bool  # a bound cut the step short


@dataclass(frozen=True)
class NewtonStep:
    """The active-set method solved for all the free multipliers at once."""

    free: int
    C: float  # of the stage that it is working on


@dataclass(frozen=True)
class InteriorStep:
    """An interior-point method took a Newton step."""

    complementarity: float  # Σ multiplier × constraint slack, which it drives to 0
    dual_feasible: bool  # only then is the dual objective a bound


@dataclass(frozen=True)
class SampleStep:
    """SGD stepped on a batch of rows."""

    epoch: int
    rows: tuple[int, ...]
    violators: tuple[int, ...]  # those with y·f < 1 before the step
    length: float  # ‖Δ(w, b)‖


@dataclass(frozen=True)
class Finish:
    """The last iterate was tidied into the answer."""


Event = Start | PairStep | NewtonStep | InteriorStep | SampleStep | Finish
