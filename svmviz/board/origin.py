"""Turn away other sites' pages.

Custom routes get no Origin check from Streamlit, and its own check would look up this machine's
public address on the internet, so this runs first, over every route.
"""

from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send


def _is_foreign(headers: Headers) -> bool:
    if "origin" not in headers:
        return False
    try:
        return urlsplit(headers["origin"]).netloc != headers.get("host")
    except ValueError:
        return True


class SameOrigin:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or not _is_foreign(Headers(scope=scope)):
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await PlainTextResponse("Foreign origin", 403)(scope, receive, send)
