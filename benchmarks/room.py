"""A room of students on one server, over loopback: latency, right answers and memory.

python -m benchmarks.room [SOAK_SECONDS]
"""

import asyncio
import sys
import time
from collections import deque
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

import numpy as np
import orjson
import psutil
from websockets.asyncio.client import connect

from benchmarks.harness import Server
from benchmarks.session import Session, session
from benchmarks.timing import print_row
from svmviz.board.protocol import encode
from svmviz.experiment.experiment import Experiment
from svmviz.experiment.links import from_fields, link_fields
from svmviz.experiment.training import solve

STUDENTS, EDITS_PER_SECOND, SECONDS = 40, 10, 18
ARRIVAL_SECONDS = 2
# Seconds between page runs: after a visit to the sidebar, or at every pause on a teaching page.
SELDOM, OFTEN = 10, 2
BOX = {"xmin": -1.9, "xmax": 2.9, "ymin": -1.6, "ymax": 2.1}
WINDOW = {"box": BOX, "width": 772, "height": 592}
HEAVY = {
    "exact": ("data=overlapping&n=5000&noise=1&gamma=100&C=1e9", "auto"),
    "dual QP": ("data=overlapping&n=5000&noise=0.3&gamma=10&C=1e4", "dual"),
}


@dataclass(frozen=True)
class Setting:
    heavy: tuple[str, str] | None = None
    gap: float = SELDOM
    merging: bool = False  # edits that fall due meanwhile go in one request, as a tab's do


@dataclass
class Log:
    latencies: list[float] = field(default_factory=list)
    answers: list[tuple[dict[str, Any], float]] = field(default_factory=list)


def plain(query: str) -> dict[str, Any]:
    return orjson.loads(encode({"it": from_fields(link_fields(query))}))["it"]


def message(number: int, experiment: dict[str, Any], method: str = "auto") -> str:
    body = {"experiment": experiment, "window": WINDOW, "method": method}
    return orjson.dumps({"id": number, "channel": "board", "kind": "scene", "body": body}).decode()


def board_socket(server: str) -> connect:
    return connect(f"{server}/board/socket", proxy=None, compression=None, max_size=None)


async def committing(page: Session, experiment: dict[str, Any], first: float, gap: float) -> None:
    for due in count(first, gap):
        await asyncio.sleep(due - time.perf_counter())
        await page.commit(experiment, BOX)


async def student(server: str, seed: int, setting: Setting, log: Log) -> None:
    """Latency counts from when an edit was due, so a slow server cannot slow the clock."""
    experiment, rng = plain(f"n=200&seed={seed}"), np.random.default_rng(seed)
    await asyncio.sleep(ARRIVAL_SECONDS * rng.random())
    async with session(server) as page, board_socket(server) as socket:
        await socket.recv()
        await page.commit(experiment, BOX)
        start, gap = time.perf_counter(), setting.gap
        commits = asyncio.create_task(committing(page, experiment, start + gap * rng.random(), gap))
        dues = deque(start + k / EDITS_PER_SECOND for k in range(SECONDS * EDITS_PER_SECOND))
        while dues:
            await asyncio.sleep(dues[0] - time.perf_counter())
            edits = [dues.popleft()]
            while setting.merging and dues and dues[0] <= time.perf_counter():
                edits.append(dues.popleft())
            for _ in edits:
                experiment["points"]["x1"][rng.integers(200)] += float(rng.normal(scale=0.1))
            await socket.send(message(len(dues), experiment))
            reply = await socket.recv(decode=False)
            log.latencies += [time.perf_counter() - due for due in edits]
        assert commits.cancel(), commits.exception()
        log.answers.append((experiment, orjson.loads(reply)["scene"]["objective"]["value"]))


async def heavy(url: str, query: str, method: str) -> None:
    experiment = plain(query)
    async with board_socket(url) as socket:
        await socket.recv()
        for number in range(1000):
            experiment["points"]["x1"][0] += 0.01
            await socket.send(message(number, experiment, method))
            await socket.recv()


async def lesson(url: str, setting: Setting, round_: int = 0) -> Log:
    log = Log()
    intruder = asyncio.create_task(heavy(url, *setting.heavy)) if setting.heavy else None
    seeds = range(round_ * STUDENTS, (round_ + 1) * STUDENTS)
    await asyncio.gather(*(student(url, seed, setting, log) for seed in seeds))
    if intruder:
        intruder.cancel()
    return log


def right_answers(log: Log) -> int:
    solutions = [solve(Experiment(**experiment)).solution for experiment, _ in log.answers]
    return sum(
        bool(solution and np.isclose(solution.primal_objective, shown, rtol=2e-6))
        for solution, (_, shown) in zip(solutions, log.answers, strict=True)
    )


def main(soak_seconds: float) -> None:
    settings = {
        "alone": Setting(),
        **{f"beside a heavy {name} solve": Setting(extra) for name, extra in HEAVY.items()},
        f"with a page run every {OFTEN} s": Setting(gap=OFTEN),
    }
    with Server.svmviz() as app:
        url, server = f"ws://127.0.0.1:{app.port}", psutil.Process(app.process.pid)
        processes = [server, *server.children(recursive=True)]
        plain("")  # so that the clients' own imports are not timed
        headings = ["Every edit sent: median, p95", "As a tab sends them", "Right", "Memory"]
        print_row([f"{STUDENTS} students", *headings], heading=True)

        def report(name: str, *logs: Log) -> None:
            spreads = (1000 * np.percentile(log.latencies, [50, 95]) for log in logs)
            times = [f"{median:,.0f}, {p95:,.0f} ms" for median, p95 in spreads]
            right = f"{sum(map(right_answers, logs))} of {STUDENTS * len(logs)}"
            memory = f"{sum(process.memory_info().rss for process in processes) / 1e6:.0f} MB"
            print_row([name, *[*times, ""][:2], right, memory])

        for name, setting in settings.items():
            ways = setting, replace(setting, merging=True)
            report(name, *(asyncio.run(lesson(url, way)) for way in ways))
        rounds = int(soak_seconds / (SECONDS + ARRIVAL_SECONDS))
        for number in range(1, rounds + 1):
            report(f"group {number} of {rounds}", asyncio.run(lesson(url, Setting(), number)))


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 0)
