"""Puts a page of the desk into its frame, with the navigation that the reader's role allows."""

from typing import NamedTuple

from scorekeeper.club.records.tokens import Grant, Role
from scorekeeper.i18n import _, pgettext
from scorekeeper.views.pages.desk.hint_buttons import hint_buttons
from scorekeeper.views.pages.live import Body, frame_values
from scorekeeper.views.pages.templating import STATIC, render

_STYLES = [f"desk/{file.name}" for file in sorted((STATIC / "desk").glob("*.css"))]


class Section(NamedTuple):
    path: str
    label: str
    for_assistants: bool = False
    also: tuple[str, ...] = ()
    """Other addresses that belong to it."""


def desk_page(
    body: Body,
    grant: Grant | None,
    path: str,
    query: str,
    version: str | None,
    *,
    phones_are_in: bool,
) -> str:
    """Return a whole page. It follows changes only if it has a ``version``."""
    is_organiser = grant is not None and grant.role is Role.ORGANISER
    sections = [each for each in _sections() if is_organiser or each.for_assistants]
    return render(
        "desk/frame",
        grant=grant,
        sections=sections,
        current=next(
            (each for each in reversed(sections) if path.startswith((each.path, *each.also))), None
        ),
        needs_phones_let_in=is_organiser and not phones_are_in,
        styles=_STYLES,
        hint_buttons=hint_buttons(is_organiser),
        **frame_values(body, version, query),
    )


def desk_body(template: str, title: str, **values: object) -> Body:
    """Render ``templates/desk/TEMPLATE.html`` as the body of a page."""
    return Body(title, render(f"desk/{template}", title=title, **values))


def sign_in() -> Body:
    return desk_body("sign_in", _("The organiser's desk"))


def _sections() -> list[Section]:
    return [
        Section("/desk", pgettext("a page", "Desk"), for_assistants=True),
        Section("/desk/matches", _("Matches"), for_assistants=True, also=("/desk/new-match",)),
        Section("/desk/tournaments", _("Tournaments"), also=("/desk/new-tournament",)),
        Section("/desk/club", _("The club")),
    ]
