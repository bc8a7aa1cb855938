"""The use cases that run a tournament."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date
from fractions import Fraction
from functools import reduce
from typing import Unpack

from sqlmodel import col, select

from engine.tournament import state as engine
from scorekeeper import limits
from scorekeeper.club.records.log import Action
from scorekeeper.club.records.notices import Notices, as_notices
from scorekeeper.club.records.tournaments import Tournament
from scorekeeper.club.sheets.create import agreed_terms, store_rules
from scorekeeper.club.sheets.loading import load_sheets
from scorekeeper.club.tournaments import messages, snapshots, sync
from scorekeeper.club.tournaments.entrants import (
    find_entrant,
    register,
    seeded,
    substitute,
    with_their_partners,
)
from scorekeeper.club.tournaments.latecomers import seat_again
from scorekeeper.club.tournaments.loading import (
    LoadedTournament,
    how_to_restore,
    load_tournament,
    tournament_called,
)
from scorekeeper.club.tournaments.refusals import already_played, as_refusals
from scorekeeper.club.tournaments.settings import Seeding, Settings, field_for, format_options
from scorekeeper.club.tournaments.stored_facts import stored_draws
from scorekeeper.club.tournaments.table_numbers import remember_seating
from scorekeeper.club.transaction import Transaction, UseCases
from scorekeeper.errors import Conflict, NotFound, Refusal, Unreadable, quoted
from scorekeeper.games.rule_sets import GAMES, RuleSet, load_rules
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _, all_of
from scorekeeper.notation.names import read_lineup, read_name
from scorekeeper.notation.spelling import fold
from scorekeeper.notices import Notice
from scorekeeper.store.tables import TournamentRow

_LARGEST_SEED = 2**31 - 1


class Tournaments(UseCases):
    """Runs tournaments, each known by its name. An unknown name raises ``NotFound``.

    A method that changes a tournament returns it with the matches to play now.
    """

    def new(
        self,
        name: str,
        *entrants: str,
        format: str,  # noqa: A002 (the command line's word for it)
        rules: str | None = None,
        target: int | None = None,
        max_rounds: int | None = None,
        dealer: str | None = None,
        on: date | None = None,
        **options: Unpack[Settings],
    ) -> Tournament:
        """Create a tournament with these entrants, best seed first. ``next`` then makes the draw.

        Without ``rules``, it takes those of the first game that fits the format. Raises
        ``Conflict`` if the name is taken, or if the entrants, rules and options do not go together.
        """
        name, lineups = read_name(name), [read_lineup(entrant) for entrant in entrants]
        tables, seed, chosen = options.get("tables"), options.get("seed"), format_options(options)
        seeding = options.get("seeding") or ("listed" if seed is None else "random")
        _check_arrangements(tables, seeding, seed)
        with as_refusals(format):
            state = engine.Tournament.create(format, chosen, range(1, len(lineups) + 1))
        rule_set = load_rules(rules) if rules else _usual_rules(state)
        terms = agreed_terms(rule_set.game.terms, target, max_rounds)
        with self._transaction(
            Action.NEW_TOURNAMENT, name, *entrants, format=format, **chosen
        ) as transaction:
            _refuse_taken_name(transaction, name)
            row = TournamentRow(
                name=name,
                key=fold(name),
                format=format,
                options=dict(chosen),
                draws=stored_draws(state.facts._replace(entrants=())),
                rules_id=store_rules(transaction.session, rule_set),
                target=terms.target,
                max_rounds=terms.max_rounds,
                played_on=on,
                tables=tables,
                seeding=seeding,
                seed=seed,
            )
            transaction.session.add(row)
            transaction.log()
            tournament = LoadedTournament(transaction.session, row)
            register(transaction, tournament, lineups)
            tournament.move_to(state)
            row.dealer = find_entrant(tournament, dealer) if dealer else None
            return replace(snapshots.outline(tournament), notices=transaction.notices())

    def next(self, name: str, *, allow_rematch: bool = False) -> Tournament:
        """Make the draw that is due, if there is one, and return the matches to play now."""
        with self._changing(Action.DRAW, name, allow_rematch=allow_rematch) as (
            transaction,
            tournament,
        ):
            if tournament.state.due:
                messages.warn_of_ties_for_a_place(transaction, tournament)
                state = (
                    tournament.state
                    if tournament.state.started
                    else seeded(transaction, tournament)
                )
                _apply(transaction, tournament, state.draw(allow_rematch=allow_rematch))
            return replace(snapshots.with_open_matches(tournament), notices=transaction.notices())

    def add(self, name: str, *entrants: str) -> Tournament:
        """Enter late arrivals, or bring back entrants who withdrew."""
        lineups = [read_lineup(entrant) for entrant in entrants]
        with self._changing(Action.ADD_ENTRANTS, name, *entrants) as (transaction, tournament):
            numbers = register(transaction, tournament, with_their_partners(tournament, lineups))
            transaction.news.append(
                _("Entered {names}.").format(names=all_of(map(tournament.name_of, numbers)))
            )
            _apply_entry_change(transaction, tournament, _with_entrants(tournament.state, numbers))
            seat_again(transaction, tournament, numbers)
            messages.tell_of_standing_walkovers(transaction, tournament, set(numbers))
            return _answer(transaction, tournament)

    def withdraw(self, name: str, entrant: str) -> Tournament:
        """Take an entrant out. They lose their unfinished matches by walkover."""
        with self._changing(Action.WITHDRAW, name, entrant) as (transaction, tournament):
            number = find_entrant(tournament, entrant)
            gone = tournament.name_of(number)
            back = {"tournament": tournament.row.name, "entrant": gone}
            transaction.news.append(
                Notice(
                    _("{name} has withdrawn.").format(name=gone),
                    Hint(_("To come back"), HintAction.ADD_ENTRANT, **back),
                )
            )
            _apply_entry_change(transaction, tournament, tournament.state.withdraw(number))
            return _answer(transaction, tournament)

    def substitute(self, name: str, old: str, new: str) -> Tournament:
        """Give an entrant's place to someone else.

        One name for one name replaces only that partner. A whole side replaces the whole entrant.
        """
        with self._changing(Action.SUBSTITUTE, name, old, new) as (transaction, tournament):
            if tournament.state.finished:
                raise Conflict(_("The tournament is already over."))
            substitute(transaction, tournament, old, new)
            _apply(transaction, tournament, tournament.state)
            return _answer(transaction, tournament)

    def pair(
        self, name: str, first: str, second: str, *, allow_rematch: bool = False
    ) -> Tournament:
        """Pair two entrants by hand in the next Swiss round."""
        with self._changing(Action.PAIR, name, first, second) as (transaction, tournament):
            one, other = (find_entrant(tournament, each) for each in (first, second))
            if one == other:
                raise Conflict(
                    _("Both names are {name}. Name two entrants.").format(
                        name=tournament.name_of(one)
                    )
                )
            _apply(
                transaction,
                tournament,
                tournament.state.pair(one, other, allow_rematch=allow_rematch),
            )
            transaction.news += messages.arranged_by_hand(tournament)
            return _answer(transaction, tournament)

    def bye(self, name: str, entrant: str, *, points: Fraction | float = 0) -> Tournament:
        """Let an entrant sit out the next Swiss round, for 0, ½ or 1 point."""
        with self._changing(Action.BYE, name, entrant, points=points) as (transaction, tournament):
            number = find_entrant(tournament, entrant)
            _apply(transaction, tournament, tournament.state.request_bye(number, Fraction(points)))
            transaction.news += messages.arranged_by_hand(tournament)
            return _answer(transaction, tournament)

    def unpair(self, name: str) -> Tournament:
        """Take back what waits for the next draw, or else the newest draw if it is unplayed."""
        with self._changing(Action.UNPAIR, name) as (transaction, tournament):
            draws, earlier = len(tournament.state.facts.draws), tournament.state.undraw()
            if not all(
                earlier.holds(key, tournament.matches[key].sides) for key in tournament.begun
            ):
                raise already_played()
            _apply(transaction, tournament, earlier)
            transaction.news.append(
                _("Took back the draw.")
                if len(earlier.facts.draws) < draws
                else _("Took back the pairings by hand and the requested byes.")
            )
            return _answer(transaction, tournament)

    def delete(self, name: str) -> Tournament:
        """Hide a tournament, and take its matches out of the standings. Nothing is erased."""
        with self._changing(Action.DELETE_TOURNAMENT, name) as (transaction, tournament):
            tournament.row.deleted_by = transaction.log()
            sync.void_all(
                transaction,
                load_sheets(
                    transaction.session, [scheduled.id for scheduled in tournament.matches.values()]
                ),
            )
            transaction.news.append(
                Notice(
                    _("Deleted {name}.").format(name=quoted(tournament.row.name)),
                    how_to_restore(tournament.row.name),
                )
            )
            return replace(snapshots.outline(tournament), notices=transaction.notices())

    def restore(self, name: str) -> Tournament:
        """Bring back a deleted tournament and its matches."""
        with self._transaction(Action.RESTORE_TOURNAMENT, name) as transaction:
            row = tournament_called(transaction.session, name, deleted=True)
            if row is None or row.deleted_by is None:
                raise NotFound(
                    _("No deleted tournament is called {name}.").format(name=quoted(name))
                )
            _refuse_taken_name(transaction, name)
            sync.restore_voided(transaction, row.id, row.deleted_by)
            row.deleted_by = None
            tournament = LoadedTournament(transaction.session, row)
            _apply(transaction, tournament, tournament.state)
            transaction.news.append(_("Restored {name}.").format(name=quoted(row.name)))
            return _answer(transaction, tournament)

    def show(self, name: str) -> Tournament:
        """Return the whole tournament: every match, the bracket and the standings."""
        with self._database.reading() as session:
            tournament = load_tournament(session, name)
            waiting = Notices(upcoming=as_notices(messages.arranged_by_hand(tournament)))
            return replace(snapshots.with_everything(tournament), notices=waiting)

    def now_playing(self, name: str) -> Tournament:
        """Return the matches to play now, as ``next`` does, but never make a draw."""
        with self._database.reading() as session:
            return snapshots.with_open_matches(load_tournament(session, name))

    def standings(self, name: str) -> Tournament:
        """Return the tournament with its ranking and tie-breaks."""
        with self._database.reading() as session:
            return snapshots.with_standings(load_tournament(session, name))

    def list(self) -> Sequence[Tournament]:
        """List the tournaments, oldest first, without their matches."""
        kept = select(TournamentRow).where(col(TournamentRow.deleted_by).is_(None))
        with self._database.reading() as session:
            rows = session.exec(kept.order_by(col(TournamentRow.id))).all()
            return [snapshots.outline(LoadedTournament(session, row)) for row in rows]

    @contextmanager
    def _changing(
        self, action: Action, name: str, *words: str, **options: object
    ) -> Iterator[tuple[Transaction, LoadedTournament]]:
        with self._transaction(action, name, *words, **options) as transaction:
            tournament = load_tournament(transaction.session, name)
            remember_seating(transaction, tournament.row.id)
            with as_refusals(tournament.row.format, tournament.name_of, tournament.row.name):
                yield transaction, tournament


def _apply(
    transaction: Transaction, tournament: LoadedTournament, state: engine.Tournament
) -> None:
    transaction.log()
    tournament.move_to(state)
    sync.sync_matches(transaction, tournament)


def _apply_entry_change(
    transaction: Transaction, tournament: LoadedTournament, state: engine.Tournament
) -> None:
    before = dict(tournament.matches)
    _apply(transaction, tournament, state)
    messages.tell_of_walkovers(transaction, tournament, before)


def _with_entrants(state: engine.Tournament, numbers: Sequence[int]) -> engine.Tournament:
    """Add entrants. With no coming round to return in, a withdrawal is struck out instead."""
    has_next_round = state.format.late_entry and state.draws_left
    if not state.started or has_next_round or not set(numbers) <= set(state.facts.entrants):
        return state.enter(numbers)
    return reduce(engine.Tournament.reinstate, numbers, state)


def _answer(transaction: Transaction, tournament: LoadedTournament) -> Tournament:
    messages.tell_of_tables(transaction, tournament)
    messages.tell_what_comes_next(transaction, tournament)
    return replace(snapshots.with_open_matches(tournament), notices=transaction.notices())


def _check_arrangements(tables: int | None, seeding: Seeding, seed: int | None) -> None:
    for name, value, low, high in (
        ("tables", tables, 1, limits.LARGEST_NUMBER),
        ("seed", seed, 0, _LARGEST_SEED),
    ):
        if value is not None and not low <= value <= high:
            raise Unreadable(
                Notice.formatted(
                    _("{option} must be from {low} to {high}, not {value}."),
                    option=field_for(name),
                    low=low,
                    high=high,
                    value=value,
                )
            )
    if seed is not None and seeding != "random":
        raise Conflict(
            Notice.formatted(
                _("{option} repeats a draw by lot, so it goes with {other} random."),
                option=field_for("seed"),
                other=field_for("seeding"),
            )
        )


def _usual_rules(state: engine.Tournament) -> RuleSet:
    """Choose default rules: for tables of many, those of the first game that seats three."""
    for game in GAMES if state.format.many_sided else ():
        with suppress(Refusal):
            rules = load_rules(game)
            rules.game.check_sides([("A",), ("B",), ("C",)])
            return rules
    return load_rules()


def _refuse_taken_name(transaction: Transaction, name: str) -> None:
    if tournament_called(transaction.session, name):
        raise Conflict(_("There is already a tournament called {name}.").format(name=quoted(name)))
