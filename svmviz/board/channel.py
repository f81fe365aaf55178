"""One stream of requests, in which the newest waiting one wins."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from svmviz.board.protocol import Envelope
from svmviz.board.relay import Line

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
    def __init__(self, send: Callable[[str], Awaitable[None]], line: Line) -> None:
        self._send = send
        self._line = line
        self._waiting: tuple[Envelope, bytes] | None = None
        self._running: tuple[Envelope, float] | None = None
        self._impatience: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None

    def submit(self, envelope: Envelope, message: bytes) -> None:
        self._waiting = envelope, message
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        elif self._running and not self._impatience:
            running, started = self._running
            if not _same_problem(envelope, running):
                delay = started + PATIENCE_SECONDS - time.monotonic()
                self._impatience = asyncio.get_running_loop().call_later(delay, self._line.cancel)

    def close(self) -> None:
        if self._task:
            self._task.cancel()
        self._settle()
        self._line.close()

    def _settle(self) -> None:
        if self._impatience:
            self._impatience.cancel()
        self._running = self._impatience = None

    async def _drain(self) -> None:
        while self._waiting:
            envelope, message = self._waiting
            self._waiting, self._running = None, (envelope, time.monotonic())
            reply = await self._line.ask(envelope, message)
            self._settle()
            if reply:
                await self._send(reply)
