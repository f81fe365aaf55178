"""Languages, themes, phones, keyboards and classrooms."""

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.harness import Board
from svmviz.text.catalogue import translations
from tests.browser.helpers import MOONS, choose, eventually, expect_solution, moons, press

PAGES = ["", "solvers", "maths", "kernels", "tuning", "lessons"]
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
OUR_MARKUP = {"include": [[".svm"], ["[data-testid=stHtml]"]]}
VI = translations("vi")


def settle(page):
    expect(page.locator(".svm").first).to_be_visible(timeout=60_000)
    page.wait_for_timeout(700)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


@pytest.mark.parametrize("device", [{}, PHONE], ids=["laptop", "phone"])
@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("language", ["en", "vi"])
def test_every_page_is_clean(visit, server, language, theme, device):
    errors = []

    def listen(page):
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))

    page = visit(before=listen, locale=language, color_scheme=theme, **device)
    for path in PAGES:
        page.goto(f"{server.url}/{path}")
        settle(page)
        expect(page.locator("html")).to_have_attribute("lang", language)
        expect(page.locator("html")).to_have_attribute("data-svm-theme", theme)
        expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)
        main = page.get_by_test_id("stMain")
        assert main.evaluate("main => main.scrollWidth <= main.clientWidth"), path
        findings = Axe().run(page, OUR_MARKUP).response["violations"]
        serious = [found for found in findings if found["impact"] in ("serious", "critical")]
        assert not [(path, found["id"], found["nodes"][0]["html"]) for found in serious]
    assert not errors


def test_switching_language_loses_nothing_and_is_remembered(visit):
    page = visit("/" + MOONS)
    board, (X, y) = Board(page), moons()
    board.click((1.9, 1.1))
    choose(page, "Linear")
    expect_solution(board, np.vstack([X, [1.9, 1.1]]), [*y, 1], kernel="linear")
    objective = board["objective"]
    choose(page, "VI")
    expect(page.get_by_test_id("status")).to_have_text(VI["Optimal"])
    expect(page.get_by_role("radio", name=VI["Linear"])).to_be_checked()
    expect(page.get_by_role("radio", name=VI["Soft"])).to_be_checked()
    expect(page.get_by_role("combobox", name=VI["Data"])).to_have_value(VI["Two moons"])
    board.expect(points=41, objective=objective)
    page.reload()
    press(page, VI["Undo"])
    press(page, VI["Undo"])
    expect_solution(board, X, y)


def test_a_links_language_covers_its_own_error(visit):
    page = visit("/?lang=vi&C=x")
    expect(page.get_by_role("alert")).to_contain_text(VI["must be a finite number"])


def test_the_board_can_be_worked_by_keyboard_and_speaks(visit):
    page = visit("/?data=empty&kernel=linear&margin=hard")
    board = Board(page)
    unit = abs(np.diff(board.pixel([[0, 0], [1, 0]])[:, 0])[0])
    page.get_by_role("button", name="Keyboard shortcuts").focus()
    for key in ["Tab", "Enter", "c", *["ArrowRight"] * 10, "Enter"]:
        page.keyboard.press(key)
    expect_solution(board, [[0, 0], [120 / unit, 0]], [1, 0], rel=0.01, kernel="linear", C=1e6)
    for key in ["n", *["Shift+ArrowLeft"] * 5]:
        page.keyboard.press(key)
    expect_solution(board, [[0, 0], [150 / unit, 0]], [1, 0], rel=0.02, kernel="linear", C=1e6)
    expect(page.get_by_test_id("announcement")).to_contain_text("support vectors: 2 / 2")
    page.keyboard.press("f")
    board.expect(status="one_class")
    page.keyboard.press("Delete")
    board.expect(points=1)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keyboard shortcuts")).to_be_visible()


def test_a_swipe_on_the_board_scrolls_the_page(visit):
    page = visit("/" + MOONS, **PHONE)
    board = Board(page)
    x, y = board.pixel((1.9, -1.2))
    devtools = page.context.new_cdp_session(page)
    for kind, rise in [("touchStart", 0), *(("touchMove", 25 * k) for k in range(1, 7))]:
        points = [{"x": x, "y": y - rise}]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    main = page.get_by_test_id("stMain")
    eventually(page, lambda: main.evaluate("main => main.scrollTop") > 50, True)
    board.expect(points=40)


def test_a_presentation_and_an_embedded_board_hide_the_frame(visit):
    page = visit("/" + MOONS)
    press(page, "Present")
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stSidebar")).to_be_visible()

    page = visit(f"/{MOONS}&show=board", viewport={"width": 600, "height": 400})
    board = Board(page)
    expect(page.get_by_role("button")).to_have_count(0)
    expect(board.canvas).to_be_in_viewport(ratio=1)
    board.click((1.9, 1.1))
    board.expect(points=41)
