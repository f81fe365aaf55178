"""A program as a list of cells, written out as a script or as a notebook."""

import json
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

_WIDTH = 96


@dataclass(frozen=True)
class Cell:
    """A user's own words go only into `code`, and only as a `repr`."""

    title: str
    notes: Sequence[str]
    code: Sequence[str] = ()
    imports: Sequence[str] = ()


def listed(items: Iterable[Any]) -> str:
    """A list literal with several items to a line. Numbers keep every digit."""
    words = " ".join(repr(item).replace(" ", "\0") + "," for item in items)
    if len(words) < 60:
        return f"[{words.removesuffix(',')}]".replace("\0", " ")
    lines = textwrap.wrap(words, _WIDTH - 4, break_long_words=False, break_on_hyphens=False)
    return "\n    ".join(["[", *lines]).replace("\0", " ") + "\n]"


def with_imports(title: str, notes: Sequence[str], cells: Sequence[Cell]) -> list[Cell]:
    lines = {line for cell in cells for line in cell.imports}
    ordered = sorted(lines, key=lambda line: (line.startswith("from"), line))
    return [Cell(title, notes, ordered), *cells]


def as_script(cells: Sequence[Cell]) -> str:
    blocks = []
    for cell in cells:
        comments = [f"# {line}" for note in cell.notes for line in textwrap.wrap(note, _WIDTH)]
        blocks.append("\n".join([f"# %% {cell.title}", *comments, *cell.code]))
    return "\n\n".join(blocks) + "\n"


def as_notebook(cells: Sequence[Cell]) -> str:
    parts: list[dict[str, Any]] = []
    for cell in cells:
        words = "\n\n".join([f"{'##' if parts else '#'} {cell.title}", *cell.notes])
        parts.append({"cell_type": "markdown", "source": words})
        if cell.code:
            code = "\n".join(cell.code)
            parts.append(
                {"cell_type": "code", "source": code, "execution_count": None, "outputs": []}
            )
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": kernel},
        "cells": [{"id": f"cell-{k}", "metadata": {}, **part} for k, part in enumerate(parts)],
    }
    return json.dumps(notebook, ensure_ascii=False, indent=1)
