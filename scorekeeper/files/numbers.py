"""Whole numbers as spreadsheets write them."""

import re

_WHOLE = re.compile(r"([-+−–]?[0-9]{1,20})(?:[.,](?:00?|0{4,})?)?")


def plain_number(cell: str) -> str:
    """``154.0`` and ``154,00`` as ``154``. Anything else stays, ``1.000`` too: it may be 1000."""
    found = _WHOLE.fullmatch(cell)
    return found[1] if found else cell


def counting_number(cell: str) -> int | None:
    digits = plain_number(cell.removeprefix("#").removesuffix(")"))
    return int(digits) if digits.isdecimal() and len(digits) < 10 else None
