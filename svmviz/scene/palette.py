"""The colours and class symbols shared by the board, the charts and the exports."""

from typing import Literal

Theme = Literal["light", "dark"]

# class0 (−1) and class1 (+1) are Okabe and Ito's vermilion and blue, lightened on dark.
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
    },
}

# Each class's Plotly symbol, and its outline as an SVG path of radius about 1.
SYMBOLS = [
    ("diamond", "M0 -1.25L1.25 0L0 1.25L-1.25 0Z"),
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
