"""Reads a sign-up list without headings, with its numbering, bullets, ticks and notes."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.club.records.imports import SkippedRow, SkipReason
from scorekeeper.errors import Ambiguous, quoted
from scorekeeper.files.spreadsheets.cells import BrokenCell, counting_number
from scorekeeper.files.spreadsheets.chat_messages import SENDER
from scorekeeper.files.spreadsheets.entrant_tables import (
    SignUp,
    looks_like_title,
    may_be_a_name,
    skipped,
)
from scorekeeper.files.spreadsheets.headings import Topic, is_total, read_heading
from scorekeeper.files.spreadsheets.shapes.sample import is_most
from scorekeeper.files.spreadsheets.tables import Row
from scorekeeper.i18n import _, some_of
from scorekeeper.notation.partners import has_partners
from scorekeeper.notation.spelling import fold

_NUMBERING = re.compile(
    r"(?:[-–—*•·▪‣>]+\s*|\[[ xX]?\]\s*|[0-9]\ufe0f?\u20e3|[①-⑳]"
    r"|[(#]?[0-9]{1,4}(?:[.)]+(?![0-9])|\s*[-–:]\s|(?:ος|ο|η)\s)\s*|\s)+"
)
_BARE_NUMBER = re.compile(r"#?[0-9]{1,4}(?:\s+|-)(?=\S)")
_BRACKETS_AT_END = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]$")
_BRACKETS_WITHIN = re.compile(r"\s\(([^()]*)\)(?=.)")
_QUOTED_AT_EDGE = re.compile(r'^[«“]([^«»“”]+)[»”](?= )|(?<= )[«“"]([^«»“”"]+)[»”"]$')
_BEFORE_NOTE = re.compile(r"\s[-–—]\s|\s*:\s|\s*,\s*")
_TELEPHONE_OR_MONEY = re.compile(
    r"\s(?:\+?[0-9][0-9 -]{8,20}|[€$£] ?[0-9.,]{1,6}|[0-9.,]{1,6} ?[€$£]|(?i:paid|unpaid))$"
)
_RESERVES = re.compile(r"(?:reserves?|waiting list|αναπληρωματικ\w+|(?:λιστα )?αναμονη\w?) ?:?")
_NOTE_WORDS = set(
    fold(
        "paid unpaid not owes yes no ok okay maybe late cash card confirmed new reserve euro eur "
        "πλήρωσε πλήρωσαν πληρωμένο πληρώθηκε απλήρωτο χρωστάει δεν ναι όχι οκ ίσως αργά ευρώ"
    ).split()
)
_NOTES_SHOWN = 5
_MOST_TITLES = 3


class _Line(NamedTuple):
    row: Row
    cells: list[str]
    """The cells that may be names, without numbering, symbols and notes."""
    seed: str
    is_numbered: bool


class PlainList:
    def __init__(self, rows: Sequence[Row], is_known: Callable[[str], bool], text: str) -> None:
        self._is_known = is_known
        self._typed = text.split("\n") if text else []
        # A spreadsheet may put every line in quotation marks. A person does so to keep one whole.
        self._quotes_all = all(line.startswith('"') for line in self._typed if line.strip())
        self._notes: list[str] = []
        # A name may start with a number, but not most of the names in a list.
        self._has_bare_numbers = len(rows) > 1 and is_most(
            _BARE_NUMBER.match(row.filled[0]) for row in rows
        )
        self._is_numbered = len(rows) > 2 and is_most(row.filled[0][0].isdecimal() for row in rows)
        self._has_capitals = is_most(any(map(str.isupper, "".join(row.cells))) for row in rows)
        self._lines = [self._line(row) for row in rows]

    def sign_ups(self) -> Iterator[SignUp | SkippedRow]:
        reasons = self._reasons_to_skip()
        lines = [line for line in self._lines if line.row.number not in reasons]
        has_columns = self._has_columns_of_partners(lines)
        for line in self._lines:
            if reason := reasons.get(line.row.number):
                yield skipped(line.row, reason)
            else:
                yield self._sign_up(line, has_columns)

    def warnings(self) -> Iterator[str]:
        if notes := list(dict.fromkeys(self._notes)):
            shown = some_of([quoted(note) for note in notes[:_NOTES_SHOWN]], len(notes))
            yield _("These were read as notes, and not as names: {notes}.").format(notes=shown)

    def _as_typed(self, line: _Line) -> str:
        """Return a line of a text file as it stands there, or nothing for a workbook's row."""
        return "".join(self._typed[line.row.number - 1 : line.row.number]).strip()

    def _line(self, row: Row) -> _Line:
        cells = row.filled
        seed = cells.pop(0) if len(cells) > 1 and counting_number(cells[0]) is not None else ""
        while len(cells) > 1 and fold(cells[0]) in _NOTE_WORDS and not self._is_known(cells[0]):
            self._notes.append(cells.pop(0))
        first = self._without_numbering(cells[0])
        names = [self._without_notes(first)]
        for cell in cells[1:]:
            name = cell if isinstance(cell, BrokenCell) else self._without_notes(cell)
            if isinstance(name, BrokenCell) or (may_be_a_name(name) and not self._is_note(name)):
                names.append(name)
            elif may_be_a_name(name):
                self._notes.append(name)
        return _Line(row, list(filter(None, names)), seed, bool(seed) or first != cells[0])

    def _without_numbering(self, cell: str) -> str:
        if isinstance(cell, BrokenCell) or self._is_known(cell):
            return cell
        text = cell[found.end() :] if (found := SENDER.match(cell)) else cell
        lacks_its_dot = self._is_numbered and not _NUMBERING.match(_without_symbols(text))
        is_bare = self._has_bare_numbers or lacks_its_dot
        for pattern in (_NUMBERING, *([_BARE_NUMBER] if is_bare else [])):
            text = text[found.end() :] if (found := pattern.match(text)) else text
            if (plain := _without_symbols(text)) != text and (found := pattern.match(plain)):
                text = plain[found.end() :]
        return text

    def _without_notes(self, cell: str) -> str:
        if isinstance(cell, BrokenCell) or self._is_known(cell):
            return cell
        text = _BRACKETS_WITHIN.sub(self._unless_note, _without_symbols(cell))
        while not self._is_known(text) and (cut := self._last_note(text)):
            self._notes.append(text[cut:].strip(" -–—:,()[]"))
            text = text[:cut].strip()
        return text

    def _unless_note(self, brackets: re.Match[str]) -> str:
        """Drop a note after the first partner, as in ``Maria (paid) - Eleni``."""
        if not self._is_note(brackets[1]):
            return brackets[0]
        self._notes.append(brackets[1])
        return ""

    def _last_note(self, text: str) -> int:
        """Return where the note at the end of a text begins, or 0 if it has none."""
        if (found := _BRACKETS_AT_END.search(text)) and self._is_note(found[1]):
            return found.start()
        for found in reversed(list(_BEFORE_NOTE.finditer(text))):
            if self._is_note(text[found.end() :]):
                return found.start()
        if found := _TELEPHONE_OR_MONEY.search(text):
            return found.start()
        name, _space, word = text.rpartition(" ")
        return len(name) if fold(word) in _NOTE_WORDS and not word.istitle() else 0

    def _is_note(self, text: str) -> bool:
        """Return whether a text is a remark. Where names have capitals, remarks have none."""
        words = re.findall(r"[^\W\d_]+", fold(text))
        is_lower = self._has_capitals and not any(map(str.isupper, text))
        return (_NOTE_WORDS.issuperset(words) or is_lower or "@" in text) and not self._is_known(
            text
        )

    def _reasons_to_skip(self) -> dict[int, SkipReason]:
        reasons, are_reserves = {}, False
        for line in self._lines:
            filled = line.row.filled
            if not line.cells or filled[0].startswith("# "):
                reasons[line.row.number] = SkipReason.NOTE
            elif filled[-1].endswith(":"):
                reasons[line.row.number] = SkipReason.TITLE
                are_reserves = _RESERVES.fullmatch(fold(line.cells[0])) is not None
            elif are_reserves:
                reasons[line.row.number] = SkipReason.RESERVE
            elif _is_remark(line) and not self._is_known(line.cells[0]):
                reasons[line.row.number] = SkipReason.NOTE
            elif is_total(line.cells[0].partition(":")[0]) and not line.is_numbered:
                reasons[line.row.number] = SkipReason.TOTALS
        lines = [line for line in self._lines if line.row.number not in reasons]
        return reasons | {line.row.number: SkipReason.TITLE for line in self._titles(lines)}

    def _titles(self, lines: Sequence[_Line]) -> Iterator[_Line]:
        """Yield the first lines if they name the event. A line is an entrant unless it shows so."""
        for line, below in pairwise(lines[: _MOST_TITLES + 1]):
            if line.is_numbered or self._is_known(line.cells[0]):
                return
            rest = lines[lines.index(line) + 1 :]
            is_unlike = below.row.number > line.row.number + 1 or is_most(
                other.is_numbered or _is_pair(other) for other in rest
            )
            is_word_for_list = read_heading(line.cells[0]).topic in (Topic.PLAYER, Topic.SIDE)
            is_sentence = len(line.cells[0].split()) > 3 and not _is_pair(line)
            is_event = looks_like_title(line.row) and not all(
                looks_like_title(other.row) for other in rest
            )
            is_long_name = len(line.cells[0].split()) > 1
            if not (is_event and is_long_name) and not (
                is_unlike and (is_event or is_word_for_list or is_sentence)
            ):
                return
            yield line

    def _has_columns_of_partners(self, lines: Sequence[_Line]) -> bool:
        """Return whether a row's two names are partners, rather than a surname and a first name."""
        several = [line for line in lines if len(line.cells) > 1]
        # A spreadsheet puts no space after its commas.
        is_typed_comma = is_most(", " in self._as_typed(line) for line in several)
        return 2 * len(several) >= len(lines) and not is_typed_comma

    def _sign_up(self, line: _Line, has_columns: bool) -> SignUp:
        cells, team, number = line.cells, "", line.row.number
        if len(cells) == 1 and not isinstance(cells[0], BrokenCell):
            is_quoted = self._as_typed(line) == f'"{cells[0]}"' and not self._quotes_all
            if is_quoted and has_partners(cells[0]) and "+" not in cells[0]:
                return SignUp(number, [f"«{cells[0]}»"], line.seed)
            team, side = self._team_and_side(cells[0])
            return SignUp(number, [side], line.seed, team)
        if len(cells) == 3 or (len(cells) == 2 and has_partners(cells[1])):
            team, *cells = cells
        elif ":" in cells[0]:  # Aces: Maria, Eleni
            team, first = self._team_and_side(cells[0])
            cells = [first, *cells[1:]]
        if len(cells) != 2 or team or has_columns or all(map(self._is_known, cells)):
            return SignUp(number, cells, line.seed, team)
        for name in (", ".join(cells), " ".join(cells), " ".join(reversed(cells))):
            if self._is_known(name):
                return SignUp(number, [name], line.seed)
        message = _(
            "{names} could be one name or two. Join partners with +, "
            "or put the name in quotation marks."
        )
        question = Ambiguous(message.format(names=quoted(", ".join(cells))))
        return SignUp(number, cells, line.seed, question=question)

    def _team_and_side(self, text: str) -> tuple[str, str]:
        """Split ``Aces: Maria+Eleni``, ``Aces (Maria & Eleni)`` or ``Aces - Maria & Eleni``."""
        if self._is_known(text):
            return "", text
        if len(parts := text.split(":")) == 2:
            return parts[0].strip(), parts[1].strip()
        if found := _BRACKETS_AT_END.search(text):
            outside, inside = text[: found.start()], found[1]
            if outside and has_partners(inside) != has_partners(outside):
                return (outside, inside) if has_partners(inside) else (inside, outside)
        if found := _QUOTED_AT_EDGE.search(text):  # Maria & Eleni «Aces», but not Maria & «Aces»
            side = text.replace(found[0], "").strip()
            if has_partners(side) and side[0].isalpha() and side[-1] not in "+&/-–—":
                return found[1] or found[2], side
        parts = re.split(r"\s[-–—=]\s", text, maxsplit=1)
        if len(parts) == 2 and has_partners(parts[0]) != has_partners(parts[1]):
            return (parts[0], parts[1]) if has_partners(parts[1]) else (parts[1], parts[0])
        return "", text


def _is_remark(line: _Line) -> bool:
    """Return whether a line is part of the chat, such as ``Who is in for Friday?``."""
    text = line.cells[-1]
    return not line.is_numbered and text.endswith(("?", "!", ";")) and len(text.split()) > 3


def _is_pair(line: _Line) -> bool:
    return len(line.cells) > 1 or has_partners(line.cells[0])


def _without_symbols(text: str) -> str:
    """Remove ticks and other emoji, and the asterisks that make a chat's text bold."""
    if not text.isascii():
        symbols = ("So", "Sk", "Cf", "Me")
        text = "".join(
            " " if unicodedata.category(char) in symbols or char in "\ufe0f√" else char
            for char in text
        )
    return " ".join(text.split()).strip("*_~ ")
