"""Reads a rule file's keys with their types checked. A refusal names the key."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import TypeVar

from scorekeeper import limits
from scorekeeper.errors import Unreadable, quoted
from scorekeeper.i18n import _, one_of
from scorekeeper.notation.spelling import did_you_mean

_Choice = TypeVar("_Choice", str, int)


class Settings:
    """Reads one TOML table. A missing key takes its default, and is refused if it has none."""

    def __init__(self, values: Mapping[str, object], source: str, prefix: str = "") -> None:
        self._values = values
        self._source = source
        self._prefix = prefix

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def allow_only(self, known: Collection[str]) -> None:
        for key in self._values:
            if key not in known:
                raise self.unknown_key(key, known)

    def flag(self, key: str, default: bool | None = None) -> bool:
        value = self._get(key, default)
        if not isinstance(value, bool):
            raise self.wrong_value(key, _("true or false"), ["true", "false"])
        return value

    def number(
        self, key: str, default: int | None = None, low: int = 0, high: int = limits.LARGEST_NUMBER
    ) -> int:
        value = self._get(key, default)
        if type(value) is not int or not low <= value <= high:
            wanted = _("a whole number from {low} to {high}").format(low=low, high=high)
            raise self.wrong_value(key, wanted)
        return value

    def text(self, key: str, default: str | None = None) -> str:
        value = self._get(key, default)
        if not isinstance(value, str) or not value.isprintable():
            raise self.wrong_value(key, _("a line of text in quotes"))
        return value

    def choice(
        self, key: str, choices: Collection[_Choice], default: _Choice | None = None
    ) -> _Choice:
        value = self._get(key, default)
        for choice in choices:
            if choice == value and not isinstance(value, bool | float):
                return choice
        raise self.wrong_value(key, one_of(choices), map(str, choices))

    def table(self, key: str) -> "Settings":
        value = self._get(key, {})
        if not isinstance(value, Mapping):
            raise self.wrong_value(key, _("a table of its own, as [{key}]").format(key=key))
        return Settings(value, self._source, f"{self._prefix}{key}.")

    def unknown_key(self, key: str, known: Iterable[str]) -> Unreadable:
        return Unreadable(
            _("The rules {source} have an unknown key, {key}.").format(
                source=quoted(self._source), key=quoted(self._prefix + key)
            ),
            did_you_mean(key, known),
        )

    def wrong_value(self, key: str, wanted: str, known: Iterable[str] = ()) -> Unreadable:
        try:
            value = str(self._values.get(key))
        except ValueError:  # Python refuses to write out a number of thousands of digits.
            value = "…"
        return Unreadable(
            _("In the rules {source}, {key} must be {wanted}, not {value}.").format(
                source=quoted(self._source),
                key=self._prefix + key,
                wanted=wanted,
                value=quoted(value),
            ),
            did_you_mean(value, known),
            field=self._prefix + key,
        )

    def _get(self, key: str, default: object) -> object:
        value = self._values.get(key, default)
        if value is None:
            raise Unreadable(
                _("The rules {source} lack the key {key}. Set it, or extend a preset.").format(
                    source=quoted(self._source), key=self._prefix + key
                )
            )
        return value
