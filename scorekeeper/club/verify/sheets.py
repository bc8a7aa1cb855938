"""Puts a stored sheet through the checks that its lines passed when they were typed."""

from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager, suppress

from engine.errors import RuleError
from scorekeeper.club.records.matches import Kind
from scorekeeper.club.sheets import player_lookup
from scorekeeper.club.sheets.lines import JoinLine, RoundLine, checked_round
from scorekeeper.club.sheets.refusals import refusal_for
from scorekeeper.club.sheets.sheet import Sheet, StoredLine
from scorekeeper.club.sheets.summary import Summary
from scorekeeper.errors import Impossible, Refusal, Unreadable
from scorekeeper.games.interface import Game
from scorekeeper.i18n import _

_ALONE_OR_PAIRED = ("A", "A+B")
_SUMMARIES_REMEMBERED = 16_384


@contextmanager
def refusing_malformed() -> Iterator[None]:
    """Refuse records that were altered by hand, in ways that no command allows."""
    try:
        yield
    except (RuleError, LookupError, TypeError, ValueError, AttributeError) as error:
        raise Unreadable(_("Its records do not fit together.")) from error


def misscored_rounds(sheet: Sheet) -> list[tuple[StoredLine, RoundLine]]:
    """Return each round whose stored scores are not those of its entries, and the right line.

    Removed rounds count too, since an undo can bring them back. Raises a ``Refusal`` if the sides
    or the entries are impossible.
    """
    _check_sides(sheet)
    rescored = [
        (line, _rescored(sheet, line.content))
        for line in sheet.history
        if line.row.kind == Kind.ROUND and isinstance(line.content, RoundLine)
    ]
    return [(line, right) for line, right in rescored if right.body != line.row.body]


class Summaries:
    """Works out the summaries of many sheets, checking the order of their lines.

    A large club is mostly the same few thousand final scores, so each is worked out only once.
    """

    def __init__(self) -> None:
        self._known: dict[Hashable, Summary] = {}

    def of(self, sheet: Sheet) -> Summary:
        """Return a sheet's summary. Raises a ``Refusal`` if a line cannot stand where it is."""
        key = _lone_result(sheet)
        if (summary := self._known.get(key)) is None:
            _check_order(sheet)
            summary = sheet.summary()
            if key and len(self._known) < _SUMMARIES_REMEMBERED:
                self._known[key] = summary
        return summary


def _lone_result(sheet: Sheet) -> Hashable:
    """Return all that decides the summary of a sheet that holds only a final score, or ``None``."""
    if len(sheet.history) != 1:
        return None
    row, line = sheet.row, sheet.history[0].row
    if line.kind != Kind.RESULT or line.removed_by is not None:
        return None
    terms = (row.rules_id, row.target, row.max_rounds, row.may_draw)
    return (*terms, row.void, len(sheet.sides), repr(line.body))


def _check_order(sheet: Sheet) -> None:
    standing = sheet.lines
    if len({line.row.position for line in standing}) < len(standing):
        raise Impossible(_("Two of its lines stand in one place."))
    for line in standing:
        if isinstance(line.content, JoinLine) and line.content.side not in range(len(sheet.sides)):
            raise Impossible(_("One of its sides is missing."))
    for _line, error in sheet.replay.invalid:
        raise refusal_for(error)


def _check_sides(sheet: Sheet) -> None:
    if [side.position for side in sheet.sides] != list(range(len(sheet.sides))):
        raise Impossible(_("One of its sides is missing."))
    # A tournament checks its whole field instead, and opens matches that have no sides yet.
    if sheet.row.tournament_id is None:
        names = [name for lineup in sheet.lineups for name in lineup]
        if len(set(names)) < len(names):  # A stored player's name is always spelled the same.
            player_lookup.refuse_repeats(sheet.lineups)
        opening = sheet.lineups
        if any(line.row.kind == Kind.JOIN for line in sheet.history):
            opening = opening[: len(sheet.opening_state().totals)]
        sheet.rules.game.check_sides(opening)
    if sheet.row.first_dealer not in (None, *range(len(sheet.sides))):
        raise Impossible(_("Its dealer is not one of its sides."))


def _rescored(sheet: Sheet, line: RoundLine) -> RoundLine:
    names = dict(enumerate(sheet.names))
    sides = [part.side for part in line.parts]
    try:
        return _scored(sheet, line, {side: names[side] for side in sides})
    except (Refusal, KeyError):
        # A tournament may since have replaced or unseated those who played the round.
        for placeholder in _ALONE_OR_PAIRED if sheet.row.tournament_id else ():
            with suppress(Refusal):
                return _scored(sheet, line, dict.fromkeys(sides, placeholder))
        raise


def _scored(sheet: Sheet, line: RoundLine, names: Mapping[int, str]) -> RoundLine:
    texts = {part.side: part.entry for part in line.parts if part.entry is not None}

    def scored_by(game: Game) -> RoundLine:
        return checked_round(game, names, texts, line.dealer, line.unchecked)[0]

    def stood_earlier() -> bool:
        """Tell whether an earlier version of the check would have stored just this round."""
        game: Game | None = sheet.rules.game
        while game and (game := game.earlier_version()):
            with suppress(Refusal):
                if scored_by(game).body == line.body:
                    return True
        return False

    try:
        today = scored_by(sheet.rules.game)
    except Refusal:
        if stood_earlier():
            return line
        raise
    return line if today.body != line.body and stood_earlier() else today
