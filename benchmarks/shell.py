"""Launching, changing a sidebar setting and changing page, beside a plain Streamlit page."""

import time

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.harness import Board, Server, chromium
from benchmarks.timing import baseline_redraw, baseline_server, press_to_paint, print_row

SIZES = (20, 200, 1000, 5000)
_OBJECTIVE = "document.querySelector('[data-testid=board]')?.dataset.objective"
# The layout's name, once any of its boards has been painted.
_LAYOUT = "document.querySelector('[data-frame]')?.closest('.svm').className"


def launch_seconds(browser: Browser) -> float:
    page, started = browser.new_page(), time.perf_counter()
    with Server.svmviz() as app:
        page.goto(app.url)
        page.wait_for_function("document.querySelector('[data-status=optimal]')")
        seconds = time.perf_counter() - started
        page.close()
    return seconds


def alternate(page: Page, role: str, names: tuple[str, str], watched: str) -> float:
    laps = []
    for name in names * 4:
        page.wait_for_timeout(1200)
        control = page.get_by_role(role, name=name, exact=True)  # type: ignore[arg-type]
        laps.append(press_to_paint(page, control.click, watched))
    return float(np.median(laps[2:]))


def main() -> None:
    with chromium() as browser:
        launch = np.median([launch_seconds(browser) for _ in range(3)])
        print(f"Launch to the first solved board: {launch:.1f} s\n")
        with Server.svmviz() as app, baseline_server() as plain:
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            print_row(["Points", "Plain page", "Another kernel", "Another page"], heading=True)
            for n in SIZES:
                times = [baseline_redraw(page, plain.url, n)]
                page.goto(f"{app.url}/?n={n}&seed=7")
                Board(page)
                times.append(alternate(page, "radio", ("Linear", "RBF"), _OBJECTIVE))
                times.append(alternate(page, "link", ("Solvers", "Playground"), _LAYOUT))
                print_row([n, *(f"{ms:.0f} ms" for ms in times)])


if __name__ == "__main__":
    main()
