"""Set up a process to solve without delay. The server and its worker both do this."""

import ctypes
import gc
import os
import sys
from contextlib import suppress

from threadpoolctl import threadpool_limits

from svmviz.board.protocol import encode
from svmviz.experiment.links import from_fields
from svmviz.experiment.training import solve
from svmviz.experiment.view import Box
from svmviz.scene.compose import Focus, compose
from svmviz.scene.field import Window
from svmviz.solvers.warmup import warm_up


def rehearse() -> None:
    """Run every compiled loop that a reply can need."""
    warm_up()
    window = Window(box=Box(xmin=-2, xmax=3, ymin=-2, ymax=2), width=500, height=400)
    encode({"scene": compose(solve(from_fields({})), window, Focus())})


def get_ready() -> None:
    # Collecting while importing finds nothing and takes 0.3 s, so both processes start without.
    gc.freeze()
    gc.enable()
    rehearse()
    # Many small solves run side by side; BLAS threads would only fight over the cores.
    threadpool_limits(1)
    # A solver thread gives up Python's lock often, and must not wait 5 ms each time to get it back.
    sys.setswitchinterval(0.001)
    gc.freeze()


def run_behind() -> None:
    """Let this thread have only the processor time that quick requests leave over."""
    if sys.platform == "linux":  # on macOS this would slow the whole process
        os.nice(10)
    elif sys.platform == "win32":
        this_thread, below_normal = ctypes.c_void_p(-2), -1
        ctypes.windll.kernel32.SetThreadPriority(this_thread, below_normal)


def run_last() -> None:
    """Further behind still, as Windows already has it. Other programs could starve this thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    else:
        run_behind()
