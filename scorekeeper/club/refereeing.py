"""A round followed play by play, in any game."""

from collections.abc import Sequence

from scorekeeper import limits
from scorekeeper.errors import NotFound, OverLimit, Refusal, quoted
from scorekeeper.games.interface import Game, Report
from scorekeeper.i18n import _


class Record:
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
        if len(line) > limits.ENTRY_CHARACTERS:
            raise OverLimit(
                _("The entry {entry} is longer than {limit} characters.").format(
                    entry=quoted(line), limit=limits.ENTRY_CHARACTERS
                )
            )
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
