"""From a dataset to what a board can show, with words for all that was done on the way."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from svmviz.data.files.dataset import Dataset
from svmviz.data.files.labels import label_text
from svmviz.data.files.table import shortened
from svmviz.model.arrays import Floats, Indices
from svmviz.text import percent, tr

_MOST_LABELS = 100
BOARD_CLASSES = 10
_STRAY_ROWS = 2


@dataclass(frozen=True)
class Contrast:
    """Two classes, by their place in `Dataset.classes`. No `negative` means all the rest."""

    positive: int
    negative: int | None


@dataclass(frozen=True, eq=False)
class Scatter:
    X: Floats
    classes: Indices  # into `names`, if there are any; of two, class 1 is +1
    names: tuple[str, ...]
    axes: tuple[str, ...]
    notes: tuple[str, ...] = ()  # the most important first
    task: Literal["binary", "multi", "regression", "novelty"] = "binary"


def class_names(data: Dataset) -> list[str]:
    count, label = len(data.classes), shortened(data.label)
    if count < 2:
        raise ValueError(
            tr("Every usable row has the same “{label}”: two classes are needed.", label=label)
        )
    if count > _MOST_LABELS:
        raise ValueError(
            tr(
                "“{label}” has {count:,} different values; a label may have up to {limit}. "
                "If it is a quantity, choose Regression.",
                label=label,
                count=count,
                limit=_MOST_LABELS,
            )
        )
    return [label_text(value) for value in data.classes]


def largest_pair(data: Dataset) -> Contrast:
    negative, positive = sorted(np.argsort(-data.counts, kind="stable")[:2].tolist())
    return Contrast(positive, negative)


def two_classes(data: Dataset, contrast: Contrast) -> Scatter:
    names = class_names(data)
    positive, name = data.codes == contrast.positive, names[contrast.positive]
    if contrast.negative is None:
        rest = tr("Not {name}", name=name)
        return Scatter(data.X, positive.astype(np.intp), (rest, name), data.features)
    if contrast.negative == contrast.positive:
        raise ValueError(tr("Choose two different classes."))
    rows = positive | (data.codes == contrast.negative)
    note = tr("Rows of other classes, not shown: {count:,}.", count=int((~rows).sum()))
    return Scatter(
        data.X[rows],
        positive[rows].astype(np.intp),
        (names[contrast.negative], name),
        data.features,
        () if rows.all() else (note,),
    )


def all_classes(data: Dataset) -> Scatter:
    """As many as the board has symbols for, choosing the largest."""
    names = class_names(data)
    kept = np.sort(np.argsort(-data.counts, kind="stable")[:BOARD_CLASSES])
    rows = np.isin(data.codes, kept)
    note = tr(
        "The board holds {limit} classes, so these are the largest of the {classes}. "
        "Rows of the others, not shown: {count:,}.",
        limit=BOARD_CLASSES,
        classes=len(names),
        count=int((~rows).sum()),
    )
    classes, shown = np.searchsorted(kept, data.codes[rows]), tuple(names[k] for k in kept)
    notes = () if rows.all() else (note,)
    return Scatter(data.X[rows], classes, shown, data.features, notes, "multi")


def principal_components(X: Floats) -> tuple[Floats, float]:
    """The first two components of the standardised columns, and their share of the variance."""
    varying = X[:, np.ptp(X, axis=0) > 0]
    if varying.shape[1] < 2:
        raise ValueError(tr("A PCA view needs at least two columns that vary."))
    Z = (varying - varying.mean(axis=0)) / varying.std(axis=0)
    variances, directions = np.linalg.eigh(Z.T @ Z)
    top = directions[:, :-3:-1]
    # An eigenvector's sign is arbitrary; fix it as scikit-learn does.
    top = top * np.sign(top[np.abs(top).argmax(axis=0), [0, 1]])
    # Standardising would blow the rounding errors of a flat direction up into a feature.
    top = top * (variances[:-3:-1] > 1e-12 * variances[-1])
    return Z @ top, float(variances[-2:].sum() / variances.sum())


def pca_view(scatter: Scatter) -> Scatter:
    X, share = principal_components(scatter.X)
    note = tr(
        "PCA view of {count} standardised columns, with {share} of their variance. "
        "The SVM is fitted on this view only.",
        count=scatter.X.shape[1],
        share=percent(round(share, 12)),
    )
    axes = tuple(tr("Principal component {number}", number=i) for i in (1, 2))
    return replace(scatter, X=X, axes=axes, notes=(note, *scatter.notes))


def stratified_rows(classes: Indices, limit: int) -> Indices:
    """`limit` rows in their own order. Each class keeps its share, and at least one row."""
    if len(classes) <= limit:
        return np.arange(len(classes))
    present, counts = np.unique(classes, return_counts=True)
    quotas = np.maximum(np.rint(counts * limit / len(classes)).astype(int), 1)
    quotas[counts.argmax()] += limit - quotas.sum()
    random = np.random.default_rng(0)
    chosen = [
        random.choice(np.flatnonzero(classes == code), min(quota, count), replace=False)
        for code, quota, count in zip(present, quotas, counts, strict=True)
    ]
    return np.sort(np.concatenate(chosen))


def sampled(scatter: Scatter, limit: int) -> Scatter:
    rows = stratified_rows(scatter.classes, limit)
    if len(rows) == len(scatter.X):
        return scatter
    sizes = {"shown": len(rows), "count": len(scatter.X)}
    note = (
        tr(
            "A random sample of {shown:,} of {count:,} rows, with the classes in proportion.",
            **sizes,
        )
        if scatter.names
        else tr("A random sample of {shown:,} of {count:,} rows.", **sizes)
    )
    return replace(
        scatter, X=scatter.X[rows], classes=scatter.classes[rows], notes=(note, *scatter.notes)
    )


def left_out_notes(data: Dataset) -> list[str]:
    if not data.dropped:
        return []
    reasons = "; ".join(f"{reason}: {count:,}" for reason, count in data.left_out.items())
    if len(data.left_out) == 1:
        reasons = next(iter(data.left_out))
    reasons = shortened(reasons, 300)
    return [tr("Rows left out: {count:,} ({reasons}).", count=data.dropped, reasons=reasons)]


def _strays(data: Dataset) -> Indices:
    """Labels so rare beside the others that they may be typing mistakes."""
    return np.flatnonzero((data.counts <= _STRAY_ROWS) & (data.counts.max() > 2 * _STRAY_ROWS))


def has_several_classes(data: Dataset) -> bool:
    return len(data.classes) - len(_strays(data)) > 2


def stray_notes(data: Dataset) -> list[str]:
    strays = _strays(data)
    if not len(strays):
        return []
    listed = ", ".join(f"“{shortened(label_text(data.classes[i]))}”" for i in strays)
    return [
        tr(
            "Only one or two rows have the label {labels}. Is that a typing mistake?",
            labels=shortened(listed, 120),
        )
    ]
