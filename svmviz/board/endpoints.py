"""The two ways in for a request: the socket, and plain HTTP where a host blocks that."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.websockets import WebSocket, WebSocketDisconnect

from svmviz.board.channel import Channel
from svmviz.board.limits import MAX_CHANNELS, MAX_MESSAGE_BYTES, Allowance, Seats
from svmviz.board.protocol import Envelope, Unreadable, encode, open_envelope
from svmviz.board.relay import Line
from svmviz.text import tr

_sockets, _posts = Seats(), Seats()
_TRY_AGAIN_LATER = 1013


def _read(message: bytes) -> Envelope:
    if len(message) > MAX_MESSAGE_BYTES:
        raise Unreadable(tr("The message is too long."))
    return open_envelope(message)


async def _converse(socket: WebSocket, send: Callable[[str], Awaitable[None]]) -> None:
    channels: dict[str, Channel] = {}
    allowance = Allowance()
    await send(encode({"ready": True}))
    try:
        while (event := await socket.receive())["type"] == "websocket.receive":
            message = event.get("bytes") or (event.get("text") or "").encode()
            if not allowance.permits(len(message)):
                return await send(encode({"error": tr("Too many messages.")}))
            try:
                envelope = _read(message)
            except Unreadable as error:
                await send(encode({"error": str(error)}))
                continue
            if envelope.channel not in channels and len(channels) < MAX_CHANNELS:
                channels[envelope.channel] = Channel(send, Line())
            if channel := channels.get(envelope.channel):
                channel.submit(envelope, message)
            else:
                await send(encode({"id": envelope.id, "error": tr("Too many channels.")}))
    finally:
        for channel in channels.values():
            channel.close()


async def socket_endpoint(socket: WebSocket) -> None:
    # The tab may close at any moment; the receiving loop then ends.
    async def send(text: str) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            await socket.send_text(text)

    await socket.accept()
    with _sockets.take() as seated:
        if seated:
            await _converse(socket, send)
        else:
            await send(encode({"error": tr("The server is full.")}))
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.close(_TRY_AGAIN_LATER)


def _json(text: str | None, status: int = 200) -> Response:
    return Response(text, status, media_type="application/json")


async def _answer(request: Request) -> Response:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_MESSAGE_BYTES:
            break
    with closing(Line()) as line:
        reply = asyncio.create_task(line.ask(_read(body), body))
        hung_up = asyncio.ensure_future(request.receive())
        await asyncio.wait([reply, hung_up], return_when=asyncio.FIRST_COMPLETED)
    hung_up.cancel()
    if reply.cancel():
        raise ClientDisconnect
    return _json(reply.result())


async def post_endpoint(request: Request) -> Response:
    """There is no warm start here, so it is slower."""
    with _posts.take() as seated:
        if not seated:
            return _json(encode({"error": tr("The server is full.")}), 503)
        try:
            return await _answer(request)
        except Unreadable as error:
            return _json(encode({"error": str(error)}), 400)
        except ClientDisconnect:
            return Response(status_code=204)
