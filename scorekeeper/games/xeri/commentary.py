"""A refereed round in words: what each card did, where things stand, and which rule was broken."""

from collections.abc import Sequence

from engine.xeri.play import Effect, Foul, IllegalCard, Play, Round
from engine.xeri.rules import Take
from scorekeeper.errors import Illegal
from scorekeeper.games.xeri.language import counted
from scorekeeper.games.xeri.records import side_names
from scorekeeper.i18n import N_, _, ngettext

_EFFECTS = {
    Effect.STAYS: N_("{player} plays {card}."),
    Effect.CAPTURE: N_("{player} captures {cards} with {card}."),
    Effect.XERI: N_("{player} makes a xeri with {card}!"),
    Effect.JACK_XERI: N_("{player} makes a Jack xeri with {card}!"),
}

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


def tell(play: Play, players: Sequence[str]) -> str:
    return _(_EFFECTS[play.effect]).format(
        player=players[play.seat], card=play.card, cards=counted("cards", play.captured)
    )


def standing(game: Round, players: Sequence[str]) -> str:
    if game.finished:
        return _ending(game, players)
    player = players[game.seat]
    if not game.table:
        return _("The table is empty. {player} is to play.").format(player=player)
    return ngettext(
        "{top} lies alone on the table. {player} is to play.",
        "{top} tops a pile of {count}. {player} is to play.",
        len(game.table),
    ).format(top=game.table[-1], count=len(game.table), player=player)


def summary(game: Round, players: Sequence[str]) -> list[str]:
    takes = zip(side_names(players), game.result(), strict=True)
    return [standing(game, players), *(_take_line(name, take) for name, take in takes)]


def _take_line(name: str, take: Take) -> str:
    xeris = [item for item in ("xeris", "jack_xeris") if getattr(take, item)]
    figures = [counted(item, getattr(take, item)) for item in ("cards", "points", *xeris, "total")]
    return f"{name}: {', '.join(figures)}"


def _ending(game: Round, players: Sequence[str]) -> str:
    if not game.leftover:
        return _("The round is over.")
    return ngettext(
        "The round is over. The last card on the table goes to {side}, who captured last.",
        "The round is over. The {count} cards on the table go to {side}, who captured last.",
        game.leftover,
    ).format(count=game.leftover, side=side_names(players)[game.last_to_capture])
