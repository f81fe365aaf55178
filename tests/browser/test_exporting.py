import io
import json

from PIL import Image
from playwright.sync_api import expect

from benchmarks.harness import Board
from svmviz.text.catalogue import speaking, tr
from tests.browser.helpers import MOONS, choose, press


def download(page, label, folder):
    with page.expect_download() as started:
        press(page, label)
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def test_each_file_has_the_point_that_was_just_placed(visit, tmp_path):
    page = visit("/" + MOONS)
    board = Board(page)
    board.click((1.9, 1.1))
    board.expect(points=41)
    press(page, "Export")
    assert (
        Image.open(io.BytesIO(download(page, "Save as PNG", tmp_path).read_bytes())).width == 2560
    )
    assert f"{board['support']}/41" in download(page, "Save as SVG", tmp_path).read_text("utf-8")

    page.get_by_role("tab", name="Table").click()
    assert len(download(page, "Save as CSV", tmp_path).read_bytes().splitlines()) == 42

    page.get_by_role("tab", name="Python").click()
    choose(page, "cvxopt")
    expect(page.get_by_role("dialog").locator("pre")).to_contain_text("solvers.qp")
    script = download(page, "Save the script", tmp_path).read_text("utf-8")
    notebook = json.loads(download(page, "Save as a notebook", tmp_path).read_bytes())
    assert "make_moons" not in script
    assert all(cell["source"] in script for cell in notebook["cells"] if "outputs" in cell)


def test_a_saved_replay_plays_steps_and_scrubs_offline(visit, tmp_path):
    page = visit("/?data=paper&kernel=linear&C=0.2")
    Board(page).expect(points=5)
    press(page, "Export")
    page.get_by_role("tab", name="Replay").click()
    file = download(page, "Save the replay", tmp_path)

    replay = visit(file.as_uri(), url="", offline=True)
    picture = replay.locator("figure:visible img")
    expect(picture).to_have_attribute("alt", "Step 0")
    assert picture.evaluate("image => image.naturalWidth") == 1600
    press(replay, "Step forward")
    expect(picture).to_have_attribute("alt", "Step 1")
    press(replay, "Play")
    expect(picture).to_have_attribute("alt", "Optimal")
    replay.get_by_role("slider").fill("0")
    expect(picture).to_have_attribute("alt", "Step 0")


def test_dialogs_outlast_the_tab_s_commits_and_then_close(visit):
    page = visit("/" + MOONS)
    board, dialog = Board(page), page.get_by_role("dialog")
    board.expect(points=40)
    for button in ("Share", "Export", "Your file…"):
        board.click((1.9, 1.1))
        board.expect(points=41)
        press(page, button)
        expect(dialog).to_be_visible()
        # An edit behind the dialog, which the tab commits a moment later.
        page.get_by_role("button", name="Undo", include_hidden=True).first.dispatch_event("click")
        board.expect(points=40)
        page.wait_for_timeout(1500)
        expect(dialog).to_be_visible()
        press(page, "Close")
        expect(dialog).to_have_count(0)


def test_a_regression_is_exported_in_the_session_s_language(visit, tmp_path):
    page = visit("/?data=sine&n=30&lang=vi")
    Board(page).expect(points=30)
    with speaking("vi"):
        export, table, save, heading = map(
            tr, ("Export", "Table", "Save as CSV", "Prediction f(x)")
        )
    press(page, export)
    page.get_by_role("tab", name=table).click()
    assert heading in download(page, save, tmp_path).read_text("utf-8-sig").splitlines()[0]
    page.get_by_role("tab", name="Python").click()
    expect(page.get_by_role("dialog").locator("pre")).to_contain_text("SVR(")
