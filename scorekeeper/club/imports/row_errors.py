"""Collects the bad rows of a file, so that the user can correct them all at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from scorekeeper.club.records.imports import Place
from scorekeeper.errors import Refusal, quoted
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _, ngettext
from scorekeeper.notices import Notice

_ROWS_EXPLAINED = 20
_MOST_ERRORS = 10_000


class _RowError(NamedTuple):
    place: Place
    kind: type[Refusal]
    message: Notice


class RowErrors:
    def __init__(self) -> None:
        self._errors: list[_RowError] = []

    def add(self, place: Place, refusal: Refusal) -> None:
        """Note a bad row. When there are too many to list, raise at once."""
        self._errors.append(_RowError(place, type(refusal), refusal.message))
        if len(self._errors) == _MOST_ERRORS:
            self.raise_if_any(_("The rows after these were not checked."))

    @contextmanager
    def catching(self, place: Place) -> Iterator[None]:
        """Note a refusal that the block raises as the fault of this row, and carry on."""
        try:
            yield
        except Refusal as refusal:
            self.add(place, refusal)

    def raise_if_any(self, *advice: str | Hint) -> None:
        """Raise one refusal that lists every bad row and ends with the advice.

        It has the first row's code. Under ``rows`` it has each row's ``message`` as a ``Notice``.
        """
        errors = self._errors
        if not errors:
            return
        count = ngettext(
            "{count} row needs correcting.", "{count} rows need correcting.", len(errors)
        )
        explained, others = errors[:_ROWS_EXPLAINED], errors[_ROWS_EXPLAINED:]
        lines: list[str | Hint] = [count.format(count=len(errors))]
        lines += [Notice(f"{error.place}:", error.message) for error in explained]
        for tab in dict.fromkeys(error.place.tab for error in others):
            rows = (str(error.place.row) for error in others if error.place.tab == tab)
            also = _("Also rows {rows}.") if tab is None else _("Also rows {rows} of {sheet}.")
            lines.append(also.format(rows=", ".join(rows), sheet=quoted(tab)))
        message = Notice(*lines, *advice, separator="\n")
        # Many rows may have the same hint, and the fault lies in the file and in no argument.
        message.hints = tuple({repr(hint): hint for hint in message.hints}.values())
        message.field = None
        raise errors[0].kind(
            message,
            rows=[
                {"row": place.row, "sheet": place.tab, "code": kind.code, "message": notice}
                for place, kind, notice in errors
            ],
        )


def advice_on_failed_checks(may_be_misread: bool) -> Hint:
    """Say how to keep rows that fail the check, unless that could record a misread file."""
    if may_be_misread:
        purpose = _("No row passes the check. If the columns were misread")
        return Hint(purpose, HintAction.RETRY, columns=None)
    purpose = _("To keep the rows that fail the check, and mark them")
    return Hint(purpose, HintAction.RETRY, unchecked=True)


def another_target() -> Hint:
    return Hint(_("If it was played to another total"), HintAction.RETRY, target=None)
