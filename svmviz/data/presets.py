"""The built-in data sets. Each returns points (m, 2) and class numbers; class 1 is +1.

Links name a preset instead of listing its points, so a released preset must never change. That is
also why they use RandomState, the one generator whose numbers numpy promises to keep.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from svmviz.model.arrays import Floats, Indices
from svmviz.text import later

Sample = tuple[Floats, Indices]


@dataclass(frozen=True)
class Preset:
    title: str
    generate: Callable[[int, float, int], Sample]  # size, noise, seed
    adjustable: bool = True
    axes: tuple[str, str] | None = None
    classes: tuple[str, ...] = ()
    task: str = "binary"  # what it was made for


def _empty(n: int, noise: float, seed: int) -> Sample:
    return np.empty((0, 2)), np.empty(0, np.intp)


def _moons(n: int, noise: float, seed: int) -> Sample:
    from sklearn.datasets import make_moons

    return make_moons(n, noise=noise, random_state=seed)


def _circles(n: int, noise: float, seed: int) -> Sample:
    from sklearn.datasets import make_circles

    return make_circles(n, noise=noise / 2, factor=0.45, random_state=seed)


_DIAGONAL = np.array([0.8, 0.6])


def _blobs(classes: Indices, distance: float, spread: float, seed: int) -> Sample:
    scatter = np.random.RandomState(seed).normal(scale=spread, size=(len(classes), 2))
    return np.outer(classes - 0.5, distance * _DIAGONAL) + scatter, classes


def _separable(n: int, noise: float, seed: int) -> Sample:
    points, classes = _blobs(np.arange(n) % 2, 2.4, 0.15 + 1.5 * noise, seed)
    # Strays are mirrored back, so that a street stays open at any noise.
    side = 2 * classes - 1
    intrusion = np.maximum(0, 0.3 - side * (points @ _DIAGONAL))
    return points + np.outer(2 * side * intrusion, _DIAGONAL), classes


def _overlapping(n: int, noise: float, seed: int) -> Sample:
    return _blobs(np.arange(n) % 2, 1.6, 0.4 + 1.5 * noise, seed)


def _outlier(n: int, noise: float, seed: int) -> Sample:
    points, classes = _separable(n, noise, seed)
    rivals = points[classes == 0]
    points[-1], classes[-1] = rivals[np.argmax(rivals @ _DIAGONAL)] + 0.15 * _DIAGONAL, 1
    return points, classes


def _xor(n: int, noise: float, seed: int) -> Sample:
    corners = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]])[np.arange(n) % 4]
    scatter = np.random.RandomState(seed).normal(scale=2 * noise, size=(n, 2))
    return corners + scatter, 1 - np.arange(n) % 2


def _spirals(n: int, noise: float, seed: int) -> Sample:
    classes = np.arange(n) % 2
    along = np.sqrt(np.linspace(0.02, 1, n))
    angle = 3 * np.pi * along + np.pi * classes
    arms = 2 * along[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return arms + np.random.RandomState(seed).normal(scale=noise / 2.5, size=(n, 2)), classes


def _imbalanced(n: int, noise: float, seed: int) -> Sample:
    return _blobs((np.arange(n) % 10 == 1).astype(np.intp), 1.5, 0.35 + 1.5 * noise, seed)


def _iris(n: int, noise: float, seed: int) -> Sample:
    from sklearn.datasets import load_iris

    measurements, species = load_iris(return_X_y=True)
    return measurements[species > 0, 2:], species[species > 0] - 1


def _paper(n: int, noise: float, seed: int) -> Sample:
    """With a linear kernel and C = 0.2: round numbers, and a point of each kind."""
    return np.array([[2.0, 0], [0, 2], [3, 2], [2, 4], [5, 3]]), np.array([0, 0, 1, 1, 1])


def _worked(n: int, noise: float, seed: int) -> Sample:
    return np.array([[2, 1], [3, 2], [2, 1.1]]), np.ones(3, np.intp)


def _all_iris(n: int, noise: float, seed: int) -> Sample:
    from sklearn.datasets import load_iris

    measurements, species = load_iris(return_X_y=True)
    return measurements[:, 2:], species


def _on_circle(turns: Floats) -> Floats:
    return np.column_stack([np.sin(2 * np.pi * turns), np.cos(2 * np.pi * turns)])


def _clusters(count: int, n: int, noise: float, seed: int) -> Sample:
    classes = np.arange(n) % count
    scatter = np.random.RandomState(seed).normal(scale=0.15 + 1.5 * noise, size=(n, 2))
    return (0.5 + 0.2 * count) * _on_circle(classes / count) + scatter, classes


def _unlabelled(points: Floats) -> Sample:
    return points, np.ones(len(points), np.intp)


def _sine(n: int, noise: float, seed: int) -> Sample:
    random = np.random.RandomState(seed)
    x = random.uniform(-3.5, 3.5, n)
    return _unlabelled(np.column_stack([x, np.sin(1.5 * x) + noise * random.normal(size=n)]))


def _line(n: int, noise: float, seed: int) -> Sample:
    random = np.random.RandomState(seed)
    x = random.uniform(-3, 3, n)
    y = 0.5 * x + 0.5 + noise * random.normal(size=n)
    y[5::12] -= np.sign(x[5::12]) * random.uniform(1.5, 3, len(y[5::12]))
    return _unlabelled(np.column_stack([x, y]))


def _cloud(n: int, noise: float, seed: int) -> Sample:
    random = np.random.RandomState(seed)
    centres = np.array([[1.6, 2.6], [3.2, 1.6]])[np.arange(n) % 2]
    points = centres + random.normal(scale=0.1 + 1.2 * noise, size=(n, 2))
    points[7::16] = random.uniform(0.2, 4.4, points[7::16].shape)
    return _unlabelled(points)


def _ring(n: int, noise: float, seed: int) -> Sample:
    scatter = np.random.RandomState(seed).normal(scale=noise, size=(n, 2))
    return _unlabelled(1.6 * _on_circle(np.arange(n) / n) + scatter)


WORKED_LINE = (3.0, 4.0, -10.0)  # the w₁, w₂ and b that go with the worked example

_PETALS = (later("petal length (cm)"), later("petal width (cm)"))
_SPECIES = ("setosa", "versicolor", "virginica")

PRESETS = {
    "empty": Preset(later("Empty board"), _empty, adjustable=False),
    "moons": Preset(later("Two moons"), _moons),
    "circles": Preset(later("Circles"), _circles),
    "separable": Preset(later("Separable blobs"), _separable),
    "overlapping": Preset(later("Overlapping blobs"), _overlapping),
    "outlier": Preset(later("One outlier"), _outlier),
    "xor": Preset("XOR", _xor),
    "spirals": Preset(later("Spirals"), _spirals),
    "imbalanced": Preset(later("Imbalanced classes"), _imbalanced),
    "iris": Preset(later("Iris petals"), _iris, False, _PETALS, _SPECIES[1:]),
    "paper": Preset(later("Five points, on paper"), _paper, adjustable=False),
    "worked": Preset(later("Worked example"), _worked, adjustable=False),
    "blobs3": Preset(later("Three blobs"), partial(_clusters, 3), task="multi"),
    "blobs5": Preset(later("Five blobs"), partial(_clusters, 5), task="multi"),
    "iris3": Preset(later("Three iris species"), _all_iris, False, _PETALS, _SPECIES, "multi"),
    "sine": Preset(later("Noisy sine"), _sine, axes=("x", "y"), task="regression"),
    "line": Preset(later("Line with outliers"), _line, axes=("x", "y"), task="regression"),
    "cloud": Preset(later("Clusters with strays"), _cloud, task="novelty"),
    "ring": Preset(later("Ring round the origin"), _ring, task="novelty"),
}


def example_for(task: str) -> str:
    return next(name for name, preset in PRESETS.items() if preset.task == task and name != "empty")
