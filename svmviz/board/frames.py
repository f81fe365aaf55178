"""What passes along the pipes between the server and its worker."""

import struct
from collections.abc import Iterator
from enum import IntEnum
from typing import BinaryIO

HEADER = struct.Struct("<BQI")  # a `Kind`, the number of a line, the length of what follows


class Kind(IntEnum):
    REQUEST = 0
    REPLY = 1  # empty if the work was cancelled
    CANCEL = 2
    CLOSE = 3


def frame(kind: Kind, line: int, text: bytes = b"") -> bytes:
    return HEADER.pack(kind, line, len(text)) + text


def frames_in(pipe: BinaryIO) -> Iterator[tuple[int, int, bytes]]:
    while len(header := pipe.read(HEADER.size)) == HEADER.size:
        kind, line, length = HEADER.unpack(header)
        if len(text := pipe.read(length)) == length:
            yield kind, line, text
