"""Time certified fits beside scikit-learn's SVC at its default tolerance, as a Markdown table.

    python benchmarks/fit.py

A warm fit starts from the previous α after one support vector has moved.
"""

import time
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from sklearn.datasets import make_moons
from sklearn.svm import SVC

import svmviz
from svmviz.model.arrays import Floats, Indices
from svmviz.solvers.warmup import warm_up

DATA = ("moons", "spirals", "overlap")
SIZES = (20, 200, 1000, 5000)
SETTINGS = (("linear", 1, 1), ("rbf", 1, 1), ("rbf", 1, 100), ("rbf", 100, 1))  # kernel, γ, C
SEEDS = range(3)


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


def main() -> None:
    warm_up()
    print("| Data | Kernel | C | Points | SVC, ms | Cold, ms | Cold speed-up | Warm, ms |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    for data, (name, gamma, C), m in product(DATA, SETTINGS, SIZES):
        runs = [measure(*points(data, m, seed), svmviz.Kernel(name, gamma), C) for seed in SEEDS]
        peer, cold, warm = np.median(runs, axis=0)
        label = name if name == "linear" else f"RBF, γ = {gamma}"
        times = f"{peer:.2f} | {cold:.2f} | {peer / cold:.1f}× | {warm:.2f}"
        print(f"| {data} | {label} | {C} | {m:,} | {times} |", flush=True)


if __name__ == "__main__":
    main()
