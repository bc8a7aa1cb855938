"""Takes a new tournament's settings or entrants from another tournament, or from a season."""

import re
from collections.abc import Iterator, Sequence
from typing import cast

from engine.tournament.formats import format_named
from engine.tournament.knockout import knockout_defaults
from scorekeeper.club.records.seasons import Season
from scorekeeper.club.season_tables import season_called, season_with_table
from scorekeeper.club.tournaments.loading import (
    LoadedTournament,
    load_tournament,
    tournament_called,
)
from scorekeeper.club.tournaments.settings import ARRANGEMENTS, Settings
from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import Ambiguous, Conflict, Unreadable, quoted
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
    session = transaction.session
    if season := season_called(session, name):
        if tournament_called(session, name):
            wording = _("{name} is both a season and a tournament. Rename one of them.")
            raise Ambiguous(wording.format(name=quoted(name)), field="from")
        return _from_season(transaction, season_with_table(session, season), places)
    return _from_tournament(transaction, load_tournament(session, name), places)


def _from_season(transaction: Transaction, season: Season, places: str | None) -> list[Entrant]:
    chosen = _chosen(
        transaction, season.name, [(row.rank, row.name) for row in season.rows], places
    )
    if not all(night.finished for night in season.nights):
        _warn_of_changes(transaction, season.name)
    return [Entrant((row.name,), None) for row in season.rows[chosen]]


def _from_tournament(
    transaction: Transaction, source: LoadedTournament, places: str | None
) -> list[Entrant]:
    """Take places from a tournament's standings, in which the withdrawn hold none."""
    active, name = set(source.state.facts.active), source.row.name
    standings = source.state.standings()
    rows = [row for row in standings if row.entrant in active]
    chosen = _chosen(
        transaction, name, [(row.rank, source.label_of(row.entrant)) for row in rows], places
    )
    if not source.state.finished:
        _warn_of_changes(transaction, name)
    above = standings[: standings.index(rows[chosen][-1])]
    if gone := [source.label_of(row.entrant) for row in above if row.entrant not in active]:
        passed_over = _("Left out, having withdrawn from {name}: {names}.")
        transaction.news.append(passed_over.format(name=name, names=all_of(gone)))
    return [
        Entrant(source.lineups[row.entrant], source.teams.get(row.entrant)) for row in rows[chosen]
    ]


def _chosen(
    transaction: Transaction, name: str, ranked: Sequence[tuple[int, str]], places: str | None
) -> slice:
    """Return where the places lie among the ranks and names, and warn of a tie at either edge."""
    first, last = _read_places(places or "1-", len(ranked))
    if max(first, last) > len(ranked):
        raise Conflict(
            _("{name} has no place {place}: the last of those still entered is {last}.").format(
                name=quoted(name), place=max(first, last), last=len(ranked)
            ),
            field="places",
        )
    chosen = slice(first - 1, last)
    transaction.warnings += ties_at_the_edges(name, ranked, chosen)
    return chosen


def ties_at_the_edges(name: str, ranked: Sequence[tuple[int, str]], places: slice) -> Iterator[str]:
    """Yield a warning for each tie that taking these places of the ranks and names would split."""
    for edge in (places.start, places.stop):
        if 0 < edge < len(ranked) and ranked[edge][0] == ranked[edge - 1][0]:
            level = (label for rank, label in ranked if rank == ranked[edge][0])
            tied = _("Nothing separates {names} in {name}, so they are taken in the order shown.")
            yield tied.format(names=all_of(level), name=name)


def _warn_of_changes(transaction: Transaction, name: str) -> None:
    unfinished = _("{name} is not finished, so its standings may still change.")
    transaction.warnings.append(unfinished.format(name=name))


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
