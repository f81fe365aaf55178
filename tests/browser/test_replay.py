import re

import numpy as np
import pytest
from playwright.sync_api import expect

import svmviz
from benchmarks.harness import Board
from tests.browser.helpers import (
    MOONS,
    choose,
    eventually,
    expect_solution,
    moons,
    press,
    type_into,
)


def shows_objective(board, objective):
    eventually(board.page, lambda: float(board["objective"] or "nan"), pytest.approx(objective))


def scrub(page, share):
    track = page.get_by_role("slider", name="Timeline")
    track.click(position={"x": max(1, share * (track.bounding_box()["width"] - 1)), "y": 13})


def test_stepping_shows_smos_real_iterates_and_an_edit_returns_to_the_optimum(visit):
    page = visit("/" + MOONS)
    board, (X, y) = Board(page), moons()
    trace = svmviz.fit(X, y, solver="smo", trace=True).trace
    press(page, "Watch it solve")
    expect(page.get_by_test_id("caption")).to_contain_text("breaks its KKT condition")
    press(page, "Pause")
    scrub(page, 0)
    for step in (1, 2, 3):
        press(page, "Step forward")
        shows_objective(board, trace[step].primal_objective)
    press(page, "Step back")
    shows_objective(board, trace[2].primal_objective)
    expect(page.get_by_test_id("caption")).to_contain_text(f"Point {trace[2].event.first + 1} ")
    expect(page.get_by_test_id("multipliers")).to_be_visible()

    board.click((1.9, 0.9))
    expect_solution(board, np.vstack([X, [1.9, 0.9]]), [*y, 1])
    expect(page.get_by_test_id("moment")).to_have_text("live")


def test_every_method_plays_to_its_answer(visit):
    page = visit("/" + MOONS)
    board, (X, y) = Board(page), moons()
    press(page, "Watch it solve")
    page.get_by_label("Speed").select_option("60")
    for method in ("primal", "dual", "auto"):
        page.get_by_label("Method").select_option(method)
        expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
        expect(page.get_by_test_id("caption")).to_contain_text("proves this optimal")
        expect_solution(board, X, y)
    page.get_by_label("Method").select_option("sgd")
    expect(page.get_by_test_id("caption")).to_contain_text("Epoch")
    scrub(page, 1)
    shows_objective(board, svmviz.fit(X, y, solver="sgd").primal_objective)
    press(page, "Done")
    board.expect(status="optimal")


def test_one_timeline_drives_three_boards_by_step_by_time_and_as_a_stream(visit):
    page = visit("/solvers" + MOONS)
    boards, (X, y) = [Board(page, index) for index in range(3)], moons()
    press(page, "Step forward")
    expect(page.get_by_test_id("convergence").first).to_have_attribute("data-lines", "3")
    scrub(page, 0)
    for _ in range(3):
        press(page, "Step forward")
    for board, solver in zip(boards, ("primal", "dual", "sgd"), strict=True):
        shows_objective(
            board, svmviz.fit(X, y, solver=solver, trace=True).trace[3].primal_objective
        )
    expect(page.get_by_test_id("overlay")).to_be_in_viewport()

    page.get_by_label("Timeline by").select_option("time")
    page.get_by_test_id("convergence").first.click()
    expect(page.get_by_test_id("moment")).to_contain_text("ms")
    page.get_by_label("Timeline by").select_option("step")
    press(page, "Stream in points")
    expect(page.get_by_test_id("caption").first).to_contain_text("started again")
    expect(page.get_by_test_id("caption").last).to_contain_text("kept its weights")
    scrub(page, 1)
    expect(page.get_by_test_id("moment")).to_have_text("40 points")
    expect_solution(boards[0], X, y)


def test_a_learner_can_make_sgd_diverge_and_is_told_why(visit):
    page = visit("/solvers" + MOONS)
    sgd, (X, y) = Board(page, 2), moons()
    page.get_by_text("SGD settings").click()
    for label, value in (("Epochs", 3), ("Batch size", 4), ("Shuffle seed", 9)):
        type_into(page.get_by_role("spinbutton", name=label), value)
    options = svmviz.SgdOptions(epochs=3, batch_size=4, seed=9)
    shows_objective(sgd, svmviz.fit(X, y, solver="sgd", sgd=options).primal_objective)
    choose(page, "Pegasos")
    expect(page.get_by_test_id("notice")).to_contain_text("Pegasos")
    choose(page, "Constant")
    expect(page.get_by_test_id("notice")).to_contain_text("cannot settle")
    page.get_by_role("slider", name="Constant step").press("End")
    expect(page.get_by_test_id("notice")).to_contain_text("SGD diverged")
    press(page, "Use our schedule")
    expect(page.get_by_test_id("notice")).to_be_hidden()


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("data=xor&n=20&kernel=linear&margin=hard", "not_separable"),
        ("n=20&kernel=sigmoid&gamma=2&coef0=-1", "not_convex"),
        ("data=empty", "empty"),
    ],
)
def test_the_controls_are_harmless_when_there_is_no_answer(visit, query, status):
    page = visit("/solvers?" + query)
    for name in ("Watch it solve", "Step forward", "Step back", "Stream in points"):
        press(page, name)
    page.get_by_label("Timeline by").select_option("time")
    scrub(page, 0.5)
    Board(page, 2).expect(status=status)

    page.get_by_role("link", name="Playground").click()
    expect(page.get_by_test_id("board")).to_have_count(1)
    press(page, "Watch it solve")
    scrub(page, 1)
    page.get_by_label("Method").select_option("dual")
    Board(page).expect(status=status)


def test_the_cost_experiment_runs_and_can_be_cancelled(visit):
    page = visit("/solvers" + MOONS)
    choose(page, "30 s")
    press(page, "Measure")
    expect(page.get_by_role("progressbar")).to_be_visible()
    press(page, "Cancel")
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    choose(page, "3 s")
    press(page, "Measure")
    expect(page.get_by_text("Cancelled.")).to_be_hidden()
    expect(page.get_by_text(re.compile("Dotted lines are extrapolated"))).to_be_visible()
    expect(page.locator(".legendtext", has_text="Linear SGD")).to_be_visible()
