"""Reads people's names and the sides that they form, such as ``Maria`` or ``Maria+Eleni``."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from itertools import permutations
from typing import TypeVar

from scorekeeper import limits
from scorekeeper.errors import Ambiguous, NotFound, OverLimit, Unreadable, quoted
from scorekeeper.i18n import _, all_of, one_of
from scorekeeper.notation.spelling import did_you_mean, fold
from scorekeeper.notation.transliteration import in_latin_letters, is_greek, latin_key

_Key = TypeVar("_Key")

Lineup = tuple[str, ...]
"""The one or two people of a side."""

# Control characters, line breaks, lone surrogates and the marks that reverse a line's direction.
_FORBIDDEN = re.compile(
    r"[:|+&\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_QUOTED = r'"[^"+]*"|«[^»+]*»|“[^”+]*”'
_PARTNER = re.compile(rf"(?:^|[+&])(\s*(?:{_QUOTED})\s*(?=[+&]|$)|[^+&]*)")


def read_name(text: str, *, whole: bool = False) -> str:
    """Check and tidy a name. Only one that is known to be ``whole`` may hold an ampersand."""
    text = text.strip()
    if len(text) > limits.NAME_CHARACTERS:
        raise OverLimit(
            _("The name {name} is longer than {limit} characters.").format(
                name=quoted(text), limit=limits.NAME_CHARACTERS
            )
        )
    if _FORBIDDEN.search(text.replace("&", "") if whole else text):
        raise Unreadable(
            _(
                "{name} cannot be a name. A name may not contain : | + & or control characters."
            ).format(name=quoted(text))
        )
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if not fold(name).strip():
        raise Unreadable(_("A name is missing."))
    return name


def read_person(text: str) -> str:
    """Read one player's name. It may hold an ampersand only within quotation marks."""
    inside = unquoted(text.strip())
    is_whole = "&" in inside and inside != text.strip()
    return read_name(inside, whole=True) if is_whole else read_name(text)


def read_lineup(text: str) -> Lineup:
    """Read a player or two partners. In quotation marks, ``"Salt & Pepper"`` is one name."""
    if text.startswith(("+", "&")):
        raise Unreadable(_("A name is missing."))
    people = tuple(map(read_person, _PARTNER.findall(text)))
    if len(people) > 2:
        raise Unreadable(
            _("{side} names more than two people. A side is one player or two partners.").format(
                side=quoted(text)
            )
        )
    return people


def side_name(lineup: Lineup) -> str:
    return "+".join(lineup)


def lineup_of(side: str) -> Lineup:
    """Return the people in a name that ``side_name`` has made."""
    return tuple(side.split("+"))


def written_side(lineup: Lineup) -> str:
    """Write a side so that ``read_lineup`` reads the same people back."""
    return "+".join(f"«{name}»" if "&" in name else name for name in lineup)


def unquoted(text: str) -> str:
    """Return a text without the quotation marks around it, if it has any."""
    return text[1:-1].strip() if re.fullmatch(_QUOTED, text) else text


class Fit(IntEnum):
    """Says how closely a typed name fits a person's name. The closest fit has the lowest value."""

    EXACT = 0
    PREFIX = 1
    WORD = 2
    """It is whole words of the name, such as the surname, in either alphabet."""
    WORD_PREFIX = 3
    """It is the start of any word of the name, in either alphabet."""


def name_fit(typed: str, name: str) -> Fit | None:
    """Return how closely a typed name fits one person's name, or ``None`` if it does not."""
    typed, name = fold(typed), fold(name)
    if name.startswith(typed):
        return Fit.EXACT if name == typed else Fit.PREFIX
    spellings = [(typed, name)]
    if is_greek(typed) != is_greek(name):
        spellings += [(spell(typed), spell(name)) for spell in (in_latin_letters, latin_key)]
    padded = [(f" {_spaced(part)}", f" {_spaced(whole)} ") for part, whole in spellings]
    if any(f"{part} " in whole for part, whole in padded):
        return Fit.WORD
    return Fit.WORD_PREFIX if any(part in whole for part, whole in padded) else None


def _spaced(name: str) -> str:
    """Treat the halves of a double name, such as Anna-Maria, as words."""
    return re.sub(r"(?<=\w)-(?=\w)", " ", name)


def people_called(typed: str, names: Iterable[str]) -> list[str]:
    """Return those of the names that a typed name fits most closely."""
    return _closest({name: name_fit(typed, name) for name in names}, Fit.WORD_PREFIX)


def sides_called(
    typed: str, lineups: Sequence[Lineup], prefixes: bool = True, loosest: Fit = Fit.WORD_PREFIX
) -> list[int]:
    """Return the sides that the typed name of one partner, or of both, fits most closely.

    Without ``prefixes``, only exact names count.
    """
    has_whole_name = "&" in typed and any(
        name_fit(part.strip(), name) is not None
        for part in lineup_of(typed)
        if "&" in part
        for lineup in lineups
        for name in lineup
    )
    people = read_lineup(written_side(lineup_of(typed)) if has_whole_name else typed)
    keys = {fold(name) for name in people}
    exact = [
        index
        for index, lineup in enumerate(lineups)
        if len(keys) == len(people) and keys.issubset(map(fold, lineup))
    ]
    if exact or not prefixes:
        return exact
    fits = {index: _lineup_fit(people, lineup) for index, lineup in enumerate(lineups)}
    return _closest(fits, loosest)


def _lineup_fit(people: Lineup, lineup: Lineup) -> Fit | None:
    """Return the looser of the partners' fits, taking the partners in whichever order is best."""
    orders = (map(name_fit, people, order) for order in permutations(lineup, len(people)))
    fitting = ([fit for fit in fits if fit is not None] for fits in orders)
    return min((max(fits) for fits in fitting if len(fits) == len(people)), default=None)


def _closest(fits: Mapping[_Key, Fit | None], loosest: Fit) -> list[_Key]:
    best = min((fit for fit in fits.values() if fit is not None), default=loosest)
    return [key for key, fit in fits.items() if fit == best <= loosest]


def find_side(typed: str, lineups: Sequence[Lineup]) -> int:
    """Return the one side that a typed name means. Raises ``Ambiguous`` or ``NotFound``."""
    found = sides_called(typed, lineups)
    if len(found) == 1:
        return found[0]
    if found:
        raise Ambiguous(
            _("{name} could be {sides}. Type more of the name.").format(
                name=quoted(typed), sides=one_of(side_name(lineups[index]) for index in found)
            )
        )
    raise NotFound(
        _("{name} is not at this table: the sides are {sides}.").format(
            name=quoted(typed), sides=all_of(map(side_name, lineups))
        ),
        did_you_mean(typed, [name for lineup in lineups for name in lineup]),
    )
