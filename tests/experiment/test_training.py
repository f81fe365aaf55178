import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from svmviz.experiment.experiment import Points
from svmviz.experiment.links import from_fields
from svmviz.experiment.recordings import recording
from svmviz.experiment.training import Scaling, held_out, solve
from svmviz.solvers.run import Cancel
from svmviz.text.catalogue import speaking


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(0, 999), st.sampled_from(["linear", "poly", "rbf"]), st.floats(0.01, 100))
def test_a_warm_start_never_changes_the_answer(seed, kernel, C):
    before = from_fields({"seed": str(seed), "n": "40"})
    rng = np.random.default_rng(seed)
    kept = np.sort(rng.permutation(40)[:30])
    columns = {name: np.array(column)[kept].tolist() for name, column in before.points}
    columns["x1"][0] += 1
    columns["classes"][1] ^= 1
    after = before.patched(points=Points(**columns), kernel=kernel, C=C)
    warm, cold = solve(after, previous=solve(before)).solution, solve(after).solution
    assert warm.status == "optimal"
    assert warm.primal_objective == pytest.approx(cold.primal_objective, rel=2e-6)


def test_a_constant_feature_is_not_blown_up_by_standardising():
    X = np.array([[0.1, 1.0], [0.1, 2.0], [0.1, 3.0]])
    Z = Scaling.of(X, standardise=True).to_model(X)
    assert Z[:, 0] == pytest.approx(0, abs=1e-12)
    assert Z[:, 1].std() == pytest.approx(1)


@pytest.mark.parametrize("share", [0.05, 0.25, 0.5])
@pytest.mark.parametrize("size", [1, 2, 4, 20])
def test_a_rare_class_is_trained_on_and_tested_in_its_turn(size, share):
    experiment = from_fields({"n": "60", "holdout": str(share)})
    for seed in range(30):
        rare = np.random.default_rng(seed).permutation(60) < size
        points = dict(experiment.points) | {"classes": rare.astype(int).tolist()}
        held = held_out(experiment.patched(points=points))
        assert (size * share >= 1) <= held[rare].sum() < size
        assert (held != held_out(experiment)).sum() <= 1


def test_no_edit_of_one_point_changes_the_split_of_the_others():
    experiment = from_fields({"holdout": "0.25"})
    rows, before = experiment.points.rows(), held_out(experiment).tolist()

    def split(rows):
        return held_out(experiment.patched(points=Points.from_rows(rows))).tolist()

    assert split([*rows, (len(rows), 0, 0, 1)])[:-1] == before
    for k, (point, _, _, label) in enumerate(rows):
        assert split(rows[:k] + rows[k + 1 :]) == before[:k] + before[k + 1 :]
        assert split([*rows[:k], (point, 9, 9, 1 - label), *rows[k + 1 :]]) == before


def test_a_recorded_failure_is_in_each_visitor_s_language():
    experiment = from_fields({"data": "worked"})
    for language in ("en", "vi"):
        with speaking(language):
            (frame,) = recording(experiment, "smo", "solve", Cancel())
            assert str(frame.outcome.result) == str(solve(experiment).result)
