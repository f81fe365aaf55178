"""How each method's time grows with the number of points."""

import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from svmviz.data.presets import PRESETS
from svmviz.model.arrays import Floats, Indices
from svmviz.model.errors import NoSolution
from svmviz.model.kernels import Kernel
from svmviz.solvers.fit import SOLVERS, fit
from svmviz.solvers.run import Cancel

SIZES = (100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000, 300_000, 1_000_000)
# Only linear SGD goes further: the others keep kernel rows or features for every point.
MOST_KERNEL_ROWS = 50_000
CONTENDERS = (*SOLVERS, "svc", "linear_sgd")
# No single fit may be expected to take more than this share of the budget.
_LONGEST_SHARE = 1 / 8


@dataclass(frozen=True)
class Costs:
    """Seconds by contender and size. Only fits that reached an answer are listed."""

    seconds: dict[str, dict[int, float]]
    progress: float

    def extrapolated(self, contender: str, size: int) -> float | None:
        """The power law through the last measurements, and at least in proportion to the size."""
        known = list(self.seconds[contender].items())[-3:]
        if len(known) < 2:
            return None
        sizes, times = np.log(known).T
        slope = np.polyfit(sizes, times, 1)[0]
        return float(known[-1][1] * (size / known[-1][0]) ** np.clip(slope, 1, 3))


def gram_bytes(size: int) -> int:
    return 8 * size**2


def _svc(kernel: Kernel, C: float, X: Floats, y: Indices) -> bool:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import SVC

    settings = {"gamma": kernel.gamma, "degree": kernel.degree, "coef0": kernel.coef0}
    # SVC cannot be cancelled, so its steps are capped.
    model = SVC(C=C, kernel=kernel.name, max_iter=500_000_000 // len(y), **settings)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return bool(model.fit(X, y).fit_status_ == 0)


def _ours(solver: str, kernel: Kernel, C: float, cancel: Cancel, X: Floats, y: Indices) -> bool:
    status = fit(X, y, kernel=kernel, C=C, solver=solver, cancel=cancel).status
    return solver == "sgd" or status != "stopped"


def measure(kernel: Kernel, C: float, budget: float, cancel: Cancel) -> Iterator[Costs]:
    """Time every contender on ever more moons, yielding the results so far after each fit."""
    runners: dict[str, Callable[[Floats, Indices], bool]] = {
        **{solver: partial(_ours, solver, kernel, C, cancel) for solver in SOLVERS},
        "svc": partial(_svc, kernel, C),
        "linear_sgd": partial(_ours, "sgd", Kernel("linear"), C, cancel),
    }
    seconds: dict[str, dict[int, float]] = {name: {} for name in CONTENDERS}
    began = time.perf_counter()
    for done, size in enumerate(SIZES):
        X, y = PRESETS["moons"].generate(size, 0.25, 0)
        for name, run in list(runners.items()):
            cancel.check()
            expected = Costs(seconds, 0).extrapolated(name, size) or 0.0
            # The end of the budget is kept for linear SGD's million rows.
            left = 0.85 * budget - (time.perf_counter() - began)
            too_much = size > MOST_KERNEL_ROWS or expected > min(left, _LONGEST_SHARE * budget)
            if name != "linear_sgd" and too_much:
                del runners[name]
                continue
            laps: list[float] = []
            try:
                while len(laps) < 3 and sum(laps) < 0.05 and name in runners:
                    started = time.perf_counter()
                    if not run(X, y):
                        del runners[name]
                    laps.append(time.perf_counter() - started)
            except NoSolution, ValueError:  # too large for this method, or SVC overflowed
                del runners[name]
            if name in runners:
                seconds[name][size] = min(laps)
            yield Costs({name: dict(times) for name, times in seconds.items()}, done / len(SIZES))
