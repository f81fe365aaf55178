"""The server's side of its worker, a second process that answers the boards.

Python runs one thread at a time. In one process, every page run would stall every drag, and a
room would have a single core.
"""

import asyncio
import logging
import os
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from itertools import count

from svmviz.board.frames import HEADER, Kind, frame
from svmviz.board.protocol import Envelope, apology

_log = logging.getLogger(__name__)

# Ctrl+C reaches the worker too, and should end it without a traceback.
_PROGRAM = """\
import signal; signal.signal(signal.SIGINT, signal.SIG_DFL)
import gc; gc.disable()
import svmviz.board.worker; svmviz.board.worker.main()
"""


class WorkerLost(Exception):
    """The worker ended before it replied."""


class Relay:
    """For the event loop only. If the worker dies, the next request starts another."""

    def __init__(self) -> None:
        self._process: Process | None = None
        self._listener: asyncio.Task[None] | None = None
        self._starting = asyncio.Lock()
        self._awaited: dict[int, asyncio.Future[bytes]] = {}

    async def start(self) -> None:
        async with self._starting:
            if self._process:
                return
            # The worker must import the same svmviz, and nothing from the working folder.
            environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
            self._process = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-c", _PROGRAM, stdin=PIPE, stdout=PIPE, env=environment
            )
            self._listener = asyncio.create_task(self._listen(self._process))

    async def stop(self) -> None:
        if self._process and self._process.stdin and self._listener:
            self._process.stdin.close()
            await self._listener

    def tell(self, kind: Kind, line: int, message: bytes = b"") -> None:
        if self._process and (pipe := self._process.stdin) and not pipe.is_closing():
            pipe.write(frame(kind, line, message))

    async def ask(self, line: int, message: bytes) -> bytes:
        await self.start()
        reply = self._awaited[line] = asyncio.get_running_loop().create_future()
        self.tell(Kind.REQUEST, line, message)
        try:
            return await reply
        finally:
            del self._awaited[line]

    async def _listen(self, process: Process) -> None:
        assert process.stdout
        with suppress(asyncio.IncompleteReadError):
            while True:
                _, line, length = HEADER.unpack(await process.stdout.readexactly(HEADER.size))
                text = await process.stdout.readexactly(length)
                if (reply := self._awaited.get(line)) and not reply.done():
                    reply.set_result(text)
        code = await process.wait()
        self._process = None
        if unanswered := [reply for reply in self._awaited.values() if not reply.done()]:
            _log.error("The worker ended with code %s, and will be started again", code)
        for reply in unanswered:
            reply.set_exception(WorkerLost())


relay = Relay()
_numbers = count()


class Line:
    """One request at a time. The worker keeps its warm start until the line is closed."""

    def __init__(self) -> None:
        self._number = next(_numbers)

    async def ask(self, envelope: Envelope, message: bytes) -> str:
        """The reply to `message`, which `envelope` was read from. Empty if it was cancelled."""
        # Whatever ended the worker was most likely another request, so this gets a second try.
        for _ in range(2):
            with suppress(WorkerLost):
                return (await relay.ask(self._number, message)).decode()
        return apology(envelope)

    def cancel(self) -> None:
        relay.tell(Kind.CANCEL, self._number)

    def close(self) -> None:
        relay.tell(Kind.CLOSE, self._number)
