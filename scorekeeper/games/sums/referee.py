"""Follows a round of Diloti or Kontsina from the lines of its record."""

from collections.abc import Sequence

from engine.sums.play import Round
from engine.sums.scoring import SumRules
from engine.sums.table import IllegalMove
from scorekeeper.errors import Illegal, Unreadable, quoted
from scorekeeper.games.capture.referee import PLAYERS, TABLE, CaptureReferee
from scorekeeper.games.interface import Facts, Report
from scorekeeper.games.sums import commentary
from scorekeeper.games.sums.questions import answers, read_question
from scorekeeper.games.sums.record import read_move
from scorekeeper.games.sums.rulings import ruling
from scorekeeper.i18n import _
from scorekeeper.notation.names import people_called
from scorekeeper.notation.spelling import did_you_mean, fold
from scorekeeper.notation.words import QUESTION_MARKS


class SumReferee(CaptureReferee):
    _rules: SumRules

    def __init__(self, rules: SumRules) -> None:
        super().__init__()
        self._rules = rules
        self._game: Round | None = None
        self._answers: list[Facts] = []

    def read(self, line: str) -> Sequence[str]:
        label, colon, text = (part.strip() for part in line.rpartition(":"))
        is_player = self._game is not None and fold(label) in map(fold, self._players)
        try:
            if not is_player and (fold(label) in PLAYERS if colon else not self._players):
                return self._seat(text)
            if not is_player and (fold(label) in TABLE if colon else self._game is None):
                return self._open(text)
            return self._play(label if colon else None, text)
        except IllegalMove as error:
            raise self._ruling(error) from None

    def answer(self, line: str) -> Sequence[str] | None:
        if line[-1] not in QUESTION_MARKS or ":" in line:
            return None
        game = self._game if self._game and not self._game.finished else None
        try:
            question = read_question(line, game.table if game else None, game.seat if game else 0)
            options = answers(self._rules.play, question)
        except IllegalMove as error:
            raise self._ruling(error) from None
        card = question.name(question.card)
        self._answers.append({"question": line, "may": options})
        if not options:
            wording = _(
                "{card} cannot be played: an owner must capture, or add to the declaration."
            )
            return [wording.format(card=card)]
        return [_("{card} may:").format(card=card), *(f"  {option}" for option in options)]

    def expects(self) -> str:
        game = self._game
        if not self._players:
            return _("Name the players in playing order, the dealer last, or ask: 6 on 2 4 6?")
        if game is None:
            return _("Give the four cards on the table")
        if game.finished:
            return _("The round is over")
        return _("Give the move of {player}, as in 3h or 9s takes 2d 7d, or ask: 9s?").format(
            player=self._players[game.seat]
        )

    def report(self) -> Report:
        asked = {"answers": self._answers} if self._answers else {}
        if asked and self._game is None:
            return Report({"finished": False, **asked}, ())
        game = self._begun()
        table = {
            "table": [card.code for card in game.table.loose],
            "declarations": [
                {
                    "value": each.value,
                    "group": each.is_group,
                    "owner": self._players[each.owner],
                    "cards": [card.code for card in each.cards],
                }
                for each in game.table.declarations
            ],
        }
        return self._report(
            self._rules.result_of(game.piles, game.xeris),
            game.piles,
            None if game.finished else game.seat,
            commentary.describe_position(game, self._seats),
            {**table, **asked},
        )

    def _open(self, text: str) -> Sequence[str]:
        table = self._read_opening(text, self._game is not None)
        self._game = Round(self._rules.play, len(self._players), table)
        return [commentary.describe_position(self._game, self._seats)]

    def _play(self, name: str | None, text: str) -> Sequence[str]:
        game, move = self._begun(), read_move(text)
        if name is not None and not game.finished:
            self._check_turn(name, self._players[game.seat])
        told = [commentary.describe_play(game.play(move), self._players)]
        # The report says how a finished round stands.
        return told if game.finished else [*told, commentary.describe_position(game, self._seats)]

    def _check_turn(self, name: str, player: str) -> None:
        exact = [each for each in self._players if fold(each) == fold(name)]
        if not (meant := exact or people_called(name, self._players)):
            raise Unreadable(
                _("{name} is not playing this round.").format(name=quoted(name)),
                did_you_mean(name, self._players),
            )
        if player not in meant:
            raise Illegal(
                _("It is the turn of {player}, not of {other}.").format(
                    player=player, other=meant[0]
                )
            )

    def _ruling(self, error: IllegalMove) -> Illegal:
        game = self._game
        if game is None:
            return ruling(error, "")
        if error.turn is None:
            return ruling(error, self._players[game.seat])
        refusal = ruling(error, self._players[game.plays[error.turn].seat])
        refusal.details["lines_back"] = len(game.plays) - error.turn
        return refusal

    def _begun(self) -> Round:
        if self._game is None:
            raise self._too_early()
        return self._game
