"""A stored sheet, put through the checks that its lines passed when they were typed."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from engine.errors import RuleError
from scorekeeper.club.after_change import refusal_for
from scorekeeper.club.records.matches import Kind
from scorekeeper.club.sheets import lines, player_lookup
from scorekeeper.club.sheets.sheet import Sheet
from scorekeeper.errors import Impossible, Refusal, Unreadable
from scorekeeper.i18n import _
from scorekeeper.store.tables import LineRow

_ALONE_OR_PAIRED = ("A", "A+B")


@contextmanager
def refusing_malformed() -> Iterator[None]:
    """For records that may have been altered by hand, in ways that no typed command allows."""
    try:
        yield
    except (RuleError, LookupError, TypeError, ValueError, AttributeError) as error:
        raise Unreadable(_("Its records do not fit together.")) from error


def replay(sheet: Sheet) -> list[tuple[LineRow, dict[str, Any]]]:
    """Refuses a sheet that nobody could have typed.

    Gives each round whose stored scores are not those of its entries, with the body it should
    have. Removed rounds count too, since an undo can bring them back.
    """
    _check_sides(sheet)
    rounds = [(line, _rescored(sheet, line)) for line in sheet.history if line.kind == Kind.ROUND]
    return [(line, body) for line, body in rounds if body != line.body]


def check_order(sheet: Sheet) -> None:
    """Refuses unless each standing line could have been written where it is."""
    race, standing = sheet.start(), sheet.lines
    if len({line.position for line in standing}) < len(standing):
        raise Impossible(_("Two of its lines stand in one place."))
    for line in standing:
        if line.kind == Kind.JOIN and line.body["side"] not in range(len(sheet.sides)):
            raise Impossible(_("One of its sides is missing."))
        try:
            race.add(lines.for_engine(line))
        except RuleError as error:
            raise refusal_for(error) from None


def _check_sides(sheet: Sheet) -> None:
    if [side.position for side in sheet.sides] != list(range(len(sheet.sides))):
        raise Impossible(_("One of its sides is missing."))
    # A tournament checks its whole field instead, and opens matches that have no sides yet.
    if sheet.row.tournament_id is None:
        player_lookup.refuse_repeats(sheet.lineups)
        sheet.rules.game.check_sides(sheet.lineups[: len(sheet.start().totals)])
    if sheet.row.first_dealer not in (None, *range(len(sheet.sides))):
        raise Impossible(_("Its dealer is not one of its sides."))


def _rescored(sheet: Sheet, line: LineRow) -> dict[str, Any]:
    names = dict(enumerate(sheet.names))
    sides = [part["side"] for part in line.body["sides"]]
    try:
        return _scored(sheet, line, {side: names[side] for side in sides})
    except (Refusal, KeyError):
        # A tournament may since have replaced or unseated those who played the round.
        for stand_in in _ALONE_OR_PAIRED if sheet.row.tournament_id else ():
            with suppress(Refusal):
                return _scored(sheet, line, dict.fromkeys(sides, stand_in))
        raise


def _scored(sheet: Sheet, line: LineRow, names: Mapping[int, str]) -> dict[str, Any]:
    body = line.body
    texts = {part["side"]: part["entry"] for part in body["sides"] if part["entry"] is not None}
    new, _warnings = lines.round_line(
        sheet.rules.game, names, texts, body["dealer"], body["unchecked"]
    )
    return new.body
