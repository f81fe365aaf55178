import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from svmviz.data.files.plan import Plan
from svmviz.data.files.points import stratified_rows, stray_notes
from svmviz.data.files.reader import read_table

IRIS = load_iris()


def scatter(plan, frame=None, limit=5000):
    if frame is None:
        frame = pd.DataFrame(IRIS.data, columns=list("abcd"))
        frame["kind"] = IRIS.target_names[IRIS.target]
    return plan.scatter(plan.dataset(read_table(frame.to_csv()), 1e15), limit)


def test_a_pair_leaves_out_the_other_classes_and_says_so():
    shown = scatter(Plan(contrast=("versicolor", "virginica")))
    assert shown.X.tolist() == IRIS.data[50:, :2].tolist()
    assert shown.classes.tolist() == [1] * 50 + [0] * 50
    assert (shown.names, shown.axes) == (("virginica", "versicolor"), ("a", "b"))
    assert shown.notes == ("Rows of other classes, not shown: 50.",)


def test_pca_of_one_against_the_rest_is_that_of_scikit_learn():
    shown = scatter(Plan(pca=True, contrast=("setosa", None)))
    assert np.allclose(shown.X, PCA(2).fit_transform(scale(IRIS.data)))
    assert shown.classes.tolist() == (IRIS.target == 0).tolist()
    assert shown.names == ("Not setosa", "setosa")
    assert "4 standardised columns, with 95.8%" in shown.notes[0]
    assert "fitted on this view" in shown.notes[0]


def test_columns_can_be_kept_out_of_the_pca_view():
    shown = scatter(Plan(pca=True, without=(1,), contrast=("setosa", None)))
    assert np.allclose(shown.X, PCA(2).fit_transform(scale(IRIS.data[:, 1:])))
    with pytest.raises(ValueError, match="two columns that vary"):
        scatter(Plan(pca=True, without=(1, 2, 3, 4)))


@pytest.mark.parametrize(
    ("sizes", "kept"), [((9000, 3000), [3750, 1250]), ((99_999, 1), [4999, 1])]
)
def test_a_sample_is_seeded_and_keeps_every_class_in_proportion(sizes, kept):
    classes = np.repeat([0, 1], sizes)
    rows = stratified_rows(classes, 5000)
    assert np.bincount(classes[rows]).tolist() == kept
    assert rows.tolist() == sorted(set(stratified_rows(classes, 5000)))


def test_a_sample_and_numbers_out_of_range_are_announced():
    frame = pd.DataFrame({"a": [1e20, *IRIS.data[1:, 0]], "b": IRIS.data[:, 1], "y": [0, 1] * 75})
    sample, left_out = scatter(Plan(), frame, limit=100).notes
    assert "100 of 149 rows" in sample
    assert left_out == "Rows left out: 1 (a number beyond ±1×10¹⁵)."


def test_a_stray_label_is_pointed_out_and_not_chosen():
    labels = ["no", "yes"] * 74 + ["ys", "ys"]
    frame = pd.DataFrame({"a": IRIS.data[:, 0], "b": IRIS.data[:, 1], "y": labels})
    assert scatter(Plan(), frame).names == ("no", "yes")
    assert "“ys”" in stray_notes(Plan().dataset(read_table(frame.to_csv()), 1e15))[0]
