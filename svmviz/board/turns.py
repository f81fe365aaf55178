"""Do jobs one at a time, but let one that outstays its turn carry on beside the next.

Small requests are mostly Python, and side by side they would only fight over its lock. Handing
each to another thread costs a tenth as much again, so the thread that fetches a job does it.
"""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from threading import Lock

Job = Callable[[], None]

_log = logging.getLogger(__name__)
_TURN_SECONDS = 0.02


def take_turns(jobs: Iterator[Job], most_at_once: int) -> None:
    """Return when `jobs` ends. It is read on even while all threads are busy."""
    pool = ThreadPoolExecutor(most_at_once + 1, "turn")
    unfinished: set[object] = set()
    turns: SimpleQueue[Lock | None] = SimpleQueue()  # whoever takes a lock first ends that turn

    def start(work: Job) -> None:
        unfinished.add(ticket := object())
        pool.submit(work).add_done_callback(lambda _: unfinished.remove(ticket))

    def lead() -> None:
        try:
            for job in jobs:
                if len(unfinished) > most_at_once:
                    start(job)
                    continue
                turns.put(turn := Lock())
                job()
                if not turn.acquire(blocking=False):
                    return
        except Exception:
            _log.exception("The jobs could not go on")
        turns.put(None)

    start(lead)
    while turn := turns.get():
        if not turn.locked():
            time.sleep(_TURN_SECONDS)
            if turn.acquire(blocking=False):
                start(lead)
