"""How the exact solver's loops are compiled."""

import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, cast

from numba import njit
from numba.extending import register_jitable

_MARK = b"svmviz.model.compiled"
_REORDERED = {"contract", "reassoc", "nsz"}
# _nrt=False: these loops allocate nothing, which spares them all reference counting.
_ALWAYS: dict[str, Any] = {
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
}


def compiled[Function: Callable[..., Any]](function: Function) -> Function:
    """A loop that Python calls. Its sums may be reordered, so as to use vector instructions."""
    # numba's cache misses edits to a callee in another file, so the sources name the entry.
    function.__qualname__ += f"_{_fingerprint():08x}"
    return cast(Function, njit(cache=True, nogil=True, fastmath=_REORDERED, **_ALWAYS)(function))


def inner[Function: Callable[..., Any]](function: Function) -> Function:
    """The same, for a loop that only compiled code calls. That is much quicker to compile."""
    # Unless it is set, forceinline is inherited from the caller, and the loop compiled twice.
    decorate = register_jitable(fastmath=_REORDERED, forceinline=False, **_ALWAYS)
    return cast(Function, decorate(function))


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """A formula that is copied into the loops that call it, and evaluated in the order written."""
    decorate = register_jitable(fastmath={"contract"}, forceinline=True, **_ALWAYS)
    return cast(Function, decorate(function))


@cache
def _fingerprint() -> int:
    """A checksum of every module that holds compiled code."""
    package = Path(__file__).parent.parent
    paths = sorted([*package.glob("model/*.py"), *package.glob("solvers/*.py")])
    sources = (path.read_bytes() for path in paths)
    return zlib.crc32(b"".join(text for text in sources if b"numba" in text or _MARK in text))
