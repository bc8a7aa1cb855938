"""The service on a free loopback port: in a thread, which is quick, or as users start it."""

import asyncio
import json
import subprocess
import threading
from contextlib import contextmanager
from functools import partial

from scorekeeper.web.addresses import Site
from scorekeeper.web.dependencies import Service
from scorekeeper.web.render_worker import render_page
from scorekeeper.web.server import Server, listen

ROUND = "Maria: 28 cards, 13 points, 1 xeri"


def bearer(token, key=None):
    return {"Authorization": f"Bearer {token}"} | ({"Idempotency-Key": key} if key else {})


def refused(response, status, code):
    """The message of a response that must be this refusal."""
    assert (response.status_code, response.json()["error"]["code"]) == (status, code), response.text
    return response.json()["error"]["message"]


@contextmanager
def in_a_thread(club, language="en", port=0):
    with listen(port, lan=False) as listener:
        site, started = Site(f"http://127.0.0.1:{listener.getsockname()[1]}"), threading.Event()
        render = partial(asyncio.to_thread, render_page, club)
        service = Service.create(club, site, render, lambda job: asyncio.to_thread(job, club))
        server = Server(service, language, started.set)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            assert started.wait(30)
            yield site.url
        finally:
            server.stop()
            thread.join()


@contextmanager
def in_a_process(runner, **options):
    """Gives the process, its address and the organiser's token."""
    command = runner.command("--json serve --port 0")
    with subprocess.Popen(command, text=True, stdout=subprocess.PIPE, **options) as process:
        try:
            first = json.loads(process.stdout.readline())
            yield process, first["url"], first["token"]
        finally:
            process.terminate()
