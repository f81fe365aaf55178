"""The choices that turn a table into points, and the whole way from one to the other."""

from dataclasses import dataclass, replace

from svmviz.data.files import points
from svmviz.data.files.dataset import Dataset, extract
from svmviz.data.files.guess import guess_features, guess_label, measurements
from svmviz.data.files.points import Contrast, Scatter
from svmviz.data.files.table import Table


@dataclass(frozen=True)
class Plan:
    """None stands for the best guess."""

    label: int | None = None
    features: tuple[int, int] | None = None
    pca: bool = False
    without: tuple[int, ...] = ()  # measurements kept out of the PCA view
    # By name, since other columns may leave other classes. No second name means all the rest.
    contrast: tuple[str, str | None] | None = None

    def dataset(self, table: Table, largest: float) -> Dataset:
        label = guess_label(table) if self.label is None else self.label
        if self.pca:
            columns = [i for i in measurements(table, label) if i not in self.without]
            return extract(table, columns, label, largest)
        return extract(table, self.features or guess_features(table, label), label, largest)

    def contrast_in(self, data: Dataset) -> Contrast:
        names = points.class_names(data)
        if self.contrast is None or len(names) == 2 or not {*self.contrast} <= {*names, None}:
            return points.largest_pair(data)
        positive, negative = self.contrast
        return Contrast(names.index(positive), None if negative is None else names.index(negative))

    def scatter(self, data: Dataset, limit: int) -> Scatter:
        scatter = points.two_classes(data, self.contrast_in(data))
        # The view is fitted on all rows of the chosen classes, not only on the sample.
        scatter = points.sampled(points.pca_view(scatter) if self.pca else scatter, limit)
        return replace(scatter, notes=(*scatter.notes, *points.left_out_notes(data)))
