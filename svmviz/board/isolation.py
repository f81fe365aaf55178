"""Ask Chromium to isolate the page, which lets it share memory with its worker."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

_POLICY = (b"document-isolation-policy", b"isolate-and-credentialless")


class Isolated:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), _POLICY]
            await send(message)

        await self.app(scope, receive, with_policy if scope["type"] == "http" else send)
