"""The use cases for seasons."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from sqlmodel import Session, col, select

from scorekeeper import limits
from scorekeeper.club.placings import delete_night, store_placings
from scorekeeper.club.records.log import Action
from scorekeeper.club.records.seasons import Placings, Season
from scorekeeper.club.season_tables import find_season, nights_of, season_called, season_with_table
from scorekeeper.club.tournaments.loading import load_tournament
from scorekeeper.club.tournaments.season_nights import add_as_night, nights_that_it_is
from scorekeeper.club.transaction import Transaction, UseCases
from scorekeeper.errors import Conflict, NotFound, Unreadable, WrongArguments, quoted
from scorekeeper.i18n import _
from scorekeeper.notation.names import read_name
from scorekeeper.notation.spelling import did_you_mean, fold
from scorekeeper.store.season_rows import SeasonRow

USUAL_POINTS = (10, 6, 4, 2)
_MOST_PLACES = 1_000


class Seasons(UseCases):
    """Keeps seasons, in which each night gives points by place. Each method returns the season.

    A name that no season has raises ``NotFound``.
    """

    def new(
        self,
        name: str,
        *,
        points: Sequence[int] | None = None,
        attend: int = 0,
        best: int | None = None,
    ) -> Season:
        """Start a season. ``points`` are those of first place, second place and so on.

        Everyone who plays a night also gets ``attend``. Only a player's ``best`` nights count.
        """
        shown = {"points": _as_typed(points), "attend": attend or None, "best": best}
        with self._transaction(Action.NEW_SEASON, name, **shown) as transaction:
            row = SeasonRow(name="", key="", points=list(USUAL_POINTS), attend=0)
            _change(transaction.session, row, name, points, attend, best)
            transaction.session.add(row)
            transaction.news.append(_("Started the season {name}.").format(name=quoted(row.name)))
            return _changed(transaction, row)

    def set(
        self,
        name: str,
        *,
        new_name: str | None = None,
        points: Sequence[int] | None = None,
        attend: int | None = None,
        best: int | None = None,
    ) -> Season:
        """Rename a season or change its points, for past nights too. A ``best`` of 0 means all."""
        shown = {"name": new_name, "points": _as_typed(points), "attend": attend, "best": best}
        if all(value is None for value in shown.values()):
            raise WrongArguments(_("Say what to change."))
        with self._transaction(Action.SET_SEASON, name, **shown) as transaction:
            row = find_season(transaction.session, name)
            _change(transaction.session, row, new_name, points, attend, best)
            return _changed(transaction, row)

    def add(self, name: str, *tournaments: str) -> Season:
        """Make tournaments nights of a season. Each gives points once it is finished."""
        if not tournaments:
            raise WrongArguments(_("Name at least one tournament."), field="tournaments")
        with self._transaction(Action.ADD_NIGHTS, name, *tournaments) as transaction:
            session, row = transaction.session, find_season(transaction.session, name)
            for tournament in (load_tournament(session, each) for each in tournaments):
                if any(
                    each.season_id == row.id
                    for each in nights_that_it_is(session, tournament.row.id)
                ):
                    wording = _("{night} is already a night of {season}.")
                    raise Conflict(
                        wording.format(night=quoted(tournament.row.name), season=row.name)
                    )
                add_as_night(tournament, row.id)
            return _changed(transaction, row)

    def night(self, name: str, night: str, *placings: str, on: date | None = None) -> Season:
        """Enter a night of which only the placings are known, best first.

        Sides that share a place say so, as in ``"3. Anna", "3. Ben"``. Entering the same night
        again replaces its placings.
        """
        with self._transaction(Action.PLACINGS, name, night, *placings, date=on) as transaction:
            row = find_season(transaction.session, name)
            store_placings(transaction, row, Placings(night, on, list(placings)))
            return _changed(transaction, row)

    def import_nights(
        self, name: str, nights: Sequence[Placings], *, source: str, dry_run: bool = False
    ) -> Season:
        """Enter several nights as ``night`` does, all or none. ``source`` is for the log."""
        with self._transaction(Action.PLACINGS, name, source) as transaction:
            row = find_season(transaction.session, name)
            for night in nights:
                store_placings(transaction, row, night)
            season = _changed(transaction, row)
            if dry_run:
                transaction.dry_run()
        return season

    def remove(self, name: str, night: str) -> Season:
        """Take a night out of a season. A tournament itself stays as it is."""
        with self._transaction(Action.REMOVE_NIGHT, name, night) as transaction:
            row = find_season(transaction.session, name)
            nights = nights_of(transaction.session, row)
            found = next((each for each in nights if fold(each.name) == fold(night.strip())), None)
            if found is None:
                raise NotFound(
                    _("{season} has no night called {night}.").format(
                        season=row.name, night=quoted(night)
                    ),
                    did_you_mean(night, [each.name for each in nights]),
                    field="night",
                )
            delete_night(transaction.session, found.row)
            taken_out = _("{night} is no longer a night of {season}.")
            transaction.news.append(taken_out.format(night=quoted(found.name), season=row.name))
            return _changed(transaction, row)

    def standings(self, name: str) -> Season:
        """Return a season with its table, which follows every correction to its nights."""
        with self._database.reading() as session:
            return season_with_table(session, find_season(session, name))

    def list(self) -> Sequence[Season]:
        """List the seasons, oldest first."""
        with self._database.reading() as session:
            rows = session.exec(select(SeasonRow).order_by(col(SeasonRow.id))).all()
            return [season_with_table(session, row) for row in rows]


def _change(
    session: Session,
    row: SeasonRow,
    name: str | None,
    points: Sequence[int] | None,
    attend: int | None,
    best: int | None,
) -> None:
    if name is not None:
        if season_called(session, name) not in (None, row):
            wording = _("There is already a season called {name}.")
            raise Conflict(wording.format(name=quoted(name)), field="name")
        row.name = read_name(name)
        row.key = fold(row.name)
    if points is not None:
        row.points = _read_points(points)
    if attend is not None:
        row.attend = _whole_number(attend, "attend")
    if best is not None:
        row.best = _whole_number(best, "best") or None


def _read_points(points: Sequence[int]) -> list[int]:
    read = [_whole_number(each, "points") for each in points]
    if not 0 < len(read) <= _MOST_PLACES or read != sorted(read, reverse=True):
        wording = _("List the points from first place down, such as 10,6,4,2.")
        raise Unreadable(wording, field="points")
    return read


def _whole_number(value: object, field: str) -> int:
    if type(value) is not int or not 0 <= value <= limits.LARGEST_NUMBER:
        wording = _("{value} is not a whole number from 0 to {limit}.")
        raise Unreadable(
            wording.format(value=quoted(value), limit=limits.LARGEST_NUMBER), field=field
        )
    return value


def _as_typed(points: Sequence[int] | None) -> str | None:
    return None if points is None else ",".join(map(str, points))


def _changed(transaction: Transaction, row: SeasonRow) -> Season:
    transaction.log()
    return replace(season_with_table(transaction.session, row), notices=transaction.notices())
