"""Long work that runs beside the page, with a progress bar and a way to stop it."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, Protocol

import streamlit as st

from svmviz.board.readiness import run_behind
from svmviz.model.errors import Cancelled
from svmviz.solvers.run import Cancel
from svmviz.text import tr
from svmviz.text.catalogue import current_language, speaking
from svmviz.ui.reruns import wait_for

# Two at a time for the whole server, so that a class pressing Run cannot starve the boards.
_workers = ThreadPoolExecutor(2, "job", run_behind)
_QUICK_SECONDS = 0.6
_POLL_SECONDS = 0.4
# A job that no page has asked about for this long belongs to a closed tab, and is stopped.
_ABANDONED_SECONDS = 15.0


class Report(Protocol):
    @property
    def progress(self) -> float: ...


class Job[R: Report]:
    """Runs a generator of reports. `subject` says what the work was for."""

    def __init__(self, subject: Any, work: Callable[[Cancel], Iterator[R]]) -> None:
        self.subject = subject
        self.report: R | None = None
        self.cancel = Cancel()
        self.dismissed = False  # by the reader, and not merely for being out of sight
        self._watchdog: threading.Timer | None = None
        self._future = _workers.submit(self._run, work, current_language())
        self._future.add_done_callback(lambda _: self.keep_alive())
        self.keep_alive()

    def _run(self, work: Callable[[Cancel], Iterator[R]], language: str) -> bool:
        with suppress(Cancelled), speaking(language):
            self.cancel.check()
            for report in work(self.cancel):
                self.report = report
                self.cancel.check()
            return True
        return False

    def dismiss(self) -> None:
        self.dismissed = True
        self.cancel.set()

    def keep_alive(self) -> None:
        if self._watchdog:
            self._watchdog.cancel()
        if self.running:
            self._watchdog = threading.Timer(_ABANDONED_SECONDS, self.cancel.set)
            self._watchdog.daemon = True
            self._watchdog.start()

    @property
    def running(self) -> bool:
        return not (self._future.done() or self.cancel.flag[0])

    @property
    def finished(self) -> bool:
        """Whether the work ran to its end. If it raised, so does this."""
        return self._future.done() and self._future.result()

    def wait_briefly(self) -> None:
        """Quick work is simply shown when it is done, with no bar."""
        wait_for(self._future, _QUICK_SECONDS)


def start[R: Report](key: str, subject: Any, work: Callable[[Cancel], Iterator[R]]) -> Job[R]:
    """Begin a job for this session, stopping the one that had this key."""
    if previous := st.session_state.get(key):
        previous.cancel.set()
    job = st.session_state[key] = Job(subject, work)
    _on_show()[job] = True
    return job


def _on_show() -> dict[Job[Any], bool]:
    return st.session_state.setdefault("jobs-on-show", {})


@contextmanager
def only_on_show() -> Iterator[None]:
    """Around a page: afterwards, stop this session's jobs whose progress it did not show."""
    shown = _on_show()
    shown.update(dict.fromkeys(shown, False))
    yield
    for job in [job for job, visible in shown.items() if not visible]:
        job.cancel.set()
        del shown[job]


def show_progress[R: Report](job: Job[R], meanwhile: Callable[[R], None] | None = None) -> None:
    """A bar and a Cancel button. The page reruns when the job ends."""

    @st.fragment(run_every=_POLL_SECONDS)
    def poll() -> None:
        if not job.running:
            st.rerun()
        job.keep_alive()
        with st.container(horizontal=True, vertical_alignment="center"):
            st.progress(job.report.progress if job.report else 0.0, tr("Working…"))
            st.button(tr("Cancel"), key=f"cancel-{id(job)}", on_click=job.dismiss)
        if meanwhile and job.report:
            meanwhile(job.report)

    _on_show()[job] = True
    poll()


def _forget(key: str) -> None:
    st.session_state.pop(key, None)


def result[R: Report](
    key: str,
    subject: Any,
    work: Callable[[Cancel], Iterator[R]],
    meanwhile: Callable[[R], None] | None = None,
) -> R | None:
    """The last report on `subject`, worked out once. Until there is one, show why not."""
    job: Job[R] | None = st.session_state.get(key)
    if not (job and job.subject == subject and (job.running or job.dismissed or job.finished)):
        job = start(key, subject, work)
        job.wait_briefly()
    if job.running:
        show_progress(job, meanwhile)
    elif job.finished:
        return job.report
    else:
        st.info(tr("Cancelled before there was a result."))
        st.button(tr("Start again"), key=f"{key}-again", on_click=partial(_forget, key))
    return None
