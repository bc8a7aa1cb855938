"""Decides who may sit at a Last Card table, and who starts a round."""

from collections.abc import Sequence

from engine.lastcard.rules import FEWEST_PLAYERS, MOST_PLAYERS_BY_PACKS, Rules
from scorekeeper.errors import Impossible, quoted
from scorekeeper.games.interface import PastRound
from scorekeeper.i18n import _
from scorekeeper.notation.names import Lineup, side_name


def check_table(lineups: Sequence[Lineup], rules: Rules) -> None:
    for lineup in lineups:
        if len(lineup) > 1:
            raise Impossible(
                _("{side} is a partnership, and Last Card has none. Name each player.").format(
                    side=quoted(side_name(lineup))
                )
            )
    if len(lineups) < FEWEST_PLAYERS:
        raise Impossible(_("Last Card needs at least two players."))
    if len(lineups) > rules.most_players:
        raise Impossible(
            _("These rules seat {most} players at most, not {count}.").format(
                most=rules.most_players, count=len(lineups)
            ),
            _room_for(len(lineups), rules),
        )


def _room_for(players: int, rules: Rules) -> str:
    if players <= rules._replace(packs=max(MOST_PLAYERS_BY_PACKS)).most_players:
        return _("A second pack would seat them. Use house rules that set packs = 2.")
    return _("Play at two tables.")


def starter(playing: Sequence[int], last: PastRound | None) -> int:
    """Return the last round's winner, or the first seated of several winners.

    If the winner has left, the next player clockwise starts.
    """
    winners = sorted(seat for seat, facts in last.facts.items() if facts["won"]) if last else []
    if not winners:
        return playing[0]
    still_here = [seat for seat in winners if seat in playing]
    further_round = [seat for seat in playing if seat > winners[0]]
    return min(still_here or further_round or playing)
