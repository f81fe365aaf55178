"""The choices that turn a table into points, and the whole way from one to the other."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from svmviz.data.files import points
from svmviz.data.files.dataset import Dataset, extract
from svmviz.data.files.guess import guess_features, guess_label, guess_regression, measurements
from svmviz.data.files.points import Contrast, Scatter
from svmviz.data.files.table import Table

Aim = Literal["classes", "regression", "novelty"]


@dataclass(frozen=True)
class Plan:
    """None stands for the best guess."""

    label: int | None = None
    features: tuple[int, int] | None = None
    pca: bool = False
    without: tuple[int, ...] = ()  # measurements kept out of the PCA view
    # By name, since other columns may leave other classes. No second name means all the rest.
    contrast: tuple[str, str | None] | None = None
    whole: bool | None = None  # all the classes at once, in place of the contrast
    aim: Aim | None = None

    def settled(self, table: Table) -> Plan:
        """With the aim and the label guessed. A table with no label is taken for a regression."""
        label = self.label
        if label is None:
            with suppress(ValueError):
                label = guess_label(table)
        aim = self.aim or ("regression" if label is None else "classes")
        return replace(self, label=label, aim=aim)

    def columns(self, table: Table) -> Sequence[int]:
        """The features of a settled plan; a regression's last one is its target."""
        if self.aim == "regression":
            return self.features or guess_regression(table)
        if self.pca:
            return [i for i in measurements(table, self.label) if i not in self.without]
        return self.features or guess_features(table, self.label)

    def dataset(self, table: Table, largest: float) -> Dataset:
        plan = self.settled(table)
        if plan.aim != "classes":
            return extract(table, plan.columns(table), None, largest)
        label = guess_label(table) if plan.label is None else plan.label  # raises, with the reason
        return extract(table, plan.columns(table), label, largest)

    def is_whole(self, data: Dataset) -> bool:
        if self.whole is None:
            return self.contrast is None and points.has_several_classes(data)
        return self.whole and len(data.classes) > 2

    def contrast_in(self, data: Dataset) -> Contrast:
        names = points.class_names(data)
        if self.contrast is None or len(names) == 2 or not {*self.contrast} <= {*names, None}:
            return points.largest_pair(data)
        positive, negative = self.contrast
        return Contrast(names.index(positive), None if negative is None else names.index(negative))

    def scatter(self, data: Dataset, limit: int) -> Scatter:
        if not data.label:
            task: Literal["novelty", "regression"] = (
                "novelty" if self.aim == "novelty" else "regression"
            )
            scatter = Scatter(data.X, data.codes, (), data.features, task=task)
        elif self.is_whole(data):
            scatter = points.all_classes(data)
        else:
            scatter = points.two_classes(data, self.contrast_in(data))
        if self.pca and scatter.task != "regression":
            # The view is fitted on all rows of the chosen classes, not only on the sample.
            scatter = points.pca_view(scatter)
        scatter = points.sampled(scatter, limit)
        return replace(scatter, notes=(*scatter.notes, *points.left_out_notes(data)))
