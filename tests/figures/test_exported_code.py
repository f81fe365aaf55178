import os
import subprocess
import sys

import matplotlib
import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest

from svmviz.analysis.calibration import calibrate
from svmviz.experiment.experiment import Points
from svmviz.experiment.snapshot import Snapshot
from svmviz.experiment.tasks import solve_task
from svmviz.experiment.training import solve
from svmviz.figures.exports.code.cells import as_notebook, as_script
from svmviz.figures.exports.code.program import program
from svmviz.figures.exports.framing import one_line
from svmviz.scene.regression import predicted
from svmviz.solvers.run import Cancel
from tests.figures.examples import AWKWARD, awkward, preset

pytestmark = pytest.mark.parametrize("library", ["sklearn", "cvxopt"])


def moved(scale=1.0, shift=0.0, **settings):
    points = preset().points
    X = np.column_stack([points.x1, points.x2]) * scale + shift
    return preset(points=Points.of(X, np.array(points.classes)), **settings)


CASES = {
    "moons": preset(),
    "circles": preset("circles", kernel="poly", degree=2, coef0=0.5),
    "hard": preset("separable", kernel="linear", margin="hard", balanced=True),
    "hard rbf": preset("xor", margin="hard"),
    "everything": preset("imbalanced", 100, standardise=True, holdout=0.2, balanced=True),
    "tiny C": preset("overlapping", kernel="linear", C=1e-6),
    "b is an interval": preset(C=0.01),
    "far from zero": moved(shift=1e6, kernel="linear"),
    "constant feature": moved(scale=[1, 0], shift=0.1, standardise=True),
    "convex once centred": preset(kernel="poly", degree=1, coef0=-5),
    "a pair": preset("blobs5", 80, task="multi", positive=3, negative=1, holdout=0.3),
    "a scaled pair": preset("blobs3", 60, positive=0, negative=2, standardise=True, holdout=0.2),
    "the rest": preset("blobs3", task="multi", positive=2, standardise=True),
    "0 and 1 of three": preset("blobs3", standardise=True, balanced=True),
    "moons reversed": preset(positive=0, negative=1),
}
CLASSES = {
    "ovo": preset("blobs5", 60, task="multi", standardise=True, balanced=True, holdout=0.2),
    "ovr": preset("blobs3", task="multi", strategy="ovr", standardise=True),
    "hard": preset("blobs3", task="multi", margin="hard"),
    "two by ovo": preset(task="multi"),
    "two by ovr": preset(task="multi", strategy="ovr", kernel="linear"),
}
MACHINES = {
    "sine": preset("sine", task="regression", margin="hard"),
    "line": preset("line", task="regression", kernel="linear", standardise=True),
    "no tube": preset("sine", task="regression", epsilon=0),
    "wide tube": preset("sine", task="regression", epsilon=50),
    "far curve": moved(shift=[1e6, 0], task="regression"),
    "large target": moved(scale=[1, 1e6], task="regression", standardise=True),
    "moons as a curve": preset(task="regression", C=0.001),
    "cloud": preset("cloud", task="novelty", nu=0.23, standardise=True),
    "off centre": moved(shift=30, task="novelty", kernel="linear", nu=0.23, standardise=True),
    "every point": preset("cloud", task="novelty", nu=1),
    "shifted kernel": moved(shift=3, task="novelty", kernel="poly", degree=1, coef0=-5, nu=0.23),
}


@pytest.fixture(autouse=True)
def no_window(monkeypatch):
    matplotlib.use("agg")
    monkeypatch.setattr(plt, "show", lambda: plt.gcf().canvas.draw())
    with matplotlib.rc_context():
        yield
    plt.close("all")


def cells_of(experiment, library, **view):
    return program(Snapshot(experiment=experiment, **view), solve_task(experiment), library)


def run(*sources):
    names = {}
    for source in sources:
        exec(source, names)
    return names


def notebook_code(cells):
    notebook = nbformat.reads(as_notebook(cells), as_version=4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def prose(cells):
    return " ".join(note for cell in cells for note in (cell.title, *cell.notes))


@pytest.mark.parametrize("case", CASES)
def test_script_and_notebook_give_our_decision_values(library, case):
    outcome, cells = solve(CASES[case]), cells_of(CASES[case], library)
    everywhere = outcome.training.with_every_point()
    for names in (run(as_script(cells)), run(*notebook_code(cells))):
        ours = outcome.solution.decision_function(everywhere.Z)
        tolerance = (1e-3 if library == "sklearn" else 1e-5) * np.ptp(ours)
        assert names["f"](everywhere.X) == pytest.approx(ours, abs=tolerance)
        assert sorted(names["support"]) == outcome.solution.support.tolist()


@pytest.mark.parametrize("case", CLASSES)
def test_several_classes_give_our_scores_and_predictions(library, case):
    outcome, cells = solve_task(CLASSES[case]), cells_of(CLASSES[case], library)
    training, ours = outcome.training, outcome.result
    places = np.random.default_rng(0).uniform(training.X.min(0), training.X.max(0), (100, 2))
    Z, names = training.scaling.to_model(places), run(*notebook_code(cells))
    assert names["f"](places) == pytest.approx(ours.decision_function(Z), abs=1e-3)
    assert names["predict"](places).tolist() == ours.predict(Z).tolist()
    assert sorted(names["support"]) == ours.support.tolist()


@pytest.mark.parametrize("case", MACHINES)
def test_regression_and_outliers_give_our_function(library, case):
    outcome, names = solve_task(MACHINES[case]), run(as_script(cells_of(MACHINES[case], library)))
    training, machine = outcome.training, outcome.result
    if MACHINES[case].task == "regression":
        X, ours = training.X[:, :1], predicted(training, machine, training.X[:, 0])
    else:
        X, ours = training.X, machine.scores
        assert np.flatnonzero(names["outside"]).tolist() == machine.outliers.tolist()
    assert names["f"](X) == pytest.approx(ours, abs=1e-3 * np.ptp(ours) + 1e-6)
    assert names["board"] == pytest.approx(ours[:4], abs=1e-6)
    assert sorted(names["support"]) == machine.support.tolist()


def test_points_round_the_origin_give_a_flat_function(library):
    names = run(as_script(cells_of(preset("ring", task="novelty", kernel="linear"), library)))
    assert abs(names["f"](names["X"])).max() < 1e-4
    assert not names["outside"].any()


def test_class_names_stay_out_of_the_prose(library):
    cells = cells_of(awkward().patched(task="multi", positive=0, negative=1), library)
    assert "SUM" not in prose(cells)
    assert "SUM" in run(as_script(cells))["ax"].get_title()


@pytest.mark.parametrize("data", [{}, {"data": "iris3", "positive": 2, "negative": 1}])
def test_probabilities_are_ours(library, data):
    experiment = preset(
        n=80, probability=True, standardise=True, holdout=0.2, balanced=True, **data
    )
    outcome, names = solve(experiment), run(as_script(cells_of(experiment, library)))
    ours = calibrate(outcome, Cancel())(outcome.solution.scores)
    assert names["probability"](outcome.training.X) == pytest.approx(ours, abs=1e-3)


def test_only_unedited_points_are_a_call(library):
    assert "make_moons(40, noise=0.2, random_state=0)" in as_script(cells_of(preset(), library))
    assert "make_moons" not in as_script(cells_of(moved(shift=1e-9), library))


@pytest.mark.parametrize(
    ("experiment", "reason"),
    [
        (preset("xor", kernel="linear", margin="hard"), "No hard margin"),
        (preset("worked"), "Only one class"),
        (preset("empty"), "No points"),
        (preset("empty", task="regression"), "No points"),
        (preset("empty", task="novelty"), "No points"),
        (preset("empty", task="multi"), "No points"),
        (preset("xor", task="multi", kernel="linear", margin="hard"), "No hard margin"),
    ],
)
def test_no_answer_draws_the_points_and_says_why(library, experiment, reason):
    cells = cells_of(experiment, library)
    names = run(as_script(cells))
    assert reason in prose(cells)
    assert "f" not in names
    assert len(names["X"]) == len(experiment.points)


def test_differences_are_stated(library):
    indefinite = cells_of(preset(kernel="sigmoid"), library)
    assert "indefinite" in prose(indefinite)
    assert ("f" in run(as_script(indefinite))) == (library == "sklearn")
    hard = prose(cells_of(CASES["hard"], library))
    assert ("no true hard margin" in hard) == (library == "sklearn")
    assert "too few digits" in prose(cells_of(preset(kernel="linear", C=1e9), library))
    assert "too few digits" not in prose(cells_of(preset(), library))
    few = cells_of(preset("paper", probability=True), library)
    assert "No probabilities" in prose(few)
    assert "probability" not in run(as_script(few))


def test_names_stay_text(library):
    cells = cells_of(awkward(), library)
    for names in (run(as_script(cells)), run(*notebook_code(cells))):
        axes = names["ax"]
        assert (axes.get_xlabel(), axes.get_ylabel()) == tuple(map(one_line, AWKWARD.axes))
        assert axes.get_legend().get_texts()[1].get_text() == f"{AWKWARD.classes[0]} (−1)"
        assert "os" not in names
    assert "script" not in prose(cells)


def test_the_saved_script_runs_alone_on_a_narrow_console(library, tmp_path):
    script = as_script(cells_of(awkward(), library))
    assert "import svmviz" not in script and "from svmviz" not in script
    (tmp_path / "svm.py").write_text(script, "utf-8")
    environment = os.environ | {"MPLBACKEND": "agg", "PYTHONIOENCODING": "ascii"}
    printed = subprocess.check_output([sys.executable, "svm.py"], cwd=tmp_path, env=environment)
    assert float(printed.splitlines()[0].split()[-1]) < 1e-3
