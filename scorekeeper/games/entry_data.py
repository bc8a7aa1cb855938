"""Checks the types in a round that is given as data, such as ``{"cards": 28, "points": 13}``."""

from collections.abc import Mapping
from typing import Literal

from engine.cards import Card
from scorekeeper import limits
from scorekeeper.errors import Refusal, Unreadable, quoted
from scorekeeper.i18n import _
from scorekeeper.notation.cards import read_cards
from scorekeeper.notation.spelling import did_you_mean

DataKind = Literal["number", "flag", "cards"]
DataValue = int | tuple[Card, ...]

_MOST_CARDS = 104


def checked_data(
    data: Mapping[object, object], kinds: Mapping[str, DataKind]
) -> dict[str, DataValue]:
    """Return the values that say something, in the order of ``kinds``.

    Raises ``Unreadable``, with the key as its field, for an unknown key or a wrong type.
    """
    for key in data:
        if key not in kinds:
            raise Unreadable(
                _("These rules have no figure called {key}.").format(key=quoted(key)),
                did_you_mean(str(key), kinds),
                field=str(key),
            )
    given = {key: data[key] for key in kinds if data.get(key) is not None}
    return {
        key: _checked(key, value, kinds[key])
        for key, value in given.items()
        if not (kinds[key] == "flag" and value is False)
    }


def _checked(key: str, value: object, kind: DataKind) -> DataValue:
    if kind == "cards":
        return _cards(key, value)
    if kind == "flag" and value is not True:
        raise _wrong_type(key, _("true or false"))
    if kind == "number" and not (type(value) is int and 0 <= value <= limits.LARGEST_NUMBER):
        wanted = _("a whole number from {low} to {high}")
        raise _wrong_type(key, wanted.format(low=0, high=limits.LARGEST_NUMBER))
    assert isinstance(value, int)
    return value


def _cards(key: str, value: object) -> tuple[Card, ...]:
    if not (
        isinstance(value, list | tuple)
        and len(value) <= _MOST_CARDS
        and all(isinstance(each, str) for each in value)
    ):
        raise _wrong_type(key, _('a list of cards, such as ["AH", "10D"]'))
    try:
        return tuple(read_cards(", ".join(value)))
    except Refusal as refusal:
        raise type(refusal)(refusal.message, field=key) from None


def _wrong_type(key: str, wanted: str) -> Unreadable:
    return Unreadable(
        _("{key} must be {wanted}.").format(key=quoted(key), wanted=wanted), field=key
    )
