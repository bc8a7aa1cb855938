"""Follows a round of Xeri from the lines of its record."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.cards import Card
from engine.xeri.play import IllegalCard, Round
from engine.xeri.rules import Rules
from scorekeeper.errors import Unreadable, quoted
from scorekeeper.games.capture.referee import PLAYERS, TABLE, CaptureReferee, repeated
from scorekeeper.games.interface import Report
from scorekeeper.games.xeri import commentary
from scorekeeper.games.xeri.rulings import ruling
from scorekeeper.i18n import _
from scorekeeper.notation.cards import read_cards
from scorekeeper.notation.spelling import did_you_mean, fold
from scorekeeper.notation.words import spellings

_ALONE = spellings("alone μόνοι ατομικό")
_BOTTOM = spellings("bottom κάτω")
_PLAYS = spellings("plays play κινήσεις")

_Step = Callable[[str], Sequence[str]]


class XeriReferee(CaptureReferee):
    _rules: Rules

    def __init__(self, rules: Rules, most_sides: int = 2) -> None:
        super().__init__(most_sides)
        self._rules = rules
        self._game: Round | None = None

    def read(self, line: str) -> Sequence[str]:
        keyword, colon, text = (part.strip() for part in line.partition(":"))
        try:
            return self._step_called(keyword)(text) if colon else self._awaited()[0](line)
        except IllegalCard as error:
            raise ruling(error) from None

    def expects(self) -> str:
        return self._awaited()[1]

    def report(self) -> Report:
        game = self._begun()
        position = commentary.describe_position(game, self._players)
        table = {"table": [card.code for card in game.table]}
        seat = None if game.finished else game.seat
        return self._report(game.result(), game.piles, seat, position, table)

    def _awaited(self) -> tuple[_Step, str]:
        """Return the step that reads a line without a keyword, and the words that ask for it."""
        game = self._game
        if not self._players:
            return self._seat, _("Name the players in playing order, the dealer last")
        if game is None:
            return self._open, _("Give the four cards on the table, the top one last")
        if self._rules.show_bottom_card and not (game.bottom or game.plays):
            return self._show_bottom, _("Give the card that lies face up under the stock")
        if game.finished:
            return self._play, _("The round is over")
        player = self._players[game.seat]
        return self._play, _("Give the card that {player} plays").format(player=player)

    def _step_called(self, keyword: str) -> _Step:
        steps: dict[frozenset[str], _Step] = {
            PLAYERS: self._seat,
            _ALONE: partial(self._seat, alone=True),
            TABLE: self._open,
            _BOTTOM: self._show_bottom,
            _PLAYS: self._play,
        }
        for keywords, step in steps.items():
            if fold(keyword) in keywords:
                return step
        raise Unreadable(
            _("A line begins with players, table, bottom or plays, not with {word}.").format(
                word=quoted(keyword)
            ),
            did_you_mean(keyword, ("players", "table", "bottom", "plays")),
        )

    def _open(self, text: str) -> Sequence[str]:
        table = self._read_opening(text, self._game is not None)
        self._game = Round(self._rules, len(self._players), table, sides=self._seats.sides)
        return [commentary.describe_position(self._game, self._players)]

    def _show_bottom(self, text: str) -> Sequence[str]:
        game, cards = self._begun(), read_cards(text)
        if game.bottom:
            raise repeated("bottom")
        if len(cards) != 1:
            raise Unreadable(_("{cards} is not one bottom card.").format(cards=quoted(text)))
        self._game = _replayed(game, game.order, cards[0])
        return [_("{card} lies under the stock.").format(card=cards[0])]

    def _play(self, text: str) -> Sequence[str]:
        game, cards = self._begun(), read_cards(text)
        self._game = _replayed(game, [*game.order, *cards], game.bottom)
        told = [
            commentary.describe_play(play, self._players)
            for play in self._game.plays[len(game.plays) :]
        ]
        # The report says how a finished round stands.
        return (
            told
            if self._game.finished
            else [*told, commentary.describe_position(self._game, self._players)]
        )

    def _begun(self) -> Round:
        if self._game is None:
            raise self._too_early()
        return self._game


def _replayed(game: Round, plays: Sequence[Card], bottom: Card | None) -> Round:
    """Play the cards in a fresh round, so that a wrong card leaves the old round untouched."""
    fresh = Round(game.rules, game.seats, game.opening, bottom, game.sides)
    for card in plays:
        fresh.play(card)
    return fresh
