import os
import re
import subprocess

import numpy as np
from playwright.sync_api import expect
from sklearn.preprocessing import scale

from benchmarks.harness import BIN, Board, free_port
from tests.browser.helpers import MOONS, choose, expect_solution, pick, press, stat

X = np.random.default_rng(0).normal(size=(30, 3)).round(2)
LABELS = np.repeat(["<b>a</b>", "**b** $x$", "=c"], [12, 10, 8])
NAMES = ["<img src=x>", ":red[*two*]", "third", "label"]
TABLE = "\n".join(
    ",".join(map(str, row)) for row in [NAMES, *zip(*X.T, LABELS, strict=True), ["?", 1, 1, "=c"]]
)


def upload(page, content):
    file = {"name": "*mine*.csv", "mimeType": "text/csv", "buffer": content.encode()}
    page.get_by_role("dialog").locator("input[type=file]").set_input_files(file)


def test_a_file_is_previewed_changed_and_solved_with_its_names_as_text(visit):
    page = visit("/" + MOONS)
    board = Board(page)
    press(page, "Your file…")
    upload(page, "only,words,here\nand,no,numbers")
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("alert")).to_contain_text("*mine*.csv: A table needs")
    board.expect(points=40)
    upload(page, TABLE)
    expect(dialog.get_by_role("columnheader")).to_have_text(NAMES)
    expect(dialog.locator(".legendtext")).to_have_text(["**b** $x$", "<b>a</b>", "=c"])
    choose(page, "Two classes")
    expect(dialog.locator(".legendtext")).to_have_text(["**b** $x$", "<b>a</b>"])
    pick(page, "Up", "third")
    expect(dialog.locator(".ytitle")).to_have_text(["third"])
    pick(page, "Against", "All the rest")
    expect(dialog.locator(".legendtext").first).to_have_text("Not <b>a</b>")
    press(page, "Put on the board")
    expect_solution(board, scale(X[:, [0, 2]]), LABELS == "<b>a</b>")
    expect(dialog).to_have_count(0)
    expect(page.get_by_text("Rows left out: 1 (no number in “<img src=x>”).")).to_be_visible()
    assert page.locator("img[src=x]").count() == 0


def test_a_file_sets_the_task_and_forgets_the_old_pair(visit):
    page = visit("/?data=blobs5&task=multi&positive=4&negative=3")
    press(page, "Your file…")
    upload(page, TABLE)
    press(page, "Put on the board")
    expect(stat(page, "classes")).to_contain_text("3")
    Board(page).expect(points=30)
    press(page, "Your file…")
    press(page, "Another file")
    upload(page, "\n".join(["dose,effect", *(f"{a},{b}" for a, b, _ in X[:20])]))
    expect(page.get_by_role("dialog").get_by_role("combobox", name="Target")).to_be_visible()
    press(page, "Put on the board")
    expect(stat(page, "above")).to_be_visible()
    press(page, "Your file…")
    choose(page, "Outlier detection")
    expect(page.get_by_role("dialog").get_by_role("combobox", name="Across")).to_be_visible()
    press(page, "Put on the board")
    expect(stat(page, "outliers")).to_contain_text("/ 20")


def test_a_pasted_table_with_an_ambiguous_number_asks(visit):
    page = visit("/" + MOONS)
    board = Board(page)
    press(page, "Your file…")
    choose(page, "Paste a table")
    page.get_by_role("dialog").get_by_role("textbox").fill(
        "pay\tage\tbuys\n1.500\t20\tno\n900\t31\tno\n2.250\t45\tyes\n3.000\t38\tyes"
    )
    press(page, "Read the table")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("1.500 could be")
    choose(page, "Comma: 1,5")
    press(page, "Put on the board")
    expect_solution(board, scale([[1500, 20], [900, 31], [2250, 45], [3000, 38]]), [0, 0, 1, 1])


def test_the_commands_file_goes_to_one_tab_and_not_to_the_log(visit, tmp_path):
    (file := tmp_path / "mine.csv").write_text(TABLE)
    command = [BIN / "svmviz", file, "--no-browser", "--port", str(free_port())]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, env=os.environ | {"PYTHONUTF8": "1"}, **options) as server:
        try:
            ready = next(line for line in server.stdout if "is ready" in line)
            url, ticket = re.search(r"(http\S+)(#ticket=\S+)", ready).groups()
            stranger = visit("", url)
            Board(stranger).expect(points=80)
            page = visit(ticket, url)
            Board(page).expect(points=30)
            press(page, "Your file…")
            expect(page.get_by_role("dialog").get_by_role("columnheader")).to_have_text(NAMES)
            page.reload()
            Board(page).expect(points=30)
            second = visit(ticket, url)
            expect(second.get_by_text("opens its file only once")).to_be_visible()
            Board(second).expect(points=80)
        finally:
            server.kill()
        assert "=c" not in server.stdout.read()


def test_the_command_refuses_a_file_that_it_cannot_read(tmp_path):
    command = [BIN / "svmviz", tmp_path / "absent.csv", "--no-browser", "--port", str(free_port())]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    assert "cannot be opened" in result.stderr
    assert "Traceback" not in result.stderr
