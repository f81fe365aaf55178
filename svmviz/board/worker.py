"""The process that answers every board's requests, in threads that all tabs share fairly."""

import os
import threading
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import BinaryIO

from svmviz.board.frames import Kind, frame, frames_in
from svmviz.board.protocol import Envelope, open_envelope, respond
from svmviz.board.readiness import get_ready, run_behind, run_last
from svmviz.board.requests import Memory
from svmviz.board.turns import Job, take_turns
from svmviz.solvers.run import Cancel

# Larger problems have threads of their own, so they neither queue before small ones nor run in
# numbers that would exhaust the memory. Five lets the Solvers page run all its methods at once.
LARGE_POINTS = 1200
_LARGE_THREADS, _SMALL_THREADS = 5, 16
_CROWD = 30  # open lines, from which a large problem gets only the time that nobody else wants


@dataclass
class _LineState:
    memory: Memory = field(default_factory=Memory)
    cancel: Cancel = field(default_factory=Cancel)


def _is_large(envelope: Envelope) -> bool:
    try:
        return len(envelope.body["experiment"]["points"]["ids"]) > LARGE_POINTS
    except KeyError, TypeError:
        return False


def _do_last(job: Job) -> None:
    # A thread cannot get its priority back, so this one is used once.
    with ThreadPoolExecutor(1, "last", run_last) as thread:
        thread.submit(job)


def serve(requests: BinaryIO, replies: BinaryIO) -> None:
    """Answer frames until `requests` ends."""
    large = ThreadPoolExecutor(_LARGE_THREADS, "large", run_behind)
    lines: defaultdict[int, _LineState] = defaultdict(_LineState)
    writing = threading.Lock()

    def answer(line: int, envelope: Envelope, memory: Memory, cancel: Cancel) -> None:
        reply = respond(envelope, memory, cancel) or ""
        with writing, suppress(OSError):  # the server has gone
            replies.write(frame(Kind.REPLY, line, reply.encode()))
            replies.flush()

    def small_jobs() -> Iterator[Job]:
        for kind, line, message in frames_in(requests):
            if kind == Kind.CANCEL:
                lines[line].cancel.set()
            elif kind == Kind.CLOSE:
                lines.pop(line, _LineState()).cancel.set()
            else:
                envelope, state = open_envelope(message), lines[line]
                state.cancel = Cancel()
                job = partial(answer, line, envelope, state.memory, state.cancel)
                if _is_large(envelope):
                    large.submit(partial(_do_last, job) if len(lines) >= _CROWD else job)
                else:
                    yield job

    take_turns(small_jobs(), _SMALL_THREADS)


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # No library may touch the pipes. A print would break a frame, and on Windows a DLL that
    # inspects standard input as it loads would wait for the next request.
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    get_ready()
    serve(requests, replies)
    os._exit(0)  # without waiting for solves that nobody will read
