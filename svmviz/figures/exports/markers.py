"""The classes' symbols, as matplotlib knows them."""

from svmviz.scene.palette import SYMBOLS

_BY_PLOTLY_NAME: dict[str, str | list[tuple[float, float]]] = {
    "diamond": "D",
    "circle": "o",
    "square": "s",
    "triangle-up": "^",
    "triangle-down": "v",
    "cross": "P",
    "star": "*",
    "hourglass": [(-1, 1), (1, 1), (0.25, 0), (1, -1), (-1, -1), (-0.25, 0), (-1, 1)],
    "triangle-left": "<",
    "pentagon": "p",
}
MARKERS = [_BY_PLOTLY_NAME[name] for name, _ in SYMBOLS]
