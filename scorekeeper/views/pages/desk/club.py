"""The desk's pages for the club as a whole: its players, settings, log, printouts and files."""

import re
from collections.abc import Sequence

from scorekeeper.club import Club, log_wording
from scorekeeper.club.records.log import Action
from scorekeeper.club.records.tokens import Role
from scorekeeper.errors import NotFound, quoted
from scorekeeper.games.rule_sets import display_name
from scorekeeper.i18n import N_, _, pgettext
from scorekeeper.notation.names import people_called
from scorekeeper.notation.spelling import fold
from scorekeeper.views.pages.desk.frame import desk_body
from scorekeeper.views.pages.live import Body

ROLE_LABELS = {
    Role.ORGANISER: N_("Organiser"),
    Role.ASSISTANT: N_("Assistant"),
    Role.MATCH: N_("Match"),
    Role.TABLE: N_("Table"),
    Role.CLUB: N_("Club link"),
    Role.SIGN_UP: N_("Sign-up link"),
}
LOG_LINES = 50

_ROLE = re.compile(rf"({'|'.join(Role)})((?: [0-9]+)?(?: \(.*\))?)")
_PLAYERS_SHOWN = 200
_MATCHES_OFFERED = 100


def players(club: Club, typed: str) -> Body:
    found = club.players.list()
    if typed:
        fitting = set(people_called(typed, [each.name for each in found]))
        found = [each for each in found if each.name in fitting]
    return club_body("players", _("Players"), players=found, typed=typed, most=_PLAYERS_SHOWN)


def player(club: Club, name: str) -> Body:
    everyone = club.players.list()
    found = next((each for each in everyone if fold(each.name) == fold(name.strip())), None)
    if found is None:
        raise NotFound(_("The club has no player called {name}.").format(name=quoted(name)))
    others = [each.name for each in everyone if each is not found]
    return club_body("player", found.name, tab="players", player=found, others=others)


def settings(club: Club) -> Body:
    stored, rule_sets = club.settings.get(), rule_choices(club)
    return club_body(
        "settings", _("Settings"), settings=stored, rule_sets=rule_sets, logo=club.settings.logo()
    )


def log(club: Club, match: int | None, before: int | None) -> Body:
    """Render a page of the log, newest first."""
    changes = club.matches.log(match, last=LOG_LINES + 1, before=before)[::-1]
    return club_body(
        "log",
        _("Log"),
        changes=changes[:LOG_LINES],
        has_older=len(changes) > LOG_LINES,
        match=match,
        before=before,
    )


def printing(club: Club) -> Body:
    table = club.standings.table(rules=club.settings.get().rules)
    return club_body(
        "print",
        pgettext("a page", "Print"),
        games=[(name, display_name(name)) for name in (table.rules, *table.others)],
        matches=club.matches.list(last=_MATCHES_OFFERED)[::-1],
        tournaments=_newest_tournaments(club),
    )


def files(club: Club) -> Body:
    return club_body("files", _("Export and backup"), tournaments=_newest_tournaments(club))


def rule_choices(club: Club) -> list[tuple[str, str]]:
    return [(rules.name, rules.title) for rules in club.rules.list()]


def club_body(template: str, title: str, tab: str | None = None, **values: object) -> Body:
    """Render a page under the club's tabs. Its tab has its template's name, unless one is given."""
    return desk_body(
        f"club/{template}",
        title,
        tabs=[(f"/desk/club/{name}", label) for name, label in _tabs().items()],
        current_tab=f"/desk/club/{tab or template}",
        log_wording=log_wording,
        author_in_words=author_in_words,
        Action=Action,
        **values,
    )


def author_in_words(author: str) -> str:
    """Translate the role with which the log begins an author who has no name."""
    found = _ROLE.fullmatch(author)
    return _(ROLE_LABELS[Role(found[1])]) + found[2] if found else author


def _tabs() -> dict[str, str]:
    return {
        "players": _("Players"),
        "seasons": _("Seasons"),
        "rules": _("Rules"),
        "settings": _("Settings"),
        "log": _("Log"),
        "print": pgettext("a page", "Print"),
        "import": _("Import"),
        "files": _("Export and backup"),
        "access": _("Access"),
    }


def _newest_tournaments(club: Club) -> Sequence[tuple[str, str]]:
    return [(each.name, each.name) for each in reversed(club.tournaments.list())]
