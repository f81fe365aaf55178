"""The real worker process, through the server's side of its pipes."""

import asyncio
import json

import psutil
import pytest

from svmviz.board import relay
from svmviz.board.protocol import encode, open_envelope
from svmviz.experiment.links import from_fields, link_fields

ENDLESS = "data=overlapping&n=1000&noise=1&C=1e9"  # SMO spends its whole budget on this


def ask(line, query="", method="auto"):
    body = {"experiment": from_fields(link_fields(query)), "method": method, "compare": True}
    message = encode({"id": 7, "channel": "a", "kind": "scene", "body": body}).encode()
    return asyncio.create_task(line.ask(open_envelope(message), message))


def is_answer(reply):
    return json.loads(reply).keys() == {"id", "row"}


@pytest.fixture
def play(monkeypatch):
    """Run a story that is given the worker's process."""
    monkeypatch.setattr(relay, "relay", relay.Relay())

    async def with_worker(story):
        await relay.relay.start()
        try:
            await asyncio.wait_for(story(psutil.Process(relay.relay._process.pid)), 300)
        finally:
            await relay.relay.stop()

    return lambda story: asyncio.run(with_worker(story))


def test_a_long_solve_holds_nobody_up_and_can_be_cancelled(play):
    async def story(worker):
        slow, quick = relay.Line(), relay.Line()
        endless = ask(slow, ENDLESS, "smo")
        assert is_answer(await ask(quick))
        slow.cancel()
        assert await endless == ""
        assert is_answer(await ask(slow))

    play(story)


def test_a_request_outlives_the_worker(play):
    async def story(worker):
        reply = ask(relay.Line())
        await asyncio.sleep(0)
        worker.kill()
        assert is_answer(await reply)

    play(story)


def test_a_request_that_ends_two_workers_gets_an_apology(play, monkeypatch):
    monkeypatch.setattr(relay, "_PROGRAM", "import sys; sys.stdin.buffer.read(1)")

    async def story(worker):
        assert "Your points are safe" in json.loads(await ask(relay.Line()))["error"]

    play(story)
