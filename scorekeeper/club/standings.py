"""The use case that ranks the club by its finished matches."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from fractions import Fraction
from itertools import groupby

from sqlalchemy import ColumnElement, exists, func
from sqlmodel import Session, col, select

from scorekeeper.club.records.standings import ClubTable, Order, Standing
from scorekeeper.club.sheets.player_lookup import People, player_names
from scorekeeper.club.sheets.rules_lookup import rules_named, rules_named_or_in_file
from scorekeeper.club.sheets.summary import Figures
from scorekeeper.club.sheets.totals import Key, Sums, TotalsUpdate, stored_totals
from scorekeeper.club.transaction import UseCases
from scorekeeper.errors import Unreadable
from scorekeeper.games.rule_sets import restore_rules
from scorekeeper.i18n import _
from scorekeeper.notation.spelling import fold
from scorekeeper.notices import Field, Notice
from scorekeeper.store.tables import MatchRow, RulesRow, SideRow, TallyRow, table_of


class Standings(UseCases):
    """Ranks the club's players or partnerships."""

    def table(
        self,
        *,
        rules: str | None = None,
        since: date | None = None,
        until: date | None = None,
        by: Order = "wins",
        pairs: bool = False,
    ) -> ClubTable:
        """Return the club table of one game, ranked by wins, by the share of wins or by rating.

        A game's name covers its house rules too. Any other rule set's name covers only itself.
        By default it is the table of the club's default game.
        """
        if since and until and since > until:
            raise Unreadable(
                Notice.formatted(
                    _("{since} {first} is after {until} {last}."),
                    since=Field("since", _("From")),
                    first=since,
                    until=Field("until", _("Until")),
                    last=until,
                )
            )
        with self._database.reading() as session:
            name, rules_ids = rules_called(session, rules)
            counted: list[ColumnElement[bool]] = [col(MatchRow.rules_id).in_(rules_ids)]
            counted += [col(MatchRow.played_on) >= since] if since else []
            counted += [col(MatchRow.played_on) <= until] if until else []
            dated = since or until
            totals = sum_matches(session, counted) if dated else stored_totals(session, rules_ids)
            totals = _without_rounds_among_points(session, totals)
            ratings = None
            if by == "rating":
                from scorekeeper.club.ratings import ratings_from

                ratings = ratings_from(session, counted, pairs=pairs)
            rows = _ranked(by_entrant(totals, pairs), player_names(session), by, ratings)
            others = select(RulesRow.family).where(
                col(RulesRow.id).not_in(rules_ids),
                exists().where(col(TallyRow.rules_id) == RulesRow.id),
            )
            return ClubTable(name, by, tuple(rows), tuple(sorted(set(session.exec(others)))))


def rules_called(session: Session, typed: str | None) -> tuple[str, list[int]]:
    """Return the name of some rules, and the ids of the stored rule sets that it stands for."""
    stored = session.exec(select(RulesRow.id, RulesRow.name, RulesRow.family)).all()

    def ids(name: str) -> list[int]:
        return [each for each, *names in stored if fold(name) in map(fold, names)]

    typed = rules_named(session).family if typed is None else typed
    name = typed if ids(typed) else rules_named_or_in_file(session, typed).name
    return name, ids(name)


def sum_matches(session: Session, counted: Iterable[ColumnElement[bool]] = ()) -> dict[Key, Sums]:
    """Work out the same sums as the stored totals, from the matches themselves."""
    sides = table_of(SideRow).c
    query = (
        table_of(SideRow)
        .select()
        .with_only_columns(
            col(MatchRow.rules_id),
            sides.player_id,
            func.coalesce(sides.partner_id, sides.player_id),
            *(sides[name] for name in Figures._fields),
        )
        .join_from(table_of(SideRow), table_of(MatchRow))
        .where(sides.verdict.is_not(None), *counted)
    )
    totals = TotalsUpdate()
    for rules_id, player, partner, *figures in session.connection().execute(query):
        totals.add(rules_id, (player, partner), Figures(*figures))
    return totals.sums


def _without_rounds_among_points(session: Session, totals: dict[Key, Sums]) -> dict[Key, Sums]:
    """Keep rounds won out of the points for and against, where other matches counted points."""
    if len(used := {key.rules_id for key in totals}) < 2:
        return totals
    stored = session.exec(select(RulesRow).where(col(RulesRow.id).in_(used)))
    by_rounds = {
        row.id for row in stored if restore_rules(row.name, row.definition).game.terms.counts_rounds
    }
    left_out = by_rounds if by_rounds != used else set()
    return {
        key: sums._replace(points_for=0, points_against=0, margin=0)
        if key.rules_id in left_out
        else sums
        for key, sums in totals.items()
    }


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
    entrants: Mapping[People, Sums],
    names: Mapping[int, str],
    by: Order,
    ratings: Mapping[People, float] | None,
) -> Sequence[Standing]:
    def rating(people: People) -> float | None:
        return None if ratings is None else ratings.get(people, 0.0)

    merits: dict[Order, Callable[[People, Sums], tuple[float | Fraction, ...]]] = {
        "wins": lambda people, sums: (sums.won, _rate(sums), sums.margin),
        "rate": lambda people, sums: (_rate(sums), sums.won, sums.margin),
        "rating": lambda people, sums: (rating(people) or 0.0,),
    }
    merit = {people: merits[by](people, sums) for people, sums in entrants.items()}
    called = {people: "+".join(names[player] for player in people) for people in entrants}
    in_order = sorted(entrants, key=lambda people: fold(called[people]))
    in_order.sort(key=merit.__getitem__, reverse=True)
    rows: list[Standing] = []
    for _merit, level in groupby(in_order, merit.__getitem__):
        rank = len(rows) + 1
        rows += [standing(rank, called[each], entrants[each], rating(each)) for each in level]
    return rows


def standing(rank: int, name: str, sums: Sums, rating: float | None = None) -> Standing:
    won, drawn, lost, points_for, points_against, _margin, xeris, *_rest = sums
    return Standing(
        rank, name, sums.played, won, drawn, lost, points_for, points_against, xeris, rating
    )
