"""A real server and a real browser, for the benchmarks and the browser tests.

Run as a script, this installs a browser if the machine has none.
"""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from playwright.sync_api import Browser, Error, Page, expect, sync_playwright

from svmviz.model.arrays import Floats

_ANY = re.compile(".+")
BIN = Path(sys.executable).parent
_FLAGS = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def chromium() -> Iterator[Browser]:
    """The browser named by $CHROMIUM or found on PATH, else Chrome, else Playwright's own."""
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        launch = playwright.chromium.launch
        try:
            browser = launch(executable_path=path, channel=None if path else "chrome", args=_FLAGS)
        except Error:
            browser = launch(args=_FLAGS)
        yield browser
        browser.close()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Server:
    """A Streamlit server on loopback. The last word of `command` is its port option."""

    def __init__(self, *command: str | Path, base: str = "", **options: Any) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}{base}"
        self._command = [*map(str, command), str(self.port)]
        self._options = options

    @classmethod
    def svmviz(cls, *arguments: str | Path, **options: Any) -> Self:
        return cls(BIN / "svmviz", *arguments, "--no-browser", "--port", **options)

    def start(self) -> Self:
        self.process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL, **self._options)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        deadline = time.monotonic() + 300
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                direct.open(f"{self.url}/_stcore/health", timeout=5).close()
                return self
            except OSError:
                time.sleep(0.05)
        self.stop()
        raise RuntimeError(f"{self._command} did not start")

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *error: object) -> None:
        self.stop()


class Board:
    """One board in a page, driven in the data's own coordinates."""

    def __init__(self, page: Page, index: int = 0) -> None:
        self.page = page
        self.canvas = page.get_by_test_id("board").nth(index)
        expect(self.canvas).to_have_attribute("data-frame", _ANY, timeout=60_000)

    def __getitem__(self, name: str) -> str:
        return self.canvas.get_attribute(f"data-{name}") or ""

    def expect(self, **attributes: object) -> None:
        for name, value in attributes.items():
            expect(self.canvas).to_have_attribute(f"data-{name}", str(value), timeout=30_000)

    @property
    def view(self) -> Floats:
        """xmin, xmax, ymin, ymax."""
        return np.array(self["view"].split(), float)

    def pixel(self, place: ArrayLike) -> Floats:
        box = self.canvas.bounding_box()
        assert box
        left, right, bottom, top = self.view
        scale = np.array([box["width"] / (right - left), box["height"] / (bottom - top)])
        return (np.asarray(place) - [left, top]) * scale + [box["x"], box["y"]]

    def click(self, place: ArrayLike) -> None:
        self.page.mouse.click(*self.pixel(place))

    def drag(self, start: ArrayLike, end: ArrayLike, release: bool = True) -> None:
        first, last = self.pixel(start), self.pixel(end)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        self.page.mouse.move(*last, steps=8)
        if release:
            self.page.mouse.up()


if __name__ == "__main__":
    try:
        with chromium():
            pass
    except Error:
        subprocess.run([BIN / "playwright", "install", "--with-deps", "chromium"], check=True)
