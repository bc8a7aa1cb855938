"""The club's settings."""

from rich.console import RenderableType
from rich.text import Text

from scorekeeper.club.records.settings import ClubSettings
from scorekeeper.i18n import _
from scorekeeper.views.terminal.grid import Grid, Heading


def listing(settings: ClubSettings) -> RenderableType:
    grid = Grid([Heading("", is_text=True)] * 3)
    for label, flag, value in (
        (_("Default game"), "--rules", settings.rules),
        (_("Title"), "--name", settings.name or _("none")),
        (_("Logo"), "--logo", _("a picture") if settings.has_logo else _("none")),
        (_("Language"), "--lang", settings.lang or _("that of the computer")),
    ):
        grid.add(label, Text(value, "bold"), Text(flag, "dim"))
    return grid
