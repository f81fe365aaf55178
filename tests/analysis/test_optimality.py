import numpy as np
import pytest
from scipy.special import expit
from sklearn.datasets import make_moons
from sklearn.linear_model import LogisticRegression

import svmviz
from svmviz.analysis.losses import LOSSES, logistic_regression
from svmviz.analysis.optimality import Multipliers
from svmviz.analysis.textbook import solve_plainly, stated_primal
from svmviz.data.presets import PRESETS
from svmviz.model.certificate import certify
from svmviz.model.qp import dual_qp
from svmviz.model.validation import checked_problem
from svmviz.solvers.run import Cancel

LINEAR, RBF = svmviz.Kernel("linear"), svmviz.Kernel("rbf", 2.0)
POLY = svmviz.Kernel("poly", 1.0, 3, 1.0)
MOONS = make_moons(30, noise=0.15, random_state=1)
CASES = pytest.mark.parametrize(
    ("kernel", "C"), [(LINEAR, 1.0), (RBF, 3.0), (RBF, None), (POLY, 1.0), (POLY, None)]
)


def test_the_paper_example_has_round_numbers_and_each_kind_of_point():
    solution = svmviz.fit(*PRESETS["paper"].generate(0, 0, 0), kernel=LINEAR, C=0.2)
    assert [*solution.w, solution.b] == pytest.approx([0.5, 0.5, -2])
    assert solution.alpha == pytest.approx([0.15, 0.15, 0.2, 0.1, 0])


@CASES
@pytest.mark.parametrize("state", [stated_primal, dual_qp])
def test_the_plain_cvxopt_call_gives_the_exact_answer(kernel, C, state):
    solution = svmviz.fit(*MOONS, kernel=kernel, C=C)
    answer = solve_plainly(state(solution.problem))
    assert answer.status == "optimal"
    assert answer.objective == pytest.approx(solution.primal_objective, rel=1e-6)
    assert answer.b == pytest.approx(solution.b, abs=1e-4)


@CASES
def test_each_step_of_the_derivation_holds(kernel, C):
    solution = svmviz.fit(*MOONS, kernel=kernel, C=C)
    multipliers = Multipliers.of(solution)
    norm, penalty, margins, slacks = multipliers.lagrangian_terms()
    total, quadratic = multipliers.dual_terms()
    assert norm + penalty - margins - slacks == pytest.approx(solution.primal_objective)
    assert total - quadratic == pytest.approx(solution.primal_objective)
    assert multipliers.shares(4).sum() + solution.b == pytest.approx(solution.scores[4])
    assert max(multipliers.residuals().values()) < 1e-6
    assert multipliers.bias_estimates[multipliers.free] == pytest.approx(solution.b, abs=1e-6)


def test_residuals_expose_an_alpha_that_is_not_optimal():
    problem = svmviz.fit(*MOONS, kernel=RBF, C=1.0).problem
    guess = certify(problem, np.linspace(0.1, 0.9, 30)).classifier
    residuals = Multipliers.of(guess).residuals()
    assert min(residuals["balance"], residuals["margin"], residuals["slack"]) > 0.01


def test_the_mean_over_all_support_vectors_is_not_b():
    solution = svmviz.fit([[0, 1], [0, -1], [1, 0]], [-1, -1, 1], kernel=LINEAR, C=1.0)
    multipliers = Multipliers.of(solution)
    assert multipliers.bias_estimates.mean() == pytest.approx(-2 / 3)
    assert multipliers.bias_interval() == pytest.approx((-1, -1))


def test_without_a_free_support_vector_b_is_an_interval():
    solution = svmviz.fit([[0, 0], [1, 0]], [-1, 1], kernel=LINEAR, C=0.5)
    assert Multipliers.of(solution).bias_interval() == pytest.approx((-1, 0.5))


def test_losses_at_known_margins():
    values = {name: loss(np.array([-1.0, 0.5, 2])).tolist() for name, loss in LOSSES.items()}
    assert values.pop("log") == pytest.approx(np.log1p(np.exp([1, -0.5, -2])))
    assert values == {"hinge": [2, 0.5, 0], "squared": [4, 0.25, 0], "zero_one": [1, 0, 0]}


@pytest.mark.parametrize("kernel", [LINEAR, RBF])
def test_logistic_regression_matches_a_fit_on_the_gram_matrix_root(kernel):
    X, y = MOONS
    values, vectors = np.linalg.eigh(kernel(X, X))
    root = vectors * np.sqrt(values.clip(0))
    peer = LogisticRegression(alpha=1 / 2.0, tol=1e-10, max_iter=1000).fit(root, y)
    model = logistic_regression(svmviz.fit(X, y, kernel=kernel).problem, 2.0, Cancel())
    assert model.decision_function(X) == pytest.approx(peer.decision_function(root), abs=1e-4)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("C", [1e-6, 1, 1e9])
@pytest.mark.parametrize(("gamma", "degree"), [(1, 3), (1, 10), (10, 6), (1000, 10), (1e6, 10)])
def test_logistic_regression_is_quietly_right_or_refuses(gamma, degree, C):
    X, y = make_moons(80, noise=0.2, random_state=0)
    problem = checked_problem(X, y, svmviz.Kernel("poly", gamma, degree, 1), 1.0)
    try:
        model = logistic_regression(problem, C, Cancel())
    except svmviz.BeyondPrecision:
        assert gamma >= 1000
        return
    # At the minimum the pulls balance, and ‖w‖² is the sum of pull × y·f.
    margins = problem.y * model.decision_function(X)
    pulls = C * expit(-margins)
    assert abs(pulls @ problem.y) < 1e-3 * pulls.sum()
    assert pulls @ margins == pytest.approx(model.norm_squared, rel=1e-2, abs=0)
