"""Cross-validation, the grid and calibration, against scikit-learn."""

import subprocess
import sys

import numpy as np
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import make_moons
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import svmviz
from svmviz.analysis.calibration import Calibration, calibrate, reliability
from svmviz.analysis.curves import diagnose
from svmviz.analysis.grid import Plan, search
from svmviz.analysis.trials import in_other_units, run_trials
from svmviz.analysis.validation import cross_validate, fold_numbers, split
from svmviz.experiment.links import from_fields, link_fields
from svmviz.experiment.training import Training, solve


def linked(link):
    return from_fields(link_fields(link))


def searched(link, C, gamma):
    training = Training.of(linked(link))
    plan = Plan(C, gamma, training.experiment.kernel_function, False, on_training=True)
    return list(search(training.X, training.y, plan, svmviz.Cancel()))[-1]


@pytest.mark.parametrize("seed", range(12))
def test_the_folds_are_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    y, folds = rng.permutation(np.repeat([-1.0, 1.0], rng.integers(7, 40, 2))), 2 + seed % 6
    numbers = fold_numbers(y, folds)
    for fold, (_, rows) in enumerate(StratifiedKFold(folds).split(y, y)):
        assert np.flatnonzero(numbers == fold).tolist() == rows.tolist()


def test_a_fold_is_scaled_by_its_own_training_rows():
    X, y = make_moons(40, noise=0.2, random_state=0)
    for fold in split(X, 2.0 * y - 1, standardise=True):
        assert pytest.approx(StandardScaler().fit(X[~fold.held]).transform(X)) == fold.Z


@pytest.mark.parametrize("standardise", [True, False])
def test_grid_scores_match_grid_search_cv(standardise):
    X, y = make_moons(153, noise=0.3, random_state=1)
    X, y = np.column_stack([X, 3 * X[:, 0] ** 2]), np.array(["b", "a"])[y]
    C, gamma = [100, 0.1, 3], [0.05, 1, 30]
    model = make_pipeline(StandardScaler() if standardise else None, SVC(tol=1e-7))
    peer = GridSearchCV(model, {"svc__C": C, "svc__gamma": gamma}, cv=5).fit(X, y)
    scores = svmviz.grid_search(X, y, C, gamma, standardise=standardise).scores
    assert scores.ravel() == pytest.approx(peer.cv_results_["mean_test_score"], abs=1.1 / len(y))


def test_the_course_example():
    X, y = make_moons(500, noise=0.25, random_state=0)
    grid = svmviz.grid_search(X, y, C=[0.1, 1, 10, 100], gamma=[0.01, 0.1, 1, 10])
    assert (grid.best, grid.edge) == ((1, 3), (0, 1))
    assert grid.scores[1, 3] == pytest.approx(0.936)
    assert np.argwhere(grid.near_best).tolist() == [[1, 2], [1, 3], [2, 2], [3, 2]]


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_weighted_validation_matches_scikit_learn(kernel):
    training = Training.of(
        linked(f"data=imbalanced&n=150&balanced=1&standardise=1&kernel={kernel}")
    )
    peer = SVC(C=3, kernel=kernel, gamma=1, coef0=1, class_weight="balanced", tol=1e-7)
    wanted = cross_val_score(make_pipeline(StandardScaler(), peer), training.X, training.y)
    assert cross_validate(training, svmviz.Cancel()).accuracies == pytest.approx(wanted)


def test_other_classes_count_in_the_scale_of_every_fold_as_on_the_board():
    training = Training.of(linked("data=iris3&task=binary&positive=2&negative=1&standardise=1"))
    X, y, every = training.X, training.y, training.with_every_point()
    setosa, wanted = every.X[every.y == 0], np.empty(len(y))
    for learn, check in StratifiedKFold(5).split(X, y):
        Z = StandardScaler().fit(np.vstack([X[learn], setosa])).transform(X)
        peer = SVC(C=3, gamma=1, tol=1e-8).fit(Z[learn], y[learn])
        wanted[check] = peer.decision_function(Z[check])
    validation = cross_validate(training, svmviz.Cancel())
    assert validation.scores == pytest.approx(wanted, abs=1e-3)
    plan = Plan((3.0,), (1.0,), training.experiment.kernel_function, True)
    *_, grid = search(X, y, plan, svmviz.Cancel(), training.bystanders)
    assert grid.accuracies[0, 0].tolist() == validation.accuracies.tolist()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"C": []}, "C must"),
        ({"C": [0]}, "C must"),
        ({"gamma": [np.nan]}, "gamma must"),
        ({"gamma": ["scale"]}, "gamma must"),
        ({"folds": 1}, "at least 2"),
        ({"folds": 11}, "smaller class has 10"),
        ({"y": [1] + [0] * 19}, "smaller class has 1"),
        ({"C": [1] * 101, "gamma": [1] * 101}, "at most"),
    ],
)
def test_bad_input_is_named(arguments, words):
    X, y = make_moons(20, random_state=0)
    with pytest.raises(ValueError, match=words):
        svmviz.grid_search(**{"X": X, "y": y, **arguments})


def test_a_cell_with_no_answer_has_no_score():
    grid = searched("data=overlapping&kernel=linear", (1.0, None), (1.0,))
    assert np.isnan(grid.scores).ravel().tolist() == [False, True]
    assert (list(grid.faults), grid.best) == ([(1, 0)], (0, 0))
    X, y = make_moons(60, noise=0.4, random_state=0)
    unconverged = svmviz.grid_search(X, y, C=[1e30], gamma=[1e-4])
    assert unconverged.best is None
    assert "did not converge" in unconverged.faults[0, 0]


def test_the_ends_of_a_gamma_curve_are_named():
    assert diagnose(searched("n=200", (1.0,), (0.001, 3.0, 1000.0))) == ["under", "good", "over"]


@pytest.mark.parametrize("link", ["n=200&noise=0.3", "data=imbalanced&n=200"])
def test_calibration_matches_calibrated_classifier_cv(link):
    outcome = solve(linked(link + "&standardise=1&holdout=0.2"))
    training, test = outcome.training, outcome.training.test_set
    model = make_pipeline(StandardScaler(), SVC(C=3, gamma=1, tol=1e-8))
    peer = CalibratedClassifierCV(model, cv=5, ensemble=False).fit(training.X, training.y)
    p = calibrate(outcome, svmviz.Cancel())(outcome.solution.function(test.Z))
    assert p == pytest.approx(peer.predict_proba(test.X)[:, 1], abs=1e-4)


def test_equal_scores_give_the_base_rate():
    calibration = Calibration.of(np.full(100, -1.0), np.repeat([1.0, -1.0], [20, 80]))
    assert calibration.even_score is None
    assert calibration(np.array([5.0])) == pytest.approx(0.2, abs=0.01)


def test_reliability_groups_by_probability():
    mean, share, counts = reliability(np.array([0, 0.1, 1]), np.array([-1, 1, 1]))
    assert (mean.tolist(), share.tolist(), counts.tolist()) == ([0.05, 1], [0.5, 1], [2, 1])


def test_only_the_raw_model_depends_on_a_unit():
    plain = linked("n=100")
    units = plain, in_other_units(plain, 1, 1000)
    variants = [each.patched(standardise=on) for on in (False, True) for each in units]
    *_, trials = run_trials(variants, svmviz.Cancel())
    raw, stretched, standard, standard_stretched = (trial.validation for trial in trials.done)
    assert stretched.accuracy < raw.accuracy - 0.2
    assert standard_stretched.scores == pytest.approx(standard.scores, abs=1e-6)


def test_importing_the_library_stays_light():
    check = "import sys, svmviz; print({'sklearn', 'pandas', 'streamlit'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"
