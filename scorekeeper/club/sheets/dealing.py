"""Works out which partner deals. A sheet's lines record only which side did.

Partners sit opposite each other, so the deal goes round the four people in the order in which they
were named: with Maria+Eleni against Nikos+Kostas, it goes Maria, Nikos, Eleni, Kostas.
"""

from scorekeeper.club.sheets.sheet import Sheet
from scorekeeper.notation.names import read_lineup, sides_called


def dealing_player(sheet: Sheet, side: int | None) -> str | None:
    """Return who deals the coming round, given the side that deals it."""
    if side is None:
        return None
    lineup = sheet.lineups[side]
    return lineup[_partner(sheet, side) % len(lineup)]


def set_dealing_player(sheet: Sheet, side: int, typed: str) -> None:
    """Go on from this partner as the coming round's dealer, if ``typed`` names one of the two."""
    lineup = sheet.lineups[side]
    if len(lineup) == 1 or len(read_lineup(typed)) > 1:
        return
    named = sides_called(typed, [(name,) for name in lineup])
    if named == [1 - _partner(sheet, side)]:
        sheet.row.second_partner_deals = not sheet.row.second_partner_deals


def _partner(sheet: Sheet, side: int) -> int:
    dealers = [line.dealer for line in sheet.rounds if line.dealer is not None]
    first_side = dealers[0] if dealers else side
    # After the second side's first-named player, the deal passes to the first side's second.
    wraps_round = side < first_side
    return (bool(sheet.row.second_partner_deals) + wraps_round + dealers.count(side)) % 2
