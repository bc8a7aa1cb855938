"""Says what each card of a refereed round did, and where the round stands."""

from collections.abc import Sequence

from engine.xeri.play import Effect, Play, Round
from scorekeeper.games.capture.record import Seats
from scorekeeper.games.capture.referee import ending
from scorekeeper.games.capture.wording import counted
from scorekeeper.i18n import N_, _, ngettext

_EFFECTS = {
    Effect.STAYS: N_("{player} plays {card}."),
    Effect.CAPTURE: N_("{player} captures {cards} with {card}."),
    Effect.XERI: N_("{player} makes a xeri with {card}!"),
    Effect.JACK_XERI: N_("{player} makes a Jack xeri with {card}!"),
}


def describe_play(play: Play, players: Sequence[str]) -> str:
    return _(_EFFECTS[play.effect]).format(
        player=players[play.seat], card=play.card, cards=counted("cards", play.captured)
    )


def describe_position(game: Round, players: Sequence[str]) -> str:
    if game.finished:
        names = Seats(tuple(players), game.sides).side_names
        return ending(game.leftover, names[game.last_to_capture])
    player = players[game.seat]
    if not game.table:
        return _("The table is empty. {player} is to play.").format(player=player)
    return ngettext(
        "{top} lies alone on the table. {player} is to play.",
        "{top} tops a pile of {count}. {player} is to play.",
        len(game.table),
    ).format(top=game.table[-1], count=len(game.table), player=player)
