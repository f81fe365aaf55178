"""How long a large file takes to reach the board, and how time and memory grow with its rows.

Run with `python -m benchmarks.files`, on Linux or macOS.
"""

import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import Browser

from benchmarks.harness import Board, Server, chromium
from benchmarks.timing import print_row
from svmviz.data.files.plan import Plan
from svmviz.data.files.reader import read_bytes, read_table
from svmviz.experiment.experiment import MAX_POINTS, Experiment, Points
from svmviz.experiment.schema import MAX_COORDINATE
from svmviz.experiment.training import solve

TARGET_ROWS = 100_000
TARGET_SECONDS = 2.0
SIZES = {"csv": (10_000, TARGET_ROWS, 1_000_000), "xlsx": (10_000, TARGET_ROWS)}


def write_table(path: Path, rows: int) -> None:
    random = np.random.default_rng(0)
    classes = random.integers(2, size=rows)
    X = random.normal(size=(rows, 4)) + 2 * classes[:, None]
    table = pd.DataFrame(X.round(4), columns=list("abcd"))
    table["result"] = np.array(["Trượt", "Đạt"])[classes]
    (table.to_excel if path.suffix == ".xlsx" else table.to_csv)(path, index_label="id")


def _peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def _read_and_solve(path: Path) -> tuple[float, float]:
    start, plan = time.perf_counter(), Plan()
    scatter = plan.scatter(plan.dataset(read_table(read_bytes(path)), MAX_COORDINATE), MAX_POINTS)
    read = time.perf_counter()
    solve(Experiment(points=Points.of(scatter.X, scatter.classes), standardise=True))
    return read - start, time.perf_counter() - read


def through_python(path: Path, small: Path) -> tuple[float, float, float]:
    """Seconds to read and to solve, and the megabytes that this adds to a warm process's peak."""
    _read_and_solve(small)
    before = _peak_megabytes()
    return *_read_and_solve(path), _peak_megabytes() - before


def through_browser(browser: Browser, url: str, path: Path) -> tuple[float, float]:
    """Seconds from choosing the file to its preview, and from there to the solved board."""
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(url)
    Board(page)
    page.get_by_role("button", name="Your file…").click()
    field = page.get_by_role("dialog").locator("input[type=file]")
    field.wait_for(state="attached")
    page.wait_for_timeout(2000)  # a person looks for the file
    start = time.perf_counter()
    field.set_input_files(path)
    page.wait_for_function("document.querySelector('.st-key-import-accept button')")
    previewed = time.perf_counter()
    page.locator(".st-key-import-accept button").dispatch_event("click")
    page.wait_for_function(
        f"document.querySelector('[data-testid=board]').dataset.points == {MAX_POINTS}"
    )
    solved = time.perf_counter()
    page.close()
    return previewed - start, solved - previewed


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        # A child starts from its parent's peak memory, so the parent never holds a table.
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
            headings = ["Rows", "Format", "File, MB", "Read, s", "Solve, s", "Added memory, MB"]
            print_row(headings, heading=True)
            for kind, sizes in SIZES.items():
                write_table(small := Path(folder, f"small.{kind}"), 200)
                for rows in sizes:
                    fresh.submit(write_table, path := Path(folder, f"{rows}.{kind}"), rows).result()
                    *seconds, memory = fresh.submit(through_python, path, small).result()
                    figures = (f"{x:.2f}" for x in (path.stat().st_size / 2**20, *seconds))
                    print_row([f"{rows:,}", kind, *figures, round(memory)])
        target = Path(folder, f"{TARGET_ROWS}.csv")
        with Server.svmviz() as server, chromium() as browser:
            laps = [through_browser(browser, server.url, target) for _ in range(3)]
    preview, board = np.median(laps, axis=0)
    print(
        f"\n{TARGET_ROWS:,} rows in the browser: {preview:.2f} s to the preview, {board:.2f} s "
        f"more to the board, {preview + board:.2f} s in all (target: {TARGET_SECONDS:g} s)"
    )


if __name__ == "__main__":
    main()
