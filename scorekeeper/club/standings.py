"""The use cases that rank the club by its finished matches."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from fractions import Fraction
from itertools import groupby
from operator import neg

from sqlalchemy import ColumnElement, func, or_
from sqlmodel import Session, select

from scorekeeper.club.records.standings import ClubRecords, ClubTable, Order, Standing
from scorekeeper.club.replays import reading_with_checkpoints
from scorekeeper.club.sheets.player_lookup import People, player_names
from scorekeeper.club.sheets.results import Scope, between
from scorekeeper.club.sheets.rules_lookup import stored_games
from scorekeeper.club.sheets.totals import Key, Sums, other_games, stored_totals, summed_totals
from scorekeeper.club.transaction import UseCases
from scorekeeper.notation.spelling import fold
from scorekeeper.store.tables import MatchRow


class Standings(UseCases):
    """Ranks the club's players or partnerships.

    Each answer is about one game, by default the club's own. As ``rules``, a game's name covers
    its house rules too. Any other rule set's name covers only itself.
    """

    def table(
        self,
        *,
        rules: str | None = None,
        since: date | None = None,
        until: date | None = None,
        by: Order = "wins",
        pairs: bool = False,
    ) -> ClubTable:
        """Return the club table, ranked by wins, by the share of wins or by rating."""
        period = between(since, until)
        with reading_with_checkpoints(self._database) as session:
            scope = Scope.called(session, rules)
            totals = _totals_in(session, scope, period)
            ratings = None
            if by == "rating":
                from scorekeeper.club.ratings import ratings_in

                ratings = ratings_in(session, scope, since, until, pairs=pairs)
            rows = _ranked(Careers(session, totals, pairs), player_names(session), by, ratings)
            return ClubTable(scope.name, by, tuple(rows), other_games(session, scope.ids))

    def records(self, *, rules: str | None = None) -> ClubRecords:
        """Return the most xeris in a round, the greatest comebacks, the longest runs and titles."""
        from scorekeeper.club.club_records import records_of

        with reading_with_checkpoints(self._database) as session:
            return records_of(session, Scope.called(session, rules))


class Careers:
    """The sums of each player or partnership, with the different kinds of score kept apart."""

    def __init__(self, session: Session, totals: Mapping[Key, Sums], pairs: bool) -> None:
        games = stored_games(session, {key.rules_id for key in totals})
        by_rounds = {rules for rules, game in games.items() if game.terms.counts_rounds}
        # Where other matches counted points, rounds won stay out of the points for and against.
        left_out = by_rounds if by_rounds != games.keys() else set()
        self.sums = by_entrant(
            {
                key: sums._replace(points_for=0, points_against=0, margin=0)
                if key.rules_id in left_out
                else sums
                for key, sums in totals.items()
            },
            pairs,
        )
        # Last Card, whose table is open to all comers, scores either rounds won or penalties.
        last_card = {key: sums for key, sums in totals.items() if games[key.rules_id].open_table}
        penalised = {key for key in last_card if games[key.rules_id].terms.lowest_wins}
        self._rounds = by_entrant({key: totals[key] for key in last_card.keys() - penalised}, pairs)
        self._penalties = by_entrant({key: totals[key] for key in penalised}, pairs)

    def standing(
        self, rank: int, name: str, people: People, rating: float | None = None
    ) -> Standing:
        sums = self.sums.get(people, Sums())
        rounds, penalties = self._rounds.get(people), self._penalties.get(people)
        return Standing(
            rank,
            name,
            sums.played,
            sums.won,
            sums.drawn,
            sums.lost,
            sums.points_for,
            sums.points_against,
            sums.xeris,
            rating,
            xeri_rounds=sums.xeri_rounds,
            average_place=round(sums.places / sums.played, 2) if sums.played else None,
            rounds_won=rounds.points_for if rounds else None,
            penalty_points=penalties.points_for if penalties else None,
        )


def _totals_in(
    session: Session, scope: Scope, period: Sequence[ColumnElement[bool]]
) -> dict[Key, Sums]:
    """Sum a period's matches or, if they are most of the club's, subtract the others."""
    if not period:
        return stored_totals(session, scope.ids)
    outside = or_(*(~limit for limit in period))
    count = select(func.count()).select_from(MatchRow)
    if session.exec(count.where(*period)).one() <= session.exec(count.where(outside)).one():
        return summed_totals(session, scope.condition, *period)
    totals = stored_totals(session, scope.ids)
    for key, sums in summed_totals(session, scope.condition, outside).items():
        totals[key] = totals.get(key, Sums()).plus(map(neg, sums))
    return {key: sums for key, sums in totals.items() if sums.played > 0}


def by_entrant(totals: Mapping[Key, Sums], pairs: bool) -> dict[People, Sums]:
    entrants: dict[People, Sums] = {}
    for (_rules, first, second), sums in totals.items():
        if pairs:
            credited: Iterable[People] = [(first, second)] if first != second else []
        else:
            credited = {(first,), (second,)}
        for entrant in credited:
            entrants[entrant] = entrants[entrant].plus(sums) if entrant in entrants else sums
    return entrants


def _rate(sums: Sums) -> Fraction:
    return Fraction(2 * sums.won + sums.drawn, 2 * sums.played)


def _ranked(
    careers: Careers, names: Mapping[int, str], by: Order, ratings: Mapping[People, float] | None
) -> Sequence[Standing]:
    def rating(people: People) -> float | None:
        return None if ratings is None else ratings.get(people, 0.0)

    merits: dict[Order, Callable[[People, Sums], tuple[float | Fraction, ...]]] = {
        "wins": lambda people, sums: (sums.won, _rate(sums), sums.margin),
        "rate": lambda people, sums: (_rate(sums), sums.won, sums.margin),
        "rating": lambda people, sums: (rating(people) or 0.0,),
    }
    merit = {people: merits[by](people, sums) for people, sums in careers.sums.items()}
    called = {people: "+".join(names[player] for player in people) for people in merit}
    in_order = sorted(merit, key=lambda people: fold(called[people]))
    in_order.sort(key=merit.__getitem__, reverse=True)
    rows: list[Standing] = []
    for _merit, level in groupby(in_order, merit.__getitem__):
        rank = len(rows) + 1
        rows += [careers.standing(rank, called[each], each, rating(each)) for each in level]
    return rows
