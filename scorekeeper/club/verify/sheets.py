"""A stored sheet, put through the checks that its lines passed when they were typed."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from engine.errors import RuleError
from scorekeeper.club.sheets import player_lookup
from scorekeeper.club.sheets.lines import JoinLine, RoundLine, checked_round
from scorekeeper.club.sheets.refusals import refusal_for
from scorekeeper.club.sheets.sheet import Sheet, StoredLine
from scorekeeper.errors import Impossible, Refusal, Unreadable
from scorekeeper.i18n import _

_ALONE_OR_PAIRED = ("A", "A+B")


@contextmanager
def refusing_malformed() -> Iterator[None]:
    """For records that may have been altered by hand, in ways that no typed command allows."""
    try:
        yield
    except (RuleError, LookupError, TypeError, ValueError, AttributeError) as error:
        raise Unreadable(_("Its records do not fit together.")) from error


def replay(sheet: Sheet) -> list[tuple[StoredLine, RoundLine]]:
    """Refuses a sheet that nobody could have typed.

    Gives each round whose stored scores are not those of its entries, with the line as it should
    be. Removed rounds count too, since an undo can bring them back.
    """
    _check_sides(sheet)
    rescored = [
        (line, _rescored(sheet, line.content))
        for line in sheet.history
        if isinstance(line.content, RoundLine)
    ]
    return [(line, right) for line, right in rescored if right.body != line.row.body]


def check_order(sheet: Sheet) -> None:
    """Refuses unless each standing line could have been written where it is."""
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
        player_lookup.refuse_repeats(sheet.lineups)
        sheet.rules.game.check_sides(sheet.lineups[: len(sheet.opening_state().totals)])
    if sheet.row.first_dealer not in (None, *range(len(sheet.sides))):
        raise Impossible(_("Its dealer is not one of its sides."))


def _rescored(sheet: Sheet, line: RoundLine) -> RoundLine:
    names = dict(enumerate(sheet.names))
    sides = [part.side for part in line.parts]
    try:
        return _scored(sheet, line, {side: names[side] for side in sides})
    except (Refusal, KeyError):
        # A tournament may since have replaced or unseated those who played the round.
        for stand_in in _ALONE_OR_PAIRED if sheet.row.tournament_id else ():
            with suppress(Refusal):
                return _scored(sheet, line, dict.fromkeys(sides, stand_in))
        raise


def _scored(sheet: Sheet, line: RoundLine, names: Mapping[int, str]) -> RoundLine:
    texts = {part.side: part.entry for part in line.parts if part.entry is not None}
    return checked_round(sheet.rules.game, names, texts, line.dealer, line.unchecked)[0]
