"""How much one tab, and all of them together, may ask of the server."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

MAX_MESSAGE_BYTES = 1_000_000
MAX_CHANNELS = 24
MAX_CONNECTIONS = 300
# Three boards and a table under a 144 Hz pointer stay below this.
MAX_MESSAGES_PER_SECOND = 600
_BYTES_PER_MESSAGE = 50_000  # a long message counts as several


class Allowance:
    """A token bucket that holds one second's messages."""

    def __init__(self) -> None:
        self._left, self._filled = float(MAX_MESSAGES_PER_SECOND), time.monotonic()

    def permits(self, size: int) -> bool:
        now = time.monotonic()
        earned = (now - self._filled) * MAX_MESSAGES_PER_SECOND
        self._left = min(MAX_MESSAGES_PER_SECOND, self._left + earned)
        self._left -= max(1.0, size / _BYTES_PER_MESSAGE)
        self._filled = now
        return self._left >= 0


class Seats:
    """Counts the open sockets, or the HTTP requests in progress. For the event loop only."""

    def __init__(self) -> None:
        self._taken = 0

    @contextmanager
    def take(self) -> Iterator[bool]:
        """Whether there was a seat."""
        self._taken += 1
        try:
            yield self._taken <= MAX_CONNECTIONS
        finally:
            self._taken -= 1
