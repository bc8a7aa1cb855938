"""Works out ratings by replaying the results, so that corrections are always in them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from openskill.models import PlackettLuce, PlackettLuceRating
from sqlalchemy import ColumnElement, select
from sqlmodel import Session, col

from engine.match import Ending, Verdict
from scorekeeper.club.sheets.player_lookup import People
from scorekeeper.store.tables import MatchRow, SideRow


def ratings_from(
    session: Session, counted: Iterable[ColumnElement[bool]], pairs: bool = False
) -> dict[People, float]:
    """Rate each player, or with ``pairs`` each partnership, as skill less three deviations."""
    model = PlackettLuce()
    skills: defaultdict[People, PlackettLuceRating] = defaultdict(model.rating)
    for sides in _results(session, counted):
        teams = [[people] if pairs else [(each,) for each in people] for people, _merit in sides]
        merits = [merit for _people, merit in sides]
        rated = model.rate(
            [[skills[member] for member in team] for team in teams],
            ranks=[sum(other > merit for other in merits) for merit in merits],
        )
        for team, ratings in zip(teams, rated, strict=True):
            skills.update(zip(team, ratings, strict=True))
    return {member: round(skill.ordinal(), 2) for member, skill in skills.items()}


def _results(
    session: Session, counted: Iterable[ColumnElement[bool]]
) -> Iterator[list[tuple[People, tuple[bool, int]]]]:
    """Yield each played match in order of date, as its sides and how well each did."""
    played = [ending for ending in Ending if not ending.is_walkover]
    query = (
        select(
            col(MatchRow.id),
            col(SideRow.player_id),
            col(SideRow.partner_id),
            col(SideRow.verdict),
            col(SideRow.margin),
        )
        .join_from(MatchRow, SideRow)
        .where(col(SideRow.verdict).is_not(None), col(MatchRow.ending).in_(played), *counted)
        .order_by(col(MatchRow.played_on), col(MatchRow.id), col(SideRow.position))
    )
    for _match, rows in groupby(session.connection().execute(query), itemgetter(0)):
        yield [
            (tuple(sorted({player, partner or player})), (verdict != Verdict.LOST, margin))
            for _id, player, partner, verdict, margin in rows
        ]
