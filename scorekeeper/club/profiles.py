"""Works out a player's profile from their finished matches."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date

from sqlmodel import Session

from engine.match import Verdict
from scorekeeper.club.head_to_head import meetings, verdict_against
from scorekeeper.club.ratings import rating_with_history
from scorekeeper.club.records.players import Profile, Record
from scorekeeper.club.sheets.player_lookup import player_names
from scorekeeper.club.sheets.results import Scope, between, played_by
from scorekeeper.club.sheets.totals import other_games, stored_totals, summed_totals
from scorekeeper.club.standings import Careers
from scorekeeper.store.tables import PlayerRow

_FORM_MATCHES = 10


def profile_of(
    session: Session, player: PlayerRow, scope: Scope, since: date | None, until: date | None
) -> Profile:
    period, verdicts = between(since, until), []
    against, beside = defaultdict[int, list[str]](list), defaultdict[int, list[str]](list)
    for _result, own, others in meetings(session, [player.id], scope.condition, *period):
        verdicts.append(own.verdict)
        for partner in own.people:
            beside[partner].append(own.verdict)
        for other in others:
            verdict = verdict_against(own, other)
            for opponent in other.people:
                against[opponent].append(verdict)
    beside.pop(player.id, None)
    names = player_names(session, [*against, *beside])
    opponents, partners = _records(against, names), _records(beside, names)
    if period:
        totals = summed_totals(session, scope.condition, played_by(player.id), *period)
    else:
        totals = stored_totals(session, scope.ids, player.id)
    row = Careers(session, totals, pairs=False).standing(0, player.name, (player.id,))
    rating, history = rating_with_history(session, scope, player.id, since, until)
    return Profile(
        player.name,
        scope.name,
        row.played,
        row.won,
        row.drawn,
        row.lost,
        row.points_for,
        row.points_against,
        row.xeris,
        xeri_rate=round(row.xeris / row.xeri_rounds, 2) if row.xeri_rounds else None,
        rating=rating,
        form=tuple(map(Verdict, verdicts[-_FORM_MATCHES:])),
        opponents=tuple(sorted(opponents, key=lambda each: (-sum(each[1:]), each.name))),
        partners=tuple(sorted(partners, key=lambda each: (-_smoothed_rate(each), each.name))),
        history=tuple(history),
        xeri_rounds=row.xeri_rounds,
        average_place=row.average_place,
        rounds_won=row.rounds_won,
        penalty_points=row.penalty_points,
        others=other_games(session, scope.ids, player.id),
    )


def _records(verdicts: Mapping[int, list[str]], names: Mapping[int, str]) -> Iterable[Record]:
    return (Record(names[other], *map(each.count, Verdict)) for other, each in verdicts.items())


def _smoothed_rate(record: Record) -> float:
    """Add one win and one loss to the rate, so that one lucky match does not beat nine in ten."""
    return (record.won + record.drawn / 2 + 1) / (record.won + record.drawn + record.lost + 2)
