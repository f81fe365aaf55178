"""Get everything that is slow done before the first visitor arrives."""

import ipaddress
import signal
import socket
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

import streamlit as st
from numba.core import event

from svmviz.board.protocol import open_envelope
from svmviz.board.readiness import get_ready
from svmviz.board.relay import Line, relay
from svmviz.data.files.reader import read_table
from svmviz.text import tr
from svmviz.ui.importing.launched import ticket_fragment
from svmviz.ui.importing.upload import keep_uploads_in_memory
from svmviz.ui.reruns import finish_callbacks


class _NotCompiled(Exception):
    """numba found nothing in its cache."""


class _NoCompiling(event.Listener):
    def on_start(self, compilation: event.Event) -> None:
        raise _NotCompiled

    def on_end(self, compilation: event.Event) -> None:
        pass


async def _wait_for_worker() -> None:
    greeting = b'{"id": 0, "channel": "", "kind": "open", "body": {"query": ""}}'
    with closing(Line()) as line:
        await line.ask(open_envelope(greeting), greeting)


async def _compile() -> None:
    """A process that has compiled stays 190 MB larger, so one worker fills the cache and goes."""
    # The server's own handler would put Ctrl+C off until the end.
    patient = signal.signal(signal.SIGINT, signal.SIG_DFL)
    await _wait_for_worker()
    signal.signal(signal.SIGINT, patient)
    await relay.stop()
    await relay.start()
    get_ready()
    await _wait_for_worker()


async def prepare() -> None:
    """The worker gets ready while the server does, and while the browser loads the page."""
    await relay.start()
    read_table("x,y,é\n1,2,a\n3,4,b".encode())
    try:
        with event.install_listener("numba:compile", _NoCompiling()):
            get_ready()
    except _NotCompiled:
        print(tr("Compiling the solvers. This happens once and takes a moment…"), flush=True)
        await _compile()


def _address(host: str) -> str:
    base = st.get_option("server.baseUrlPath").strip("/")
    name = f"[{host}]" if ":" in host else host
    return f"http://{name}:{st.get_option('server.port')}/{base}"


def _is_wildcard(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_unspecified
    except ValueError:
        return not host


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    keep_uploads_in_memory()
    finish_callbacks()
    await prepare()
    host = st.get_option("server.address") or ""
    url = _address("127.0.0.1" if _is_wildcard(host) else host) + ticket_fragment()
    print(tr("svmviz is ready at {url} (Ctrl+C stops it)", url=url), flush=True)
    if _is_wildcard(host):
        print(tr("Other computers can use {url}", url=_address(socket.gethostname())), flush=True)
    if not st.get_option("server.headless"):
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    yield
    await relay.stop()
