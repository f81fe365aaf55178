"""Nothing that happens to the page or the server may lose a point or a setting."""

import numpy as np
from playwright.sync_api import expect

from benchmarks.harness import Board, Server
from tests.browser.helpers import MOONS, choose, expect_solution, moons, press, type_into

PLACE = (1.9, 1.1)


def with_the_click():
    X, y = moons()
    return np.vstack([X, PLACE]), [*y, 1]


def test_a_reload_straight_after_a_click_keeps_it_and_its_undo(visit):
    page = visit("/" + MOONS)
    board = Board(page)
    board.click(PLACE)
    page.reload()
    expect_solution(board, *with_the_click())
    press(page, "Undo")
    expect_solution(board, *moons())


def test_a_sidebar_change_straight_after_a_click_and_then_another_page(visit):
    page = visit("/" + MOONS)
    board = Board(page)
    expect(page.get_by_role("radio", name="Linear")).to_be_visible()
    board.click(PLACE)
    choose(page, "Linear")
    expect_solution(board, *with_the_click(), kernel="linear")
    page.get_by_role("link", name="Solvers").click()
    expect(page.get_by_test_id("board")).to_have_count(3)
    expect_solution(board, *with_the_click(), kernel="linear")
    page.reload()
    expect_solution(board, *with_the_click(), kernel="linear")
    expect(page.get_by_role("radio", name="Linear")).to_be_checked()


def test_a_new_link_wins_and_can_be_undone(visit, server):
    page = visit("/" + MOONS)
    board = Board(page)
    board.click(PLACE)
    page.goto(f"{server.url}/?data=xor&n=12")
    board.expect(points=12)
    press(page, "Undo")
    expect_solution(board, *with_the_click())


def test_a_bad_link_names_its_field_and_leaves_the_draft(visit, server):
    page = visit("/" + MOONS)
    board = Board(page)
    page.goto(f"{server.url}/?data=xor&gamma=wide")
    expect(page.get_by_role("alert")).to_contain_text("“gamma” must be a finite number")
    expect_solution(board, *moons())


def test_with_the_socket_blocked_the_board_still_solves(visit):
    def block(page):
        page.route_web_socket("**/board/socket", lambda socket: None)

    board = Board(visit("/" + MOONS, before=block))
    board.drag((1.5, 1.2), PLACE)
    expect_solution(board, *with_the_click())


def test_a_server_killed_in_mid_drag_loses_nothing(visit):
    with Server.svmviz() as own:
        page = visit("/" + MOONS, url=own.url)
        board = Board(page)
        board.drag((1.5, 1.2), (1.7, 1.2), release=False)
        own.stop()
        page.mouse.move(*board.pixel(PLACE), steps=4)
        page.mouse.up()
        expect(page.locator(".chip")).to_contain_text("Reconnecting")
        board.expect(status="solving")
        own.start()
        expect_solution(board, *with_the_click())
        choose(page, "Linear")
        expect_solution(board, *with_the_click(), kernel="linear")


def test_a_click_survives_the_run_that_follows_on_its_heels(visit):
    page = visit("/" + MOONS)
    resample = page.get_by_role("button", name="Resample").element_handle()
    for seed, kernel in enumerate(["Linear", "RBF"] * 5, 1):
        radio = page.get_by_role("radio", name=kernel)
        radio.evaluate(
            "(radio, [button, ms]) => { button.click(); setTimeout(() => radio.click(), ms) }",
            [resample, seed // 2],
        )
        expect(page.get_by_role("spinbutton", name="Seed")).to_have_value(str(seed))
        expect(radio).to_be_checked()


def test_edits_that_needed_no_run_reach_the_table_and_a_link(visit):
    page = visit("/" + MOONS)
    board = Board(page)
    board.click(PLACE)
    board.expect(points=41)
    page.get_by_role("heading", name="All points").evaluate("heading => heading.scrollIntoView()")
    expect(page.locator("[role=grid]")).to_have_attribute("aria-rowcount", "42")

    page = visit("/" + MOONS)
    type_into(page.get_by_label("Value of C"), 7)
    page.get_by_role("button", name="Share").press("Enter")
    expect(page.get_by_role("dialog").locator("pre code")).to_contain_text("C=7")
