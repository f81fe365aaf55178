"""The one way in which the exact solver's loops are compiled."""

import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """A loop whose sums may be reordered, so that it can use vector instructions."""
    return _compile(function, fastmath={"contract", "reassoc", "nsz"})


def inlined(function: Function) -> Function:
    """A formula that is copied into the loops that call it, and evaluated in the order written."""
    return _compile(function, fastmath={"contract"}, forceinline=True)


def _compile(function: Function, **options: Any) -> Function:
    # numba's cache misses edits to a callee in another file, so the sources name the entry.
    function.__qualname__ += f"_{_fingerprint():08x}"
    # _nrt=False: these loops allocate nothing, which spares them all reference counting.
    decorate = njit(
        cache=True, nogil=True, error_model="numpy", _nrt=False, no_cfunc_wrapper=True, **options
    )
    return cast(Function, decorate(function))


@cache
def _fingerprint() -> int:
    """A checksum of every module that holds compiled code."""
    package = Path(__file__).parent.parent
    paths = sorted([*package.glob("model/*.py"), *package.glob("solvers/*.py")])
    sources = (path.read_bytes() for path in paths)
    return zlib.crc32(b"".join(text for text in sources if b"svmviz.model.compiled" in text))
