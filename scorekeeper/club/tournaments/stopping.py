"""Ends every match under way when time is up."""

from engine.match import leaders_among
from scorekeeper.club.records.matches import Status
from scorekeeper.club.sheets import lines
from scorekeeper.club.sheets.loading import load_sheets
from scorekeeper.club.sheets.sheet import Sheet
from scorekeeper.club.tournaments.loading import LoadedTournament
from scorekeeper.club.tournaments.messages import describe_matches
from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import Conflict
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.notation.dates import today
from scorekeeper.notices import Notice


def stop_matches(transaction: Transaction, tournament: LoadedTournament) -> None:
    """End the matches that have a score on their running totals, and name those that stay open."""
    playing = (tournament.matches[each.key] for each in tournament.to_play_now())
    ids = [each.id for each in playing if each.table or each.status == Status.PLAYING]
    sheets = list(load_sheets(transaction.session, ids))
    unscored = [sheet for sheet in sheets if sheet.row.status != Status.PLAYING]
    level = [sheet for sheet in sheets if sheet not in unscored and _must_play_on(sheet)]
    left_open = []
    if level:
        wording = _("Level, so another deal must decide: {matches}.")
        left_open.append(Notice(wording.format(matches=describe_matches(level))))
    if unscored:
        wording = _("Still open, since no score was entered: {matches}.")
        typed = Hint(_("To end one on its score"), HintAction.RESULT, match=None, stopped=True)
        left_open.append(Notice(wording.format(matches=describe_matches(unscored)), typed))
    stopped = [sheet for sheet in sheets if sheet not in (*unscored, *level)]
    if not stopped:
        raise Conflict(_("No match can be stopped."), *left_open)
    for sheet in stopped:
        sheet.append(transaction, lines.StopLine())
        sheet.update_cache(transaction.session)
        sheet.row.played_on = sheet.row.played_on if tournament.row.played_on else today()
        totals = (sheet.state.totals[side] for side in sorted(sheet.state.playing))
        transaction.news.append(
            _("Stopped {match} on {score}.").format(
                match=describe_matches([sheet]), score="–".join(map(str, totals))
            )
        )
    transaction.warnings += left_open
    tournament.reload()


def _must_play_on(sheet: Sheet) -> bool:
    state = sheet.state
    leaders = leaders_among(state.playing, state.totals, state.terms)
    return len(leaders) > 1 and not state.terms.may_draw
