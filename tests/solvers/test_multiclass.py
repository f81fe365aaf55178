"""Several classes, against scikit-learn and against `fit`."""

import numpy as np
import pytest
from sklearn.datasets import make_blobs
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

import svmviz
from svmviz import Kernel, fit_multiclass

LINEAR = Kernel("linear")
NAMES = np.array(["e", "b", "a", "d", "c", "alone"])


def blobs(seed):
    """Overlapping classes of unequal size, with duplicates and a class of one point."""
    X, y = make_blobs([30, 20, 10, 25, 15, 1], cluster_std=2.5, random_state=seed)
    probes = np.random.default_rng(seed).uniform(-3, 3, (2000, 2))
    repeated = np.flatnonzero(y < 5)[:6]
    return np.r_[X, X[repeated]] / 4, NAMES[np.r_[y, y[repeated[:3]], 0, 1, 2]], probes


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("weights", [None, "balanced", {"a": 4.0}])
@pytest.mark.parametrize("name", ["linear", "poly", "rbf"])
def test_one_vs_one_is_svc(name, weights, seed):
    X, y, probes = blobs(seed)
    ours = fit_multiclass(X, y, kernel=Kernel(name, 0.5, 2, 1), C=2, class_weight=weights)
    peer = SVC(kernel=name, gamma=0.5, degree=2, coef0=1, C=2, class_weight=weights, tol=1e-8)
    theirs = -peer.set_params(decision_function_shape="ovo").fit(X, y).decision_function(probes)
    assert ours.status == "optimal"
    np.testing.assert_allclose(ours.decision_function(probes), theirs, atol=5e-3)
    clear = abs(theirs).min(axis=1) > 5e-3
    np.testing.assert_array_equal(ours.predict(probes)[clear], peer.predict(probes)[clear])
    np.testing.assert_array_equal(ours.classes[ours.winners(theirs.T)], peer.predict(probes))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("weights", [None, "balanced"])
def test_one_vs_rest_is_scikit_learns(weights, seed):
    X, y, probes = blobs(seed)
    ours = fit_multiclass(X, y, strategy="ovr", class_weight=weights)
    peer = OneVsRestClassifier(SVC(gamma=1, class_weight=weights, tol=1e-8)).fit(X, y)
    theirs = peer.decision_function(probes)
    assert ours.status == "optimal"
    np.testing.assert_allclose(ours.decision_function(probes), theirs, atol=1e-3)
    clear = np.diff(np.sort(theirs))[:, -1] > 2e-3
    np.testing.assert_array_equal(ours.predict(probes)[clear], peer.predict(probes)[clear])


@pytest.mark.parametrize("strategy", ["ovo", "ovr"])
def test_each_part_is_an_ordinary_fit_and_can_start_warm(strategy):
    X, y, _ = blobs(0)
    cold, starts = fit_multiclass(X, y, strategy=strategy), {}
    for part in cold.parts:
        positive = cold.classes[part.positive]
        alone = svmviz.fit(X[part.rows], y[part.rows] == positive)
        np.testing.assert_array_equal(part.solution.scores, alone.scores)
        key = positive, None if part.negative is None else cold.classes[part.negative]
        starts[key] = np.zeros(len(y))
        starts[key][part.rows] = part.solution.alpha
    np.testing.assert_array_equal(cold.support, np.flatnonzero(sum(starts.values())))
    warm = fit_multiclass(X, y, strategy=strategy, warm_start=starts)
    assert warm.primal_objective == pytest.approx(cold.primal_objective)
    assert sum(part.solution.iterations for part in warm.parts) == 0


def test_votes_apply_to_a_grid_and_show_ties():
    model = fit_multiclass([[0], [1], [2]], [0, 1, 2])
    scores = np.array([[[1, 1]], [[-1, 1]], [[1, 1]]])  # 1 v 0, 2 v 0 and 2 v 1, on a 1×2 grid
    assert model.votes(scores).tolist() == [[[1, 0]], [[1, 1]], [[1, 2]]]
    assert model.winners(scores).tolist() == [[0, 2]]
    assert model.ties(list(scores)).tolist() == [[True, False]]


def test_a_hard_margin_names_the_part_that_fails():
    X, y = np.array([[0.0], [5], [7], [6], [1]]), ["a", "b", "b", "c", "a"]
    assert fit_multiclass(X, y, C=None).status == "optimal"
    for strategy, part in [("ovo", ("c", "b")), ("ovr", ("b", None))]:
        with pytest.raises(svmviz.NotSeparable) as caught:
            fit_multiclass(X, y, kernel=LINEAR, C=None, strategy=strategy)
        signs = np.where(np.array(y) == part[0], 1, -1)
        assert caught.value.part == part
        assert (signs * caught.value.witness) @ X[:, 0] == pytest.approx(0, abs=1e-12)
        assert caught.value.witness.sum() == pytest.approx(2)


def test_the_status_is_the_worst_of_the_parts():
    X, y, _ = blobs(0)
    model = fit_multiclass(np.r_[X, [[0, 0], [1, 0]]], [*y, "p", "q"], kernel=Kernel("sigmoid"))
    assert {part.solution.status for part in model.parts} == {"optimal", "stationary"}
    assert model.status == "stationary"


@pytest.mark.parametrize(
    ("change", "error", "cause"),
    [
        ({"strategy": "all"}, ValueError, "ovo, ovr"),
        ({"y": [0, None, 1]}, ValueError, "row 1 is missing"),
        ({"class_weight": {7: 1}}, ValueError, "not in y"),
        ({"warm_start": [0, 0, 0]}, ValueError, "warm_start must map"),
        ({"warm_start": {(1, 0): [0, 0]}}, ValueError, "3 finite numbers"),
        ({"X": np.zeros((200, 1)), "y": range(200)}, ValueError, "200 different labels"),
        ({"y": [1, 1, 1]}, svmviz.OneClass, "same label"),
        ({"X": [], "y": []}, svmviz.OneClass, "no points"),
    ],
)
def test_refusals_name_their_cause(change, error, cause):
    with pytest.raises(error, match=cause):
        fit_multiclass(**{"X": [[0], [1], [2]], "y": [0, 1, 2]} | change)
