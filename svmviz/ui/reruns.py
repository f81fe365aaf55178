"""How one run of the page gives way to the next, without losing what the reader did.

The tab's commits start runs at any moment. By default Streamlit then abandons the run in hand,
even inside a callback, and the click that started it is gone. So runs take turns
(`runner.fastReruns` is off), callbacks always finish, and long work lets the next run in.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache
from time import monotonic
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state.safe_session_state import SafeSessionState

from svmviz.solvers.run import Cancel
from svmviz.text.catalogue import current_language, speaking

_GLANCE_SECONDS = 0.01


@contextmanager
def undisturbed() -> Iterator[None]:
    """A newer run waits until this block ends. Streamlit has no public way to say so."""
    context: Any = get_script_run_ctx()
    runner = context.session_state._yield_callback.__self__
    interruptible, runner._execing = runner._execing, False
    try:
        yield
    finally:
        runner._execing = interruptible


@cache
def finish_callbacks() -> None:
    run_callbacks = undisturbed()(SafeSessionState.on_script_will_rerun)
    SafeSessionState.on_script_will_rerun = run_callbacks  # type: ignore[method-assign]


def wait_for(future: Future[Any], seconds: float = float("inf")) -> None:
    """Wait, unless a newer run is asked for: then this one ends here."""
    deadline = monotonic() + seconds
    while wait([future], _GLANCE_SECONDS).not_done and monotonic() < deadline:
        st.session_state.get("anything")  # any look at the session lets Streamlit interrupt


def giving_way[T](work: Callable[[Cancel], T]) -> T:
    """The result of `work`, which is cancelled if a newer run is asked for."""
    cancel, language = Cancel(), current_language()

    def spoken() -> T:
        with speaking(language):
            return work(cancel)

    worker = ThreadPoolExecutor(1, "page")
    future = worker.submit(spoken)
    try:
        wait_for(future)
    finally:
        cancel.set()
        worker.shutdown(wait=False)
    return future.result()
