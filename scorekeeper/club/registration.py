"""Takes people's sign-ups for a tournament, and keeps track of who has arrived.

Neither is one of the club's records, so neither is logged. Approving a sign-up adds an entrant,
and that is.
"""

from collections.abc import Sequence

from sqlmodel import Session, col, select

from scorekeeper.club.records.tokens import Registration, Role
from scorekeeper.club.records.tournaments import Tournament
from scorekeeper.club.tournaments.entrants import find_entrant
from scorekeeper.club.tournaments.loading import LoadedTournament, load_tournament
from scorekeeper.club.tournaments.service import Tournaments
from scorekeeper.club.transaction import UseCases
from scorekeeper.errors import Conflict, NotFound, OverLimit
from scorekeeper.i18n import _
from scorekeeper.notation.names import read_lineup, side_name, written_side
from scorekeeper.notation.spelling import fold
from scorekeeper.store.tables import TournamentRow, table_of
from scorekeeper.store.web_rows import CheckInRow, SignUpRow, TokenRow

MOST_WAITING = 500


class Registrations(UseCases):
    def get(self, tournament: str) -> Registration:
        """Return who awaits approval in a tournament, and who has been ticked as present."""
        with self._database.reading() as session:
            loaded = load_tournament(session, tournament)
            link = select(TokenRow.id).where(
                TokenRow.role == Role.SIGN_UP,
                TokenRow.tournament_id == loaded.row.id,
                ~col(TokenRow.revoked),
            )
            ticked = select(CheckInRow.entrant).where(CheckInRow.tournament_id == loaded.row.id)
            present = set(session.exec(ticked)) & set(loaded.state.facts.entrants)
            return Registration(
                tournament_id=loaded.row.id,
                is_open=session.exec(link).first() is not None,
                waiting=_waiting(session, loaded.row.id),
                present=frozenset(map(loaded.name_of, present)),
            )

    def tournament_name(self, tournament_id: int) -> str:
        """Return the name of the tournament that a link was made for, which may have changed."""
        with self._database.reading() as session:
            return _load_by_id(session, tournament_id).row.name

    def sign_up(self, tournament_id: int, entrant: str) -> str:
        """Ask for a place, and return the entrant as it was read. The organiser has to approve."""
        lineup = read_lineup(entrant)
        with self._database.writing() as session:
            loaded = _load_by_id(session, tournament_id)
            if loaded.state.finished:
                raise Conflict(_("The tournament is already over."))
            waiting = _waiting(session, tournament_id)
            if len(waiting) >= MOST_WAITING:
                raise OverLimit(_("The list of sign-ups is full. Speak to the organiser."))
            entered = [loaded.lineups[each] for each in loaded.state.facts.active]
            _refuse_if_listed(lineup, [*entered, *map(read_lineup, waiting.values())])
            row = {"tournament_id": tournament_id, "entrant": written_side(lineup)}
            session.connection().execute(table_of(SignUpRow).insert().values(row))
            return side_name(lineup)

    def approve(self, tournament: str, *sign_ups: int) -> Tournament:
        """Enter those who signed up, in the order given."""
        with self._database.together():
            return Tournaments(self._database).add(tournament, *self.decline(tournament, *sign_ups))

    def decline(self, tournament: str, *sign_ups: int) -> Sequence[str]:
        """Take sign-ups off the list, and return their entrants."""
        with self._database.writing() as session:
            waiting = _waiting(session, load_tournament(session, tournament).row.id)
            if not sign_ups or not set(sign_ups) <= set(waiting):
                raise NotFound(_("That sign-up is no longer waiting."), field="sign_ups")
            chosen = table_of(SignUpRow).delete().where(col(SignUpRow.id).in_(sign_ups))
            session.connection().execute(chosen)
            return [waiting[each] for each in dict.fromkeys(sign_ups)]

    def check_in(self, tournament: str, *entrants: str, present: bool = True) -> Registration:
        """Tick entrants as present, or take their ticks away."""
        ticks = table_of(CheckInRow)
        with self._database.writing() as session:
            loaded, connection = load_tournament(session, tournament), session.connection()
            for entrant in entrants:
                tick = {"tournament_id": loaded.row.id, "entrant": find_entrant(loaded, entrant)}
                connection.execute(ticks.delete().filter_by(**tick))
                if present:
                    connection.execute(ticks.insert().values(tick))
        return self.get(tournament)

    def draw(
        self, tournament: str, *, absent: Sequence[str] = (), allow_rematch: bool = False
    ) -> Tournament:
        """Withdraw those who did not come and make the draw, or do neither if it is refused."""
        tournaments = Tournaments(self._database)
        with self._database.together():
            for entrant in absent:
                tournaments.withdraw(tournament, entrant)
            return tournaments.next(tournament, allow_rematch=allow_rematch)


def _load_by_id(session: Session, tournament_id: int) -> LoadedTournament:
    row = session.get(TournamentRow, tournament_id)
    if row is None or row.deleted_by is not None:
        raise NotFound(_("The tournament that this link was for is gone."))
    return LoadedTournament(session, row)


def _waiting(session: Session, tournament_id: int) -> dict[int, str]:
    query = select(SignUpRow.id, SignUpRow.entrant).where(SignUpRow.tournament_id == tournament_id)
    return dict(session.exec(query.order_by(col(SignUpRow.id))).all())


def _refuse_if_listed(lineup: Sequence[str], listed: Sequence[Sequence[str]]) -> None:
    taken = {fold(name) for each in listed for name in each}
    for name in lineup:
        if fold(name) in taken:
            raise Conflict(
                _("{name} is already on the list.").format(name=name),
                _("If that is someone else, add a surname."),
                field="entrant",
            )
