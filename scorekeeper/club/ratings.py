"""Works out ratings, each as a player's or a partnership's skill less three deviations."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from functools import partial

from sqlmodel import Session

from engine.skill import Skill, after_a_match
from scorekeeper.club.records.players import RatingPoint
from scorekeeper.club.replays import Bodies, Body, Replay, Subject
from scorekeeper.club.sheets.player_lookup import People
from scorekeeper.club.sheets.results import WAS_PLAYED, Result, Scope, between, results


def _advance(
    _session: Session, before: Mapping[People, Body], played: Sequence[Result], *, pairs: bool
) -> Bodies:
    """Rate some results. A body is the skill, its deviation, and the rating after each of them."""
    skills: dict[People, Skill] = {}
    history = defaultdict[People, list[Body]](list)

    def skill_of(member: People) -> Skill:
        return skills.get(member) or _skill_in(before.get(member, []))

    for match, day, _rules, sides in played:
        teams = [[side.people] if pairs else [(each,) for each in side.people] for side in sides]
        merits, dated = [side.merit for side in sides], day.isoformat()
        rated = after_a_match(
            [list(map(skill_of, team)) for team in teams],
            places=[sum(other > merit for other in merits) for merit in merits],
        )
        for team, new_skills in zip(teams, rated, strict=True):
            for member, skill in zip(team, new_skills, strict=True):
                skills[member] = skill
                if not pairs:
                    history[member].append([dated, match, skill.rating])
    return {member: [*skill, history[member]] for member, skill in skills.items()}


OF_PLAYERS = Subject("ratings", partial(_advance, pairs=False))
OF_PARTNERSHIPS = Subject("partnership ratings", partial(_advance, pairs=True))


def ratings_in(
    session: Session,
    scope: Scope,
    since: date | None = None,
    until: date | None = None,
    *,
    pairs: bool = False,
) -> dict[People, float]:
    """Rate each player, or each partnership. With ``since``, everyone starts afresh on that day."""
    subject = OF_PARTNERSHIPS if pairs else OF_PLAYERS
    if since:
        played = results(session, scope.condition, WAS_PLAYED, *between(since, until))
        bodies = subject.advance(session, {}, list(played))
    else:
        bodies = Replay(session, subject, scope, until).latest
    return {member: _skill_in(body).rating for member, body in bodies.items()}


def rating_with_history(
    session: Session, scope: Scope, player: int, since: date | None, until: date | None
) -> tuple[float | None, list[RatingPoint]]:
    """Return a player's rating at the end of a period, and after each of their matches in it."""
    replay = Replay(session, OF_PLAYERS, scope, until)
    history = (
        RatingPoint(date.fromisoformat(day), match, rating)
        for _skill, _deviation, points in replay.steps_of((player,), since)
        for day, match, rating in points
    )
    body = replay.latest.get((player,))
    rating = _skill_in(body).rating if body else None
    return rating, [point for point in history if point.date >= (since or date.min)]


def _skill_in(body: Body) -> Skill:
    return Skill(*body[:2])
