"""Whether a tournament's stored matches are the ones that its draws and results call for."""

from collections.abc import Iterator

from sqlmodel import Session, col, select

from engine.tournament.schedule import Status
from engine.tournament.state import Tournament
from scorekeeper.club.tournaments.loading import LoadedTournament
from scorekeeper.club.tournaments.refusals import as_refusals
from scorekeeper.club.tournaments.sync import out_of_step
from scorekeeper.errors import Impossible
from scorekeeper.i18n import _
from scorekeeper.store.tables import MatchRow, TournamentRow


def schedule_faults(session: Session, row: TournamentRow) -> Iterator[str]:
    with as_refusals(row.format):
        tournament = LoadedTournament(session, row)
        _check_field(tournament)
    fixtures = tournament.state.by_key if row.deleted_by is None else {}
    unneeded = (Status.IF_NEEDED, Status.SPARE)
    unfilled = {key: each for key, each in fixtures.items() if each.status not in unneeded}
    misplaced = set(out_of_step(tournament)) - _playing_on(tournament)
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


def _check_field(tournament: LoadedTournament) -> None:
    facts = tournament.state.facts
    Tournament.create(facts.format, facts.options).enter(facts.entrants)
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
    """Matches that had begun when their table changed, and so keep the sides that they had."""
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
