"""The threads that answer requests, shared fairly by every tab."""

import asyncio
import ctypes
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakKeyDictionary

from svmviz.board.protocol import Envelope, respond
from svmviz.board.requests import Memory
from svmviz.solvers.run import Cancel


def run_behind() -> None:
    """Let this thread have only the processor time that quick requests leave over."""
    if sys.platform == "linux":  # on macOS this would slow the whole process
        os.nice(10)
    elif sys.platform == "win32":
        this_thread, below_normal = ctypes.c_void_p(-2), -1
        ctypes.windll.kernel32.SetThreadPriority(this_thread, below_normal)


# Larger problems have threads of their own, so they neither queue before small ones nor run in
# numbers that would exhaust the memory. Five lets the Solvers page run all its methods at once.
LARGE_POINTS = 1200
_large = ThreadPoolExecutor(5, "large", run_behind)
_small = ThreadPoolExecutor(16, "small")

# Small requests are mostly Python, and side by side they would only fight over its lock. So they
# take turns, and one that outstays its turn carries on beside the next.
_TURN_SECONDS = 0.03
_turns: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()


def _is_large(envelope: Envelope) -> bool:
    try:
        return len(envelope.body["experiment"]["points"]["ids"]) > LARGE_POINTS
    except (KeyError, TypeError):
        return False


async def work(envelope: Envelope, memory: Memory, cancel: Cancel) -> str | None:
    """Answer off the event loop. Cancelling the awaiting task stops the solver too."""
    loop = asyncio.get_running_loop()
    try:
        if _is_large(envelope):
            return await loop.run_in_executor(_large, respond, envelope, memory, cancel)
        async with _turns.setdefault(loop, asyncio.Lock()):
            reply = loop.run_in_executor(_small, respond, envelope, memory, cancel)
            await asyncio.wait([reply], timeout=_TURN_SECONDS)
        return await reply
    except asyncio.CancelledError:
        cancel.set()
        raise
