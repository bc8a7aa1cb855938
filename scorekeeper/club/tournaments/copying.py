"""Takes a new tournament's settings or entrants from another tournament."""

import re
from typing import cast

from engine.tournament.formats import format_named
from engine.tournament.knockout import knockout_defaults
from scorekeeper.club.tournaments.loading import LoadedTournament, load_tournament
from scorekeeper.club.tournaments.settings import ARRANGEMENTS, Settings
from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import Conflict, Unreadable, quoted
from scorekeeper.i18n import _, all_of
from scorekeeper.notation.teams import Entrant

_PLACES = re.compile(r"\s*([0-9]{1,6})\s*(?:([-–])\s*([0-9]{1,6})?\s*)?")


def settings_like(model: LoadedTournament, format_name: str, given: Settings) -> Settings:
    """Return the given settings, with the model's for the rest. A lot is never repeated."""
    copied = {name: value for name, value in model.settings.items() if name != "seed"}
    kind = format_named(format_name)
    defaults = kind.defaults(kind.least_entrants)
    if format_name != model.row.format:
        taken = {*ARRANGEMENTS, *defaults} - {"tiebreaks"}
        copied = {name: copied[name] for name in copied.keys() & taken}
    if given.get("seed") is not None:
        del copied["seeding"]
    chosen = {name: value for name, value in given.items() if value is not None}
    if "cut" in defaults and not (copied | chosen).get("cut"):
        copied = {name: copied[name] for name in copied.keys() - knockout_defaults().keys()}
    # A value of 0 takes one of the model's settings away.
    dropped = {name for name in copied if chosen.get(name) == 0}
    return cast(
        Settings, {name: value for name, value in (copied | chosen).items() if name not in dropped}
    )


def entrants_from(transaction: Transaction, name: str, places: str | None) -> list[Entrant]:
    """Return those in some places of the standings that have this name, best first."""
    return _from_tournament(transaction, load_tournament(transaction.session, name), places)


def _from_tournament(
    transaction: Transaction, source: LoadedTournament, places: str | None
) -> list[Entrant]:
    """Take places from a tournament's standings, in which the withdrawn hold none."""
    active, name = set(source.state.facts.active), source.row.name
    standings = source.state.standings()
    rows = [row for row in standings if row.entrant in active]
    first, last = _read_places(places or "1-", len(rows))
    if max(first, last) > len(rows):
        raise Conflict(
            _("{name} has no place {place}: the last of those still entered is {last}.").format(
                name=quoted(name), place=max(first, last), last=len(rows)
            ),
            field="places",
        )
    if not source.state.finished:
        unfinished = _("{name} is not finished, so its standings may still change.")
        transaction.warnings.append(unfinished.format(name=name))
    above = standings[: standings.index(rows[last - 1])]
    if gone := [source.label_of(row.entrant) for row in above if row.entrant not in active]:
        passed_over = _("Left out, having withdrawn from {name}: {names}.")
        transaction.news.append(passed_over.format(name=name, names=all_of(gone)))
    for edge in (first - 1, last):
        if 0 < edge < len(rows) and rows[edge].rank == rows[edge - 1].rank:
            level = (source.label_of(row.entrant) for row in rows if row.rank == rows[edge].rank)
            tied = _("Nothing separates {names} in {name}, so they are taken in the order shown.")
            transaction.warnings.append(tied.format(names=all_of(level), name=name))
    return [
        Entrant(source.lineups[row.entrant], source.teams.get(row.entrant))
        for row in rows[first - 1 : last]
    ]


def _read_places(text: str, count: int) -> tuple[int, int]:
    """Read ``1-8``, or ``9-`` for the ninth and all below, or ``3`` for one place."""
    if found := _PLACES.fullmatch(text):
        first = int(found[1])
        last = int(found[3]) if found[3] else max(count, first) if found[2] else first
        if 1 <= first <= last:
            return first, last
    raise Unreadable(
        _("{text} is not a range of places, such as 1-8.").format(text=quoted(text)), field="places"
    )
