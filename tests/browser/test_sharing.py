import json
from pathlib import Path

import numpy as np
from playwright.sync_api import expect

from benchmarks.harness import Board
from tests.browser.helpers import MOONS, choose, expect_solution, moons, press, type_into

OWN_DATA = Path(__file__).parents[1] / "experiment" / "stored" / "own-data.v1.json"


def shared_link(page):
    return page.get_by_role("dialog").locator("pre code").inner_text()


def open_saved(page, file):
    press(page, "Share")
    page.get_by_role("tab", name="Save or open").click()
    page.get_by_role("dialog").locator("input[type=file]").set_input_files(file)


def test_a_link_restores_points_settings_view_and_page(visit):
    page = visit("/solvers" + MOONS)
    board, (X, y) = Board(page), moons()
    board.click((1.9, 1.1))
    choose(page, "Linear")
    press(page, "Zoom out")
    expect_solution(board, np.vstack([X, [1.9, 1.1]]), [*y, 1], rel=0.01, kernel="linear")
    press(page, "Share")
    expect(page.get_by_alt_text("QR code")).to_be_visible()
    expect(page.get_by_text("works only on this computer")).to_be_visible()

    other = visit(shared_link(page), url="")
    Board(other).expect(objective=board["objective"], view=board["view"])
    expect(other.get_by_test_id("board")).to_have_count(3)
    other.reload()
    Board(other).expect(points=41)


def test_saving_and_opening_a_file(visit):
    page = visit("/solvers" + MOONS)
    press(page, "Share")
    page.get_by_role("tab", name="Save or open").click()
    with page.expect_download() as download:
        press(page, "Save the experiment")
    content = Path(download.value.path()).read_bytes()
    assert json.loads(content)["page"] == "solvers"

    other = visit("/?data=xor&n=12")
    open_saved(other, {"name": "a.json", "mimeType": "application/json", "buffer": content[:50]})
    expect(other.get_by_text("cut short")).to_be_visible()
    Board(other).expect(points=12)
    other.keyboard.press("Escape")
    open_saved(other, {"name": "b.json", "mimeType": "application/json", "buffer": content})
    expect(other.get_by_test_id("board")).to_have_count(3)
    expect_solution(Board(other), *moons())


def test_own_rows_enter_a_link_only_on_request_and_names_stay_text(visit):
    page = visit()
    open_saved(page, OWN_DATA)
    Board(page).expect(points=4)
    expect(page.get_by_role("button", name="<b>Đạt</b>")).to_be_visible()
    press(page, "Share")
    expect(page.get_by_text("Anyone who has that link")).to_be_visible()
    expect(page.get_by_role("dialog").locator("pre code")).to_have_count(0)
    page.get_by_text("Put my rows in the link").click()
    assert "#points=" in shared_link(page)
    assert "#" not in page.url


def test_points_can_be_typed_and_corrected_in_the_table(visit):
    page = visit("/" + MOONS)
    board, (X, y) = Board(page), moons()
    page.get_by_label("New x₁").fill("1.5")
    type_into(page.get_by_label("New x₂"), 2)
    X, y = np.vstack([X, [1.5, 2]]), [*y, 1]
    expect_solution(board, X, y, rel=1e-5)

    grid = page.get_by_test_id("stDataFrame")
    expect(grid.locator("[role=grid]")).to_have_attribute("aria-rowcount", "42")
    grid.click(position={"x": 20, "y": 52})
    page.keyboard.press("ArrowRight", delay=200)
    page.keyboard.press("Enter")
    type_into(page.locator("#portal input, .gdg-input").first, "-2.5")
    X[0, 0] = -2.5
    expect_solution(board, X, y, rel=1e-5)
