"""The colours and class symbols shared by the board, the charts and the exports."""

from typing import Literal

Theme = Literal["light", "dark"]

# class0 (−1) and class1 (+1) are Okabe and Ito's vermilion and blue, lightened on dark.
# The other classes continue their palette, and class10 is for points on neither side.
COLOURS: dict[Theme, dict[str, str]] = {
    "light": {
        "paper": "#ffffff",
        "ink": "#1b2330",
        "muted": "#566176",
        "rule": "#d5dae3",
        "panel": "#f3f5f9",
        "focus": "#7c3aed",
        "good": "#007a4d",
        "warning": "#9a5b00",
        "wrong": "#c4123f",
        "primal": "#009e73",
        "dual": "#b5509a",
        "sgd": "#1b2330",
        "smo": "#c98a00",
        "auto": "#7c3aed",
        "class0": "#d55e00",
        "class1": "#0072b2",
        "class2": "#009e73",
        "class3": "#cc79a7",
        "class4": "#c98a00",
        "class5": "#3fa3d6",
        "class6": "#6b4fbb",
        "class7": "#8c564b",
        "class8": "#6f8b0b",
        "class9": "#3d4759",
        "class10": "#8a93a3",
    },
    "dark": {
        "paper": "#11161e",
        "ink": "#e8ecf2",
        "muted": "#9ba7ba",
        "rule": "#343e4e",
        "panel": "#1b222d",
        "focus": "#b794ff",
        "good": "#4cd19b",
        "warning": "#f0b64e",
        "wrong": "#ff6b8b",
        "primal": "#2fc79c",
        "dual": "#e08cc4",
        "sgd": "#e8ecf2",
        "smo": "#f0c04e",
        "auto": "#b794ff",
        "class0": "#f5873a",
        "class1": "#56b4e9",
        "class2": "#2fc79c",
        "class3": "#e79cc6",
        "class4": "#f0c04e",
        "class5": "#7ee3e8",
        "class6": "#a98ef5",
        "class7": "#c9988b",
        "class8": "#b3d145",
        "class9": "#d5dae3",
        "class10": "#8a93a3",
    },
}

# Each class's Plotly symbol, and its outline as an SVG path of radius about 1.
SYMBOLS = [
    ("diamond", "M0 -1.25L1.25 0L0 1.25L-1.25 0Z"),
    ("circle", "M1 0A1 1 0 1 1 -1 0A1 1 0 1 1 1 0Z"),
    ("square", "M-0.9 -0.9L0.9 -0.9L0.9 0.9L-0.9 0.9Z"),
    ("triangle-up", "M0 -1.3L1.2 0.85L-1.2 0.85Z"),
    ("triangle-down", "M0 1.3L1.2 -0.85L-1.2 -0.85Z"),
    (
        "cross",
        "M-0.42 -1.2L0.42 -1.2L0.42 -0.42L1.2 -0.42L1.2 0.42L0.42 0.42L0.42 1.2L-0.42 1.2"
        "L-0.42 0.42L-1.2 0.42L-1.2 -0.42L-0.42 -0.42Z",
    ),
    (
        "star",
        "M0 -1.35L0.38 -0.52L1.28 -0.42L0.62 0.2L0.79 1.09L0 0.65L-0.79 1.09L-0.62 0.2"
        "L-1.28 -0.42L-0.38 -0.52Z",
    ),
    ("hourglass", "M-1 -1L1 -1L0.25 0L1 1L-1 1L-0.25 0Z"),
    ("triangle-left", "M-1.3 0L0.85 1.2L0.85 -1.2Z"),
    ("pentagon", "M0 -1.15L1.09 -0.36L0.68 0.93L-0.68 0.93L-1.09 -0.36Z"),
    ("circle", "M1 0A1 1 0 1 1 -1 0A1 1 0 1 1 1 0Z"),
]


def class_colour(class_number: int) -> str:
    return f"class{class_number}"


def tint(theme: Theme, colour: str, strength: float, sheer: bool = False) -> str:
    """A palette colour mixed into the paper or, if `sheer`, made see-through."""
    ink, paper = (bytes.fromhex(COLOURS[theme][name][1:]) for name in (colour, "paper"))
    if sheer:
        return "rgba({}, {}, {}, {})".format(*ink, strength)
    mixed = (round(strength * a + (1 - strength) * b) for a, b in zip(ink, paper, strict=True))
    return "#" + bytes(mixed).hex()
