import asyncio

from svmviz.board.channel import PATIENCE_SECONDS, Channel
from svmviz.board.protocol import Envelope


class SlowLine:
    """Request 0 lasts until it is cancelled or released. The others are answered at once."""

    def __init__(self):
        self.first = asyncio.get_running_loop().create_future()

    async def ask(self, envelope, message):
        return await self.first if envelope.id == 0 else str(envelope.id)

    def cancel(self):
        self.first.set_result("")


def replies_to(experiments, first_is_endless):
    """Submit the first request, then the rest while it is being solved."""
    sent = []

    async def send(text):
        sent.append(int(text))

    async def play():
        line = SlowLine()
        channel = Channel(send, line)
        for number, experiment in enumerate(experiments):
            body = {"experiment": experiment}
            channel.submit(Envelope(id=number, channel="a", kind="scene", body=body), b"")
            await asyncio.sleep(0)
        if not first_is_endless:
            await asyncio.sleep(2 * PATIENCE_SECONDS)
            line.first.set_result("0")
        while len(experiments) - 1 not in sent:
            await asyncio.sleep(0.005)

    asyncio.run(asyncio.wait_for(play(), 30))
    return sent


def test_the_newest_edit_wins_and_cancels_a_long_solve():
    assert replies_to("abcd", first_is_endless=True) == [3]


def test_a_change_of_view_does_not_cancel_the_solve():
    assert replies_to("aaa", first_is_endless=False) == [0, 2]
