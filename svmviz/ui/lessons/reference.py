"""The sheets of the reference: the maths page's notation, then those of reference.toml."""

import tomllib
from pathlib import Path
from typing import Any

from svmviz import lessons
from svmviz.scene.formulas import KERNEL_FORMULAS
from svmviz.text import tr
from svmviz.text.catalogue import current_language
from svmviz.ui.maths.page import NOTATION


def _spoken(cell: str | dict[str, Any]) -> Any:
    return cell[current_language()] if isinstance(cell, dict) else cell.format(**KERNEL_FORMULAS)


def reference() -> list[dict[str, Any]]:
    """Each row has its cells, and perhaps the lesson and part that show it on a board."""
    notation = {
        "title": tr("Notation"),
        "headings": [tr("Symbol"), tr("Meaning")],
        "rows": [{"cells": [symbol, tr(meaning)]} for symbol, meaning in NOTATION.items()],
    }
    text = Path(lessons.__file__).with_name("reference.toml").read_text(encoding="utf-8")
    return [notation] + [
        {
            "title": _spoken(sheet["title"]),
            "headings": _spoken(sheet["headings"]),
            "rows": [
                {
                    "cells": [*map(_spoken, row.get("first", [])), *_spoken(row)],
                    "see": row.get("see"),
                }
                for row in sheet["rows"]
            ],
        }
        for sheet in tomllib.loads(text)["sheet"]
    ]
