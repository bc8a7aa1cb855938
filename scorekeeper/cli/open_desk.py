"""The ``open`` command: it opens the desk in a browser, and starts the service if need be."""

import os
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from contextvars import copy_context
from typing import Annotated

from typer import Option

from scorekeeper.cli.invocation import Context, Invocation
from scorekeeper.cli.running_service import RunningService
from scorekeeper.cli.serve import PORT, run_service
from scorekeeper.club.records.tokens import Role
from scorekeeper.errors import Conflict
from scorekeeper.i18n import N_, _
from scorekeeper.views.json_output.service import DeskJson
from scorekeeper.web import addresses

_PORTS_TO_TRY = 10


def open_(
    ctx: Context,
    port: Annotated[int | None, PORT] = None,
    no_browser: Annotated[
        bool, Option("--no-browser", help=N_("Print the desk's link instead of opening it."))
    ] = False,
) -> None:
    invocation = ctx.obj
    with closing(RunningService(invocation.database)) as running:
        if url := running.find_or_claim():
            token = invocation.club.tokens.invite(Role.ORGANISER)
            link = _announce(invocation, url, token, started=False)
            _show(invocation, link, no_browser)
            return

        def on_start(site: addresses.Site, token: str) -> None:
            link = _announce(invocation, site.url, token, started=True)
            # Some browsers do not return until they are closed, and the service must answer them.
            arguments = (_show, invocation, link, no_browser)
            threading.Thread(target=copy_context().run, args=arguments, daemon=True).start()

        with _listen(port) as listener:
            run_service(invocation, listener, running, on_start)


def _listen(port: int | None) -> socket.socket:
    """Open the port that was asked for, or else the first free one from the usual port on."""
    from scorekeeper.web.server import listen

    if port is None:
        for each in range(addresses.DEFAULT_PORT, addresses.DEFAULT_PORT + _PORTS_TO_TRY):
            with suppress(Conflict):
                return listen(each, lan=False)
    return listen(port or 0, lan=False)


def _announce(invocation: Invocation, url: str, token: str, started: bool) -> str:
    """Say where the service runs, and return a link that signs a browser in."""
    link = f"{url}/desk#{token}"
    if invocation.as_json:
        invocation.emit(DeskJson(url=url, link=link, started=started))
    elif started:
        invocation.write(_("xeri is running at {url}").format(url=url))
        invocation.say(
            _("Keep this window open while you play. To stop, close it or press Ctrl-C.")
        )
    else:
        invocation.write(_("xeri is already running at {url}").format(url=url))
    return link


def _show(invocation: Invocation, link: str, no_browser: bool) -> None:
    if (no_browser or not _open_in_browser(link)) and not invocation.as_json:
        invocation.write(_("Open this link to sign in at the desk: {url}").format(url=link))


def _open_in_browser(link: str) -> bool:
    if not getattr(sys, "frozen", False) or "LD_LIBRARY_PATH" not in os.environ:
        return webbrowser.open(link)
    # A bundle points this at its own libraries, with which the system's browser may not start.
    bundled = os.environ["LD_LIBRARY_PATH"]
    os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    try:
        return webbrowser.open(link)
    finally:
        os.environ["LD_LIBRARY_PATH"] = bundled
