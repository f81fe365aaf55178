import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.datasets import load_iris
from sklearn.svm import SVR, OneClassSVM

from benchmarks.harness import Board
from svmviz.experiment.experiment import Experiment
from svmviz.scene.symbols import class_symbols
from tests.browser.helpers import (
    MOONS,
    choose,
    eventually,
    expect_solution,
    moons,
    peer_objective,
    pick,
    press,
    stat,
    type_into,
)


def test_several_classes_their_votes_and_a_sub_problem_on_another_page(visit):
    page = visit("/?data=iris3&C=1")
    board, (X, y) = Board(page), load_iris(return_X_y=True)
    press(page, "setosa")
    board.click((2.4, 1.8))
    X, y = np.vstack([X[:, 2:], [2.4, 1.8]]), np.append(y, 0)
    total = sum(peer_objective(X[y != k], y[y != k]) for k in range(3))
    eventually(page, lambda: float(board["objective"]), pytest.approx(total, rel=2e-3))
    press(page, "Probe")
    page.mouse.move(*board.pixel((6, 2.2)))
    expect(stat(page, "tally2")).to_have_text("2")

    choose(page, "One vs rest")
    pick(page, "Sub-problem", "versicolor vs the rest")
    expect_solution(board, X, y == 1)
    page.get_by_role("link", name="Solvers").click()
    press(page, "Open this sub-problem here")
    expect(page.get_by_test_id("board")).to_have_count(3)
    expect_solution(board, X, y == 1)


def test_switching_task_keeps_the_points_and_each_task_solves_and_replays(visit):
    page = visit("/" + MOONS)
    board, (X, y) = Board(page), moons()
    pick(page, "Task", "Regression")
    type_into(page.get_by_label("Value of ε"), 0.4)
    peer = SVR(C=1, gamma=1, epsilon=0.4, tol=1e-7).fit(X[:, :1], X[:, 1])
    board.expect(support=len(peer.support_), points=40)
    press(page, "Watch it solve")
    expect(page.get_by_test_id("caption")).to_contain_text("KKT")

    pick(page, "Task", "Outlier detection")
    page.get_by_role("slider", name="ν").press("End")
    board.expect(support=40)
    type_into(page.get_by_label("Value of ν"), 0.3)
    board.drag(X[0], (1.9, 1.1))
    peer = OneClassSVM(gamma=1, nu=0.3, tol=1e-7).fit(np.vstack([X[1:], [1.9, 1.1]]))
    board.expect(support=len(peer.support_))
    expect(page.get_by_test_id("equation")).to_contain_text("≤ ν = 30% ≤")
    press(page, "Undo")

    page.get_by_role("link", name="Solvers").click()
    press(page, "Switch to two classes, keeping the points")
    expect_solution(board, X, y)


def test_the_board_and_the_exports_give_each_class_the_same_symbol(visit):
    page = visit()
    Board(page)
    pairs = [(None, None), (2, None), (0, 1), (9, 3)]
    tasks = ["binary", "multi", "regression", "novelty"]
    cases = [{"task": t, "positive": p, "negative": n} for t in tasks for p, n in pairs]
    script = "async cases => cases.map((await import('/board/static/classes.js')).classSymbols)"
    assert page.evaluate(script, cases) == [class_symbols(Experiment(**case)) for case in cases]
