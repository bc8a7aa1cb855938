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
from scorekeeper.club.opening import agreed_terms, store_rules
from scorekeeper.club.results import Notices, Status
from scorekeeper.club.sheet import load_sheets
from scorekeeper.club.tournaments import flow, news, snapshots
from scorekeeper.club.tournaments.entrants import (
    find_entrant,
    register,
    seeded,
    substitute,
    with_their_partners,
)
from scorekeeper.club.tournaments.event import Event, find_event, tournament_called
from scorekeeper.club.tournaments.refusals import already_played, worded
from scorekeeper.club.tournaments.results import Tournament
from scorekeeper.club.tournaments.stored_facts import stored_draws
from scorekeeper.club.work import Desk, Work
from scorekeeper.errors import Conflict, NotFound, Refusal, Unreadable, quoted
from scorekeeper.games.rule_sets import GAMES, RuleSet, load_rules
from scorekeeper.i18n import _, all_of
from scorekeeper.notation.names import as_argument, read_lineup, read_name
from scorekeeper.notation.spelling import fold
from scorekeeper.store.tables import TournamentRow

Seeding = Literal["listed", "rating", "random"]

_LARGEST_SEED = 2**31 - 1


class Tournaments(Desk):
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
        with worded(format):
            state = engine.Tournament.create(format, options, range(1, len(lineups) + 1))
        rule_set = load_rules(rules) if rules else _usual_rules(state)
        terms = agreed_terms(rule_set.game.terms, target, max_rounds)
        with self._changing("tournament new", name, *entrants, format=format, **options) as work:
            _refuse_taken_name(work, name)
            row = TournamentRow(
                name=name,
                key=fold(name),
                format=format,
                options=dict(options),
                draws=stored_draws(state.facts._replace(entrants=())),
                rules_id=store_rules(work.session, rule_set),
                target=terms.target,
                max_rounds=terms.max_rounds,
                played_on=on,
                tables=tables,
                seeding=seeding,
                seed=seed,
            )
            work.session.add(row)
            work.log()
            event = Event(work.session, row)
            register(work, event, lineups)
            event.move_to(state)
            row.dealer = find_entrant(event, dealer) if dealer else None
            return replace(snapshots.outline(event), notices=work.notices())

    def next(self, name: str, *, allow_rematch: bool = False) -> Tournament:
        """Make the draw that is due, if one is, and give the matches to play now."""
        with self._organising("next", name, allow_rematch=allow_rematch) as (work, event):
            if event.state.due:
                news.warn_of_ties_for_a_place(work, event)
                state = event.state if event.state.started else seeded(work, event)
                _move(work, event, state.draw(allow_rematch=allow_rematch))
            return _answer(work, event)

    def add(self, name: str, *entrants: str) -> Tournament:
        """Enter more, or bring back some who withdrew."""
        lineups = [read_lineup(entrant) for entrant in entrants]
        with self._organising("add", name, *entrants) as (work, event):
            numbers = register(work, event, with_their_partners(event, lineups))
            work.news.append(
                _("Entered {names}.").format(names=all_of(map(event.name_of, numbers)))
            )
            _change_the_field(work, event, _with_entrants(event.state, numbers))
            news.tell_of_standing_walkovers(work, event, set(numbers))
            return _answer(work, event)

    def withdraw(self, name: str, entrant: str) -> Tournament:
        with self._organising("withdraw", name, entrant) as (work, event):
            number = find_entrant(event, entrant)
            gone = event.name_of(number)
            way_back = f"xeri tournament add {as_argument(event.row.name)} {as_argument(gone)}"
            work.news.append(
                _("{name} has withdrawn. To come back: {command}").format(
                    name=gone, command=way_back
                )
            )
            _change_the_field(work, event, event.state.withdraw(number))
            return _answer(work, event)

    def substitute(self, name: str, old: str, new: str) -> Tournament:
        """One name for one replaces only that partner; a side replaces the whole entrant."""
        with self._organising("substitute", name, old, new) as (work, event):
            if event.state.finished:
                raise Conflict(_("The tournament is already over."))
            substitute(work, event, old, new)
            work.log()
            return _answer(work, event)

    def pair(
        self, name: str, first: str, second: str, *, allow_rematch: bool = False
    ) -> Tournament:
        with self._organising("pair", name, first, second) as (work, event):
            one, other = (find_entrant(event, each) for each in (first, second))
            if one == other:
                raise Conflict(
                    _("Both names are {name}. Name two entrants.").format(name=event.name_of(one))
                )
            _move(work, event, event.state.pair(one, other, allow_rematch=allow_rematch))
            work.news += news.arranged_by_hand(event)
            return _answer(work, event)

    def bye(self, name: str, entrant: str, *, points: Fraction | float = 0) -> Tournament:
        with self._organising("bye", name, entrant, points=points) as (work, event):
            number = find_entrant(event, entrant)
            _move(work, event, event.state.request_bye(number, Fraction(points)))
            work.news += news.arranged_by_hand(event)
            return _answer(work, event)

    def unpair(self, name: str) -> Tournament:
        """Take back what waits for the next draw, or else the newest draw if it is unplayed."""
        with self._organising("unpair", name) as (work, event):
            draws, earlier = len(event.state.facts.draws), event.state.undraw()
            begun = (key for key, held in event.held.items() if held.status == Status.PLAYING)
            if not all(earlier.holds(key, event.held[key].sides) for key in begun):
                raise already_played()
            _move(work, event, earlier)
            work.news.append(
                _("Took back the draw.")
                if len(earlier.facts.draws) < draws
                else _("Took back the pairings by hand and the requested byes.")
            )
            return _answer(work, event)

    def delete(self, name: str) -> Tournament:
        """Hide a tournament, and take its matches out of the standings. Nothing is erased."""
        with self._organising("delete", name) as (work, event):
            event.row.deleted_by = work.log()
            flow.void_all(
                work, load_sheets(work.session, [held.id for held in event.held.values()])
            )
            work.news.append(
                _("Deleted {name}. To bring it back: xeri tournament restore {name}").format(
                    name=quoted(event.row.name)
                )
            )
            return replace(snapshots.outline(event), notices=work.notices())

    def restore(self, name: str) -> Tournament:
        with self._changing("tournament restore", name) as work:
            row = tournament_called(work.session, name, deleted=True)
            if row is None or row.deleted_by is None:
                raise NotFound(
                    _("No deleted tournament is called {name}.").format(name=quoted(name))
                )
            _refuse_taken_name(work, name)
            flow.bring_back(work, row.id, row.deleted_by)
            row.deleted_by = None
            event = Event(work.session, row)
            _move(work, event, event.state)
            work.news.append(_("Restored {name}.").format(name=quoted(row.name)))
            return _answer(work, event)

    def show(self, name: str) -> Tournament:
        with self._database.reading() as session:
            event = find_event(session, name)
            waiting = Notices(upcoming=tuple(news.arranged_by_hand(event)))
            return replace(snapshots.with_everything(event), notices=waiting)

    def now_playing(self, name: str) -> Tournament:
        """The matches to play now, like ``next``, but never making a draw."""
        with self._database.reading() as session:
            return snapshots.with_open_matches(find_event(session, name))

    def standings(self, name: str) -> Tournament:
        with self._database.reading() as session:
            return snapshots.with_standings(find_event(session, name))

    def list(self) -> Sequence[Tournament]:
        kept = select(TournamentRow).where(col(TournamentRow.deleted_by).is_(None))
        with self._database.reading() as session:
            rows = session.exec(kept.order_by(col(TournamentRow.id))).all()
            return [snapshots.outline(Event(session, row)) for row in rows]

    @contextmanager
    def _organising(
        self, action: str, name: str, *words: str, **options: object
    ) -> Iterator[tuple[Work, Event]]:
        with self._changing(f"tournament {action}", name, *words, **options) as work:
            event = find_event(work.session, name)
            with worded(event.row.format, event.name_of):
                yield work, event


def _move(work: Work, event: Event, state: engine.Tournament) -> list[int]:
    work.log()
    event.move_to(state)
    return flow.reconcile(work, event)


def _change_the_field(work: Work, event: Event, state: engine.Tournament) -> None:
    before = dict(event.held)
    called = _move(work, event, state)
    news.tell_of_walkovers(work, event, before)
    news.tell_what_comes_next(work, event, called)


def _with_entrants(state: engine.Tournament, numbers: Sequence[int]) -> engine.Tournament:
    """Where there is no coming round to return in, a withdrawal is struck out instead."""
    has_next_round = state.format.late_entry and state.draws_left
    if not state.started or has_next_round or not set(numbers) <= set(state.facts.entrants):
        return state.enter(numbers)
    return reduce(engine.Tournament.reinstate, numbers, state)


def _answer(work: Work, event: Event) -> Tournament:
    return replace(snapshots.with_open_matches(event), notices=work.notices())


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


def _refuse_taken_name(work: Work, name: str) -> None:
    if tournament_called(work.session, name):
        raise Conflict(_("There is already a tournament called {name}.").format(name=quoted(name)))
