"""Describes a tournament in words, for both the terminal and the pages."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from itertools import chain
from math import ceil

from engine.tournament.schedule import Section
from engine.tournament.stages.qualifying import Prospect
from engine.tournament.standings import BY_HAND
from scorekeeper.club.records.matches import Match, Status
from scorekeeper.club.records.round_names import series_score
from scorekeeper.club.records.tournaments import Fixture, Forecast, Rank, Rest, Seat, Tournament
from scorekeeper.games.rule_sets import display_name
from scorekeeper.i18n import _, all_of, ngettext, pgettext
from scorekeeper.notation.teams import with_team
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
    """Describe a tournament, as in ``Swiss, Xeri, 21 entrants, 5 rounds``."""
    count, rounds = len(tournament.entrants), tournament.options.get("rounds")
    parts = [format_title(tournament), display_name(tournament.rules)]
    parts.append(ngettext("{count} entrant", "{count} entrants", count).format(count=count))
    if isinstance(rounds, int) and rounds and count:
        parts.append(ngettext("{count} round", "{count} rounds", rounds).format(count=rounds))
    if cut := tournament.options.get("cut"):
        parts.append(_("then a knockout of {count}").format(count=cut))
    return ", ".join(parts)


def forecast(size: Forecast) -> str:
    """Say how many matches a tournament has, and about how long they will take."""
    wording = _("{matches}, about {time} at {minutes} minutes a match.")
    return wording.format(matches=_matches(size), time=_time(size), minutes=size.minutes_a_match)


def size(size: Forecast) -> tuple[str, str]:
    """Give a forecast in short, as ``12 matches`` and ``1 h 30 min``."""
    return _matches(size), _time(size)


def _matches(size: Forecast) -> str:
    wording = ngettext("{count} match", "{count} matches", size.most_matches)
    return wording.format(count=_from_to(str(size.fewest_matches), str(size.most_matches)))


def _time(size: Forecast) -> str:
    return _from_to(_duration(size.fewest_minutes), _duration(size.most_minutes))


def _from_to(least: str, most: str) -> str:
    return least if least == most else _("{least} to {most}").format(least=least, most=most)


def _duration(total: int) -> str:
    hours, minutes = divmod(total, 60)
    parts = [_("{hours} h").format(hours=hours)] if hours else []
    return " ".join(parts + ([_("{minutes} min").format(minutes=minutes)] if minutes else []))


def state(tournament: Tournament) -> str:
    if tournament.winner:
        return _("{name} is the champion of {tournament}.").format(
            name=tournament.label(tournament.winner), tournament=tournament.name
        )
    if tournament.finished:
        return _("Finished, with no single champion.")
    if not tournament.started:
        return _("The draw has not been made.")
    return _("The next round has not been paired.") if tournament.due else _("Under way.")


def sides(fixture: Fixture, teams: Mapping[str, str] | None = None, full: bool = False) -> str:
    """Name a match's sides. With ``full``, a team's players follow its name."""
    match = fixture.match
    if not match.sides:  # Once it has them, they differ from the seats after a substitution.
        return " – ".join(seat_text(seat, teams) for seat in fixture.seats)
    shown = (side for side in match.sides if side.playing or not match.is_open)
    return " – ".join(with_team(side.name, side.team) if full else side.label for side in shown)


def seat_text(seat: Seat, teams: Mapping[str, str] | None) -> str:
    return (teams or {}).get(seat.name, seat.name) if seat.name else seat.awaits or ""


def listed_rounds(tournament: Tournament) -> dict[int, list[Fixture]]:
    """Group by round the matches that are shown as a list, and not in a tree."""
    rounds = defaultdict(list)
    for fixture in tournament.fixtures:
        if fixture.section is Section.MAIN or not tournament.tree:
            rounds[fixture.round].append(fixture)
    return dict(rounds)


def stage(fixture: Fixture) -> str:
    parts = [_("group {group}").format(group=fixture.group)] if fixture.group else []
    parts.append(fixture.round_name)
    return ", ".join(
        parts + ([_("game {number}").format(number=fixture.game)] if fixture.game > 1 else [])
    )


def series(fixture: Fixture, teams: Mapping[str, str] | None = None) -> str:
    """Say how a match's series stands, as in ``Maria leads 1–0``. It is empty for one match."""
    if fixture.best_of == 1:
        return ""
    if not any(fixture.wins):
        return _("best of {count}").format(count=fixture.best_of)
    first, second = (seat_text(seat, teams) for seat in fixture.seats)
    return series_score((first, second), fixture.wins, fixture.best_of)


def prospect(row: Rank) -> str:
    """Say whether an entrant reaches the second stage. It is empty if there is none."""
    return {
        Prospect.THROUGH: pgettext("reaching the next stage", "through"),
        Prospect.OUT: pgettext("reaching the next stage", "out"),
        Prospect.IN_DOUBT: pgettext("reaching the next stage", "in doubt"),
        None: "",
    }[row.prospect]


def progress(fixture: Fixture) -> str:
    """Return a match's score, or say that it was a walkover."""
    match = fixture.match
    if match.ending and match.ending.is_walkover:
        winner = match.label(match.winner)
        return _("{name} by walkover").format(name=winner) if winner else _("nobody came")
    if match.status is Status.PLAYING:
        return "–".join(str(side.total) for side in match.sides if side.playing)
    return phrases.score(match) if match.status is Status.FINISHED else ""


def clock(match: Match, now: datetime) -> str:
    """Say how much of a match's time is left, in whole minutes."""
    if match.deadline is None:
        return ""
    left = ceil((match.deadline - now) / timedelta(minutes=1))
    return _("{minutes} min").format(minutes=left) if left > 0 else _("time is up")


def resting(rests: Sequence[Rest], teams: Mapping[str, str] | None = None) -> str:
    names = [
        seat_text(Seat(rest.name), teams)
        + (f" (+{phrases.number(rest.points)})" if rest.points else "")
        for rest in rests
    ]
    return _("Sitting out: {names}.").format(names=all_of(names))


def settled_by_hand(tournament: Tournament) -> str:
    """Name those whom the organiser put below someone level with them, if there are any."""
    rows = chain(tournament.first_stage, tournament.ranks, *tournament.groups.values())
    names = dict.fromkeys(row.label for row in rows if row.decided_by == BY_HAND)
    wording = _("Placed by hand, below someone level with them: {names}.")
    return wording.format(names=all_of(names)) if names else ""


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
