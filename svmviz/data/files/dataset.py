"""Chosen columns of a table, without the rows that cannot be used."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike

import numpy as np

from svmviz.data.files.guess import guess_features, guess_label
from svmviz.data.files.labels import Labels, labels_of
from svmviz.data.files.reader import read_bytes, read_table
from svmviz.data.files.table import Column, DecimalMark, Table, shortened
from svmviz.model.arrays import Floats, Indices
from svmviz.text import number, tr


class AmbiguousNumber(ValueError):
    """1,234 is a little over one in Hanoi, and over a thousand in London."""


@dataclass(frozen=True, eq=False)
class Dataset:
    X: Floats
    codes: Indices  # each row's place in `classes`
    classes: np.ndarray  # sorted
    features: tuple[str, ...]
    label: str
    left_out: dict[str, int]  # rows, by the reason

    @property
    def y(self) -> np.ndarray:
        return self.classes[self.codes]

    @property
    def dropped(self) -> int:
        return sum(self.left_out.values())

    @property
    def counts(self) -> Indices:
        return np.bincount(self.codes)


def _numbers(column: Column) -> Floats:
    name = shortened(column.name)
    if column.numbers is None:
        raise ValueError(tr("Most cells of “{name}” are not numbers.", name=name))
    if column.ambiguous:
        raise AmbiguousNumber(
            tr(
                "In “{name}”, {cell} could be a decimal or a number of thousands. "
                "Choose the decimal mark.",
                name=name,
                cell=column.ambiguous,
            )
        )
    return column.numbers


def extract(
    table: Table, features: Sequence[int], label: int | None, largest: float = np.inf
) -> Dataset:
    """A row that is left out is counted once, under the first reason that applies.

    Without a label, all rows are of one nameless class.
    """
    if len({*features, label}) <= len(features):
        raise ValueError(tr("The label and the features must be different columns."))
    columns = [table.columns[i] for i in features]
    X = np.array([_numbers(column) for column in columns]).reshape(-1, len(table)).T
    labels, title = Labels(np.zeros(len(table), np.intp), np.array([""])), ""
    if label is not None:
        labels, title = labels_of(table.columns[label]), table.columns[label].name
    faults = [(tr(reason), rows) for reason, rows in table.unusable.items()]
    for column, values in zip(columns, X.T, strict=True):
        name = shortened(column.name)
        faults.append((tr("no number in “{name}”", name=name), np.isnan(values)))
    faults.append((tr("no label"), labels.codes < 0))
    beyond = np.maximum(X.max(axis=1, initial=0), -X.min(axis=1, initial=0)) > largest
    faults.append((tr("a number beyond ±{limit}", limit=number(largest)), beyond))
    kept = np.ones(len(table), bool)
    left_out: dict[str, int] = {}
    for reason, rows in faults:
        if count := int((kept & rows).sum()):
            left_out[reason] = left_out.get(reason, 0) + count
            kept &= ~rows
    if not kept.any() and label is None:
        raise ValueError(tr("No row has a number in every chosen column."))
    if not kept.any():
        raise ValueError(tr("No row has both a label and a number in every chosen column."))
    present, codes = np.unique(labels.codes[kept], return_inverse=True)
    names = tuple(column.name for column in columns)
    return Dataset(X[kept], codes, labels.values[present], names, title, left_out)


def load(
    path: str | PathLike[str],
    features: Sequence[str | int] | None = None,
    label: str | int | None = None,
    *,
    sheet: str | int | None = None,
    decimal: DecimalMark | None = None,
    header: bool | None = None,
) -> Dataset:
    """Read two features and a label from a CSV, TSV, text, xlsx or LIBSVM file.

    Columns are names or 0-based positions; whatever is left out is guessed. The result has `X`,
    `y`, `features`, `label` and `dropped`. Bad input is a ValueError that names the cause.
    """
    if features is not None and (isinstance(features, str | int) or len(features) != 2):
        raise ValueError(tr("Give exactly two features, as names or positions."))
    table = read_table(read_bytes(path), sheet, decimal, header)
    chosen = () if features is None else tuple(map(table.position, features))
    target = guess_label(table, chosen) if label is None else table.position(label)
    try:
        return extract(table, chosen or guess_features(table, target), target)
    except AmbiguousNumber as error:
        error.add_note('Pass decimal="." or decimal="," to svmviz.load.')
        raise
