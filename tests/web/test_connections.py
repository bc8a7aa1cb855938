import socket
import struct
import subprocess
import time
from contextlib import ExitStack
from functools import partial

import httpx
import pytest

from scorekeeper.web import connections
from tests.web.serving import ROUND, bearer, in_a_process, in_a_thread

HEAD = b"POST /api/matches/1/rounds HTTP/1.1\r\nHost: localhost\r\n"
STREAM = b"GET / HTTP/1.1\r\nHost: localhost\r\nAccept: text/event-stream\r\n\r\n"


def connect(url, sent=b""):
    connection = socket.create_connection(("127.0.0.1", httpx.URL(url).port), timeout=20)
    connection.sendall(sent)
    return connection


def read_until_closed(connection):
    try:
        return b"".join(iter(partial(connection.recv, 65_536), b""))
    except ConnectionError:
        return b""


def write_a_round(url, token):
    request = {"json": {"entries": [ROUND]}, "headers": bearer(token), "trust_env": False}
    return httpx.post(f"{url}/api/matches/1/rounds", timeout=20, **request).status_code


def test_a_request_that_stalls_is_dropped_and_a_page_that_listens_is_not(web, club, monkeypatch):
    monkeypatch.setattr(connections, "SECONDS_TO_SEND_REQUEST", 0.5)
    token = f"Authorization: Bearer {club.tokens.for_organiser()}\r\n".encode()
    with ExitStack() as stack:
        viewer, *stalled = (
            stack.enter_context(connect(web.base_url, sent))
            for sent in (STREAM, b"", HEAD, HEAD + token + b"Content-Length: 9\r\n\r\n{")
        )
        assert [read_until_closed(each) for each in stalled] == [b""] * 3
        club.matches.new("Maria", "Nikos")
        assert any(b"Maria" in line for line in stack.enter_context(viewer.makefile("rb")))


def test_a_request_that_trickles_in_gets_no_extra_time(web, monkeypatch):
    monkeypatch.setattr(connections, "SECONDS_TO_SEND_REQUEST", 0.3)

    def trickle(connection):
        for _byte in range(200):
            connection.sendall(b"x")
            time.sleep(0.05)

    with connect(web.base_url, HEAD) as connection, pytest.raises(ConnectionError):
        trickle(connection)


def test_more_stalled_connections_than_descriptors_stop_no_write_and_log_nothing(xeri):
    resource = pytest.importorskip("resource")
    connections.connection_limit()  # This process needs the descriptors too.
    xeri("new Maria Nikos")
    limited = partial(resource.setrlimit, resource.RLIMIT_NOFILE, (1_024, 1_024))
    with (
        in_a_process(xeri, stderr=subprocess.PIPE, preexec_fn=limited) as (process, url, token),
        ExitStack() as stack,
    ):
        for _each in range(1_050):
            stack.enter_context(connect(url, HEAD))
        assert write_a_round(url, token) == 200
        process.terminate()
        assert process.communicate(timeout=30) == ("", "")


def test_viewers_that_fill_every_socket_make_room_for_a_write(club, token, monkeypatch):
    monkeypatch.setattr(connections, "connection_limit", lambda: 16)
    with in_a_thread(club) as url, ExitStack() as stack:
        viewers = []
        for _each in range(16):
            viewers.append(stack.enter_context(connect(url, STREAM)))
            assert viewers[-1].recv(12) == b"HTTP/1.1 200"
        assert write_a_round(url, token) == 200
        read_until_closed(viewers[0])  # This times out if the oldest viewer is still connected.


def test_connections_that_are_reset_at_once_leave_the_port_open(web, token):
    for _each in range(30):
        with connect(web.base_url) as connection:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    assert write_a_round(web.base_url, token) == 200
