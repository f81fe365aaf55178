"""Clocks that run inside the page, so that Playwright's own delay is not counted."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from playwright.sync_api import Page

from benchmarks.harness import BIN, Server

BOARD_FRAME = "document.querySelector('[data-testid=board]')?.dataset.frame"

_STOPWATCH = """async watched => {
  const read = () => eval(watched), before = read();
  const frame = () => new Promise(requestAnimationFrame);
  window.lap = new Promise(resolve => addEventListener("pointerdown", async press => {
    const elapsed = () => performance.now() - press.timeStamp;
    do await frame(); while ((read() ?? before) === before && elapsed() < 60000);
    // A task queued from a frame's callback runs once that frame has been drawn.
    await scheduler.postTask(() => resolve(elapsed()), {priority: "user-blocking"});
  }, {capture: true, once: true}));
}"""


def press_to_paint(page: Page, press: Callable[[], object], watched: str = BOARD_FRAME) -> float:
    """Milliseconds from the pointer going down to the frame in which `watched` has changed."""
    page.evaluate(_STOPWATCH, watched)
    press()
    return float(page.evaluate("window.lap"))


def baseline_server() -> Server:
    script = Path(__file__).with_name("baseline_page.py")
    return Server(BIN / "streamlit", "run", script, "--server.headless=true", "--server.port")


def baseline_redraw(page: Page, url: str, n: int) -> float:
    page.goto(f"{url}/?n={n}")
    page.locator(".gtitle").wait_for()
    laps = []
    for _ in range(8):
        page.wait_for_timeout(400)
        press = page.get_by_role("button", name="Add").click
        laps.append(press_to_paint(page, press, "document.querySelector('.gtitle')?.textContent"))
    return float(np.median(laps[2:]))


def print_row(cells: Sequence[object], heading: bool = False) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
    if heading:
        print("|---" * len(cells) + "|")
