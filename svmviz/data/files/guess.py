"""Which column is the label, and which are worth drawing."""

import re
import unicodedata

import numpy as np

from svmviz.data.files.labels import labels_of
from svmviz.data.files.table import Column, Table
from svmviz.model.arrays import Floats, Indices
from svmviz.text import tr

# Names are compared in lower case, without accents, with spaces between their words.
_LABEL = re.compile(
    r"^y$|\b(labels?|class|target|outcome|species|diagnosis|result|survived|churn"
    r"|nhan|ket qua|phan loai|xep loai)\b"
)
_PERHAPS_LABEL = re.compile(r"\b(category|type|group|status|variety|quality|lop|loai|nhom)\b")
_TARGET = re.compile(r"^y$|\b(labels?|target|response|outcome|output|price|gia)\b")
_SELDOM_LABEL = re.compile(r"\b(year|month|day|date|fold|split|sex|gender|nam|gioi tinh)\b")
_ID = re.compile(
    r"\b(id|stt|mssv|msv|sbd)\b|^(ma|unnamed|serial) "
    r"|^(|no|nr|tt|idx|index|row|rownames|row (number|names?)|so thu tu|so bao danh)$"
)
_MAX_GUESSED_CLASSES = 30
_SAMPLE = 2000


def _words(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    bare = "".join(c for c in unicodedata.normalize("NFD", spaced) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", bare))


def _sample(table: Table) -> Indices:
    return np.random.default_rng(0).choice(len(table), min(len(table), _SAMPLE), replace=False)


def _present(column: Column, rows: slice | Indices = slice(None)) -> Floats:
    values = np.empty(0) if column.numbers is None else column.numbers[rows]
    return values[~np.isnan(values)]


def _looks_like_id(table: Table, position: int) -> bool:
    """Row numbers, or long whole numbers in the first column that hardly ever repeat."""
    values = _present(table.columns[position], slice(_SAMPLE))
    if len(values) < 4 or (values % 1).any():
        return False
    if (np.diff(values) == 1).mean() > 0.9:
        return True
    distinct = len(np.unique(values)) / len(values)
    long = bool(np.median(values) > 1e5)
    return position == 0 and not table.has_header and distinct > 0.9 and long


def _named_id(column: Column) -> bool:
    return (
        bool(_ID.search(_words(column.name))) and not (_present(column, slice(_SAMPLE)) % 1).any()
    )


def guess_label(table: Table, taken: tuple[int, ...] = ()) -> int:
    """The column with few values whose name and place most suggest a class."""
    if table.label is not None and table.label not in taken:
        return table.label
    rows = _sample(table)
    free = [
        i
        for i, column in enumerate(table.columns)
        if i not in taken and (column.text is None or column.text.ne("").mean() > 0.5)
    ]
    numeric = set(table.numeric)
    most = min(_MAX_GUESSED_CLASSES, max(2, len(rows) * 2 // 3))
    classes = {i: labels_of(table.columns[i], rows) for i in free}
    # Ids, remarks and constants at either end do not make the label any less the first or last.
    places = [
        i
        for i in free
        if 2 <= len(classes[i].values) <= (len(rows) if i in numeric else most)
        and not (_named_id(table.columns[i]) or _looks_like_id(table, i))
    ]
    scores = {}
    for i in free:
        labels, name = classes[i], _words(table.columns[i].name)
        count, text = len(labels.values), labels.values.dtype == object
        named = bool(_LABEL.search(name))
        fractions = labels.values.dtype == float and count > 2
        if fractions or count > most:
            continue
        if not text and len(numeric - {i}) < 2:
            continue
        scores[i] = (
            8 * named
            + 2 * bool(_PERHAPS_LABEL.search(name))
            - 4 * bool(_SELDOM_LABEL.search(name))
            + 3 * (i in places[-1:])
            + 2 * (i in places[:1])
            + 1.5 * text
            + 0.75 * (count == 2)
            - 2 * (count > 10 and not text)
            - 6 * (count < 2 or (labels.codes < 0).mean() > 0.5)
        )
    if not scores:
        raise ValueError(tr("No column has the few values of a class label. Choose the label."))
    return max(scores, key=lambda i: (scores[i], i))


def measurements(table: Table, label: int | None) -> list[int]:
    """The numeric columns but for the label and ids."""
    columns = [i for i in table.numeric if i != label and not _named_id(table.columns[i])]
    without_ids = [i for i in columns if table.label is not None or not _looks_like_id(table, i)]
    return without_ids if len(without_ids) >= 2 else columns


def guess_features(table: Table, label: int | None) -> tuple[int, int]:
    """The first two measurements, passing over those that are mostly empty or hardly vary."""
    rows = _sample(table)

    def drawback(position: int) -> tuple[bool, int]:
        values = _present(table.columns[position], rows)
        return 2 * len(values) < len(rows), -min(len(np.unique(values)), 5, len(rows) // 2)

    columns = sorted(measurements(table, label), key=drawback)
    if len(columns) < 2:
        raise ValueError(tr("Besides the label and ids, two columns of numbers are needed."))
    return min(columns[:2]), max(columns[:2])


def guess_regression(table: Table) -> tuple[int, int]:
    """A feature and a target: the column that is named like one, or else the last."""
    first, second = guess_features(table, None)
    columns = measurements(table, None)
    named = [i for i in columns if _TARGET.search(_words(table.columns[i].name))]
    target = (named or columns)[-1]
    return (second if first == target else first), target
