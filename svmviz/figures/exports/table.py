"""The table of points as a CSV file that Excel opens as it is meant."""

import csv
import io
import math
import re
from typing import Any

from svmviz.data.files.table import DecimalMark
from svmviz.experiment.experiment import Experiment
from svmviz.experiment.tasks import AnyOutcome
from svmviz.scene.table import class_choices, point_columns

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]+")


def _cell(value: Any, decimal: DecimalMark) -> str:
    if isinstance(value, float):
        return "" if math.isnan(value) else repr(float(value) + 0.0).replace(".", decimal)
    text = str(value)
    # A spreadsheet would run this as a formula; after an apostrophe it is text.
    return f"'{text}" if _FORMULA.match(text) and not _WHOLE_NUMBER.fullmatch(text) else text


def _labels(experiment: Experiment) -> list[str]:
    """The data's own labels, without the sides' signs; else a minus sign that programs can read."""
    names, own = class_choices(experiment), experiment.names.classes
    if len(names) == 2:
        names = dict(enumerate((*own, *("-1", "1")[len(own) :])))
    return [names[k] for k in experiment.points.classes]


def points_csv(outcome: AnyOutcome, decimal: DecimalMark = ".") -> bytes:
    """Where the decimal mark is a comma, Excel expects semicolons between the cells."""
    experiment, columns = outcome.training.experiment, point_columns(outcome)
    if "class" in columns:
        columns["class"] = (columns["class"][0], _labels(experiment))
    headings, values = zip(*columns.values(), strict=True)
    file = io.StringIO()
    csv.writer(file, delimiter=";" if decimal == "," else ",").writerows(
        [_cell(value, decimal) for value in row] for row in [headings, *zip(*values, strict=True)]
    )
    # Without the byte-order mark, Excel on Windows reads UTF-8 as the local code page.
    return file.getvalue().encode("utf-8-sig")
