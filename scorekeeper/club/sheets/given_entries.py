"""Takes a round or a result in any of the forms that a caller may give it."""

from collections.abc import Mapping, Sequence

from scorekeeper.errors import Ambiguous, Unreadable, quoted
from scorekeeper.games.interface import Game
from scorekeeper.i18n import _, all_of
from scorekeeper.notation.entries import Entry, read_entries
from scorekeeper.notation.shorthand import bare_figures

Given = str | int | Mapping[str, object]
"""An entry such as ``"Maria: 26"``, a bare total, or data such as ``{"Maria": {"cards": 28}}``."""


class GivenEntries:
    """Bare totals need the sheet's order and data needs its game, so both are read later."""

    def __init__(self, given: Sequence[object]) -> None:
        self._data: list[tuple[str, object]] = []
        texts = []
        for each in given:
            if isinstance(each, Mapping):
                self._data += _sides_in(each)
            elif isinstance(each, str | int) and not isinstance(each, bool):
                texts.append(str(each))
            else:
                raise wrong_type(each, "entries")
        self.figures = [] if self._data else bare_figures(" ".join(texts))
        self._typed = [] if self.figures else read_entries(texts)

    @classmethod
    def required(cls, given: Sequence[object]) -> "GivenEntries":
        if entries := cls(given):
            return entries
        raise _no_entry()

    def __bool__(self) -> bool:
        return bool(self.figures or self._typed or self._data)

    @property
    def names(self) -> list[str]:
        """The names that the entries mention, which tell what match they are for."""
        return [name for name, _value in (*self._typed, *self._data)]

    def as_round(self, sides: Sequence[str], game: Game) -> list[Entry]:
        """Return the entries of a round among these sides, as they would be typed."""
        texts = ((name, game.entry_text(data)) for name, data in self._data)
        return self._with([f"{name}: {text}" for name, text in texts if text], sides)

    def as_result(self, sides: Sequence[str]) -> list[Entry]:
        """Return the entries of a final score among these sides, as they would be typed."""
        return self._with([f"{name}: {_total(data)}" for name, data in self._data], sides)

    def _with(self, written_out: Sequence[str], sides: Sequence[str]) -> list[Entry]:
        if self.figures and len(self.figures) != len(sides):
            raise Ambiguous(
                _("Give one figure for each side, in this order: {sides}.").format(
                    sides=all_of(sides)
                ),
                field="entries",
            )
        bare = [f"{side}: {figure}" for side, figure in zip(sides, self.figures, strict=False)]
        if entries := [*self._typed, *read_entries([*written_out, *bare])]:
            return entries
        raise _no_entry()


def check_types(**arguments: object) -> None:
    """Refuse a ``dealer`` that is not text, and any other of these that is not a whole number."""
    for name, value in arguments.items():
        if value is not None and type(value) is not (str if name == "dealer" else int):
            raise wrong_type(value, name)


def wrong_type(value: object, field: str) -> Unreadable:
    wording = _("{field} cannot be {value}, which is of the type {type}.")
    facts = {"field": quoted(field), "value": quoted(value), "type": type(value).__name__}
    return Unreadable(wording.format(**facts), field=field)


def _sides_in(data: Mapping[object, object]) -> list[tuple[str, object]]:
    """Read either one side's data with its ``name``, or each side's data under its name."""
    if isinstance(name := data.get("name"), str) and len(data) > 1:
        data = {name: {key: value for key, value in data.items() if key != "name"}}
    for side in data:
        if not isinstance(side, str) or {":", "|"} & set(side):
            raise Unreadable(_("{name} is not a side's name.").format(name=quoted(side)))
    return [(str(side), value) for side, value in data.items()]


def _total(data: object) -> object:
    total = data["total"] if isinstance(data, Mapping) and data.keys() == {"total"} else data
    if type(total) not in (int, str):
        raise wrong_type(total, "total")
    return total


def _no_entry() -> Unreadable:
    wording = _('There is no entry. Write one as "Maria: 28 cards, 13 points".')
    return Unreadable(wording, field="entries")
