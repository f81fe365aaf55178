"""The shipped nginx configuration, with two real replicas."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.harness import Board, Server, free_port
from tests.browser.helpers import MOONS, choose, expect_solution, moons

SHIPPED = Path(__file__).parents[2] / "deploy" / "nginx.conf"
NGINX = shutil.which("nginx", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))


@contextmanager
def proxy(folder, replicas):
    port, site = free_port(), SHIPPED.read_text()
    for shipped, replica in zip((8501, 8502), replicas, strict=True):
        site = site.replace(f"127.0.0.1:{shipped} ", f"127.0.0.1:{replica.port} ")
    site = site.replace("listen 80;", f"listen 127.0.0.1:{port};")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    log = f"log_format used $upstream_addr; access_log {folder}/used.log used;"
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        f"http {{{scratch}{log}\n{site}}}"
    )
    with subprocess.Popen([NGINX, "-c", folder / "nginx.conf", "-e", folder / "errors"]) as nginx:
        try:
            while nginx.poll() is None:
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", port)):
                        break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}/svm"
        finally:
            nginx.terminate()


@pytest.mark.skipif(not NGINX and not os.environ.get("CI"), reason="nginx is not installed")
def test_a_tab_moves_to_the_other_replica_with_every_point(visit, tmp_path):
    options = {"base": "/svm", "env": os.environ | {"STREAMLIT_SERVER_BASE_URL_PATH": "svm"}}
    with (
        Server.svmviz(**options) as first,
        Server.svmviz(**options) as second,
        proxy(tmp_path, [first, second]) as url,
    ):
        page = visit("/solvers" + MOONS, url=url)
        board, (X, y) = Board(page), moons()
        board.drag((1.5, 1.2), (1.7, 1.2), release=False)
        board.expect(points=41)
        (first if f":{first.port}" in (tmp_path / "used.log").read_text() else second).stop()
        app = page.get_by_test_id("stApp")
        expect(page.locator("html")).to_have_attribute("data-svm-away", "")
        expect(app).to_have_attribute("data-test-connection-state", "CONNECTED")
        page.mouse.move(*board.pixel((1.9, 1.1)), steps=4)
        page.mouse.up()
        X, y = np.vstack([X, [1.9, 1.1]]), [*y, 1]
        expect_solution(board, X, y)
        choose(page, "Linear")
        expect_solution(board, X, y, rel=0.01, kernel="linear")
        page.get_by_role("link", name="Playground").click()
        page.reload()
        expect_solution(board, X, y, rel=0.01, kernel="linear")
