"""The board's own routes: its socket, the same service over HTTP, and its static files."""

import asyncio
import mimetypes
from contextlib import suppress
from pathlib import Path
from typing import Any

import plotly
import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

from svmviz.board.channel import Channel, work
from svmviz.board.protocol import Envelope, Unreadable, encode, open_envelope
from svmviz.board.requests import Memory
from svmviz.solvers.run import Cancel
from svmviz.text import tr

STATIC = Path(__file__).with_name("static")
_PLOTLY = Path(plotly.__file__).with_name("package_data") / "plotly.min.js"
MAX_MESSAGE_BYTES = 1_000_000
MAX_CHANNELS = 24


def board_path() -> str:
    """Streamlit does not apply its base path to custom routes."""
    return "/".join(["", *filter(None, [st.get_option("server.baseUrlPath").strip("/")]), "board"])


def _read(message: str | bytes) -> Envelope:
    if len(message) > MAX_MESSAGE_BYTES:
        raise Unreadable(tr("The message is too long."))
    return open_envelope(message)


async def _socket(socket: WebSocket) -> None:
    async def send(text: str) -> None:
        # The tab may close at any moment; the receiving loop below then ends.
        with suppress(WebSocketDisconnect, RuntimeError):
            await socket.send_text(text)

    await socket.accept()
    await send(encode({"ready": True}))
    channels: dict[str, Channel] = {}
    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            try:
                envelope = _read(message.get("text") or message.get("bytes") or "")
            except Unreadable as error:
                await send(encode({"error": str(error)}))
                continue
            if envelope.channel not in channels and len(channels) < MAX_CHANNELS:
                channels[envelope.channel] = Channel(send)
            if channel := channels.get(envelope.channel):
                channel.submit(envelope)
            else:
                await send(encode({"id": envelope.id, "error": tr("Too many channels.")}))
    finally:
        for channel in channels.values():
            channel.close()


async def _post(request: Request) -> Response:
    """For hosts that block the socket. There is no warm start, so it is slower."""
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_MESSAGE_BYTES:
            break
    try:
        envelope = _read(body)
    except Unreadable as error:
        return Response(encode({"error": str(error)}), 400, media_type="application/json")
    reply = asyncio.create_task(work(envelope, Memory(), Cancel()))
    hung_up = asyncio.ensure_future(request.receive())
    await asyncio.wait([reply, hung_up], return_when=asyncio.FIRST_COMPLETED)
    hung_up.cancel()
    if reply.cancel():
        return Response(status_code=204)
    return Response(reply.result(), media_type="application/json")


class _Revalidated(StaticFiles):
    """Without this a browser could mix cached modules of two releases."""

    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers["Cache-Control"] = "no-cache"
        return response


def board_routes() -> list[BaseRoute]:
    # Windows' registry can call .js plain text, and browsers refuse such a module.
    mimetypes.add_type("text/javascript", ".js")
    return [
        WebSocketRoute(f"{board_path()}/socket", _socket),
        Route(f"{board_path()}/ask", _post, methods=["POST"]),
        Route(f"{board_path()}/plotly.js", lambda _: FileResponse(_PLOTLY)),
        Mount(f"{board_path()}/static", _Revalidated(directory=STATIC)),
    ]
