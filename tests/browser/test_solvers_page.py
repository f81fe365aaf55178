import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.harness import Board
from tests.browser.helpers import MOONS, eventually, expect_solution, moons, peer_objective, press


def cell(page, method, column):
    return page.locator(f"[data-method={method}] [data-column={column}]")


def test_an_edit_on_one_board_updates_all_three_and_the_table(visit):
    page = visit("/solvers" + MOONS)
    primal, dual, sgd = (Board(page, index) for index in range(3))
    X, y = moons()
    sgd.click((1.9, 1.1))
    X, y = np.vstack([X, [1.9, 1.1]]), [*y, 1]
    expect_solution(primal, X, y)
    expect_solution(dual, X, y)
    expect_solution(sgd, X, y, rel=0.03)
    wanted = pytest.approx(peer_objective(X, y), rel=3e-3)
    for method in ("primal", "dual", "smo"):
        expect(cell(page, method, "gap")).to_have_text("< 0.0001%")
        eventually(page, lambda m=method: float(cell(page, m, "objective").inner_text()), wanted)
    expect(cell(page, "dual", "variables")).to_have_text("41")
    expect(page.get_by_test_id("verdict")).to_contain_text("strong duality")

    before = primal["view"]
    press(page, "Zoom in")
    eventually(page, lambda: primal["view"] != before, True)
    eventually(page, lambda: list(sgd.view), pytest.approx(list(primal.view), abs=0.02))


def test_methods_that_refuse_do_not_hold_up_smo(visit):
    page = visit("/solvers?n=40&kernel=sigmoid&gamma=2&coef0=-1")
    for index in range(3):
        Board(page, index).expect(status="not_convex")
    expect(cell(page, "smo", "status")).to_contain_text("Stationary")
    expect(page.get_by_test_id("verdict")).to_contain_text("indefinite")
