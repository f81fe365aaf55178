import asyncio
import threading

from svmviz.board import channel, workers
from svmviz.board.protocol import Envelope


def replies_to(experiments, monkeypatch, first_is_endless):
    """Submit the first request, then the rest while it is being solved."""
    started, release, sent = threading.Event(), threading.Event(), []

    def respond(envelope, memory, cancel):
        started.set()
        while envelope.id == 0 and not release.wait(0.005):
            if cancel.flag[0]:
                return None
        return str(envelope.id)

    async def play():
        async def send(text):
            sent.append(int(text))

        stream = channel.Channel(send)
        for number, experiment in enumerate(experiments):
            body = {"experiment": experiment}
            stream.submit(Envelope(id=number, channel="a", kind="scene", body=body))
            await asyncio.to_thread(started.wait)
        if not first_is_endless:
            await asyncio.sleep(2 * channel.PATIENCE_SECONDS)
            release.set()
        while len(experiments) - 1 not in sent:
            await asyncio.sleep(0.005)

    monkeypatch.setattr(workers, "respond", respond)
    asyncio.run(asyncio.wait_for(play(), 30))
    return sent


def test_the_newest_edit_wins_and_cancels_a_long_solve(monkeypatch):
    assert replies_to("abcd", monkeypatch, first_is_endless=True) == [3]


def test_a_change_of_view_does_not_cancel_the_solve(monkeypatch):
    assert replies_to("aaa", monkeypatch, first_is_endless=False) == [0, 2]
