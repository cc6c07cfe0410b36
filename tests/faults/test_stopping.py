"""A node is stopped with more work queued than it has time for."""

import socket

import pytest

from tests.harness.waiting import eventually

pytestmark = pytest.mark.slow


def test_a_request_that_outlasts_the_drain_is_told_to_come_again(start_server, cleanup):
    """Its body never ends, which keeps it under way for as long as a long queue would."""
    node = start_server("--limit", "request_seconds=100")
    client = cleanup.enter_context(socket.create_connection(("127.0.0.1", node.port)))
    client.sendall(b"POST /v1/matches HTTP/1.1\r\nHost: here\r\nContent-Length: 99\r\n\r\n{")
    eventually(lambda: node.api.call("GET", "/readyz"))
    assert node.stop() == 0
    assert client.recv(4096).startswith(b"HTTP/1.1 503")
