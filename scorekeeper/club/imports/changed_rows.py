"""Finds the new rows of a file that seem to be changed rows of an earlier import.

Such a row differs in one thing from an imported match that no other row stands for: in its scores,
its day, or the name of one side.
"""

from collections.abc import Collection, Hashable, Iterator
from datetime import date

from sqlalchemy import or_
from sqlmodel import Session, col, select

from scorekeeper.club.imports.duplicates import UNDATED, Scores, finished_scores
from scorekeeper.club.records.imports import Place
from scorekeeper.club.records.log import Action
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.notices import Notice
from scorekeeper.store.tables import ChangeRow, LineRow, MatchRow


class EarlierMatches:
    """The imported matches that this file's rows do not account for."""

    def __init__(
        self, session: Session, file_name: str, claimed: Collection[int], days: Collection[date]
    ) -> None:
        self._by_trait: dict[Hashable, list[int]] = {}
        self._taken: set[int] = set()
        listed = (col(MatchRow.source).is_not(None), ~col(MatchRow.source).startswith("sheet:"))
        imported = select(MatchRow.id, col(MatchRow.source).contains(UNDATED), LineRow.added_by)
        imported = imported.join(LineRow).where(*listed, LineRow.position == 0)
        rows = session.connection().execute(imported).all()
        # An earlier import was of this file if it had the same name or any of the same rows.
        same_file = {change for match, _undated, change in rows if match in claimed}
        same_file.update(_imports_called(session, file_name))
        related = {match for match, _undated, change in rows if change in same_file}
        undated = {match for match, is_undated, _change in rows if is_undated}
        if all(match in claimed for match, _undated, _change in rows):
            return
        for match, day, scores in finished_scores(session, *listed):
            if match not in claimed and (match in related or day in days):
                traits = list(_traits(None if match in undated else day, scores))
                for trait in traits if match in related else traits[:1]:
                    self._by_trait.setdefault(trait, []).append(match)

    def __bool__(self) -> bool:
        return bool(self._by_trait)

    def take_similar(self, day: date | None, scores: Scores) -> int | None:
        """Return a match that differs from this result in one thing. Each is returned only once."""
        for trait in _traits(day, scores):
            matches = self._by_trait.get(trait)
            while matches:
                if (match := matches.pop(0)) not in self._taken:
                    self._taken.add(match)
                    return match
        return None


def _traits(day: date | None, scores: Scores) -> Iterator[Hashable]:
    """Yield what is left of a result without its scores, without its day, and without each name."""
    yield day, frozenset(side for side, _total in scores)
    if max(abs(total) for _side, total in scores) > 1:  # Wins without points are all alike.
        yield frozenset(scores)
        for unnamed, total in scores:
            yield day, total, frozenset(each for each in scores if each[0] != unnamed)


def _imports_called(session: Session, file_name: str) -> list[int]:
    typed = col(ChangeRow.typed)
    same_name = or_(typed == file_name, typed.startswith(f"{file_name} --", autoescape=True))
    return list(
        session.exec(select(ChangeRow.id).where(ChangeRow.action == Action.IMPORT, same_name))
    )


def changed_row_warning(place: Place, match: int) -> Notice:
    message = _("{row} looks like match {id} with a change, and counts as another match.")
    return Notice(
        message.format(row=place, id=match),
        Hint(_("If it replaces that match"), HintAction.DELETE_MATCH, match=match),
    )


def how_to_correct() -> Hint:
    purpose = _("To have changed rows correct their earlier matches")
    return Hint(purpose, HintAction.RETRY, correct=True)
