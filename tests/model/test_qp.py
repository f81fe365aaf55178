import numpy as np
import pytest
from cvxopt import matrix, solvers
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import make_blobs

from svmviz import Kernel, fit
from svmviz.model.problem import Problem
from svmviz.model.qp import dual_qp, primal_qp
from svmviz.solvers.features import features_of
from svmviz.solvers.run import Cancel

LINEAR = Kernel("linear")
X = np.array([[0.0, 1.0], [0.0, -1.0], [2.0, 3.0]])
Y = np.array([-1.0, -1.0, 1.0])


def problem(C, X=X, y=Y, kernel=LINEAR):
    return Problem(X, y, np.array([-1, 1]), kernel, C, np.full(len(y), C or np.inf))


def solved_as_shown(qp):
    options = {"show_progress": False, "abstol": 1e-10, "reltol": 1e-10}
    result = solvers.qp(*map(matrix, qp.dense()), options=options)
    assert result["status"] == "optimal"
    return np.ravel(result["x"])


def test_hard_primal_by_hand():
    qp = primal_qp(problem(None))
    H, f, A, b_qp, A_eq, _ = qp.dense()
    assert qp.parts == ("b", "w")
    assert_array_equal(H, np.diag([0, 1, 1]))
    assert_array_equal(f, [0, 0, 0])
    assert_array_equal(A, [[1, 0, 1], [1, 0, -1], [-1, -2, -3]])
    assert_array_equal(b_qp, [-1, -1, -1])
    assert A_eq.shape == (0, 3)


def test_soft_primal_by_hand():
    qp = primal_qp(problem(5.0))
    H, f, A, b_qp, _, _ = qp.dense()
    hard, eye = primal_qp(problem(None)).A.dense(), np.eye(3)
    assert_array_equal(H, np.diag([0, 1, 1, 0, 0, 0]))
    assert_array_equal(f, [0, 0, 0, 5, 5, 5])
    assert_array_equal(A, np.block([[hard, -eye], [0 * eye, -eye]]))
    assert_array_equal(b_qp, [-1, -1, -1, 0, 0, 0])
    assert (qp.variables, qp.constraints) == (6, 6)


def test_dual_by_hand():
    qp = dual_qp(problem(5.0))
    H, f, A, b_qp, A_eq, b_eq = qp.dense()
    assert_array_equal(H, [[1, -1, -3], [-1, 1, 3], [-3, 3, 13]])
    assert_array_equal(f, [-1, -1, -1])
    assert_array_equal(A, np.vstack([-np.eye(3), np.eye(3)]))
    assert_array_equal(b_qp, [0, 0, 0, 5, 5, 5])
    assert_array_equal(A_eq, [Y])
    assert_array_equal(b_eq, [0])
    assert (qp.variables, qp.constraints) == (3, 7)
    assert dual_qp(problem(None)).constraints == 4


@pytest.mark.parametrize("C", [None, 2.0])
def test_products_and_windows_agree_with_the_dense_matrix(C):
    rng = np.random.default_rng(0)
    for qp in primal_qp(problem(C)), dual_qp(problem(C)), dual_qp(problem(C, kernel=Kernel("rbf"))):
        for M in qp.H, qp.A:
            dense, v, u = M.dense(), rng.normal(size=M.shape[1]), rng.normal(size=M.shape[0])
            assert_allclose(M.times(v), dense @ v)
            assert_allclose(M.transposed_times(u), u @ dense)
            assert_allclose(M.dense([-1, 0], [2, 1]), dense[np.ix_([-1, 0], [2, 1])])
            assert not np.signbit(dense[dense == 0]).any(), "−0 would be printed with its sign"


def test_a_problem_too_large_to_build_can_still_be_read():
    points = np.random.default_rng(0).normal(size=(200_000, 2))
    y = np.sign(points[:, 0])
    assert primal_qp(problem(1.0, points, y)).A.dense([7], [0, 10]).tolist() == [[-y[7], -1]]
    assert dual_qp(problem(1.0, points, y, Kernel("rbf"))).H.dense([7], [7]).tolist() == [[1]]


def test_a_kernel_primal_needs_features():
    with pytest.raises(ValueError, match="features"):
        primal_qp(problem(1.0, kernel=Kernel("rbf")))


@pytest.mark.parametrize("kernel", [LINEAR, Kernel("rbf", 0.5), Kernel("poly", 0.5, 2, 1.0)])
@pytest.mark.parametrize(("C", "spread"), [(None, 0.5), (2.0, 1.5)])
def test_the_plain_cvxopt_call_gives_the_solvers_answers(kernel, C, spread):
    points, y = make_blobs(30, centers=[[0, 0], [3, 2]], cluster_std=spread, random_state=0)
    weights = None if C is None else {0: 1.0, 1: 3.0}

    dual = fit(points, y, kernel=kernel, C=C, class_weight=weights, solver="dual")
    qp = dual_qp(dual.problem)
    assert_allclose(solved_as_shown(qp), dual.alpha, atol=1e-5)
    assert qp.objective(dual.alpha) == pytest.approx(-dual.dual_objective)
    assert (qp.variables, qp.constraints) == (dual.variables, dual.constraints)

    primal = fit(points, y, kernel=kernel, C=C, class_weight=weights, solver="primal")
    Z = points if kernel == LINEAR else features_of(primal.problem, Cancel(), lambda m, r: True).Z
    qp = primal_qp(primal.problem, Z)
    p = solved_as_shown(qp)
    assert_allclose(Z @ p[1 : 1 + Z.shape[1]] + p[0], primal.scores, atol=1e-5)
    assert qp.objective(p) == pytest.approx(primal.primal_objective)
    assert (qp.variables, qp.constraints) == (primal.variables, primal.constraints)
