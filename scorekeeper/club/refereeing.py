"""A round followed play by play, in any game."""

from collections.abc import Sequence

from scorekeeper.errors import NotFound, Refusal, quoted
from scorekeeper.games.interface import Game, Report
from scorekeeper.i18n import _
from scorekeeper.notation.entries import check_length


class RoundRecord:
    """The lines that a referee has accepted so far."""

    def __init__(self, game: Game) -> None:
        self.lines: list[str] = []
        self._game = game
        self._referee = game.referee()

    @property
    def is_finished(self) -> bool:
        try:
            return bool(self.report().entries)
        except Refusal:  # The scene is not yet set.
            return False

    def read(self, typed: str) -> Sequence[str]:
        """Apply a line and say what happened. ``#`` starts a comment."""
        line = typed.partition("#")[0].strip()
        check_length(line)
        if not line:
            return ()
        remarks = self._referee.read(line)
        self.lines.append(line)
        return remarks

    def take_back(self) -> Sequence[str]:
        if not self.lines:
            raise NotFound(_("There is nothing to undo."))
        taken = self.lines.pop()
        self._referee = self._game.referee()
        for line in self.lines:
            self._referee.read(line)
        return [_("Took back {line}.").format(line=quoted(taken))]

    def expects(self) -> str:
        return self._referee.expects()

    def report(self) -> Report:
        return self._referee.report()
