"""The bad rows of a file, gathered so that they can all be mended in one go."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from scorekeeper.club.records.imports import Place
from scorekeeper.errors import Refusal, quoted
from scorekeeper.i18n import _, ngettext

_EXPLAINED = 20
_MOST = 10_000


class RowError(NamedTuple):
    place: Place
    kind: type[Refusal]
    message: str


class RowErrors:
    def __init__(self) -> None:
        self._found: list[RowError] = []
        self._advice: dict[str, None] = {}

    def __len__(self) -> int:
        return len(self._found)

    def add(self, place: Place, refusal: Refusal, advice: str = "") -> None:
        """``advice`` is said once, after the list."""
        self._found.append(RowError(place, type(refusal), refusal.message))
        self._advice[advice] = None
        if len(self._found) == _MOST:
            self._advice[_("The rows after these were not checked.")] = None
            self.refuse()

    @contextmanager
    def noting(self, place: Place) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.add(place, refusal)

    def refuse(self) -> None:
        """Raise one refusal for them all, if there are any. It has the code of the first."""
        found = self._found
        if not found:
            return
        count = ngettext("{count} row needs mending.", "{count} rows need mending.", len(found))
        lines = [count.format(count=len(found))]
        lines += [f"{place}: {message}" for place, _kind, message in found[:_EXPLAINED]]
        for tab in dict.fromkeys(each.place.tab for each in found[_EXPLAINED:]):
            rows = (str(each.place.row) for each in found[_EXPLAINED:] if each.place.tab == tab)
            others = _("Also rows {rows}.") if tab is None else _("Also rows {rows} of {sheet}.")
            lines.append(others.format(rows=", ".join(rows), sheet=quoted(tab)))
        raise found[0].kind(
            "\n".join([*lines, *filter(None, self._advice)]),
            rows=[
                {"row": place.row, "sheet": place.tab, "code": kind.code, "message": message}
                for place, kind, message in found
            ],
        )
