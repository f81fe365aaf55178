"""A tab's Streamlit session without the browser: it opens the Playground and commits drafts."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import orjson
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect


class Session:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._bridge = ""
        self._cached: set[str] = set()

    async def run(self, draft: dict[str, Any] | None = None) -> None:
        """One run of the page, to its end."""
        request = BackMsg()
        request.rerun_script.cached_message_hashes.extend(self._cached)
        request.rerun_script.query_string = ""
        if draft:
            value = orjson.dumps({"draft": draft}).decode()
            request.rerun_script.widget_states.widgets.add(id=self._bridge, json_value=value)
        await self._socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await self._socket.recv(decode=False))
            if message.metadata.cacheable:
                self._cached.add(message.hash)
            if (name := message.delta.new_element.bidi_component.id).endswith("bridge"):
                self._bridge = name
            if message.HasField("script_finished"):
                return

    async def commit(self, experiment: dict[str, Any], box: dict[str, float]) -> None:
        await self.run(
            {
                "session": "",
                "applied": 0,
                "experiment": experiment,
                "view": {"box": box, "aspect": 1},
                "fitted": True,
                "hidden": [],
                "ticket": None,
                "selected": None,
                "theme": "light",
                "language": "en",
            }
        )


@asynccontextmanager
async def session(server: str) -> AsyncIterator[Session]:
    """`server` is a ws:// address."""
    url = f"{server}/_stcore/stream"
    async with connect(url, proxy=None, compression=None, max_size=None) as socket:
        opened = Session(socket)
        await opened.run()
        yield opened
