import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from benchmarks.harness import Board
from tests.browser.helpers import (
    MOONS,
    choose,
    eventually,
    expect_solution,
    moons,
    pick,
    press,
    stat,
    type_into,
)


def test_it_opens_on_a_solved_example_that_fits_the_screen(visit):
    page = visit()
    Board(page).expect(status="optimal", points=80)
    for part in (".legend", ".sliders", ".losses", ".card"):
        expect(page.locator(part).first).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("New x₁")).to_be_attached()
    expect(page.get_by_test_id("stDataFrame")).to_have_count(0)
    page.get_by_role("heading", name="All points").evaluate("heading => heading.scrollIntoView()")
    expect(page.get_by_test_id("stDataFrame")).to_be_in_viewport()


def test_placing_dragging_undo_and_redo(visit):
    page = visit("/" + MOONS)
    board, (X, y) = Board(page), moons()
    view = board["view"]
    press(page, "−1")
    board.click((1.9, 1.1))
    placed, labels = np.vstack([X, [1.9, 1.1]]), [*y, 0]
    expect_solution(board, placed, labels)

    board.drag((1.9, 1.1), (1.0, -0.7), release=False)
    dragged = np.vstack([X, [1.0, -0.7]])
    expect_solution(board, dragged, labels)
    page.mouse.up()
    assert board["view"] == view

    press(page, "Undo")
    expect_solution(board, placed, labels)
    page.keyboard.press("Control+z")
    expect_solution(board, X, y)
    press(page, "Redo")
    page.keyboard.press("Control+y")
    expect_solution(board, dragged, labels)


def test_flip_erase_brush_and_clear(visit):
    page = visit("/" + MOONS)
    board, (X, y) = Board(page), moons()
    lone = int(np.argmin(X[:, 0]))
    press(page, "Flip")
    board.click(X[lone])
    expect_solution(board, X, np.where(np.arange(40) == lone, 1 - y, y))
    press(page, "Erase")
    board.click(X[lone])
    kept = np.linalg.norm(board.pixel(X) - board.pixel(X[lone]), axis=1) > 18
    expect_solution(board, X[kept], y[kept])

    press(page, "Brush")
    board.drag((0, 1), (2, 1))
    board.expect(points=kept.sum() + 9)
    press(page, "Clear")
    board.expect(status="empty")
    press(page, "Undo")
    press(page, "Undo")
    expect_solution(board, X[kept], y[kept])


def test_sliders_solve_while_moving_and_values_can_be_typed(visit):
    page = visit("/" + MOONS)
    board, (X, y) = Board(page), moons()
    box = page.get_by_role("slider", name="C", exact=True).bounding_box()
    page.mouse.move(box["x"] + box["width"] * 0.43, box["y"] + 13)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.7, box["y"] + 13, steps=5)
    C = float(page.get_by_label("Value of C").input_value())
    assert C > 20
    expect_solution(board, X, y, C=C)
    page.mouse.up()

    type_into(page.get_by_label("Value of γ"), "2,5")
    expect_solution(board, X, y, C=C, gamma=2.5)
    type_into(page.get_by_label("Value of C"), "-4")
    expect(page.get_by_role("alert")).to_contain_text("C must be a number from")
    press(page, "Undo")
    press(page, "Undo")
    expect_solution(board, X, y)


def test_sidebar_settings_and_presets(visit):
    page = visit("/" + MOONS)
    board, (X, y) = Board(page), moons()
    choose(page, "Poly")
    type_into(page.get_by_label("Degree d"), 2)
    expect_solution(board, X, y, kernel="poly", degree=2)
    page.get_by_text("Standardise features").click()
    expect_solution(board, scale(X), y, kernel="poly", degree=2)
    unit = np.abs(board.pixel(X.std(axis=0)) - board.pixel((0, 0)))
    assert unit[0] == pytest.approx(unit[1], rel=0.01)

    pick(page, "Data", "Iris petals")
    board.expect(points=100)
    expect(page.get_by_role("button", name="virginica")).to_be_visible()
    press(page, "Undo")
    expect_solution(board, scale(X), y, kernel="poly", degree=2)
    expect(page.get_by_role("combobox", name="Data")).to_have_value("Two moons")


def test_a_selected_point_and_the_probe_show_the_models_numbers(visit):
    page = visit("/" + MOONS.replace("rbf", "linear"))
    board, (X, y) = Board(page), moons()
    peer = SVC(kernel="linear", tol=1e-8).fit(X, y)
    margins = (2 * y - 1) * peer.decision_function(X)

    def shown(key):
        return float(stat(page, key).inner_text().replace("−", "-"))

    board.click(X[margins.argmin()])
    expect(page.get_by_test_id("card")).to_contain_text("On the wrong side")
    assert shown("margin") == pytest.approx(margins.min(), abs=1e-3)
    assert shown("slack") == pytest.approx(1 - margins.min(), abs=1e-3)
    assert shown("width") == pytest.approx(2 / np.linalg.norm(peer.coef_), rel=5e-3)
    expect(stat(page, "alpha")).to_have_text("1 = C")

    plot = page.get_by_test_id("losses")
    size = plot.bounding_box()
    plot.click(position={"x": size["width"] * 0.8, "y": size["height"] - 24})
    expect(page.get_by_test_id("card")).to_contain_text("Safely beyond")

    press(page, "Probe")
    page.mouse.move(*board.pixel((1.5, 1.0)))
    score = peer.decision_function([[1.5, 1.0]])[0]
    eventually(page, lambda: shown("score"), pytest.approx(score, abs=0.02))
    assert shown("distance") == pytest.approx(abs(score) / np.linalg.norm(peer.coef_), abs=0.02)


def test_an_impossible_hard_margin_is_explained_with_a_way_out(visit):
    page = visit("/?data=separable&n=20&kernel=linear&margin=hard")
    board = Board(page)
    board.expect(status="optimal")
    board.click((-1.75, -1.2))
    board.expect(status="not_separable", points=21)
    assert not board["objective"]
    expect(page.get_by_test_id("notice")).to_contain_text("convex hulls overlap")
    expect(stat(page, "accuracy")).to_be_hidden()
    press(page, "Use a soft margin")
    board.expect(status="optimal")
    expect(page.get_by_role("radio", name="Soft")).to_be_checked()


def test_from_an_empty_board_to_the_widest_street(visit):
    page = visit("/?data=empty&kernel=linear&margin=hard")
    board = Board(page)
    expect(page.get_by_test_id("notice")).to_contain_text("No points yet")
    board.click((1, 0))
    board.expect(status="one_class")
    press(page, "Place the other class")
    board.click((-1, 0))
    expect_solution(board, [[1, 0], [-1, 0]], [1, 0], rel=0.02, kernel="linear", C=1e6)


def test_pan_zoom_fit_layers_and_full_screen(visit):
    page = visit("/" + MOONS)
    board = Board(page)
    home, picture = board.view, board.canvas.screenshot()
    page.get_by_text("Layers").click()
    page.get_by_label("Shaded regions").uncheck()
    page.keyboard.press("Escape")
    eventually(page, lambda: board.canvas.screenshot() != picture, True)

    press(page, "Pan")
    board.drag((0, 0), (1, 0))
    eventually(page, lambda: board.view[0], pytest.approx(home[0] - 1, abs=0.02))
    page.mouse.wheel(0, -120)
    eventually(page, lambda: np.ptp(board.view[:2]) < 0.9 * np.ptp(home[:2]), True)
    press(page, "Fit view")
    eventually(page, lambda: list(board.view), pytest.approx(list(home)))
    press(page, "Full screen")
    eventually(page, lambda: board.canvas.bounding_box()["x"] < 30, True)


def test_touch_and_pen(visit):
    page = visit("/" + MOONS, has_touch=True)
    board, (X, y) = Board(page), moons()
    devtools = page.context.new_cdp_session(page)

    def touch(kind, *places):
        points = [dict(zip("xy", board.pixel(place), strict=True)) for place in places]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    page.touchscreen.tap(*board.pixel((1.9, 1.1)))
    board.expect(points=41)
    touch("touchStart", (1.9, 1.1))
    for height in (0.8, 0.3, -0.9):
        touch("touchMove", (1.9, height))
    touch("touchEnd")
    expect_solution(board, np.vstack([X, [1.9, -0.9]]), [*y, 1])

    pen = {**dict(zip("xy", board.pixel((-1, -0.8)), strict=True)), "pointerType": "pen"}
    for kind in ("mousePressed", "mouseReleased"):
        devtools.send("Input.dispatchMouseEvent", {"type": kind, "button": "left", **pen})
    board.expect(points=42)

    width = np.ptp(board.view[:2])
    touch("touchStart", (0, 1.4), (1, 1.4))
    touch("touchMove", (-0.5, 1.4), (1.5, 1.4))
    touch("touchEnd")
    eventually(page, lambda: np.ptp(board.view[:2]) < 0.7 * width, True)
    board.expect(points=42)


def test_the_limit_on_points_is_refused_clearly(visit):
    page = visit("/?n=5000&noise=0.05")
    board = Board(page)
    board.click((2, 1.1))
    expect(page.get_by_role("alert")).to_contain_text("at most 5000 points")
    board.expect(points=5000, status="optimal")


@pytest.mark.parametrize("size", [(1366, 768), (900, 700)])
def test_the_painted_regions_agree_with_scikit_learn(visit, size):
    page = visit("/" + MOONS, viewport=dict(zip(("width", "height"), size, strict=True)))
    board, (X, y) = Board(page), moons()
    picture = np.array(Image.open(io.BytesIO(board.canvas.screenshot())).convert("RGB"), int)
    shares = np.random.default_rng(0).uniform(0.02, 0.98, size=(3000, 2))
    left, right, bottom, top = board.view
    scores = (
        SVC(gamma=1)
        .fit(X, y)
        .decision_function([left, top] + shares * [right - left, bottom - top])
    )
    columns, rows = (shares * picture.shape[1::-1]).astype(int).T
    red, _, blue = picture[rows, columns].T
    clear = np.abs(scores) > 0.1
    assert np.mean((blue > red)[clear] == (scores > 0)[clear]) > 0.985
    tinted = np.abs(blue - red) > 20
    assert np.mean(tinted == (np.abs(scores) > 1)) > 0.96


def test_a_click_that_was_solved_ahead_is_used_only_for_the_same_question(visit):
    page = visit("/" + MOONS)
    board, (X, y) = Board(page), moons()
    page.mouse.move(*board.pixel((1.9, 1.1)))
    page.wait_for_timeout(400)
    board.expect(points=40)
    board.click((1.9, 1.1))
    X, y = np.vstack([X, [1.9, 1.1]]), [*y, 1]
    expect_solution(board, X, y)

    page.mouse.move(*board.pixel((1.0, -0.9)))
    page.wait_for_timeout(400)
    page.keyboard.press("c")
    board.click((1.0, -0.9))
    expect_solution(board, np.vstack([X, [1.0, -0.9]]), [*y, 0])


def test_a_press_can_collect_the_workers_answer_without_a_message(visit):
    page = visit("/" + MOONS)
    Board(page)
    script = """async () => {
      const { collect, newMailbox } = await import("/board/static/mailbox.js");
      const worker = new Worker("/board/static/foresight-worker.js", { type: "module" });
      const [mailbox, question] = [newMailbox(), '{"source": {"data": "xor", "n": 12}}'];
      worker.postMessage({ number: 7, kind: "preset", question, language: "vi", mailbox });
      const { data } = await new Promise((resolve) => (worker.onmessage = resolve));
      return [data.text, collect(mailbox, 7, 0), collect(mailbox, 8, 1)];
    }"""
    sent, collected, other = page.evaluate(script)
    assert '"xor"' in sent
    assert (collected, other) == (sent, None)
