"""Describes the form for entering a Last Card round, and writes a player's data as an entry."""

from collections.abc import Mapping, Sequence

from scorekeeper.games.entry_data import DataKind, DataValue
from scorekeeper.games.interface import EntryForm, FormField
from scorekeeper.games.lastcard.wording import card_count, card_list
from scorekeeper.i18n import _, ngettext, pgettext

DATA_KINDS: Mapping[str, DataKind] = {
    "out": "flag",
    "blocked": "flag",
    "hand": "cards",
    "cards": "number",
    "points": "number",
    "total": "number",
}


def write_entry(data: Mapping[str, DataValue]) -> str:
    return ", ".join(filter(None, map(_item, data, data.values())))


def _item(key: str, value: DataValue) -> str:
    if isinstance(value, tuple):
        return card_list(value)
    items = {
        "out": pgettext("typed in an entry", "out"),
        "blocked": pgettext("typed in an entry", "blocked"),
        "cards": card_count(value),
        "points": ngettext("{number} point", "{number} points", value).format(number=value),
        "total": str(value),
    }
    return items[key]


def entry_forms() -> Sequence[EntryForm]:
    fields = [
        FormField("out", _("Out"), "flag"),
        FormField("points", _("Points left"), "number"),
        FormField("blocked", _("Blocked"), "flag"),
    ]
    return [EntryForm("hands", _("Hands"), fields)]
