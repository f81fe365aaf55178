"""The Tuning page, as a reader uses it."""

from playwright.sync_api import expect

from tests.browser.helpers import choose, press


def test_the_course_example_and_a_click_on_its_grid(visit):
    page = visit("/tuning?topic=scaling")
    press(page, "Run the course example")
    expect(page.get_by_text("winner scores 0.936")).to_contain_text(
        "216 support vectors, but scikit-learn's SVC reports 221"
    )
    expect(page.get_by_test_id("board")).to_have_attribute("data-support", "216")
    plot = page.locator(".nsewdrag").bounding_box()
    page.mouse.move(plot["x"] + plot["width"] / 8, plot["y"] + plot["height"] / 8, steps=5)
    expect(page.locator(".hovertext")).to_contain_text("C = 100, γ = 0.01")
    page.mouse.down()
    page.mouse.up()
    expect(page.get_by_label("Value of C")).to_have_value("100")
    expect(page.get_by_label("Value of γ")).to_have_value("0.01")


def test_holding_out_and_shading_reach_the_board(visit):
    page = visit("/tuning?topic=test")
    press(page, "Hold out 25% of the points")
    expect(page.get_by_test_id("confusion")).to_be_visible()
    expect(page.locator(".svm .legend")).to_contain_text("held out for testing")
    choose(page, "Probability")
    page.get_by_text("Shade the board").click()
    expect(page.locator(".svm .legend")).to_contain_text("p = 0.5")


def test_a_long_search_can_be_cancelled(visit):
    page = visit("/tuning?data=overlapping&n=5000")
    choose(page, "13×13")
    expect(page.locator(".ytick", has_text="3000")).to_be_visible()  # only that grid has it
    press(page, "Cancel")
    expect(page.get_by_role("button", name="Start again")).to_be_visible()
