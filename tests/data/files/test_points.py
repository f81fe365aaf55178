import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from svmviz.data.files.plan import Plan
from svmviz.data.files.points import BOARD_CLASSES, stratified_rows, stray_notes
from svmviz.data.files.reader import read_table
from svmviz.experiment.experiment import MAX_CLASSES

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


def test_several_classes_load_whole_unless_two_are_asked_for():
    shown = scatter(Plan())
    assert (shown.task, shown.names, shown.notes) == ("multi", tuple(IRIS.target_names), ())
    assert shown.classes.tolist() == IRIS.target.tolist()
    assert scatter(Plan(whole=False)).task == "binary"


def test_of_too_many_classes_the_largest_are_kept_and_the_rest_counted():
    labels = np.repeat(list("abcdefghijkl"), [12, 3, *[13] * 9, 18])
    shown = scatter(Plan(), pd.DataFrame({"u": IRIS.data[:, 0], "v": IRIS.data[:, 1], "y": labels}))
    assert len(shown.names) == BOARD_CLASSES == MAX_CLASSES
    assert np.take(shown.names, shown.classes).tolist() == labels[15:].tolist()
    assert "largest of the 12" in shown.notes[0] and "not shown: 15" in shown.notes[0]


def test_two_bare_columns_are_a_regression_or_can_be_searched_for_outliers():
    text = "price;area\n1,5;30\n2,5;?\n3,1;70\n4,2;85\n"
    table = read_table(text, needs_label=False)
    curve, cloud = (p.scatter(p.dataset(table, 1e15), 9) for p in (Plan(), Plan(aim="novelty")))
    assert (curve.task, curve.axes, curve.names) == ("regression", ("area", "price"), ())
    assert curve.X.tolist() == [[30, 1.5], [70, 3.1], [85, 4.2]]
    assert curve.notes == ("Rows left out: 1 (no number in “area”).",)
    assert (cloud.task, cloud.axes) == ("novelty", ("price", "area"))
    with pytest.raises(ValueError, match="Choose the label"):
        Plan(aim="classes").dataset(table, 1e15)


def test_a_label_is_no_feature_of_an_outlier_search_and_costs_no_rows():
    frame = pd.DataFrame(IRIS.data, columns=list("abcd")).assign(label=[np.nan, *IRIS.target[1:]])
    shown = scatter(Plan(aim="novelty", pca=True), frame)
    assert np.allclose(shown.X, PCA(2).fit_transform(scale(IRIS.data)))
