"""Commands that run the service and look after its tokens."""

import gc
import socket
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from typing import Annotated

from typer import Option

from scorekeeper.cli.invocation import Context, Invocation
from scorekeeper.cli.running_service import RunningService
from scorekeeper.club.arguments import revoke_tokens
from scorekeeper.i18n import N_, _, current_language, ngettext
from scorekeeper.views.json_output.service import RevokedJson, ServiceJson
from scorekeeper.web import addresses

# Every waiting write pauses for a garbage collection, so a server needs frequent, short ones.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000

PORT = Option(
    "--port",
    metavar="N",
    min=0,
    max=65535,
    help=N_("The port. It is 8151 by default, and 0 picks a free one."),
)


def serve(
    ctx: Context,
    port: Annotated[int, PORT] = addresses.DEFAULT_PORT,
    lan: Annotated[
        bool, Option("--lan", help=N_("Let everyone on the local network reach it."))
    ] = False,
    url: Annotated[
        str | None,
        Option("--url", metavar="URL", help=N_("Its public address, as behind a proxy with TLS.")),
    ] = None,
) -> None:
    from scorekeeper.web.server import listen

    public = None if url is None else addresses.read_url(url)
    with listen(port, lan) as listener, closing(RunningService(ctx.obj.database)) as running:
        running.claim()
        announce = partial(_announce, ctx.obj)
        run_service(ctx.obj, listener, running, announce, lan=lan, public_url=public)


def run_service(
    invocation: Invocation,
    listener: socket.socket,
    running: RunningService,
    on_start: Callable[[addresses.Site, str], None],
    *,
    lan: bool = False,
    public_url: str | None = None,
) -> None:
    """Serve until told to stop. ``on_start`` is given the site and the organiser's token."""
    from scorekeeper.web.dependencies import Service
    from scorekeeper.web.render_worker import RenderWorkers
    from scorekeeper.web.server import Server
    from scorekeeper.web.termination import on_termination
    from scorekeeper.web.worker_process import WorkerProcess

    club, port = invocation.club, listener.getsockname()[1]

    def started() -> None:
        running.publish(f"http://{addresses.LOOPBACK}:{port}")
        on_start(site, token)

    with ExitStack() as signals, ExitStack() as stack:
        token = club.tokens.for_organiser()
        revoke_token = stack.callback(partial(club.tokens.revoke, token))
        worker = stack.enter_context(closing(RenderWorkers(invocation.database)))
        printer = stack.enter_context(closing(WorkerProcess(invocation.database)))
        host = (addresses.lan_address() if lan else None) or addresses.LOOPBACK
        site = addresses.Site(public_url or f"http://{host}:{port}", lan)
        service = Service.create(club, site, worker.render, printer.run)
        server = Server(service, current_language(), started)
        # This outlasts the clean-up, so that a second signal cannot interrupt it.
        signals.enter_context(on_termination(server.stop, revoke_token))
        club.live.current_play()  # This loads the games in play before the first write needs them.
        gc.freeze()  # The collector can skip all that was imported, which keeps its pauses short.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        with suppress(KeyboardInterrupt):
            server.run([listener])


def revoke(
    ctx: Context,
    match: Annotated[
        int | None, Option("--match", metavar="ID", help=N_("This match's slips and links."))
    ] = None,
    everything: Annotated[
        bool, Option("--all", help=N_("Every token, the organiser's too."))
    ] = False,
) -> None:
    count = revoke_tokens(ctx.obj.club.tokens, match=match, everything=everything)
    if ctx.obj.as_json:
        ctx.obj.emit(RevokedJson(revoked=count))
        return
    said = ngettext("Revoked {count} token.", "Revoked {count} tokens.", count)
    ctx.obj.say(said.format(count=count))
    if everything:
        ctx.obj.hint(_("For a new organiser's token, start xeri serve again."))


def _announce(invocation: Invocation, site: addresses.Site, token: str) -> None:
    if invocation.as_json:
        invocation.emit(ServiceJson(url=site.url, token=token))
        return
    reach = (
        _("Everyone on this network can read the pages. Entering rounds needs a code or link.")
        if site.lan
        else _("Only this computer can reach it. For phones and other screens, add --lan.")
    )
    lines = [
        _("The board: {url}").format(url=site.url),
        _("The organiser's desk, to keep to yourself: {url}").format(
            url=f"{site.url}/desk#{token}"
        ),
        reach,
        *_other_addresses(site),
        _("To stop: Ctrl-C"),
    ]
    # Rich would wrap a link to the terminal's width, and then it could not be opened.
    invocation.write("\n".join(lines))


def _other_addresses(site: addresses.Site) -> list[str]:
    """Return a sentence about the machine's other addresses, in case the wrong one was picked."""
    picked, *others = addresses.lan_addresses() or [addresses.LOOPBACK]
    if not (site.lan and others and f"//{picked}:" in site.url):
        return []
    wording = _("If phones cannot open it, give --url another address of this computer: {urls}")
    return [wording.format(urls=", ".join(site.url.replace(picked, each) for each in others))]
