"""Estimates how many matches a tournament will take, and how long."""

from typing import cast

from scorekeeper.club.records.tournaments import Forecast
from scorekeeper.club.tournaments.create import Plan
from scorekeeper.club.tournaments.loading import LoadedTournament
from scorekeeper.club.tournaments.settings import Settings
from scorekeeper.club.transaction import Transaction
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.notices import Notice

# These are rules of thumb. The forecast names the figure that it used, and a clock replaces it.
_MINUTES_TO_THE_USUAL_TARGET = 30
_MINUTES_A_DEAL = 5


def forecast_of(tournament: LoadedTournament) -> Forecast | None:
    """Return the forecast, or ``None`` while there are too few entrants to play."""
    return forecast_for(
        Plan(
            tournament.state,
            tournament.rules,
            tournament.terms,
            cast(Settings, tournament.settings),
        )
    )


def forecast_for(plan: Plan) -> Forecast | None:
    """Return the forecast for a tournament that need not have been stored."""
    size, minutes = plan.state.forecast(plan.settings.get("tables")), _match_minutes(plan)
    if not size.most_matches:
        return None
    shortest, longest = size.fewest_rounds * minutes, size.most_rounds * minutes
    return Forecast(size.fewest_matches, size.most_matches, shortest, longest, minutes)


def warn_of_unequal_games(transaction: Transaction, tournament: LoadedTournament) -> None:
    """Warn, until the first draw, if the rounds would give some people more games than others."""
    if tournament.state.started or not (games := tournament.state.forecast().unequal_games):
        return
    wording = _("These rounds give people unequal numbers of games: some {fewest}, some {most}.")
    name, purpose = tournament.row.name, _("To give everyone the same")
    fair = Hint(purpose, HintAction.SET_TOURNAMENT, tournament=name, rounds=games.fair_rounds)
    transaction.warnings.append(Notice(wording.format(fewest=games.fewest, most=games.most), fair))


def warn_of_endless_matches(transaction: Transaction, tournament: LoadedTournament) -> None:
    """Warn if neither a target, a number of rounds nor a clock would end a match."""
    row = tournament.row
    if not (row.target or row.max_rounds or row.minutes):
        set_one = Hint(_("To set one"), HintAction.SET_TOURNAMENT, tournament=row.name, target=None)
        transaction.warnings.append(Notice(_("These rules have no target."), set_one))


def _match_minutes(plan: Plan) -> int:
    if minutes := plan.settings.get("minutes"):
        return minutes
    terms, usual_target = plan.terms, plan.rules.game.terms.target
    estimates = [_MINUTES_A_DEAL * terms.max_rounds] if terms.max_rounds else []
    if terms.target:
        share = terms.target / (usual_target or terms.target)
        deals = round(share * _MINUTES_TO_THE_USUAL_TARGET / _MINUTES_A_DEAL)
        estimates.append(_MINUTES_A_DEAL * max(deals, 1))
    return min(estimates, default=_MINUTES_TO_THE_USUAL_TARGET)
