"""Whole numbers as spreadsheets write them."""

import re

_WHOLE = re.compile(r"([-+−–]?[0-9]{1,20})(?:[.,](?:00?|0{4,})?)?")
# With a larger exponent, digits have been rounded away.
_SCIENTIFIC = re.compile(r"-?[0-9](?:[.,][0-9]{1,15})?[eE]\+0*[0-2]")


def plain_number(cell: str) -> str:
    """``154.0`` and ``154,00`` as ``154``. Anything else stays, ``1.000`` too: it may be 1000."""
    if found := _WHOLE.fullmatch(cell):
        return found[1]
    if _SCIENTIFIC.fullmatch(cell) and (number := float(cell.replace(",", "."))).is_integer():
        return str(int(number))
    return cell


def counting_number(cell: str) -> int | None:
    digits = plain_number(cell.removeprefix("#").removesuffix(")"))
    return int(digits) if digits.isdecimal() and len(digits) < 10 else None
