"""Time certified fits beside scikit-learn's at its default tolerance, as Markdown tables.

    python benchmarks/fit.py [--family | --large]

A warm fit starts from the previous α after one support vector has moved. `--family` times only
the other tasks and the hard settings, and `--large` only the large problems. The run fails if those
miss a target.
"""

import math
import multiprocessing
import sys
import time
import timeit
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize
from sklearn.datasets import make_blobs, make_classification, make_moons
from sklearn.linear_model import SGDClassifier
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC, SVR, OneClassSVM

import svmviz
from svmviz.model.arrays import Floats, Indices
from svmviz.solvers.warmup import warm_up

DATA = ("moons", "spirals", "overlap")
SIZES = (20, 200, 1000, 5000)
SETTINGS = (("linear", 1, 1), ("rbf", 1, 1), ("rbf", 1, 100), ("rbf", 100, 1))  # kernel, γ, C
SEEDS = range(3)
FAMILY_POINTS, FAMILY_TARGET = 1000, 3.0
LARGE_POINTS, LARGE_MEGABYTES, SGD_ROWS, SGD_EPOCHS = 50_000, 1000, 1_000_000, 20


def points(name: str, m: int, seed: int) -> tuple[Floats, Indices]:
    if name == "moons":
        return make_moons(m, noise=0.25, random_state=seed)
    rng = np.random.default_rng(seed)
    y, noise = np.arange(m) % 2, rng.normal(size=(m, 2))
    if name == "overlap":
        return noise + 0.7 * y[:, None], y
    angle = 3 * np.pi * np.sqrt(rng.random(m))
    radius = (2 * y - 1) * angle / 5
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)]) + 0.08 * noise, y


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work()
    return 1000 * (time.perf_counter() - start), result


def measure(X: Floats, y: Indices, kernel: svmviz.Kernel, C: float) -> tuple[float, float, float]:
    """Milliseconds for SVC, a cold fit and a warm one."""
    fit = partial(svmviz.fit, y=y, kernel=kernel, C=C)
    peer, _ = timed(partial(SVC(kernel=kernel.name, gamma=kernel.gamma, C=C).fit, X, y))
    cold, first = timed(partial(fit, X))
    moved = X.copy()
    moved[first.support[0]] += 0.03
    warm, second = timed(partial(fit, moved, warm_start=first.alpha))
    assert first.status == second.status == "optimal"
    return peer, cold, warm


def two_classes() -> None:
    print("| Data | Kernel | C | Points | SVC, ms | Cold, ms | Cold speed-up | Warm, ms |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    for data, (name, gamma, C), m in product(DATA, SETTINGS, SIZES):
        runs = [measure(*points(data, m, seed), svmviz.Kernel(name, gamma), C) for seed in SEEDS]
        peer, cold, warm = np.median(runs, axis=0)
        label = name if name == "linear" else f"RBF, γ = {gamma}"
        times = f"{peer:.2f} | {cold:.2f} | {peer / cold:.1f}× | {warm:.2f}"
        print(f"| {data} | {label} | {C} | {m:,} | {times} |", flush=True)


def family_fits(name: str, seed: int) -> dict[str, tuple[Callable[[], Any], Callable[[], Any]]]:
    """Each task's cold fit, and scikit-learn's."""
    kernel, peer = svmviz.Kernel(name), {"kernel": name, "gamma": 1}
    X, y = make_blobs(FAMILY_POINTS, centers=5, cluster_std=2, random_state=seed)
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    rng = np.random.default_rng(seed)
    x = rng.uniform(-3, 3, (FAMILY_POINTS, 1))
    target = np.sin(x[:, 0]) + 0.2 * rng.normal(size=FAMILY_POINTS)
    aside = X + 2  # around the origin a linear region would be trivial
    return {
        "5 classes, one-vs-one": (
            partial(svmviz.fit_multiclass, X, y, kernel=kernel),
            partial(SVC(**peer).fit, X, y),
        ),
        "5 classes, one-vs-rest": (
            partial(svmviz.fit_multiclass, X, y, kernel=kernel, strategy="ovr"),
            partial(OneVsRestClassifier(SVC(**peer)).fit, X, y),
        ),
        "Regression, ε = 0.1": (
            partial(svmviz.fit_regression, x, target, kernel=kernel),
            partial(SVR(**peer).fit, x, target),
        ),
        **{
            f"Outliers, ν = {nu}": (
                partial(svmviz.fit_novelty, aside, kernel=kernel, nu=nu),
                partial(OneClassSVM(nu=nu, **peer).fit, aside),
            )
            for nu in (0.1, 0.5)
        },
    }


def family() -> bool:
    """Whether every task meets its target. The least of several times leaves out a busy machine."""
    print("| Task | Kernel | scikit-learn, ms | Cold, ms | Cold speed-up |")
    print("|---|---|--:|--:|--:|")
    met = True
    for name in ("rbf", "linear"):
        cases = [family_fits(name, seed) for seed in SEEDS]
        for task in cases[0]:
            assert all(case[task][0]().status == "optimal" for case in cases)
            runs = [[min(timeit.repeat(fit, number=1)) for fit in case[task]] for case in cases]
            cold, peer = 1000 * np.median(runs, axis=0)
            print(f"| {task} | {name} | {peer:.2f} | {cold:.2f} | {peer / cold:.1f}× |", flush=True)
            met &= bool(peer >= FAMILY_TARGET * cold)
    return met


def hard_fits(m: int) -> dict[str, tuple[Callable[[], Any], Callable[[], Any]]]:
    """The settings that leave most variables free, as (our fit, scikit-learn's)."""
    fits: dict[str, tuple[Callable[[], Any], Callable[[], Any]]] = {}
    for data, gamma in product(("moons", "overlap"), (10, 100)):
        X, _ = points(data, m, 0)
        fits[f"Outliers, {data}, γ = {gamma}, ν = 0.1"] = (
            partial(svmviz.fit_novelty, X, kernel=svmviz.Kernel(gamma=gamma), nu=0.1),
            partial(OneClassSVM(gamma=gamma, nu=0.1).fit, X),
        )
    for n, name in product((5, 20, 50), ("linear", "rbf", "poly")):
        X, y = make_classification(m, n, n_informative=n // 2 + 1, n_redundant=0, random_state=0)
        X = (X - X.mean(axis=0)) / X.std(axis=0)
        fits[f"{n} features, {name}"] = (
            partial(svmviz.fit, X, y, kernel=svmviz.Kernel(name, 1 / n, 3, 1)),
            partial(SVC(kernel=name, gamma=1 / n, coef0=1).fit, X, y),
        )
    return fits


def hard_settings() -> bool:
    """Whether none is slower than scikit-learn."""
    print("| Problem | Points | scikit-learn, ms | Cold, ms | Cold speed-up |")
    print("|---|--:|--:|--:|--:|")
    met = True
    for m in SIZES[-2:]:
        for label, fits in hard_fits(m).items():
            assert fits[0]().status == "optimal"
            cold, peer = (1000 * min(timeit.repeat(fit, number=1, repeat=3)) for fit in fits)
            print(f"| {label} | {m:,} | {peer:.1f} | {cold:.1f} | {peer / cold:.1f}× |", flush=True)
            met &= cold <= peer
    return met


def large_fit(ours: bool) -> tuple[float, float]:
    """Milliseconds for one RBF fit, and the peak megabytes of the process that it has to itself."""
    X, y = points("moons", LARGE_POINTS, 0)
    if ours:
        warm_up()
    elapsed, result = timed(partial(svmviz.fit if ours else SVC(gamma=1).fit, X, y))
    assert not ours or result.status == "optimal"
    return elapsed, peak_megabytes()


def peak_megabytes() -> float:
    """Linux only. `getrusage` would not do, because a child inherits its parent's peak."""
    status = Path("/proc/self/status")
    if not status.exists():
        return math.nan
    return int(status.read_text(encoding="utf-8").split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def many_points() -> bool:
    """Whether a large RBF fit stays within its memory limit."""
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        peer, ours = pool.map(large_fit, (False, True), chunksize=1)
    print(f"| RBF, {LARGE_POINTS:,} points | ms | Peak of the process, MB |")
    print("|---|--:|--:|")
    for name, (elapsed, peak) in ("SVC", peer), ("svmviz", ours):
        print(f"| {name} | {elapsed:,.0f} | {peak:.0f} |", flush=True)
    return not ours[1] > LARGE_MEGABYTES


def many_rows() -> bool:
    """Whether linear SGD gets as close to the optimum as SGDClassifier does, in no more time."""
    X, y = points("overlap", SGD_ROWS, 0)
    C = 0.01  # this is SGDClassifier's default penalty, 1/(Cm) = 0.0001
    fit = partial(svmviz.fit, X, y, kernel=svmviz.Kernel("linear"), C=C)
    signed = (2.0 * y - 1)[:, None] * np.column_stack([X, np.ones(SGD_ROWS)])

    def objective(p: Floats) -> tuple[float, Floats]:
        slack, w = np.maximum(0, 1 - signed @ p), p * [1, 1, 0]
        return float(w @ w / 2 + C * slack.sum()), w - C * (np.sign(slack) @ signed)

    # A sum of this many hinges is nearly smooth, so BFGS finds its minimum to many digits.
    least = minimize(objective, np.zeros(3), jac=True, options={"maxiter": 40}).fun

    def gap(w: Floats, b: float) -> float:
        return float(objective(np.append(w, b))[0] / least - 1)

    theirs, peer = timed(partial(SGDClassifier(alpha=1 / (C * SGD_ROWS), random_state=0).fit, X, y))
    wanted = gap(peer.coef_[0], peer.intercept_[0])
    for epochs in range(1, SGD_EPOCHS + 1):
        ours, solution = timed(partial(fit, solver="sgd", sgd=svmviz.SgdOptions(epochs=epochs)))
        if (reached := gap(solution.w, solution.b)) <= wanted:
            break
    print(f"| Linear SGD, {SGD_ROWS:,} rows | Epochs | Above the optimum | ms |")
    print("|---|--:|--:|--:|")
    print(f"| SGDClassifier | {peer.n_iter_} | {wanted:.1e} | {theirs:,.0f} |")
    print(f"| svmviz | {epochs} | {reached:.1e} | {ours:,.0f} |")
    exact, solution = timed(fit)
    assert solution.status == "optimal"
    print(
        f"| svmviz, exact | | {abs(gap(solution.w, solution.b)):.1e} | {exact:,.0f} |", flush=True
    )
    return reached <= wanted and ours <= theirs


def main() -> None:
    warm_up()
    targets = {
        family: f"A cold fit is less than {FAMILY_TARGET:g}× as fast as scikit-learn's.",
        hard_settings: "A cold fit is slower than scikit-learn's.",
        many_points: f"{LARGE_POINTS:,} points need more than {LARGE_MEGABYTES} MB.",
        many_rows: "SGD is slower than SGDClassifier for the same gap.",
    }
    if "--family" in sys.argv:
        tables = [family, hard_settings]
    elif "--large" in sys.argv:
        tables = [many_points, many_rows]
    else:
        two_classes()
        tables = list(targets)
    missed = []
    for table in tables:
        print()
        if not table():
            missed.append(targets[table])
    if missed:
        sys.exit("\n".join(missed))


if __name__ == "__main__":
    main()
