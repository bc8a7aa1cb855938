"""Describes a tournament in words, for both the terminal and the pages."""

from collections.abc import Sequence

from scorekeeper.club.records.matches import Status
from scorekeeper.club.records.tournaments import Fixture, Rank, Rest, Tournament
from scorekeeper.i18n import _, all_of, ngettext
from scorekeeper.views import phrases


def format_title(tournament: Tournament) -> str:
    return {
        "single": _("knockout"),
        "double": _("double elimination"),
        "round-robin": _("round robin"),
        "swiss": _("Swiss"),
        "groups": _("groups and knockout"),
        "melee": _("mêlée"),
        "tables": _("tables"),
    }.get(tournament.format, tournament.format)


def details(tournament: Tournament) -> str:
    """Describe a tournament, as in ``Swiss, xeri, 21 entrants, 5 rounds``."""
    count, rounds = len(tournament.entrants), tournament.options.get("rounds")
    parts = [format_title(tournament), tournament.rules]
    parts.append(ngettext("{count} entrant", "{count} entrants", count).format(count=count))
    if isinstance(rounds, int) and rounds and count:
        parts.append(ngettext("{count} round", "{count} rounds", rounds).format(count=rounds))
    return ", ".join(parts)


def state(tournament: Tournament) -> str:
    if tournament.winner:
        return _("{name} is the champion of {tournament}.").format(
            name=tournament.winner, tournament=tournament.name
        )
    if tournament.finished:
        return _("Finished, with no single champion.")
    if not tournament.started:
        return _("The draw has not been made.")
    return _("The next round has not been paired.") if tournament.due else _("Under way.")


def sides(fixture: Fixture) -> str:
    if fixture.match.sides:  # They differ from the seats once a substitute has come in.
        match = fixture.match
        return " – ".join(side.name for side in match.sides if side.playing or not match.is_open)
    return " – ".join(seat.name or seat.awaits or "" for seat in fixture.seats)


def stage(fixture: Fixture) -> str:
    parts = [_("group {group}").format(group=fixture.group)] if fixture.group else []
    parts.append(phrases.stage(fixture.section, fixture.round))
    return ", ".join(
        parts + ([_("game {number}").format(number=fixture.game)] if fixture.game > 1 else [])
    )


def progress(fixture: Fixture) -> str:
    """Return a match's score, or say that it was a walkover."""
    match = fixture.match
    if match.ending and match.ending.is_walkover:
        return (
            _("{name} by walkover").format(name=match.winner) if match.winner else _("nobody came")
        )
    if match.status is Status.PLAYING:
        return "–".join(str(side.total) for side in match.sides if side.playing)
    return phrases.score(match) if match.status is Status.FINISHED else ""


def resting(rests: Sequence[Rest]) -> str:
    names = [
        f"{rest.name} (+{phrases.number(rest.points)})" if rest.points else rest.name
        for rest in rests
    ]
    return _("Sitting out: {names}.").format(names=all_of(names))


def tiebreak_names(ranks: Sequence[Rank]) -> list[str]:
    return list(dict.fromkeys(name for row in ranks for name in row.tiebreaks))


def tiebreak(name: str) -> tuple[str, str]:
    """Return a short heading for a tie-break, and a description of it."""
    return {
        "head-to-head": (_("H2H"), _("score in the matches among the tied, if all have met")),
        "buchholz": (_("BH"), _("Buchholz, the sum of the opponents' scores")),
        "buchholz-cut1": (_("BH-1"), _("Buchholz without the weakest round")),
        "sonneborn-berger": (_("SB"), _("each opponent's score, times the result against them")),
        "difference": (_("Diff"), _("points for, less points against")),
        "points": (_("Pts"), _("points for; penalties count below zero")),
        "xeris": (_("Xeris"), _("xeris made")),
        "wins": (_("Wins"), _("matches won")),
    }[name]
