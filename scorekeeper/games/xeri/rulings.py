"""Explains a card that may not be played, by the rule that it breaks."""

from engine.xeri.play import Foul, IllegalCard
from scorekeeper.errors import Illegal
from scorekeeper.i18n import N_, _

_FOULS = {
    Foul.JACK_ON_TOP: N_("{card} is on top, and a round never opens on a Jack. Deal again."),
    Foul.PAIR_ON_TOP: N_(
        "{card} lies on a card of its own rank, and a round never opens on a pair. Deal again."
    ),
    Foul.ALREADY_OUT: N_("{card} is already out, and the pack has only one. Check the suit."),
    Foul.ROUND_OVER: N_("{card} comes after the last play: every card is already out."),
    Foul.NOT_IN_HAND: N_("{card} is not in the hand of the player whose turn it is."),
    Foul.JACK_AT_BOTTOM: N_("{card} cannot be the bottom card: it is never a Jack. Cut again."),
    Foul.BOTTOM_IS_DEALERS: N_(
        "{card} is the bottom card, so only the dealer can play it, and only in the last deal."
    ),
    Foul.LAST_HAND_ALL_JACKS: N_(
        "{card} would be the fourth Jack in the dealer's last hand, "
        "but that hand holds the bottom card, which is never a Jack."
    ),
}


def ruling(error: IllegalCard) -> Illegal:
    return Illegal(_(_FOULS[error.foul]).format(card=error.card))
