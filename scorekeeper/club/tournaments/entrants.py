"""Enters, finds, seeds and replaces a tournament's entrants."""

from collections.abc import Sequence
from itertools import chain
from random import Random, randrange
from statistics import fmean

from sqlalchemy import insert, or_
from sqlmodel import col, select

from engine.tournament.state import Tournament
from scorekeeper.club.sheets import player_lookup
from scorekeeper.club.sheets.loading import load_sheets
from scorekeeper.club.sheets.player_lookup import People
from scorekeeper.club.sheets.sheet import people_of
from scorekeeper.club.tournaments.loading import LoadedTournament
from scorekeeper.club.tournaments.refusals import too_many_entrants
from scorekeeper.club.tournaments.settings import field_for
from scorekeeper.club.tournaments.substitutes import seat_substitutes
from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import Conflict, NotFound, Refusal, quoted
from scorekeeper.games.interface import Game
from scorekeeper.i18n import _
from scorekeeper.notation.names import Lineup, find_side, side_name, sides_called
from scorekeeper.notation.spelling import did_you_mean, fold
from scorekeeper.notation.teams import (
    Entrant,
    Teams,
    all_names,
    people_meant,
    read_entrant,
    with_team,
)
from scorekeeper.notices import Notice
from scorekeeper.store.tables import (
    EntrantRow,
    PlayerRow,
    TournamentRow,
)

_LARGEST_DRAWN_SEED = 100_000


def _check_field(game: Game, state: Tournament, lineups: Sequence[Lineup]) -> None:
    """Refuse a field that could not sit down to this game in this format."""
    kind = state.format
    if kind.partners_drawn and (pair := next((each for each in lineups if len(each) > 1), None)):
        raise Conflict(
            _("In the format {format} people enter alone, so {name} cannot.").format(
                format=state.facts.format, name=side_name(pair)
            )
        )
    sizes = {len(lineup): lineup for lineup in lineups} or {1: ("A",)}
    samples = [("A", "B")] if kind.partners_drawn else list(sizes.values())
    seats = max(state.options.get("table_size", 2), state.options.get("final", 2))
    try:
        game.check_sides((samples * seats)[:seats])
    except Refusal as refusal:
        lead = _("These entrants, rules and format do not go together.")
        raise Conflict(lead, refusal.message) from None


def _check_teams(
    transaction: Transaction, tournament: LoadedTournament, entrants: Sequence[Entrant]
) -> None:
    """Refuse a team name that could also mean someone else. ``entrants`` are being entered."""
    coming = {frozenset(map(fold, each.lineup)) for each in entrants}
    others = [
        Entrant(lineup, tournament.teams.get(number))
        for number in tournament.state.facts.entrants
        if frozenset(map(fold, lineup := tournament.lineups[number])) not in coming
    ]
    people = {fold(name) for each in (*others, *entrants) for name in each.lineup}
    teams = set()
    for index, (lineup, team) in enumerate((*others, *entrants)):
        if team is None:
            continue
        if tournament.state.format.partners_drawn:
            raise Conflict(_("Partners change in every round, so there are no teams."))
        is_new = index >= len(others)
        is_a_player = fold(team) in people or (
            is_new and player_lookup.player_called(transaction.session, team)
        )
        if fold(team) in teams or (is_a_player and fold(team) not in map(fold, lineup)):
            taken = _("{team} cannot name this team: another team or a player is called that.")
            raise Conflict(taken.format(team=quoted(team)))
        teams.add(fold(team))


def read_new_entrants(transaction: Transaction, typed: Sequence[str]) -> list[Entrant]:
    """Read entrants as ``read_new_sides`` reads sides, but with no warning beside a team name."""
    player_lookup.read_new_sides(transaction, (each for each in typed if ":" not in each))
    session = transaction.session
    return [read_entrant(player_lookup.quote_known_names(session, each)) for each in typed]


def register(
    transaction: Transaction, tournament: LoadedTournament, entrants: Sequence[Entrant]
) -> list[int]:
    """Store entrants and return their numbers. Anyone entered before keeps their old number."""
    lineups = [entrant.lineup for entrant in entrants]
    state = tournament.state
    if len(lineups) > state.format.most_entrants:
        raise too_many_entrants(tournament.row.format, len(lineups), state.format.most_entrants)
    active = [tournament.lineups[number] for number in state.facts.active]
    player_lookup.refuse_repeats([*active, *lineups])
    _check_field(tournament.rules.game, state, [*active, *lineups])
    _check_teams(transaction, tournament, entrants)
    # Someone struck off before the draw, and since merged, may share their players with an entrant.
    known = {
        frozenset(tournament.people[number]): number
        for number in (*tournament.people, *state.facts.entrants)
    }
    last, numbers, rows = max(tournament.people, default=0), [], []
    session, ours = transaction.session, tournament.row.id
    found = player_lookup.find_or_create(transaction, lineups)
    for people, (_lineup, team) in zip(found, entrants, strict=True):
        if (number := known.get(frozenset(people))) is None:
            number = last = last + 1
            rows.append({"tournament_id": ours, "number": number, "team": team, **_columns(people)})
        elif team:
            session.get_one(EntrantRow, (ours, number)).team = team
        numbers.append(number)
    if rows:
        session.exec(insert(EntrantRow), params=rows)
    tournament.entrants_changed()
    return numbers


def enter_or_find(
    transaction: Transaction, tournament: LoadedTournament, typed: Sequence[str]
) -> list[int]:
    """Return the numbers of late arrivals, storing those who are not in the tournament yet."""
    field = with_their_partners(tournament, read_new_entrants(transaction, typed))
    present = [_already_in(tournament, each) for each in field]
    others = [each for each, number in zip(field, present, strict=True) if number is None]
    registered = iter(register(transaction, tournament, others))
    return [next(registered) if number is None else number for number in present]


def _already_in(tournament: LoadedTournament, entrant: Entrant) -> int | None:
    """Find an active entrant by all of their players' names, or by their team's."""
    names = set(map(fold, entrant.lineup))
    for number in tournament.state.facts.active:
        team = tournament.teams.get(number)
        if names == set(map(fold, tournament.lineups[number])) or (team and names == {fold(team)}):
            return number
    return None


def with_their_partners(tournament: LoadedTournament, entrants: Sequence[Entrant]) -> list[Entrant]:
    """Complete a name that belongs to a team or a pair that withdrew, so that it returns whole."""
    facts = tournament.state.facts
    active = set(facts.active)
    gone = [left.entrant for left in facts.withdrawals if left.entrant not in active]
    names = _all_names(tournament, gone)
    return [
        each._replace(lineup=tournament.lineups[gone[found[-1]]])
        if (found := sides_called(side_name(each.lineup), names, prefixes=False))
        else each
        for each in entrants
    ]


def find_entrant(tournament: LoadedTournament, typed: str) -> int:
    """Find an entrant by a name or a part of one, preferring those who have not withdrawn.

    The whole name of someone in the club means that person, and never a longer name.
    """
    facts = tournament.state.facts
    for numbers in (facts.active, facts.entrants):
        if sides_called(typed, _all_names(tournament, numbers), prefixes=False):
            return _one_of(tournament, numbers, typed)
    people = player_lookup.read_side(tournament.session, typed)
    members = (player_lookup.player_called(tournament.session, each) for each in people)
    named = {member.id for member in members if member}
    numbers = [number for number in facts.entrants if named.issubset(tournament.people[number])]
    if sides_called(typed, _all_names(tournament, numbers)):
        return _one_of(tournament, numbers, typed)
    raise NotFound(
        _("{name} is not entered in {tournament}.").format(
            name=quoted(typed), tournament=tournament.row.name
        ),
        did_you_mean(typed, chain.from_iterable(_all_names(tournament, facts.entrants))),
    )


def find_different_entrants(tournament: LoadedTournament, typed: Sequence[str]) -> list[int]:
    numbers = [find_entrant(tournament, each) for each in typed]
    if twice := next((each for each in numbers if numbers.count(each) > 1), None):
        wording = _("Both names are {name}. Name two entrants.")
        raise Conflict(wording.format(name=tournament.label_of(twice)))
    return numbers


def _all_names(tournament: LoadedTournament, numbers: Sequence[int]) -> list[Lineup]:
    return all_names(*_lineups_and_teams(tournament, numbers))


def _one_of(tournament: LoadedTournament, numbers: Sequence[int], typed: str) -> int:
    lineups, teams = _lineups_and_teams(tournament, numbers)
    return numbers[find_side(people_meant(typed, lineups, teams), lineups)]


def _lineups_and_teams(
    tournament: LoadedTournament, numbers: Sequence[int]
) -> tuple[list[Lineup], Teams]:
    return [tournament.lineups[each] for each in numbers], list(map(tournament.teams.get, numbers))


def seeded(transaction: Transaction, tournament: LoadedTournament) -> Tournament:
    """Return the engine's tournament with its entrants in the order of the first draw."""
    order = list(tournament.state.facts.entrants)
    if tournament.row.seeding == "random":
        seed = (
            randrange(_LARGEST_DRAWN_SEED) if tournament.row.seed is None else tournament.row.seed
        )
        order.sort()
        Random(seed).shuffle(order)
        transaction.news.append(
            Notice.formatted(
                _("Seeded by lot; {option} {seed} repeats this draw."),
                option=field_for("seed"),
                seed=seed,
            )
        )
    elif tournament.row.seeding == "rating":
        from scorekeeper.club.ratings import ratings_in
        from scorekeeper.club.sheets.results import Scope

        game = Scope.stored(transaction.session, tournament.rules.family)
        ratings = ratings_in(transaction.session, game)
        order.sort(
            key=lambda each: -fmean(ratings.get((one,), 0.0) for one in tournament.people[each])
        )
    return Tournament(tournament.state.facts._replace(entrants=tuple(order)))


def substitute(transaction: Transaction, tournament: LoadedTournament, old: str, new: str) -> None:
    """Give an entrant's place to others. Finished matches stay with those who played them."""
    number, [(lineup, team)] = find_entrant(tournament, old), read_new_entrants(transaction, [new])
    before, old_team = tournament.lineups[number], tournament.teams.get(number)
    if number not in tournament.state.facts.active:
        raise Conflict(_("{name} has already withdrawn.").format(name=tournament.label_of(number)))
    if len(lineup) == len(player_lookup.read_side(transaction.session, old)) == 1 < len(before):
        leaving = find_side(old, [(name,) for name in before])
        lineup = (*before[:leaving], *lineup, *before[leaving + 1 :])
    active = [tournament.lineups[each] for each in tournament.state.facts.active if each != number]
    player_lookup.refuse_repeats([*active, lineup])
    _check_field(tournament.rules.game, tournament.state, [*active, lineup])
    [people] = player_lookup.find_or_create(transaction, [lineup])
    if team is None and not set(people).isdisjoint(tournament.people[number]):
        team = old_team
    # The same people may come back under a new team name.
    rivals = (
        each for each in tournament.state.facts.entrants if each != number or team == old_team
    )
    if any(set(tournament.people[each]) == set(people) for each in rivals):
        raise Conflict(_("{name} is already entered.").format(name=side_name(lineup)))
    row = transaction.session.get_one(EntrantRow, (tournament.row.id, number))
    row.sqlmodel_update({"team": team, **_columns(people)})
    tournament.entrants_changed()
    _check_teams(transaction, tournament, [Entrant(lineup, team)])
    theirs = [
        scheduled.id
        for scheduled in tournament.matches.values()
        if any(number in side for side in scheduled.sides)
    ]
    for sheet in load_sheets(transaction.session, theirs):
        seat_substitutes(transaction, tournament, sheet)
    transaction.news.append(
        _("{new} takes the place of {old}.").format(
            new=with_team(tournament.name_of(number), team),
            old=with_team(side_name(before), old_team),
        )
    )


def merge_entrants(transaction: Transaction, old: PlayerRow, kept: PlayerRow) -> None:
    """Carry a mistyped player's places in tournaments over to the right one."""
    both = (old.id, kept.id)
    theirs = or_(col(EntrantRow.player_id).in_(both), col(EntrantRow.partner_id).in_(both))
    rows = transaction.session.exec(
        select(EntrantRow, TournamentRow).join(TournamentRow).where(theirs)
    ).all()
    entered = {
        (tournament.id, player)
        for entrant, tournament in rows
        if entrant.number in tournament.draws["entrants"]
        for player in people_of(entrant)
    }
    for entrant, tournament in rows:
        if all((tournament.id, player) in entered for player in both):
            raise Conflict(
                _(
                    "{old} and {new} both play in {tournament}, so they cannot be one person."
                ).format(old=old.name, new=kept.name, tournament=tournament.name)
            )
        people = tuple(kept.id if player == old.id else player for player in people_of(entrant))
        entrant.sqlmodel_update(_columns(people))


def _columns(people: People) -> dict[str, int | None]:
    return {"player_id": people[0], "partner_id": people[1] if len(people) > 1 else None}
