"""Tells whether the club already has a result.

A match is recognised by several fingerprints. Those that it was imported with are stored in
``MatchRow.source``, so they outlast corrections and renamings, and their formulas can never change.
Another is made from its sides, scores and day as they are now. The last is its key in our exports.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, date, datetime
from functools import cache
from hashlib import blake2b
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from sqlalchemy import ColumnElement, func
from sqlmodel import Session, col, select

from engine.match import Ending, Verdict
from scorekeeper.club.records.matches import Status
from scorekeeper.club.transaction import Transaction
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _, ngettext
from scorekeeper.notation.spelling import fold
from scorekeeper.notices import Notice
from scorekeeper.store.tables import ChangeRow, LineRow, MatchRow, PlayerRow, SideRow, table_of

UNDATED = "@none"
_EXPORT_KEY = re.compile("k[0-9a-f]{20}")

Scores = Sequence[tuple[str, int]]
"""Each side's key and its total."""


class Fingerprints(NamedTuple):
    stored: list[str]
    """Those that a new match keeps."""
    sought: list[str]
    """Those by which an earlier match is recognised."""


def digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=10).hexdigest()


def side_key(names: Iterable[str]) -> str:
    return "+".join(sorted(map(fold, names)))


def keyed_scores(keys: Iterable[str], totals: Sequence[int], winner: int | None) -> Scores:
    """Pair the sides with their totals. A win without points is recognised as 1–0."""
    if winner is not None and not any(totals):
        totals = [int(side == winner) for side in range(len(totals))]
    return list(zip(keys, totals, strict=True))


def score_fingerprint(scores: Scores) -> str:
    return digest("|".join([f"{side}:{total}" for side, total in sorted(scores)]))


def with_dates(fingerprint: str, in_file: date | None, given: date | None) -> Fingerprints:
    """Add the day. An undated file is the same with a given date or without, but not another."""
    if in_file:
        return Fingerprints([f"{fingerprint}@{in_file}"], [f"{fingerprint}@{in_file}"])
    undated, any_given = fingerprint + UNDATED, f"{fingerprint}@given"
    if given:
        dated = f"{fingerprint}@{given}"
        return Fingerprints([dated, any_given], [dated, undated])
    return Fingerprints([undated], [undated, any_given])


def fill_in_dates(transaction: Transaction, days: Mapping[int, date]) -> None:
    """Give these matches their days, if they were imported without any."""
    if not days:
        return
    undated = select(MatchRow).where(col(MatchRow.source).contains(UNDATED))
    rows = [row for row in transaction.session.exec(undated) if row.id in days]
    for row in rows:
        before, _undated, after = (row.source or "").partition(UNDATED)
        *earlier, fingerprint = before.split()
        dated = with_dates(fingerprint, None, days[row.id]).stored
        row.source = " ".join([*earlier, *dated]) + after
        row.played_on = days[row.id]
    if rows:
        transaction.log()
        message = ngettext(
            "{count} match now has its date.", "{count} matches now have their dates.", len(rows)
        )
        transaction.news.append(message.format(count=len(rows)))


def deleted_matches_warning(session: Session, matches: Sequence[int]) -> Notice:
    """Say that a file's rows are known as matches which the user has deleted since."""
    message = ngettext(
        "{count} of these matches was deleted, and stays deleted.",
        "{count} of these matches were deleted, and stay deleted.",
        len(matches),
    )
    first = select(func.min(LineRow.added_by)).where(LineRow.match_id == matches[0])
    return Notice(
        message.format(count=len(matches)),
        Hint(_("To bring one back"), HintAction.RESTORE_MATCH, match=matches[0]),
        Hint(
            _("To take back the whole earlier import, and start again"),
            HintAction.UNDO,
            change=session.exec(first).one(),
        ),
    )


def export_key(match: int, first_entered: datetime) -> str:
    """Return the key that a match has in a CSV or XLSX export. This formula never changes.

    An id alone recurs in another club, but never with the same time of its first entry.
    """
    return f"k{digest(f'{match}@{_in_utc(first_entered)}')}"


def export_keys(session: Session) -> Iterator[tuple[int, str]]:
    """Yield the id and the export key of each match that has any line."""
    firsts = (
        select(LineRow.match_id, func.min(LineRow.added_by).label("change"))
        .group_by(col(LineRow.match_id))
        .subquery()
    )
    query = select(firsts.c.match_id, ChangeRow.at).join_from(
        firsts, ChangeRow, col(ChangeRow.id) == firsts.c.change
    )
    for match, at in session.connection().execute(query):
        yield match, export_key(match, at)


def is_export_key(text: str) -> bool:
    """Tell our keys from others. Anyone's file may have a column called Key."""
    return _EXPORT_KEY.fullmatch(text) is not None


def _in_utc(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


class KnownResults:
    """The club's matches by fingerprint. Each stands for one row, so a second such row is new."""

    def __init__(self, session: Session) -> None:
        # Each index reads every match, so it is built only if some row gets as far as asking it.
        self._index = cache(lambda source: _by_fingerprint(source(session)))
        self.claimed: set[int] = set()

    def claim(self, fingerprints: Iterable[str]) -> int | None:
        """Return a match that has any of these fingerprints and that no row has claimed yet."""
        for fingerprint in fingerprints:
            for source in (_stored, export_keys if is_export_key(fingerprint) else _present):
                matches = self._index(source).get(fingerprint)
                while matches:
                    if (match := matches.pop()) not in self.claimed:
                        self.claimed.add(match)
                        return match
        return None

    def has_fingerprint(self, match: int, fingerprint: str) -> bool:
        """Return whether a match that was claimed by its key also has this other fingerprint."""
        return any(match in self._index(each).get(fingerprint, ()) for each in (_stored, _present))


class OtherTabs:
    """Finds dated results that stand on two tabs, such as a tab of all and a player's own."""

    def __init__(self) -> None:
        self._tab: str | None = None
        self._earlier, self._here = Counter[str](), Counter[str]()

    def is_repeat(self, tab: str, fingerprint: str) -> bool:
        """Count a row, and return whether an earlier tab had as many like it."""
        if tab != self._tab:
            self._earlier |= self._here
            self._tab, self._here = tab, Counter()
        self._here[fingerprint] += 1
        return self._here[fingerprint] <= self._earlier[fingerprint]


def _by_fingerprint(pairs: Iterable[tuple[int, str]]) -> dict[str, list[int]]:
    index: dict[str, list[int]] = {}
    for match, fingerprint in pairs:
        index.setdefault(fingerprint, []).append(match)
    return index


def _stored(session: Session) -> Iterator[tuple[int, str]]:
    imported = select(MatchRow.id, MatchRow.source).where(col(MatchRow.source).is_not(None))
    for match, source in session.connection().execute(imported):
        for fingerprint in (source or "").split():
            yield match, fingerprint


def _present(session: Session) -> Iterator[tuple[int, str]]:
    for match, day, scores in finished_scores(session):
        yield match, f"{score_fingerprint(scores)}@{day}"


def finished_scores(
    session: Session, *conditions: ColumnElement[bool]
) -> Iterator[tuple[int, date, Scores]]:
    """Yield the id, the day and the scores of each finished match that meets the conditions."""
    keys = dict(session.exec(select(PlayerRow.id, PlayerRow.key)).all())
    sides = table_of(SideRow)
    query = (
        sides.select()
        .with_only_columns(
            *(sides.c.match_id, col(MatchRow.played_on), col(MatchRow.ending)),
            *(sides.c.verdict, sides.c.total, sides.c.player_id, sides.c.partner_id),
        )
        .join_from(sides, table_of(MatchRow))
        .where(col(MatchRow.status) == Status.FINISHED, sides.c.verdict.is_not(None), *conditions)
        .order_by(sides.c.match_id)
    )
    for (match, day, ending), rows in groupby(
        session.connection().execute(query), itemgetter(0, 1, 2)
    ):
        *_same, verdicts, totals, players, partners = zip(*rows, strict=True)
        names = (
            "+".join(sorted((keys[player], keys[partner]))) if partner else keys[player]
            for player, partner in zip(players, partners, strict=True)
        )
        winner = verdicts.index(Verdict.WON) if ending == Ending.WINNER else None
        yield match, day, keyed_scores(names, totals, winner)
