"""The places where the usual SVM code is silently wrong."""

import numpy as np
import pytest
from sklearn.datasets import make_moons

import svmviz
from svmviz import Kernel, fit
from svmviz.solvers.fit import SOLVERS

LINEAR = Kernel("linear")
XOR = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, 0, 0]
MOONS = make_moons(300, noise=0.3, random_state=0)


def test_b_comes_from_the_free_support_vectors_only():
    solution = fit([[0, 1], [0, -1], [1, 0]], [0, 0, 1], kernel=LINEAR)
    assert (solution.b, solution.primal_objective) == pytest.approx((-1, 1.5))


def test_b_is_an_interval_without_a_free_support_vector():
    solution = fit([[3, 0], [1, 0]], [1, 0], kernel=LINEAR, C=0.125)
    assert (*solution.b_interval, solution.b) == pytest.approx((-1.25, 0.25, -0.5))


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize(
    ("data", "kernel"),
    [
        (XOR, LINEAR),
        (MOONS, LINEAR),
        (MOONS, Kernel("poly", 1, 3, 1)),
        (MOONS, Kernel("poly", 1, 2, 0)),
        (([[0, 0], [2, 2], [1, 1]], [0, 0, 1]), LINEAR),  # the hulls only touch
        (([[0, 1], [2, 0], [0, 1]], [0, 0, 1]), Kernel()),
    ],
)
def test_an_impossible_hard_margin_has_a_witness(data, kernel, solver):
    X, y = np.array(data[0], float), np.array(data[1])
    with pytest.raises(svmviz.NotSeparable) as caught:
        fit(X, y, kernel=kernel, C=None, solver=solver)
    witness = caught.value.witness
    assert witness.min() >= 0 and len(caught.value.rows) <= 11
    assert [witness[y == 0].sum(), witness[y == 1].sum()] == pytest.approx([1, 1])
    np.testing.assert_allclose(kernel(X, X) @ (witness * (2 * y - 1)), 0, atol=1e-9)


@pytest.mark.parametrize("gap", [1e-9, 1e-15, 1e-30])
def test_a_tiny_gap_is_not_called_an_overlap(gap):
    with pytest.raises(svmviz.BeyondPrecision):
        fit([[0, 1], [0, -1], [gap, 0], [1, 0]], [0, 0, 1, 1], kernel=LINEAR, C=None)


@pytest.mark.parametrize("m", [12, 16, 600])
def test_close_alternating_points_are_beyond_precision(m):
    with pytest.raises(svmviz.BeyondPrecision):
        fit(np.arange(m)[:, None] / 8, np.arange(m) % 2, C=None)


@pytest.mark.parametrize("kernel", [Kernel("sigmoid", 2, coef0=-1), Kernel("poly", 1, 2, -1)])
def test_an_indefinite_kernel_has_no_optimum(kernel):
    for solver in ("auto", "smo"):
        assert fit(*MOONS, kernel=kernel, solver=solver).status == "stationary"
    for solver in ("primal", "dual", "sgd"):
        with pytest.raises(svmviz.NotConvex):
            fit(*MOONS, kernel=kernel, solver=solver)


def test_convexity_is_judged_on_the_centred_matrix_of_every_point():
    X, y = np.tile([[1.0], [2.0]], (100, 1)), np.tile([0, 1], 100)
    kernel = Kernel("poly", 1, 2, -1)
    assert np.linalg.eigvalsh(kernel(X, X))[0] < -1
    assert fit(X, y, kernel=kernel).status == "optimal"
    X[101] = -2.5  # a row that the sample misses
    assert fit(X, y, kernel=kernel).status == "stationary"


@pytest.mark.parametrize("kernel", [LINEAR, Kernel()])
def test_an_offset_costs_no_digits(kernel):
    X, y = (MOONS[0] * 1024).round() / 1024, MOONS[1]
    far = fit(X + 1e6, y, kernel=kernel).decision_function(X + 1e6)
    np.testing.assert_allclose(far, fit(X, y, kernel=kernel).scores, atol=1e-8)


@pytest.mark.parametrize("solver", ["auto", "smo"])
def test_a_hopeless_scale_is_stopped(solver):
    X, y = MOONS[0][:60] * 1e3, np.arange(60) % 2
    assert fit(X, y, kernel=Kernel("poly", 1, 3, 1), C=1e8, solver=solver).status == "stopped"


def test_w_that_is_only_rounding_error_is_zero():
    solution = fit(np.array(XOR[0]) * 0.1 + 0.7, XOR[1], kernel=LINEAR)
    assert solution.status == "optimal" and solution.norm_squared == 0 and not solution.w.any()
    assert solution.b_interval == pytest.approx((-1, 1))


def test_a_support_vector_can_be_deleted_without_moving_the_line():
    X, y = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]), np.array([1, 1, 0, 0])
    whole = fit(X, y, kernel=LINEAR, C=None)
    kept = np.arange(4) != whole.support[0]
    np.testing.assert_allclose(fit(X[kept], y[kept], kernel=LINEAR, C=None).w, whole.w, atol=1e-12)
