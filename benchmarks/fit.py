"""Time certified fits beside scikit-learn's at its default tolerance, as Markdown tables.

    python benchmarks/fit.py [--family]

A warm fit starts from the previous α after one support vector has moved. `--family` times only
the other tasks, and the run fails if one of those misses its target.
"""

import sys
import time
import timeit
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from sklearn.datasets import make_blobs, make_moons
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


def main() -> None:
    warm_up()
    if "--family" not in sys.argv:
        two_classes()
        print()
    if not family():
        sys.exit(f"A cold fit is less than {FAMILY_TARGET:g}× as fast as scikit-learn's.")


if __name__ == "__main__":
    main()
