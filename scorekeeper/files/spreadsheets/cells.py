"""Reads what a single cell holds: a number, two scores, an error or a ditto mark."""

import re
from collections.abc import Iterable
from functools import lru_cache
from html import unescape
from html.entities import html5

from scorekeeper.errors import Unreadable, quoted
from scorekeeper.i18n import _
from scorekeeper.notation.spelling import fold

DITTO = "〃"
DITTO_MARKS = frozenset({DITTO, '"', "''", "”", "“", "″", "»", ">>", "-//-", '-"-', "ditto"})
DASHES = frozenset("-–—")

_WHOLE_NUMBER = re.compile(r"([-+−–]?[0-9]{1,20})(?:[.,](?:00?|0{4,})?)?")
# With a larger exponent, digits have been rounded away.
_SCIENTIFIC = re.compile(r"-?[0-9](?:[.,][0-9]{1,15})?[eE]\+0*[0-2]")
_TWO_SCORES = re.compile(r"([0-9]+)\s*[-–—−:/]\s*([0-9]+)")
_VERSUS = re.compile(r" (?:vs?\.?|εναντίον) ", re.IGNORECASE)
_SPACED_DASH = re.compile(" [-–—] ")
_WON_OR_LOST = dict.fromkeys(("w", "won", "win", "1-0", "ν", "νικη"), True)
_WON_OR_LOST |= dict.fromkeys(("l", "lost", "loss", "0-1", "η", "ηττα"), False)
_PLACEHOLDERS = frozenset({"?", "??", "???", ";", "N/A", "n/a", "TBD", "tbd", "TBA", "tba"})
_NOT_PLAYED = fold("postponed cancelled canceled p-p tbd ? αναβολή αναβλήθηκε ακυρώθηκε").split()
_DRAWS = fold("d draw drawn tie x χ 1/2-1/2 ½-½ 1/2 ½ ισοπαλία").split()
_WALKOVER_MARK = re.compile(
    r"(?:^|[ (])(?:w/o|walkover|forfeit|absent|no[- ]show|ανευ αγωνα|απων|απουσα|αποντεσ)\)?$"
)
_BYES = {"bye", "ρεπο"}
_ERROR = re.compile(
    r"#(?:N/A|Δ/Υ|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR|ΑΝΑΦ|ΤΙΜΗ|ΔΙΑΙΡ\./0|ΑΡΙΘ|ΚΕΝΟ)!"
    r"|(?:NAME|ΟΝΟΜΑ)[?;]|##+)|Err:[0-9]{3}"
)
_FORCED_TEXT = re.compile(r'="([^"]*)"')
_HTML_ENTITY = re.compile(r"&(#[0-9]{1,6};|[A-Za-z]{2,8};)")
# What a spreadsheet would turn into a formula, a number, a date, a truth value or an error.
_CONVERTED = re.compile(
    r"'*(?:[-=+@#(.$€£\d＝＋－＠]|(?:true|false)$"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/ ]?\d)",
    re.IGNORECASE,
)


class BrokenCell(str):
    """A cell without a value: an error such as ``#N/A``, or a formula that was never computed."""

    def refusal(self) -> Unreadable:
        if self.startswith("="):
            message = _(
                "The formula {text} was never computed. "
                "Open the file in a spreadsheet program, and save it again."
            )
        else:
            message = _("A cell holds the error {text}. Correct it in the spreadsheet.")
        return Unreadable(message.format(text=quoted(self)))


def escape_text(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would convert to something else."""
    return f"'{text}" if _CONVERTED.match(text) else text


def clean_text(cell: str) -> str:
    """Return a cell's text without the escapes that spreadsheets and web pages put in it."""
    if "&" in cell:
        cell = _HTML_ENTITY.sub(_unescaped, cell)
    cell = cell.strip()
    if not cell.startswith(("'", "=", "#", "Err:")):
        return cell
    if _ERROR.fullmatch(cell):
        return BrokenCell(cell)
    if forced := _FORCED_TEXT.fullmatch(cell):
        return forced[1]
    return cell.removeprefix("'") if _CONVERTED.match(cell) else cell


def _unescaped(entity: re.Match[str]) -> str:
    return unescape(entity[0]) if entity[1] in html5 or entity[1][0] == "#" else entity[0]


def number_text(number: float) -> str:
    """Return the digits that a spreadsheet shows: 154, and not 153.99999999999997."""
    return f"{number:.15g}"


def plain_number(cell: str) -> str:
    """Write ``154.0`` and ``154,00`` as ``154``. ``1.000`` stays as it is, since it may be 1000."""
    if cell.isdecimal():
        return cell
    if found := _WHOLE_NUMBER.fullmatch(cell):
        return found[1]
    if _SCIENTIFIC.fullmatch(cell) and (number := float(cell.replace(",", "."))).is_integer():
        return str(int(number))
    return cell


def counting_number(cell: str) -> int | None:
    """Return the number in ``3``, ``3.``, ``3)`` or ``#3``, or nothing for any other text."""
    digits = plain_number(cell.removeprefix("#").removesuffix(")"))
    return int(digits) if digits.isdecimal() and len(digits) < 10 else None


def two_scores(cell: str) -> list[str] | None:
    """Return the scores in a cell such as ``154-120``, or nothing for any other text."""
    found = _TWO_SCORES.fullmatch(cell)
    return list(found.groups()) if found else None


@lru_cache(maxsize=16_384)  # It is asked of every name in every row.
def is_bye(cell: str) -> bool:
    return len(cell) < 12 and fold(cell).strip("()[]-–—*. ") in _BYES


def refuse_placeholders(names: Iterable[str]) -> None:
    """Refuse a mark such as ``?`` or ``TBD``, which would become a player."""
    for name in _PLACEHOLDERS.intersection(names):
        message = _("{text} stands in place of a name. Write the name, or remove the row.")
        raise Unreadable(message.format(text=quoted(name)))


@lru_cache(maxsize=16_384)  # It is asked of every side in every row.
def refuse_walkover_mark(side: str) -> None:
    """Refuse a side such as ``Eve (w/o)``, which would become a second Eve."""
    if _WALKOVER_MARK.search(fold(side)):
        message = _(
            "{text} marks a walkover. Write only the name there, "
            "and name who did not come in a column called Absent."
        )
        raise Unreadable(message.format(text=quoted(side)))


def says_not_played(cell: str) -> bool:
    return not cell.isdecimal() and fold(cell) in _NOT_PLAYED


def split_opponents(cell: str) -> list[str] | None:
    """Return the two sides in a cell such as ``Anna vs Ben``, or nothing for any other text."""
    for between in (_VERSUS, _SPACED_DASH):
        if len(sides := between.split(cell)) == 2:
            return sides
    return None


def says_won(cell: str) -> bool | None:
    """Return true for a mark such as ``W`` or ``1-0``, and false for ``L`` or ``0-1``."""
    return _WON_OR_LOST.get(_as_mark(cell))


def says_drawn(cell: str) -> bool:
    return _as_mark(cell) in _DRAWS


def _as_mark(cell: str) -> str:
    return fold(cell).replace("–", "-").replace(" ", "")
