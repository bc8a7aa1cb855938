"""The ``publish`` command, which writes the public pages as a static site."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from scorekeeper.cli import options
from scorekeeper.cli.invocation import Context
from scorekeeper.files.site_folder import write_site
from scorekeeper.i18n import ngettext
from scorekeeper.views.json_output.files import PublishedJson
from scorekeeper.views.pages.static_site import site_files


def publish(
    ctx: Context, folder: Annotated[Path, Argument(metavar="DIR")], force: options.Overwrite = False
) -> None:
    files = site_files(ctx.obj.club)
    removed = write_site(folder, files, force=force)
    index, pages = folder / "index.html", sum(name.endswith(".html") for name in files)
    if ctx.obj.as_json:
        ctx.obj.emit(PublishedJson(file=str(index), pages=pages, removed=removed))
        return
    wording = ngettext(
        "Wrote {count} page. Open {index}, or copy the folder to a web host.",
        "Wrote {count} pages. Open {index}, or copy the folder to a web host.",
        pages,
    )
    ctx.obj.say(wording.format(count=pages, index=index))
