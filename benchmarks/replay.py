"""The first frame after pressing play, and frames a second while playing and scrubbing."""

import time

import numpy as np
from playwright.sync_api import Page

from benchmarks.harness import Board, Server, chromium
from benchmarks.timing import press_to_paint, print_row

SECONDS = 2
_ALL_CAPTIONS = (
    "[...document.querySelectorAll('[data-testid=caption]')].every(text => text.textContent)"
)


def frames_per_second(page: Page, boards: list[Board], scrub: bool) -> float:
    """Of the slowest board."""
    track = page.get_by_role("slider", name="Timeline").bounding_box()
    assert track
    x, y = track["x"] + track["width"] / 2, track["y"] + track["height"] / 2
    if scrub:
        page.mouse.move(x, y)
        page.mouse.down()
    before, start = [int(board["frame"]) for board in boards], time.perf_counter()
    while (elapsed := time.perf_counter() - start) < SECONDS:
        if scrub:
            page.mouse.move(x + 0.45 * track["width"] * np.sin(3 * elapsed), y)
        else:
            page.wait_for_timeout(100)
    frames = np.subtract([int(board["frame"]) for board in boards], before)
    page.mouse.up()
    return float(frames.min() / elapsed)


def main() -> None:
    print_row(["Three boards, 200 points", "First frame", "Play", "Scrub"], heading=True)
    with Server.svmviz() as app, chromium() as browser:
        for query in ("data=moons&kernel=rbf", "data=overlapping&kernel=linear"):
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(f"{app.url}/solvers?{query}&n=200&seed=7")
            boards = [Board(page, index) for index in range(3)]
            page.wait_for_timeout(2000)
            play = page.get_by_role("button", name="Watch it solve")
            first = press_to_paint(page, play.click, _ALL_CAPTIONS)
            page.get_by_label("Speed").select_option("60")
            rates = [frames_per_second(page, boards, scrub) for scrub in (False, True)]
            print_row([query, f"{first:.0f} ms", *(f"{rate:.0f}/s" for rate in rates)])
            page.close()


if __name__ == "__main__":
    main()
