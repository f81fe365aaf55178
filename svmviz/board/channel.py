"""One stream of requests, in which the newest waiting one wins."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from svmviz.board.protocol import Envelope
from svmviz.board.requests import Memory
from svmviz.board.workers import work
from svmviz.solvers.run import Cancel

# A younger solve is left to finish, so that a steady drag keeps painting.
PATIENCE_SECONDS = 0.2


def _same_problem(one: Envelope, other: Envelope) -> bool:
    """Whether `other` only looks differently at the work that `one` is doing."""

    def problem(envelope: Envelope) -> tuple[object, ...]:
        body, moment = envelope.body, envelope.body.get("moment")
        run = {**moment, "index": 0} if isinstance(moment, dict) else None
        return body.get("experiment"), body.get("method"), body.get("mode"), run

    return problem(one) == problem(other)


class Channel:
    def __init__(self, send: Callable[[str], Awaitable[None]]) -> None:
        self._send = send
        self._memory = Memory()
        self._waiting: Envelope | None = None
        self._running: tuple[Envelope, Cancel, float] | None = None
        self._task: asyncio.Task[None] | None = None

    def submit(self, envelope: Envelope) -> None:
        self._waiting = envelope
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        elif self._running and not _same_problem(envelope, self._running[0]):
            _, cancel, started = self._running
            delay = started + PATIENCE_SECONDS - time.monotonic()
            asyncio.get_running_loop().call_later(delay, cancel.set)

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    async def _drain(self) -> None:
        while envelope := self._waiting:
            cancel = Cancel()
            self._waiting, self._running = None, (envelope, cancel, time.monotonic())
            reply = await work(envelope, self._memory, cancel)
            self._running = None
            if reply:
                await self._send(reply)
