"""Tells the organiser where a tournament has got to: a series, a stage or the title."""

from collections.abc import Sequence

from engine.match import Ending
from engine.tournament.series import wins_needed
from engine.tournament.stages.qualifying import Prospect
from scorekeeper.club.records.log import Action
from scorekeeper.club.records.round_names import series_score
from scorekeeper.club.sheets.sheet import Sheet
from scorekeeper.club.tournaments.loading import LoadedTournament
from scorekeeper.club.transaction import Transaction
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _, some_of
from scorekeeper.notices import Notice

_ENTRANTS_NAMED = 16


def tell_of_series(transaction: Transaction, tournament: LoadedTournament, sheet: Sheet) -> None:
    """Give the score of the series in which this match has just ended."""
    fixture = tournament.state.by_key.get(sheet.row.fixture or "")
    if not (fixture and fixture.best_of > 1 and fixture.outcome and fixture.outcome.winner):
        return
    wins = tournament.state.series_wins(fixture)
    first, second = map(tournament.label_of, fixture.entrants)
    score = series_score((first, second), wins, fixture.best_of)
    hints = []
    is_open = max(wins) < wins_needed(fixture.best_of)
    if is_open and transaction.action == Action.RESULT and sheet.row.ending == Ending.WALKOVER:
        absent = second if fixture.outcome.winner == fixture.slots[0] else first
        purpose = _("If they will not come at all")
        hints.append(Hint(purpose, HintAction.RESULT, absent=absent, series=True))
    transaction.upcoming.append(Notice(f"{score}.", *hints))


def tell_what_comes_next(transaction: Transaction, tournament: LoadedTournament) -> None:
    """Say that a draw is due and who goes on in it, or who the champion is."""
    state, name = tournament.state, tournament.row.name
    if state.due and state.started:
        if not state.rounds_left:
            _tell_who_goes_on(transaction, tournament)
        go_on = Hint(_("To go on"), HintAction.NEXT_DRAW, tournament=name)
        transaction.upcoming.append(Notice(_("The round is complete."), go_on))
    elif state.champion is not None:
        champion = _("{name} is the champion of {tournament}.")
        transaction.upcoming.append(
            champion.format(name=tournament.label_of(state.champion), tournament=name)
        )
    elif state.finished and state.facts.active:
        level = [each for each in state.sequence.leaders() if each in state.facts.active]
        if len(level) > 1:
            shared = _("{names} share first place.").format(names=_named(tournament, level))
            transaction.upcoming.append(Notice(shared, _how_to_settle(tournament)))


def warn_before_second_stage(transaction: Transaction, tournament: LoadedTournament) -> None:
    """Warn of whatever other than the results decides who goes on."""
    state = tournament.state
    if not state.started or state.rounds_left:
        return
    for tie in state.ties_for_a_place():
        by_seed = _("Nothing separates {names}, so the better seed goes on.")
        transaction.warnings.append(
            Notice(by_seed.format(names=_named(tournament, tie)), _how_to_settle(tournament))
        )
    if absent := [each for each in state.facts.active if each in state.absentees]:
        passed_over = _("Not going on, having missed every match: {names}.")
        transaction.warnings.append(passed_over.format(names=_named(tournament, absent)))


def _tell_who_goes_on(transaction: Transaction, tournament: LoadedTournament) -> None:
    prospects = tournament.state.prospects()
    ranked = (row.entrant for row in tournament.state.standings())
    if through := [each for each in ranked if prospects.get(each) is Prospect.THROUGH]:
        transaction.upcoming.append(
            _("Through to the next stage: {names}.").format(names=_named(tournament, through))
        )
    warn_before_second_stage(transaction, tournament)


def _how_to_settle(tournament: LoadedTournament) -> Hint:
    return Hint(
        _("To order them after a play-off or a lot"),
        HintAction.SETTLE,
        tournament=tournament.row.name,
        first=None,
        second=None,
    )


def _named(tournament: LoadedTournament, entrants: Sequence[int]) -> str:
    return some_of(list(map(tournament.label_of, entrants[:_ENTRANTS_NAMED])), len(entrants))
