import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import svmviz

PAGE = Path(__file__).parents[2] / "docs" / "python.md"


def sample(features, rows=60):
    X = np.random.default_rng(0).normal(size=(rows, features))
    return X, np.where(X.sum(axis=1) > 0, "yes", "no")


def trace(figure, name):
    return next(trace for trace in figure.data if trace.name == name)


def test_the_manual_runs_and_prints_what_it_says_without_streamlit(tmp_path):
    blocks = re.findall(r"```(python|text)\n(.*?)```", PAGE.read_text("utf-8"), re.S)
    code, output = ("".join(b for k, b in blocks if k == kind) for kind in ("python", "text"))
    before = (
        "import sys, svmviz\n"
        "assert not {'plotly', 'pandas', 'sklearn', 'streamlit', 'matplotlib'} & set(sys.modules)\n"
    )
    after = "assert 'streamlit' not in sys.modules\n"
    (tmp_path / "manual.py").write_text(before + code + after, "utf-8")
    command = [sys.executable, "-X", "utf8", "manual.py"]
    assert subprocess.check_output(command, cwd=tmp_path, encoding="utf-8") == output


def test_two_features_give_the_true_boundary():
    X, y = sample(2)
    solution = svmviz.fit(X, y, kernel=svmviz.Kernel("rbf", gamma=0.5))
    figure = svmviz.plot(solution)
    boundary = next(line for line in figure.data if line.line.width == 2.5)
    places = np.column_stack([boundary.x, boundary.y])
    low, high = np.transpose([figure.layout.xaxis.range, figure.layout.yaxis.range])
    inside = places[((places > low) & (places < high)).all(axis=1)]
    assert len(inside) > 20 and abs(solution.decision_function(inside)).max() < 0.02
    assert list(trace(figure, "yes (+1)").x) == X[y == "yes", 0].tolist()


@pytest.mark.parametrize("features", [1, 3, 20])
def test_other_dimensions_show_the_scores(features):
    X, y = sample(features)
    solution = svmviz.fit(X, y)
    figure = svmviz.plot(solution)
    assert list(trace(figure, "no (−1)").y) == solution.scores[y == "no"].tolist()
    assert (f"{features} features" in figure.layout.title.text) == (features > 1)


def test_the_board_s_limits_do_not_bind_a_notebook():
    X, y = sample(2, rows=5200)
    figure = svmviz.plot(svmviz.fit(X * [1, 1e3], y, kernel=svmviz.Kernel("linear"), C=1e-7))
    assert len(trace(figure, "no (−1)").x) + len(trace(figure, "yes (+1)").x) == 5200


def test_iterates_can_be_plotted_and_names_stay_text():
    X, y = sample(2)
    solution = svmviz.fit(X, np.char.add("<b>", y), solver="sgd", trace=True)
    for classifier in (solution.trace[0], solution):
        figure = svmviz.plot(classifier, features=["$a$", "<i>"])
        assert figure.layout.xaxis.title.text == "&#36;a&#36;"
        assert trace(figure, "&lt;b&gt;yes (+1)")


def test_bad_arguments_are_named():
    solution = svmviz.fit(*sample(2))
    with pytest.raises(ValueError, match="fit returns"):
        svmviz.plot([1, 2])
    with pytest.raises(ValueError, match="2 names"):
        svmviz.plot(solution, features=["a"])
    with pytest.raises(ValueError, match="theme"):
        svmviz.plot(solution, theme="blue")


@pytest.mark.parametrize("strategy", ["ovo", "ovr"])
@pytest.mark.parametrize("features", [1, 2, 3])
def test_several_classes_keep_their_labels(features, strategy):
    X, _ = sample(features)
    y = np.array(["low", "mid", "top"])[np.digitize(X.sum(axis=1), [-0.5, 0.5])]
    fitted = svmviz.fit_multiclass(X, y, strategy=strategy, C=0.3)
    figure = svmviz.plot(fitted)
    for name in fitted.classes:
        rows, dots = y == name, trace(figure, name)
        assert list(dots.x) == (X[rows, 0] if features < 3 else np.flatnonzero(rows)).tolist()
        if features != 2:
            assert (np.array(dots.y) > 0).tolist() == (fitted.predict(X[rows]) == name).tolist()
    assert (len(figure.layout.shapes) >= 3) == (features == 2)


def test_a_regression_shows_its_curve_or_its_residuals():
    X, _ = sample(3)
    y = np.sin(X[:, 0])
    fitted = svmviz.fit_regression(X[:, :1], y)
    curve = next(line for line in svmviz.plot(fitted).data if line.line.width == 2.5)
    assert curve.y == pytest.approx(fitted.predict(np.array(curve.x)[:, None]))
    fitted = svmviz.fit_regression(X, y, solver="smo", trace=True)
    for state in (fitted.trace[1], fitted):
        assert trace(svmviz.plot(state), "Points").y == pytest.approx(y - state.predict(X))


@pytest.mark.parametrize("features", [1, 2, 3])
def test_outliers_are_crossed(features):
    fitted = svmviz.fit_novelty(sample(features)[0], nu=0.4)
    crosses = next(t for t in svmviz.plot(fitted).data if t.marker.symbol == "x-thin-open")
    assert len(crosses.x) == len(fitted.outliers) > 0


def test_more_classes_than_symbols_are_refused():
    with pytest.raises(ValueError, match="up to 10 classes"):
        svmviz.plot(svmviz.fit_multiclass(sample(2)[0], np.arange(60) % 11))
