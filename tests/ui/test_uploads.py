import asyncio
import tempfile

from starlette.formparsers import MultiPartParser
from starlette.requests import Request

from svmviz.ui.importing.upload import keep_uploads_in_memory


def test_a_large_upload_never_goes_to_a_temporary_file(monkeypatch):
    rows = b"1,2,a\n" * 500_000
    part = b'--edge\r\nContent-Disposition: form-data; name="f"; filename="f.csv"\r\n\r\n'
    scope = {"type": "http", "headers": [(b"content-type", b"multipart/form-data; boundary=edge")]}

    async def receive():
        return {"type": "http.request", "body": part + rows + b"\r\n--edge--\r\n"}

    async def received():
        async with Request(scope, receive).form() as form:
            return await form["f"].read()

    monkeypatch.setattr(MultiPartParser, "spool_max_size", MultiPartParser.spool_max_size)
    monkeypatch.delattr(tempfile, "TemporaryFile")
    keep_uploads_in_memory()
    assert asyncio.run(received()) == rows
