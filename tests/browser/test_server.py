"""The running server, spoken to without a browser."""

import json
import time
from contextlib import ExitStack, suppress
from http.client import HTTPConnection

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from benchmarks.harness import Server
from svmviz.board.limits import MAX_CONNECTIONS
from svmviz.board.protocol import encode
from svmviz.experiment.links import from_fields

WINDOW = {"box": {"xmin": -2, "xmax": 3, "ymin": -2, "ymax": 2}, "width": 500, "height": 400}


def scene_request(**changes):
    body = {"experiment": {**dict(from_fields({})), **changes}, "window": WINDOW}
    return encode({"id": 1, "channel": "board", "kind": "scene", "body": body})


def open_socket(server, path="board/socket", **options):
    return connect(f"ws://127.0.0.1:{server.port}/{path}", proxy=None, **options)


@pytest.mark.parametrize("path", ["board/socket", "_stcore/stream"])
def test_both_sockets_refuse_another_origin(server, path):
    with (
        pytest.raises(InvalidStatus, match="403"),
        open_socket(server, path, origin="http://a.test"),
    ):
        pass


def test_http_requests_refuse_another_origin(server):
    for origin, status in (("http://a.test", 403), (server.url, 200)):
        connection = HTTPConnection("127.0.0.1", server.port)
        connection.request("POST", "/board/ask", scene_request(), {"Origin": origin})
        assert connection.getresponse().status == status
        connection.close()


def test_bad_messages_get_an_error_and_the_socket_goes_on(server):
    bad = {
        "{": "not JSON",
        "[]": "wrong form",
        " " * 1_000_001: "too long",
        scene_request(C=-1): "“C” must be at least",
        scene_request().replace('"C":3.0', '"C":NaN'): "not JSON",
        scene_request(points={"ids": [1]}): "“points” needs",
    }
    with open_socket(server) as socket:
        assert json.loads(socket.recv(30)) == {"ready": True}
        for message, words in bad.items():
            socket.send(message)
            assert words in json.loads(socket.recv(30))["error"]
        socket.send(scene_request())
        assert json.loads(socket.recv(30))["scene"]["status"] == "optimal"


def test_a_flood_ends_that_socket_alone(server):
    with open_socket(server) as bystander, open_socket(server) as flooder:
        with pytest.raises(ConnectionClosed):
            for _ in range(200):
                flooder.send(" " * 900_000)
            while True:
                flooder.recv(30)
        bystander.recv(30)
        bystander.send(scene_request())
        assert json.loads(bystander.recv(30))["scene"]["status"] == "optimal"


def test_sockets_past_the_limit_are_turned_away(server):
    with ExitStack() as stack:
        sockets = [stack.enter_context(open_socket(server)) for _ in range(MAX_CONNECTIONS + 1)]
        assert json.loads(sockets[-1].recv(30)) == {"error": "The server is full."}
        assert json.loads(sockets[0].recv(30)) == {"ready": True}


def test_the_worker_ends_with_a_server_that_is_killed():
    with Server.svmviz() as doomed:
        workers = psutil.Process(doomed.process.pid).children(recursive=True)
    assert workers
    deadline = time.monotonic() + 30
    with suppress(psutil.NoSuchProcess):
        while workers[-1].status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.05)
