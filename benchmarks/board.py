"""Click-to-paint time and solved frames a second during a drag, beside a plain Streamlit page.

python -m benchmarks.board [SIZE ...]
"""

import sys
import time
from collections.abc import Sequence
from functools import partial

import numpy as np
from playwright.sync_api import Page
from scipy.spatial.distance import cdist

from benchmarks.harness import Board, Server, chromium
from benchmarks.timing import baseline_redraw, baseline_server, press_to_paint, print_row
from svmviz.experiment.links import from_fields, link_fields
from svmviz.experiment.tasks import AnyOutcome, solve_task
from svmviz.model.errors import NoSolution, TooLarge

SIZES = (20, 200, 1000, 5000)
SCENES = {
    "moons, RBF": "data=moons&C=1&gamma=1",
    "overlap, linear": "data=overlapping&noise=0.5&kernel=linear&C=100",
    "separable, hard margin": "data=separable&kernel=linear&margin=hard",
    "circles, cubic": "data=circles&noise=0.3&kernel=poly&C=10",
    "moons, sigmoid": "data=moons&kernel=sigmoid&gamma=0.3&coef0=-1",
    "spirals, γ = 30, C = 100": "data=spirals&noise=0.3&C=100&gamma=30",
    "overlap, γ = 0.01, C = 0.001": "data=overlapping&noise=0.5&C=0.001&gamma=0.01",
    "overlap, γ = 1,000, C = 10,000": "data=overlapping&noise=0.5&C=10000&gamma=1000",
    "five classes": "data=blobs5&C=1",
    "regression": "data=sine&C=1",
    "outliers": "data=cloud",
}
CLICKS = 14
DRAG_SECONDS = 1.5


def click_times(board: Board, outcome: AnyOutcome) -> tuple[float, float]:
    """After the pointer has rested for 0.15 s, and with no warning at all, as on a touch screen."""
    taken = board.pixel(outcome.training.X)
    rng = np.random.default_rng(1)
    laps: list[float] = []
    while len(laps) < CLICKS:
        pixel = board.pixel(rng.uniform(board.view[::2], board.view[1::2]))
        if cdist([pixel], taken).min() > 14:
            taken = np.vstack([taken, pixel])
            if len(laps) % 2 == 0:
                board.page.mouse.move(*pixel)
                board.page.wait_for_timeout(150)
            laps.append(press_to_paint(board.page, partial(board.page.mouse.click, *pixel)))
            board.page.wait_for_timeout(20 + len(laps))
    return float(np.median(laps[2::2])), float(np.median(laps[3::2]))


def drag_rate(board: Board, outcome: AnyOutcome) -> float:
    """Circle a support vector. The browser delivers at most 60 moves a second."""
    assert not isinstance(outcome.result, NoSolution | TooLarge)
    x, y = board.pixel(outcome.training.X[outcome.result.support[0]])
    mouse = board.page.mouse
    mouse.move(x, y)
    mouse.down()
    first, start = int(board["frame"]), time.perf_counter()
    while (elapsed := time.perf_counter() - start) < DRAG_SECONDS:
        mouse.move(x + 50 * np.sin(4 * elapsed), y + 50 * (1 - np.cos(4 * elapsed)))
    frames = int(board["frame"]) - first
    mouse.up()
    return frames / elapsed


def measure(page: Page, url: str, query: str, n: int) -> str:
    # Room is left for the clicks under the limit on points.
    query = f"{query}&seed=7&n={min(n, SIZES[-1] - CLICKS)}"
    outcome = solve_task(from_fields(link_fields(query)))
    page.goto(f"{url}/?{query}")
    board = Board(page)
    page.wait_for_timeout(1000)
    rate = drag_rate(board, outcome)
    page.keyboard.press("Control+z")
    page.wait_for_timeout(1000)
    rested, sudden = click_times(board, outcome)
    return f"{rested:.0f} / {sudden:.0f} ms; {rate:.0f}/s"


def main(sizes: Sequence[int]) -> None:
    with Server.svmviz() as app, baseline_server() as plain, chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        print_row(["Rested / sudden click; drag", *(f"{n} points" for n in sizes)], heading=True)
        baseline = [f"{baseline_redraw(page, plain.url, n):.0f} ms" for n in sizes]
        print_row(["plain Streamlit page", *baseline])
        for name, query in SCENES.items():
            print_row([name, *(measure(page, app.url, query, n) for n in sizes)])


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or SIZES)
