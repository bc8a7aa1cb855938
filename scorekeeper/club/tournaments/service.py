"""What an organiser does."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date
from fractions import Fraction
from functools import reduce
from typing import Literal, Unpack

from sqlmodel import col, select

from engine.tournament import state as engine
from engine.tournament.facts import Options
from scorekeeper import limits
from scorekeeper.club.records.matches import Status
from scorekeeper.club.records.notices import Notices, as_notices
from scorekeeper.club.records.tournaments import Tournament
from scorekeeper.club.sheets.create import agreed_terms, store_rules
from scorekeeper.club.sheets.sheet import load_sheets
from scorekeeper.club.tournaments import messages, snapshots, sync
from scorekeeper.club.tournaments.entrants import (
    find_entrant,
    register,
    seeded,
    substitute,
    with_their_partners,
)
from scorekeeper.club.tournaments.loading import (
    LoadedTournament,
    load_tournament,
    tournament_called,
)
from scorekeeper.club.tournaments.refusals import already_played, as_refusals
from scorekeeper.club.tournaments.stored_facts import stored_draws
from scorekeeper.club.transaction import Transaction, UseCases
from scorekeeper.errors import Conflict, NotFound, Refusal, Unreadable, quoted
from scorekeeper.games.rule_sets import GAMES, RuleSet, load_rules
from scorekeeper.hints import as_argument
from scorekeeper.i18n import _, all_of
from scorekeeper.notation.names import read_lineup, read_name
from scorekeeper.notation.spelling import fold
from scorekeeper.store.tables import TournamentRow

Seeding = Literal["listed", "rating", "random"]

_LARGEST_SEED = 2**31 - 1


class Tournaments(UseCases):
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
        tables: int | None = None,
        seeding: Seeding | None = None,
        seed: int | None = None,
        **options: Unpack[Options],
    ) -> Tournament:
        """With no ``rules``, those of the first game that can be played in this format."""
        name, lineups = read_name(name), [read_lineup(entrant) for entrant in entrants]
        seeding = seeding or ("listed" if seed is None else "random")
        _check_arrangements(tables, seeding, seed)
        with as_refusals(format):
            state = engine.Tournament.create(format, options, range(1, len(lineups) + 1))
        rule_set = load_rules(rules) if rules else _usual_rules(state)
        terms = agreed_terms(rule_set.game.terms, target, max_rounds)
        with self._change_as(
            "tournament new", name, *entrants, format=format, **options
        ) as transaction:
            _refuse_taken_name(transaction, name)
            row = TournamentRow(
                name=name,
                key=fold(name),
                format=format,
                options=dict(options),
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
            event = LoadedTournament(transaction.session, row)
            register(transaction, event, lineups)
            event.move_to(state)
            row.dealer = find_entrant(event, dealer) if dealer else None
            return replace(snapshots.outline(event), notices=transaction.notices())

    def next(self, name: str, *, allow_rematch: bool = False) -> Tournament:
        """Make the draw that is due, if one is, and give the matches to play now."""
        with self._organising("next", name, allow_rematch=allow_rematch) as (transaction, event):
            if event.state.due:
                messages.warn_of_ties_for_a_place(transaction, event)
                state = event.state if event.state.started else seeded(transaction, event)
                _move(transaction, event, state.draw(allow_rematch=allow_rematch))
            return _answer(transaction, event)

    def add(self, name: str, *entrants: str) -> Tournament:
        """Enter more, or bring back some who withdrew."""
        lineups = [read_lineup(entrant) for entrant in entrants]
        with self._organising("add", name, *entrants) as (transaction, event):
            numbers = register(transaction, event, with_their_partners(event, lineups))
            transaction.news.append(
                _("Entered {names}.").format(names=all_of(map(event.name_of, numbers)))
            )
            _change_the_field(transaction, event, _with_entrants(event.state, numbers))
            messages.tell_of_standing_walkovers(transaction, event, set(numbers))
            return _answer(transaction, event)

    def withdraw(self, name: str, entrant: str) -> Tournament:
        with self._organising("withdraw", name, entrant) as (transaction, event):
            number = find_entrant(event, entrant)
            gone = event.name_of(number)
            way_back = f"xeri tournament add {as_argument(event.row.name)} {as_argument(gone)}"
            transaction.news.append(
                _("{name} has withdrawn. To come back: {command}").format(
                    name=gone, command=way_back
                )
            )
            _change_the_field(transaction, event, event.state.withdraw(number))
            return _answer(transaction, event)

    def substitute(self, name: str, old: str, new: str) -> Tournament:
        """One name for one replaces only that partner; a side replaces the whole entrant."""
        with self._organising("substitute", name, old, new) as (transaction, event):
            if event.state.finished:
                raise Conflict(_("The tournament is already over."))
            substitute(transaction, event, old, new)
            transaction.log()
            return _answer(transaction, event)

    def pair(
        self, name: str, first: str, second: str, *, allow_rematch: bool = False
    ) -> Tournament:
        with self._organising("pair", name, first, second) as (transaction, event):
            one, other = (find_entrant(event, each) for each in (first, second))
            if one == other:
                raise Conflict(
                    _("Both names are {name}. Name two entrants.").format(name=event.name_of(one))
                )
            _move(transaction, event, event.state.pair(one, other, allow_rematch=allow_rematch))
            transaction.news += messages.arranged_by_hand(event)
            return _answer(transaction, event)

    def bye(self, name: str, entrant: str, *, points: Fraction | float = 0) -> Tournament:
        with self._organising("bye", name, entrant, points=points) as (transaction, event):
            number = find_entrant(event, entrant)
            _move(transaction, event, event.state.request_bye(number, Fraction(points)))
            transaction.news += messages.arranged_by_hand(event)
            return _answer(transaction, event)

    def unpair(self, name: str) -> Tournament:
        """Take back what waits for the next draw, or else the newest draw if it is unplayed."""
        with self._organising("unpair", name) as (transaction, event):
            draws, earlier = len(event.state.facts.draws), event.state.undraw()
            begun = (key for key, held in event.held.items() if held.status == Status.PLAYING)
            if not all(earlier.holds(key, event.held[key].sides) for key in begun):
                raise already_played()
            _move(transaction, event, earlier)
            transaction.news.append(
                _("Took back the draw.")
                if len(earlier.facts.draws) < draws
                else _("Took back the pairings by hand and the requested byes.")
            )
            return _answer(transaction, event)

    def delete(self, name: str) -> Tournament:
        """Hide a tournament, and take its matches out of the standings. Nothing is erased."""
        with self._organising("delete", name) as (transaction, event):
            event.row.deleted_by = transaction.log()
            sync.void_all(
                transaction,
                load_sheets(transaction.session, [held.id for held in event.held.values()]),
            )
            transaction.news.append(
                _("Deleted {name}. To bring it back: xeri tournament restore {name}").format(
                    name=quoted(event.row.name)
                )
            )
            return replace(snapshots.outline(event), notices=transaction.notices())

    def restore(self, name: str) -> Tournament:
        with self._change_as("tournament restore", name) as transaction:
            row = tournament_called(transaction.session, name, deleted=True)
            if row is None or row.deleted_by is None:
                raise NotFound(
                    _("No deleted tournament is called {name}.").format(name=quoted(name))
                )
            _refuse_taken_name(transaction, name)
            sync.bring_back(transaction, row.id, row.deleted_by)
            row.deleted_by = None
            event = LoadedTournament(transaction.session, row)
            _move(transaction, event, event.state)
            transaction.news.append(_("Restored {name}.").format(name=quoted(row.name)))
            return _answer(transaction, event)

    def show(self, name: str) -> Tournament:
        with self._database.reading() as session:
            event = load_tournament(session, name)
            waiting = Notices(upcoming=as_notices(messages.arranged_by_hand(event)))
            return replace(snapshots.with_everything(event), notices=waiting)

    def now_playing(self, name: str) -> Tournament:
        """The matches to play now, like ``next``, but never making a draw."""
        with self._database.reading() as session:
            return snapshots.with_open_matches(load_tournament(session, name))

    def standings(self, name: str) -> Tournament:
        with self._database.reading() as session:
            return snapshots.with_standings(load_tournament(session, name))

    def list(self) -> Sequence[Tournament]:
        kept = select(TournamentRow).where(col(TournamentRow.deleted_by).is_(None))
        with self._database.reading() as session:
            rows = session.exec(kept.order_by(col(TournamentRow.id))).all()
            return [snapshots.outline(LoadedTournament(session, row)) for row in rows]

    @contextmanager
    def _organising(
        self, action: str, name: str, *words: str, **options: object
    ) -> Iterator[tuple[Transaction, LoadedTournament]]:
        with self._change_as(f"tournament {action}", name, *words, **options) as transaction:
            event = load_tournament(transaction.session, name)
            with as_refusals(event.row.format, event.name_of):
                yield transaction, event


def _move(transaction: Transaction, event: LoadedTournament, state: engine.Tournament) -> list[int]:
    transaction.log()
    event.move_to(state)
    return sync.reconcile(transaction, event)


def _change_the_field(
    transaction: Transaction, event: LoadedTournament, state: engine.Tournament
) -> None:
    before = dict(event.held)
    called = _move(transaction, event, state)
    messages.tell_of_walkovers(transaction, event, before)
    messages.tell_what_comes_next(transaction, event, called)


def _with_entrants(state: engine.Tournament, numbers: Sequence[int]) -> engine.Tournament:
    """Where there is no coming round to return in, a withdrawal is struck out instead."""
    has_next_round = state.format.late_entry and state.draws_left
    if not state.started or has_next_round or not set(numbers) <= set(state.facts.entrants):
        return state.enter(numbers)
    return reduce(engine.Tournament.reinstate, numbers, state)


def _answer(transaction: Transaction, event: LoadedTournament) -> Tournament:
    return replace(snapshots.with_open_matches(event), notices=transaction.notices())


def _check_arrangements(tables: int | None, seeding: Seeding, seed: int | None) -> None:
    for flag, value, low, high in (
        ("--tables", tables, 1, limits.LARGEST_NUMBER),
        ("--seed", seed, 0, _LARGEST_SEED),
    ):
        if value is not None and not low <= value <= high:
            raise Unreadable(
                _("{option} must be from {low} to {high}, not {value}.").format(
                    option=flag, low=low, high=high, value=value
                )
            )
    if seed is not None and seeding != "random":
        raise Conflict(_("--seed repeats a draw by lot, so it goes with --seeding random."))


def _usual_rules(state: engine.Tournament) -> RuleSet:
    """For a format with tables of many, those of the first game that seats more than two."""
    for game in GAMES if state.format.many_sided else ():
        with suppress(Refusal):
            rules = load_rules(game)
            rules.game.check_sides([("A",), ("B",), ("C",)])
            return rules
    return load_rules()


def _refuse_taken_name(transaction: Transaction, name: str) -> None:
    if tournament_called(transaction.session, name):
        raise Conflict(_("There is already a tournament called {name}.").format(name=quoted(name)))
