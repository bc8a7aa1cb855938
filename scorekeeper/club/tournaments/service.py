"""The use cases that run a tournament."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from fractions import Fraction
from typing import Unpack

from sqlmodel import col, select

from engine.tournament import state as engine
from engine.tournament.errors import AlreadyPlayed
from scorekeeper.club.records.log import Action
from scorekeeper.club.records.notices import Notices, as_notices
from scorekeeper.club.records.tournaments import Tournament
from scorekeeper.club.season_tables import find_season
from scorekeeper.club.sheets.loading import load_sheets
from scorekeeper.club.tournaments import changing, messages, milestones, snapshots, sync
from scorekeeper.club.tournaments.copying import entrants_from
from scorekeeper.club.tournaments.create import (
    plan_for,
    refuse_places_alone,
    refuse_taken_name,
    store_tournament,
)
from scorekeeper.club.tournaments.entrants import (
    enter_or_find,
    find_different_entrants,
    find_entrant,
    read_new_entrants,
    register,
    seeded,
    substitute,
)
from scorekeeper.club.tournaments.forecasts import warn_of_endless_matches, warn_of_unequal_games
from scorekeeper.club.tournaments.latecomers import seat_again
from scorekeeper.club.tournaments.loading import (
    LoadedTournament,
    how_to_restore,
    load_tournament,
    tournament_called,
)
from scorekeeper.club.tournaments.overlaps import warn_of_overlaps
from scorekeeper.club.tournaments.refusals import already_played, as_refusals
from scorekeeper.club.tournaments.round_labels import relabel_rounds
from scorekeeper.club.tournaments.season_nights import add_as_night
from scorekeeper.club.tournaments.settings import Settings
from scorekeeper.club.tournaments.stopping import stop_matches
from scorekeeper.club.tournaments.table_numbers import remember_seating
from scorekeeper.club.transaction import Transaction, UseCases
from scorekeeper.errors import Conflict, NotFound, WrongArguments, quoted
from scorekeeper.i18n import _, all_of
from scorekeeper.notation.names import read_name
from scorekeeper.notices import Notice
from scorekeeper.store.tables import TournamentRow


class Tournaments(UseCases):
    """Runs tournaments, each known by its name. An unknown name raises ``NotFound``.

    A method that changes a tournament returns it with the matches to play now.
    """

    def new(
        self,
        name: str,
        *entrants: str,
        format: str | None = None,  # noqa: A002 (the command line's word for it)
        rules: str | None = None,
        target: int | None = None,
        max_rounds: int | None = None,
        dealer: str | None = None,
        on: date | None = None,
        like: str | None = None,
        from_tournament: str | None = None,
        places: str | None = None,
        season: str | None = None,
        dry_run: bool = False,
        **options: Unpack[Settings],
    ) -> Tournament:
        """Create a tournament with these entrants, best seed first. ``next`` then makes the draw.

        An entrant may have a team name, as in ``"Aces: Maria+Eleni"``. Those in ``places``, such
        as ``"1-8"``, of the standings of ``from_tournament`` are seeded before them. Whatever is
        not given is copied from the tournament ``like``. Without either that or ``rules``, it
        takes the club's default rules if they fit the format. A ``dry_run`` records nothing.

        ``from_tournament`` may also name a season. ``season`` makes it one of that season's nights.

        Raises ``Conflict`` if the name is taken, or if the entrants, rules and options do not go
        together.
        """
        name = read_name(name)
        refuse_places_alone(from_tournament, places)
        copied = {"like": like, "from": from_tournament, "places": places, "season": season}
        terms = {"rules": rules, "target": target, "max_rounds": max_rounds, "dealer": dealer}
        logged = {"format": format, **copied, **terms, "date": on, **options}
        with self._transaction(Action.NEW_TOURNAMENT, name, *entrants, **logged) as transaction:
            session, field = transaction.session, read_new_entrants(transaction, entrants)
            if from_tournament:
                field = [*entrants_from(transaction, from_tournament, places), *field]
            model = load_tournament(session, like) if like else None
            plan = plan_for(session, len(field), format, rules, target, max_rounds, options, model)
            tournament = store_tournament(transaction, name, plan, on)
            register(transaction, tournament, field)
            tournament.move_to(plan.state)
            tournament.row.dealer = find_entrant(tournament, dealer) if dealer else None
            if season:
                add_as_night(tournament, find_season(session, season).id)
            warn_of_overlaps(transaction, tournament)
            warn_of_unequal_games(transaction, tournament)
            if target is None:
                warn_of_endless_matches(transaction, tournament)
            made = replace(snapshots.with_open_matches(tournament), notices=transaction.notices())
            if dry_run:
                transaction.dry_run()
        return made

    def set(
        self,
        name: str,
        *,
        new_name: str | None = None,
        target: int | None = None,
        max_rounds: int | None = None,
        **options: Unpack[Settings],
    ) -> Tournament:
        """Rename a tournament, or change its settings for the matches that have not begun.

        A value of 0 takes a setting away. Raises ``Conflict`` if a match that has been played or
        begun would lose its place.
        """
        given = {"name": new_name, "target": target, "max_rounds": max_rounds, **options}
        if all(value is None for value in given.values()):
            raise WrongArguments(_("Say what to change."))
        with self._changing(Action.SET_TOURNAMENT, name, **given) as (transaction, tournament):
            if new_name is not None:
                changing.rename(transaction, tournament, new_name)
            if target is not None or max_rounds is not None:
                changing.change_terms(transaction, tournament, target, max_rounds)
            _apply(
                transaction, tournament, changing.change_options(transaction, tournament, options)
            )
            relabel_rounds(tournament)
            transaction.news.append(_("Changed {name}.").format(name=tournament.row.name))
            warn_of_overlaps(transaction, tournament)
            warn_of_unequal_games(transaction, tournament)
            return _answer(transaction, tournament)

    def stop(self, name: str) -> Tournament:
        """End every match under way on its running totals, because time is up.

        A match with no score stays open, and so does a level one that needs a winner.
        """
        with self._changing(Action.STOP, name) as (transaction, tournament):
            stop_matches(transaction, tournament)
            _apply(transaction, tournament, tournament.state)
            return _answer(transaction, tournament)

    def next(self, name: str, *, allow_rematch: bool = False) -> Tournament:
        """Make the draw that is due, if there is one, and return the matches to play now."""
        with self._changing(Action.DRAW, name, allow_rematch=allow_rematch) as (
            transaction,
            tournament,
        ):
            if tournament.state.due:
                milestones.warn_before_second_stage(transaction, tournament)
                started = tournament.state.started
                state = tournament.state if started else seeded(transaction, tournament)
                _apply(transaction, tournament, state.draw(allow_rematch=allow_rematch))
                if not started:
                    warn_of_overlaps(transaction, tournament)
            return replace(snapshots.with_open_matches(tournament), notices=transaction.notices())

    def add(
        self, name: str, *entrants: str, now: bool = False, allow_rematch: bool = False
    ) -> Tournament:
        """Enter late arrivals, or bring back entrants who withdrew.

        After the draw, a newcomer takes a bye in a knockout, joins the smallest group in a league,
        and otherwise waits for the next round. In a Swiss, ``now`` pairs them with whoever has the
        bye, even if they were entered earlier. Raises ``Conflict`` if there is no place for them.
        """
        with self._changing(Action.ADD_ENTRANTS, name, *entrants, now=now) as (
            transaction,
            tournament,
        ):
            numbers = enter_or_find(transaction, tournament, entrants)
            transaction.news.append(
                _("Entered {names}.").format(names=all_of(map(tournament.label_of, numbers)))
            )
            entered = tournament.state.enter(
                numbers, begun=tournament.begun, now=now, allow_rematch=allow_rematch
            )
            _apply_entry_change(transaction, tournament, entered)
            seat_again(transaction, tournament, numbers)
            messages.tell_of_standing_walkovers(transaction, tournament, numbers)
            messages.offer_to_pair_now(transaction, tournament, numbers)
            warn_of_overlaps(transaction, tournament)
            warn_of_unequal_games(transaction, tournament)
            return _answer(transaction, tournament)

    def withdraw(self, name: str, entrant: str, *, strike: bool = False) -> Tournament:
        """Take an entrant out. They lose their unfinished matches by walkover.

        ``strike`` leaves their results out of the standings, even if they withdrew earlier.
        """
        with self._changing(Action.WITHDRAW, name, entrant, strike=strike) as (
            transaction,
            tournament,
        ):
            number = find_entrant(tournament, entrant)
            messages.tell_of_withdrawal(transaction, tournament, number, strike=strike)
            without = tournament.state.withdraw(number, strike=strike)
            _apply_entry_change(transaction, tournament, without)
            return _answer(transaction, tournament)

    def swap(
        self, name: str, first: str, second: str, *, allow_rematch: bool = False
    ) -> Tournament:
        """Exchange two entrants' places in the matches that have not begun."""
        with self._changing(Action.SWAP, name, first, second) as (transaction, tournament):
            one, other = find_different_entrants(tournament, (first, second))
            state, begun = tournament.state, tournament.begun
            swapped = state.swap(one, other, begun=begun, allow_rematch=allow_rematch)
            labels = {"first": tournament.label_of(one), "second": tournament.label_of(other)}
            transaction.news.append(_("{first} and {second} have changed places.").format(**labels))
            _apply_entry_change(transaction, tournament, swapped)
            return _answer(transaction, tournament)

    def settle(self, name: str, *entrants: str) -> Tournament:
        """Order entrants who are level, best first. Raises ``Conflict`` if they are not level."""
        if len(entrants) < 2:
            raise WrongArguments(_("Name those who are level, best first."), field="entrants")
        with self._changing(Action.SETTLE, name, *entrants) as (transaction, tournament):
            order = find_different_entrants(tournament, entrants)
            _apply(transaction, tournament, tournament.state.settle(order, begun=tournament.begun))
            names = ", ".join(map(tournament.label_of, order))
            transaction.news.append(
                _("Settled the tie in this order: {names}.").format(names=names)
            )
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
            warn_of_overlaps(transaction, tournament)
            return _answer(transaction, tournament)

    def pair(
        self, name: str, first: str, second: str, *, allow_rematch: bool = False
    ) -> Tournament:
        """Pair two entrants by hand in the next Swiss round."""
        with self._changing(Action.PAIR, name, first, second) as (transaction, tournament):
            one, other = find_different_entrants(tournament, (first, second))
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
            draws = len(tournament.state.facts.draws)
            try:
                earlier = tournament.state.undraw(begun=tournament.begun)
            except AlreadyPlayed:
                raise already_played() from None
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
            refuse_taken_name(transaction, name)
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
        self, action: Action, name: str, /, *words: str, **options: object
    ) -> Iterator[tuple[Transaction, LoadedTournament]]:
        with self._transaction(action, name, *words, **options) as transaction:
            tournament = load_tournament(transaction.session, name)
            remember_seating(transaction, tournament.row.id)
            with as_refusals(tournament.row.format, tournament):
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


def _answer(transaction: Transaction, tournament: LoadedTournament) -> Tournament:
    messages.tell_of_tables(transaction, tournament)
    milestones.tell_what_comes_next(transaction, tournament)
    return replace(snapshots.with_open_matches(tournament), notices=transaction.notices())
