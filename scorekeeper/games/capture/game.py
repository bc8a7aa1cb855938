"""Implements the part of the game interface that is the same in every capture game."""

from collections.abc import Mapping, Sequence

from engine.capture.rules import CaptureRules
from scorekeeper.errors import Impossible
from scorekeeper.games.capture import form
from scorekeeper.games.capture.facts import columns_for
from scorekeeper.games.entry_data import DataValue
from scorekeeper.games.interface import Column, EntryForm, Game, PastRound, Turn
from scorekeeper.games.match_rules import MatchRules
from scorekeeper.i18n import _
from scorekeeper.notation.names import Lineup
from scorekeeper.notation.settings import Settings


class CaptureGame(Game):
    rules: CaptureRules
    """A subclass sets this before it calls ``__init__`` here."""
    _most_sides = 2

    def __init__(self, settings: Settings) -> None:
        self._match = MatchRules.read(settings)
        self.terms = self._match.terms
        self.data_kinds = form.data_kinds(self.rules)

    def check_sides(self, lineups: Sequence[Lineup]) -> None:
        self._check_count(len(lineups))
        if len(lineups) > 2 and any(len(lineup) > 1 for lineup in lineups):
            raise Impossible(_("Partnerships play two against two. Three or four play each alone."))

    def entry_forms(self, sides: int = 2) -> Sequence[EntryForm]:
        return form.entry_forms(self.rules, sides)

    def entry_text(self, data: object) -> str:
        if isinstance(data, Mapping):
            data = form.with_empty_tally(self.rules.pack, data)
        return super().entry_text(data)

    def write_entry(self, data: Mapping[str, DataValue]) -> str:
        return form.write_entry(data)

    def next_turn(self, playing: Sequence[int], last: PastRound | None, dealer: int | None) -> Turn:
        previous = last.dealer if last else dealer
        if previous is None:
            return Turn()
        at = playing.index(previous) + (last is not None)
        return Turn(playing[at % len(playing)], starter=playing[(at + 1) % len(playing)])

    def columns(self) -> Sequence[Column]:
        return [*columns_for(self.rules), *self._match.columns()]

    def _check_count(self, sides: int) -> None:
        if not 2 <= sides <= self._most_sides:
            wording = (
                _("This game has two sides, not {sides}. Write partners as Maria+Eleni.")
                if self._most_sides == 2
                else _("This game has two, three or four sides, not {sides}.")
            )
            raise Impossible(wording.format(sides=sides))
