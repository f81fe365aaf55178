"""The dialog's controls. Each shows what is in force, which at first is a guess."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from svmviz.data.files.dataset import Dataset
from svmviz.data.files.guess import measurements
from svmviz.data.files.plan import Aim, Plan
from svmviz.data.files.points import BOARD_CLASSES, class_names
from svmviz.data.files.table import Table, shortened
from svmviz.text import tr
from svmviz.ui.importing.upload import Upload
from svmviz.ui.widgets import choice, dropdown, mirrored

_REST = -1


def _select(
    title: str, key: str, options: dict[Any, str], value: Any, on_change: Callable[[Any], None]
) -> None:
    titles = {option: shortened(name, 80) for option, name in options.items()}
    dropdown(title, f"import-{key}", titles, value, on_change, searchable=True)


def _revise(upload: Upload, **changes: Any) -> None:
    upload.plan = replace(upload.plan, **changes)


def sheet_choice(upload: Upload) -> None:
    if len(upload.sheets) > 1:
        sheets = {name: name for name in upload.sheets}
        _select(
            tr("Sheet"),
            "sheet",
            sheets,
            upload.sheet,
            lambda name: upload.read(sheet=name, header=None),
        )


def decimal_choice(upload: Upload, place: str) -> None:
    marks = {"": tr("Automatic"), ".": tr("Point: 1.5"), ",": tr("Comma: 1,5")}
    widget = mirrored(
        f"import-decimal-{place}",
        upload.decimal or "",
        lambda mark: upload.read(decimal=mark or None),
    )
    choice(tr("Decimal mark"), marks, **widget)


def header_choice(upload: Upload, table: Table) -> None:
    widget = mirrored("import-header", table.has_header, lambda has: upload.read(header=has))
    st.toggle(tr("The first row holds the names"), **widget)


def task_choice(upload: Upload, table: Table) -> None:
    upload.plan = upload.plan.settled(table)

    def switch(aim: Aim) -> None:
        upload.plan = Plan(upload.plan.label, aim=aim)

    aims = {
        "classes": tr("Classes"),
        "regression": tr("Regression"),
        "novelty": tr("Outlier detection"),
    }
    choice(tr("Task"), aims, width="stretch", **mirrored("import-aim", upload.plan.aim, switch))


def column_choices(upload: Upload, table: Table) -> None:
    label, aim = upload.plan.label, upload.plan.aim

    def relabel(new: int) -> None:
        features = upload.plan.features
        upload.plan = Plan(
            new, None if new in (features or ()) else features, upload.plan.pca, aim=aim
        )

    names = {i: column.name for i, column in enumerate(table.columns)}
    if aim == "classes":
        _select(tr("Label"), "label", names, label, relabel)
    numeric = {i: names[i] for i in table.numeric if i != label or aim != "classes"}
    if (label is None and aim == "classes") or len(numeric) < 2:
        return
    if aim != "regression" and (upload.plan.pca or len(measurements(table, label)) > 2):
        views = {False: tr("Two columns"), True: tr("All columns (PCA)")}
        widget = mirrored("import-pca", upload.plan.pca, lambda pca: _revise(upload, pca=pca))
        choice(tr("Features"), views, width="stretch", **widget)
    if upload.plan.pca:
        widget = mirrored(
            "import-without",
            [*upload.plan.without],
            lambda new: _revise(upload, without=(*new,)),
            (names, label),
        )
        st.multiselect(
            tr("Columns to leave out"),
            measurements(table, label),
            widget.pop("value"),
            lambda i: shortened(names[i]),
            placeholder=tr("Only ids and text"),
            **widget,
        )
        return
    try:
        across, up = upload.plan.columns(table)
    except ValueError:  # only ids are left, and the user may still want them
        across, up = list(numeric)[:2]

    def draw(first: int, second: int) -> None:
        # Taking the other axis's column swaps the two.
        _revise(upload, features=(up, across) if first == second else (first, second))

    _revise(upload, features=(across, up))
    first, second = (
        (tr("Feature"), tr("Target")) if aim == "regression" else (tr("Across"), tr("Up"))
    )
    with st.container(horizontal=True):
        _select(first, "across", numeric, across, lambda new: draw(new, up))
        _select(second, "up", numeric, up, lambda new: draw(across, new))


def class_choices(upload: Upload, data: Dataset) -> None:
    if upload.plan.aim != "classes" or len(names := class_names(data)) == 2:
        return
    whole = upload.plan.is_whole(data)
    every = (
        tr("All {count} classes", count=len(names))
        if len(names) <= BOARD_CLASSES
        else tr("The {count} largest classes", count=BOARD_CLASSES)
    )
    widget = mirrored("import-whole", whole, lambda new: _revise(upload, whole=new), every)
    ways = {True: every, False: tr("Two classes")}
    choice(tr("Classes"), ways, width="stretch", label_visibility="collapsed", **widget)
    if whole:
        return
    now = upload.plan.contrast_in(data)
    options = {
        i: f"{shortened(name)} ({count:,})"
        for i, (name, count) in enumerate(zip(names, data.counts, strict=True))
    }

    def compare(positive: int, negative: int | None) -> None:
        negative = now.positive if negative == positive else negative
        chosen = (names[positive], None if negative is None else names[negative])
        _revise(upload, contrast=chosen)

    others = {_REST: tr("All the rest")} | {i: n for i, n in options.items() if i != now.positive}
    with st.container(horizontal=True):
        _select(tr("Class"), "class", options, now.positive, lambda i: compare(i, now.negative))
        _select(
            tr("Against"),
            "against",
            others,
            _REST if now.negative is None else now.negative,
            lambda i: compare(now.positive, None if i == _REST else i),
        )
