"""A loopback proxy in front of the tests' PostgreSQL server, which can fail at a chosen moment."""

import select
import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

from sqlalchemy import make_url

COMMIT = b"COMMIT\0"


class Proxy(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, location):
        super().__init__(("127.0.0.1", 0), _Relay)
        url = make_url(location)
        self.upstream = (url.host, url.port)
        self.location = url.set(port=self.server_address[1]).render_as_string()
        self.trigger = None
        self.is_down = False
        self.stopping = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def fail_at(self, trigger, *, delivered, silently=False, for_good=False):
        """Fail once, when a client sends these bytes. They reach the server only if `delivered`.

        The client's connection is then closed, or left open if it fails `silently`. The server
        is never told. With `for_good`, no new connection works either.
        """
        self.trigger, self.delivered = trigger, delivered
        self.silently, self.for_good = silently, for_good

    def server_close(self):
        self.stopping.set()
        self.shutdown()
        super().server_close()


class _Relay(BaseRequestHandler):
    def handle(self):
        proxy, client = self.server, self.request
        if proxy.is_down:
            return
        with suppress(ConnectionError), socket.create_connection(proxy.upstream) as server:
            while True:
                sender = select.select([client, server], [], [])[0][0]
                if not (data := sender.recv(1 << 16)):
                    return
                if sender is client and proxy.trigger and proxy.trigger in data:
                    self._fail(server, data)
                    return
                (server if sender is client else client).sendall(data)

    def _fail(self, server, data):
        proxy = self.server
        proxy.trigger, proxy.is_down = None, proxy.for_good
        if proxy.delivered:
            server.sendall(data)
            server.recv(1 << 16)
        if not proxy.silently:
            self.request.shutdown(socket.SHUT_RDWR)
        proxy.stopping.wait()
