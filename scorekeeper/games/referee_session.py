"""Follows a round of any game play by play, and can take a line back."""

from collections.abc import Sequence

from scorekeeper.errors import Conflict, NotFound, Refusal, Unreadable, quoted
from scorekeeper.games.interface import Game, Report
from scorekeeper.i18n import _, all_of
from scorekeeper.notation.entries import check_length
from scorekeeper.notation.names import find_side, lineup_of


class RefereeSession:
    """Keeps the lines that a referee has accepted so far.

    If the round belongs to a match, ``sides`` are the sides that must be playing it.
    """

    def __init__(self, game: Game, sides: Sequence[str] = ()) -> None:
        self.lines: list[str] = []
        self._numbers: list[int] = []
        self._game = game
        self._sides = sides
        self._replay()

    @property
    def is_finished(self) -> bool:
        try:
            return bool(self.report().entries)
        except Refusal:  # The round has not begun.
            return False

    def read(self, typed: str, number: int | None = None) -> Sequence[str]:
        """Apply a line and say what happened. ``#`` starts a comment.

        If the line has a ``number`` in a file, a refusal names the line at fault.
        """
        try:
            remarks = self._read(typed)
        except Refusal as refusal:
            back = refusal.details.pop("lines_back", None)
            if isinstance(back, int):
                raise refusal.at_line(self._numbers[-back]) from None
            raise refusal if number is None else refusal.at_line(number) from None
        self._numbers += [number or len(self.lines)] * (len(self.lines) - len(self._numbers))
        return remarks

    def _read(self, typed: str) -> Sequence[str]:
        line = typed.partition("#")[0].strip()
        check_length(line)
        if not line:
            return ()
        if (answer := self._referee.answer(line)) is not None:
            return answer
        try:
            remarks = self._referee.read(line)
        except Refusal:
            if line.endswith("?") and ":" not in line:
                wording = _("The referee takes questions only under the rules diloti and kontsina.")
                raise Unreadable(wording) from None
            raise
        try:
            self._check_seating()
        except Refusal:
            self._replay()
            raise
        self.lines.append(line)
        return remarks

    def take_back(self) -> Sequence[str]:
        if not self.lines:
            raise NotFound(_("There is nothing to undo."))
        taken = self.lines.pop()
        self._numbers.pop()
        self._replay()
        return [_("Took back {line}.").format(line=quoted(taken))]

    def expects(self) -> str:
        return self._referee.expects()

    def report(self) -> Report:
        return self._referee.report()

    def _replay(self) -> None:
        self._referee = self._game.referee()
        self._referee.expect_sides(len(self._sides))
        for line in self.lines:
            self._referee.read(line)

    def _check_seating(self) -> None:
        if not (self._sides and (seated := self._referee.sides())):
            return
        lineups = [lineup_of(side) for side in self._sides]
        if sorted(find_side(side, lineups) for side in seated) != list(range(len(lineups))):
            raise Conflict(
                _("The match is among {sides}, not {seated}. Name each of them once.").format(
                    sides=all_of(self._sides), seated=all_of(seated)
                )
            )
