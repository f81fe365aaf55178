"""The course, as a student and a lecturer use it."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.harness import Board
from svmviz.lessons.loader import find_step, load_course
from tests.browser.helpers import MOONS, choose, press
from tests.lessons.plans import LINKS, place_of


def expect_step(page, key):
    expect(page.locator(".svm.lesson")).to_have_attribute("data-step", key)


def open_step(visit, lesson, part, more="", **options):
    page = visit(f"/lessons?lesson={lesson}&part={part}{more}", **options)
    expect_step(page, f"{lesson}/{part}")
    return page, Board(page)


def point_a(lesson, part):
    step = find_step(lesson, part)
    return step.experiment.points.rows()[step.point_id][1:3]


def test_every_step_can_be_finished_and_fits_a_laptop(visit):
    page = visit("/lessons?lang=vi")
    lessons = load_course().lessons
    keys = [f"{name}/{k + 1}" for name in lessons for k in range(len(lessons[name].step))]
    for key in keys:
        expect_step(page, key)
        Board(page)
        expect(page.get_by_test_id("why")).to_be_hidden()
        for choice in page.locator(".choices button").all()[:1]:
            choice.dispatch_event("click")
        page.locator(".try button").last.dispatch_event("click")
        expect(page.locator(".tick")).to_be_visible()
        assert page.locator(".guide").evaluate("g => g.scrollHeight <= g.clientHeight"), key
        page.locator("[data-action=next]").dispatch_event("click")
    expect(page.get_by_test_id("sheet")).to_contain_text("b_qp")
    expect(page.locator(".outline a.done")).to_have_count(len(lessons))


def test_the_tick_comes_during_the_drag_and_work_survives_a_change_of_language(visit):
    page, board = open_step(visit, "hard", 2)
    expect(page.get_by_test_id("try")).to_be_hidden()
    press(page, "It has no solution")
    board.click((0.5, -1.3))
    board.drag(point_a("hard", 2), (-0.7, -0.5), release=False)
    expect(page.get_by_test_id("explanation")).to_contain_text("One point out of 14")
    page.mouse.up()
    choose(page, "VI")
    expect(page.get_by_test_id("explanation")).to_contain_text("Chỉ một trong 14")
    expect(page.get_by_test_id("outcome")).to_have_attribute("data-tone", "good")
    board.expect(status="not_separable")
    page.reload()
    expect_step(page, "hard/2")
    expect(page.locator("header a.done")).to_have_count(1)


def test_a_lesson_leaves_the_experiment_alone_until_it_is_carried_over(visit):
    page = visit(f"/{MOONS}")
    Board(page).expect(points=40)
    page.get_by_role("link", name="Lessons").click()
    page.get_by_role("link", name="The hard margin").click()
    expect_step(page, "hard/1")
    Board(page).drag(point_a("hard", 1), (0.5, 0))
    page.get_by_role("link", name="Playground").click()
    Board(page).expect(points=40)
    page.get_by_role("link", name="Lessons").click()
    expect_step(page, "hard/1")
    with page.expect_navigation(wait_until="load", url=re.compile(r":\d+/$")):
        press(page, "Open in the Playground")
    Board(page).expect(points=14)
    press(page, "Undo")
    Board(page).expect(points=40)


def test_arrow_keys_turn_the_steps_of_a_presentation(visit):
    page, board = open_step(visit, "soft", 1, "&show=present")
    board.click((0, 0))
    page.keyboard.press("ArrowRight")
    expect_step(page, "soft/2")
    page.get_by_role("slider", name="C").click()
    for key, step in [("ArrowRight", "soft/3"), ("PageDown", "hinge/1"), ("ArrowLeft", "soft/3")]:
        page.keyboard.press(key)
        expect_step(page, step)
    Board(page).canvas.focus()
    page.keyboard.press("ArrowRight")
    assert parse_qs(urlsplit(page.url).query)["part"] == ["3"]


def test_a_goal_can_be_met_by_keyboard_on_a_phone(visit):
    page, board = open_step(visit, "soft", 1, viewport={"width": 390, "height": 800})
    board.canvas.focus()
    for key in ["Left", "Left", "Down"] * 20:
        page.keyboard.press(f"Shift+Arrow{key}")
    expect(page.get_by_test_id("explanation")).to_contain_text("Slack is 0 on the margin")
    assert page.get_by_test_id("stMain").evaluate("m => m.scrollWidth <= m.clientWidth")


def test_on_a_phone_the_board_stays_under_the_finger(visit):
    page, board = open_step(visit, "hard", 2, viewport={"width": 390, "height": 1000})
    press(page, "It ignores A")
    before = board.canvas.bounding_box()
    board.drag(point_a("hard", 2), (-0.7, -0.5), release=False)
    expect(page.locator(".tick")).to_be_visible()
    assert board.canvas.bounding_box() == before
    page.mouse.up()
    expect(page.get_by_test_id("why")).to_be_visible()


def test_the_learners_qp_is_solved_as_it_stands(visit):
    page, _ = open_step(visit, "check", 1)
    page.locator("[data-block=b_margin]").select_option("−1")
    expect(page.get_by_test_id("verdict")).to_contain_text("no solution")
    for block, choice in find_step("check", 1).solve.blocks:
        page.locator(f"[data-block={block}]").select_option(choice)
    expect(page.get_by_test_id("verdict")).to_contain_text("0.35 at w = (0.5, 0.5), b = −2")
    expect(page.get_by_test_id("why")).to_be_visible()


def test_a_sub_problem_opens_and_closes(visit):
    page, _ = open_step(visit, "classes", 3)
    for name, points in [("B vs C", "20"), ("All classes", "30")]:
        press(page, name)
        expect(page.locator("[data-stat=points]")).to_have_text(points)


@pytest.mark.parametrize(
    ("lesson", "part", "symbol"), [("regression", 2, "ε"), ("outliers", 1, "ν")]
)
def test_another_task_offers_just_its_own_slider(visit, lesson, part, symbol):
    page, _ = open_step(visit, lesson, part)
    expect(page.get_by_role("slider")).to_have_accessible_name(symbol)
    page.get_by_role("slider").press("End")
    expect(page.locator(".tick")).to_be_visible()


def test_a_link_of_the_teaching_plans_opens_on_each_page(visit, server):
    page = visit("/lessons")
    for link in {link.path: link for link in LINKS}.values():
        page.goto(f"{server.url}{link.path}?{link.query}")
        if link.path == "/lessons":
            expect_step(page, "{}/{}".format(*place_of(link)))
        else:
            Board(page).expect(status="optimal")
        expect(page.locator(".svm-toast")).to_have_count(0)


@pytest.mark.parametrize("query", ["lesson=nothing", "lesson=score&part=x"])
def test_a_link_to_no_step_opens_the_start_and_says_so(visit, query):
    page = visit(f"/lessons?{query}")
    expect(page.get_by_role("alert")).to_contain_text("no such step")
    expect_step(page, "score/1")
