"""Checks that a tournament's stored matches are the ones that its draws and results call for."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from sqlmodel import Session, col, select

from engine.match import Ending
from engine.tournament.checks import check_stored
from engine.tournament.schedule import Status
from scorekeeper.club.sheets.lines import Line, WalkoverLine, is_forfeit
from scorekeeper.club.sheets.loading import load_sheets
from scorekeeper.club.sheets.sheet import Sheet, StoredLine
from scorekeeper.club.tournaments.loading import LoadedTournament, entrants_of
from scorekeeper.club.tournaments.refusals import as_refusals
from scorekeeper.club.tournaments.sync import forfeit_line, out_of_step
from scorekeeper.club.verify.sheets import refusing_malformed
from scorekeeper.errors import Impossible, Refusal
from scorekeeper.i18n import _
from scorekeeper.store.tables import MatchRow, TournamentRow


def checked_tournament(session: Session, row: TournamentRow) -> LoadedTournament:
    """Load a tournament, and refuse one whose options or draws nobody could have made."""
    with as_refusals(row.format):
        tournament = LoadedTournament(session, row)
        _check_entrants(tournament)
    return tournament


def schedule_faults(session: Session, row: TournamentRow) -> Iterator[str]:
    """Describe what is wrong and cannot be repaired."""
    tournament = checked_tournament(session, row)
    fixtures = tournament.state.by_key if row.deleted_by is None else {}
    unneeded = (Status.IF_NEEDED, Status.SPARE)
    unfilled = {key: each for key, each in fixtures.items() if each.status not in unneeded}
    misplaced = set(out_of_step(tournament)) - _playing_on(tournament)
    misplaced -= {wrong.sheet.id for wrong in wrong_walkovers(tournament)}
    stale = set(tournament.state.stale)
    places = select(MatchRow.id, MatchRow.fixture, MatchRow.section, MatchRow.round).where(
        MatchRow.tournament_id == row.id, ~col(MatchRow.void)
    )
    for match, key, section, number in session.exec(places.order_by(col(MatchRow.id))).all():
        fixture = unfilled.pop(key or "", None)
        placed = fixture and (fixture.section, fixture.round) == (section, number)
        if not placed or match in misplaced or key in stale:
            yield _("Match {id} is not the one that the schedule calls for.").format(id=match)
    for key in unfilled:
        yield _("The schedule's place {key} has no match.").format(key=key)


class WrongWalkover(NamedTuple):
    """A walkover that a sheet gives to one side and the schedule to the other.

    Release 1.0.0 stored one when both sides withdrew and the first came back. The line is derived
    from the withdrawals, so it can be rewritten like any cached figure.
    """

    sheet: Sheet
    line: StoredLine
    right: WalkoverLine

    def winner_by(self, line: Line) -> str | None:
        absent = line.absent if isinstance(line, WalkoverLine) else ()
        return next((name for at, name in enumerate(self.sheet.names) if at not in absent), None)

    def mend(self, session: Session) -> None:
        self.sheet.repair(self.line, self.right)
        self.sheet.update_cache(session)


def wrong_walkovers(tournament: LoadedTournament) -> Iterator[WrongWalkover]:
    for sheet in load_sheets(tournament.session, out_of_step(tournament)):
        fixture, seated = tournament.state.by_key.get(sheet.row.fixture or ""), entrants_of(sheet)
        if (
            fixture
            and set(seated) <= set(fixture.sides)
            and (right := forfeit_line(fixture, seated))
        ):
            for line in sheet.lines:
                if is_forfeit(line.content) and line.content != right:
                    yield WrongWalkover(sheet, line, right)


def mend_walkovers(session: Session) -> None:
    """Mend what is being restored or imported. Any other fault is left for its check to name."""
    forfeits = select(MatchRow.tournament_id).where(MatchRow.ending == Ending.WITHDRAWAL)
    with suppress(Refusal), refusing_malformed():
        for row in session.exec(
            select(TournamentRow).where(col(TournamentRow.id).in_(forfeits))
        ).all():
            for wrong in wrong_walkovers(LoadedTournament(session, row)):
                wrong.mend(session)


def _check_entrants(tournament: LoadedTournament) -> None:
    facts = tournament.state.facts
    check_stored(facts)
    named = {
        *(entrant for draw in facts.draws for entrant in draw.entrants),
        *(entrant for pairing in facts.hand_pairings for entrant in pairing),
        *(each.entrant for each in facts.withdrawals),
        *(each.entrant for each in facts.requested_byes),
    }
    if not named <= set(facts.entrants) <= tournament.people.keys():
        raise Impossible(_("Its draws name someone who is not entered."))
    if tournament.state.draws_left < 0:
        raise Impossible(_("It has more draws than rounds."))


def _playing_on(tournament: LoadedTournament) -> set[int]:
    """Return the matches that had begun when their table changed, and so keep their sides."""
    return {
        scheduled.id
        for key, scheduled in tournament.matches.items()
        if (fixture := tournament.state.by_key.get(key))
        and scheduled.sides != fixture.slots
        and (
            tournament.state.holds(key, scheduled.sides)
            or set() < set(scheduled.sides) <= set(fixture.sides)
        )
    }
