import re

import numpy as np
import pytest
from cvxopt import matrix, solvers
from playwright.sync_api import expect

from benchmarks.harness import Board
from tests.browser.helpers import MOONS, choose, eventually, pick, press, type_into

PAPER = "/maths?data=paper&kernel=linear&C=0.2"


def cells(table):
    return table.locator("tbody tr").evaluate_all(
        "rows => rows.map(row => [...row.querySelectorAll('td')].map(cell => cell.textContent))"
    )


def shown(page, name):
    texts = cells(page.locator(f"[data-matrix={name}]"))
    return np.array([[float(text.replace("−", "-")) for text in row] for row in texts])


def line(page):
    return [float(page.get_by_label(name, exact=True).input_value() or "nan") for name in NAMES]


NAMES = ("w₁", "w₂", "b")


def test_it_opens_on_paper_and_never_loses_an_experiment(visit):
    page = visit("/maths")
    board = Board(page)
    board.expect(points=5)
    press(page, "Undo")
    expect(page.locator("[data-matrix=A] caption")).to_contain_text("160 ×")
    board.expect(points=80)

    page = visit("/maths" + MOONS + "&topic=kkt")
    board = Board(page)
    expect(page.get_by_test_id("residuals")).to_be_visible()
    board.expect(points=40)
    press(page, "Load the paper example")
    board.expect(points=5)
    press(page, "Undo")
    board.expect(points=40)
    page.get_by_role("button", name="Notation").click()
    expect(page.get_by_test_id("notation")).to_contain_text("not the bias b")


def test_each_page_opens_on_its_own_example_until_the_reader_chooses(visit):
    page = visit("/maths")
    data = page.get_by_role("combobox", name="Data")
    Board(page).expect(points=5)
    for name, example in [("Kernels", "Circles"), ("Tuning", "Two moons")]:
        page.get_by_role("link", name=name).click()
        expect(data).to_have_value(example)
    pick(page, "Data", "Circles")
    expect(data).to_have_value("Circles")
    page.get_by_role("link", name="The maths").click()
    expect(page.locator("[data-matrix=A] caption")).to_contain_text("160 ×")

    page = visit("/maths?data=moons")
    expect(page.locator("[data-matrix=A] caption")).to_contain_text("160 ×")


def test_weights_are_explained_and_the_menu_has_the_other_buttons(visit):
    page = visit(PAPER + "&balanced=1")
    expect(page.get_by_text("the classes are weighted")).to_be_visible()
    press(page, "Stop balancing the classes")
    expect(page.locator("[data-matrix=A]")).to_be_visible()
    page.get_by_label("More", exact=True).click()
    press(page, "Clear")
    Board(page).expect(status="empty")


def test_the_matrices_shown_solved_as_shown_give_the_boards_answer(visit):
    page = visit(PAPER)
    board = Board(page)
    for form, margin, shape, objective in [
        ("Primal", "Soft margin", "10 × 8", 0.35),
        ("Primal", "Hard margin", "5 × 3", 4 / 9),
        ("Dual", "Hard margin", "5 × 5", 4 / 9),
        ("Dual", "Soft margin", "10 × 5", 0.35),
    ]:
        choose(page, form)
        choose(page, margin)
        expect(page.locator("[data-matrix=A] caption")).to_contain_text(shape)
        expect(page.get_by_test_id("qp-answer")).to_contain_text(f"{objective:.4g}")
        eventually(page, lambda: float(board["objective"]), pytest.approx(objective))
        names = ["H", "f", "A", "b_qp"] + (["A_eq", "b_eq"] if form == "Dual" else [])
        result = solvers.qp(*(matrix(shown(page, name)) for name in names))
        p = np.ravel(result["x"])
        if form == "Dual":
            w = (p * shown(page, "A_eq")[0]) @ [[2, 0], [0, 2], [3, 2], [2, 4], [5, 3]]
            p = [result["y"][0], *w]
        assert abs(result["primal objective"]) == pytest.approx(objective, rel=1e-4)
        on_board = [-2, 0.5, 0.5] if margin == "Soft margin" else [-7 / 3, 2 / 3, 2 / 3]
        assert p[:3] == pytest.approx(on_board, abs=1e-3)


def test_a_point_lights_its_row_and_a_flip_changes_its_sign(visit):
    page = visit(PAPER)
    board, lit = Board(page), page.locator("[data-matrix=A] .lit").first
    board.click((3, 2))
    expect(lit).to_contain_text("margin₃−1−3−2")
    page.locator("[data-matrix=A] [data-point='4']").first.click()
    expect(page.get_by_test_id("card")).to_contain_text("Point 5 at (5, 3)")
    expect(board.canvas).to_be_in_viewport(ratio=1)
    press(page, "Flip")
    board.click((5, 3))
    expect(page.locator("[data-matrix=A] [data-point='4']").first).to_contain_text("margin₅153")


def test_the_topics_follow_the_board(visit):
    page = visit(PAPER + "&topic=duality")
    expect(page.get_by_test_id("ceiling")).to_contain_text("10.150.050.20")
    expect(page.locator(".js-plotly-plot")).to_have_count(2)
    expect(page.locator(".katex-error")).to_have_count(0)
    choose(page, "The bias")
    expect(page).to_have_url(re.compile("topic=bias"))
    expect(page.get_by_text("would give −1.875 instead of −2")).to_be_visible()
    type_into(page.get_by_label("Value of C"), 0.01)
    expect(page.get_by_text("each point only sets a limit on b")).to_be_visible()
    choose(page, "Losses")
    expect(page.get_by_test_id("models")).to_contain_text("logistic regression")


def test_your_own_line(visit):
    page = visit(PAPER + "&topic=line")
    board, verdict = Board(page), page.get_by_test_id("verdict")
    for name, value in zip(NAMES, (2, 0, -5), strict=True):
        type_into(page.get_by_label(name, exact=True), value)
    expect(page.get_by_test_id("equation")).to_have_text("f(x) = 2·x₁ + 0·x₂ − 5")
    reach = min(np.diff(board.view)[[0, 2]])
    board.drag((2.5, 2), (1.5, 2), release=False)
    eventually(page, lambda: line(page), pytest.approx([2, 0, -3], abs=0.05))
    page.mouse.up()
    board.drag((2, 2 - 0.2 * reach), (2.5, 1))
    eventually(page, lambda: line(page), pytest.approx([1, 0, -1.5], abs=0.05))
    board.drag((1.5, 2 + 0.26 * reach), (0.5, 3))
    eventually(page, lambda: line(page), pytest.approx([0.707, 0.707, -2.475], abs=0.07))
    board.expect(points=5)

    press(page, "Show the optimum")
    press(page, "Jump to it")
    expect(verdict).to_contain_text("This is an optimum")
    for button, factor in [("× ½", 0.25), ("Least y·f = 1", 1), ("× 2", 2), ("× −1", -2)]:
        press(page, button)
        board_shows = f"f(x) = {factor:g}·x₁".replace("-", "−")
        expect(page.get_by_test_id("equation")).to_contain_text(board_shows)
        assert line(page) == pytest.approx([factor, factor, -4 * factor])
    type_into(page.get_by_label("b", exact=True), "1e99")
    expect(page.get_by_role("alert")).to_contain_text("must be at most")
    eventually(page, lambda: line(page), [-2, -2, 8])

    press(page, "Load the worked example: w = (3, 4), b = −10")
    wanted = [["+1", "0", "0", "1"], ["+1", "7", "1.4", "0"], ["+1", "0.4", "0.08", "0.6"]]
    eventually(page, lambda: cells(page.get_by_test_id("line-points")), wanted)
    assert cells(page.get_by_test_id("line-comparison"))[0] == ["0.4", "–"]


@pytest.mark.parametrize(
    ("query", "status", "qp", "topic", "own"),
    [
        (
            "kernel=linear&margin=hard",
            "not_separable",
            "no minimum",
            "No hard margin",
            "no optimum",
        ),
        ("kernel=sigmoid&gamma=2&coef0=-1", "stationary", "not run", "indefinite", "set aside"),
        ("data=empty", "empty", "No points yet", "No points yet", "Click the board"),
    ],
)
def test_every_topic_explains_a_board_without_an_optimum(visit, query, status, qp, topic, own):
    page = visit(f"/maths?n=30&{query}")
    Board(page).expect(status=status)
    panel = page.locator(".st-key-topic-panel")
    if status == "stationary":
        press(page, "Show the dual")
    else:
        choose(page, "Dual")
    expect(panel).to_contain_text(qp)
    for name in ("From primal to dual", "KKT", "The bias", "Losses"):
        choose(page, "Your own line")
        expect(page.locator(".own-line")).to_contain_text(own)
        expect(panel).to_have_count(0)
        if status != "empty":
            before = line(page)
            press(page, "× −1")
            eventually(page, lambda: line(page), [-value for value in before])
        choose(page, name)
        expect(panel).to_contain_text(topic)
        expect(page.locator(".katex-error")).to_have_count(0)
