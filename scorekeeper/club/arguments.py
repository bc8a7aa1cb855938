"""Checks which arguments go together, and picks the use case that they ask for.

A command and its route take the same arguments, so both come here.
"""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING, Any

from scorekeeper.club.records.log import Undone
from scorekeeper.club.records.matches import Match
from scorekeeper.errors import WrongArguments
from scorekeeper.games.rule_sets import DEFAULT_RULES
from scorekeeper.i18n import _
from scorekeeper.notices import Field, Notice
from scorekeeper.option_labels import LABELS

if TYPE_CHECKING:
    from scorekeeper.club.club import Club
    from scorekeeper.club.records.tournaments import Tournament
    from scorekeeper.club.scoring import Scoring
    from scorekeeper.club.sheets.given_entries import Given
    from scorekeeper.club.tokens import Tokens
    from scorekeeper.club.tournaments.service import Tournaments


def record_result(
    scoring: "Scoring",
    entries: Sequence["Given"],
    *,
    match: int | None = None,
    table: int | None = None,
    stopped: bool = False,
    absent: Sequence[str] = (),
    series: bool = False,
    winner: str | None = None,
    new: bool = False,
    rules: str | None = None,
    target: int | None = None,
    max_rounds: int | None = None,
    dealer: str | None = None,
    on: date | None = None,
) -> Match:
    """End a match by its final score, its winner, on time or by walkover.

    ``new`` opens it first. With ``new`` and a ``winner``, the entries are only the sides' names.
    """
    terms: dict[str, Any] = {
        "rules": rules,
        "target": target,
        "max_rounds": max_rounds,
        "dealer": dealer,
    }
    for name, value in (terms | {"date": on}).items():
        if not new and value not in (None, DEFAULT_RULES):
            raise _wrong(_("{option} goes only with {other}."), name, "new")
    _refuse_together(new=new, match=match is not None, table=match is None and table is not None)
    _refuse_together(absent=absent, new=new)
    _refuse_together(winner=winner is not None, absent=absent, stopped=stopped)
    if winner is not None:
        sides = _sides_without_scores(entries, new)
        if new:
            return scoring.new_winner(winner, *sides, on=on, **terms)
        return scoring.winner(winner, match=match, table=table)
    if absent and entries:
        raise _wrong(_("{option} takes no scores."), "absent")
    if series and not absent:
        raise _wrong(_("{option} goes only with {other}."), "series", "absent")
    if absent:
        return scoring.walkover(*absent, match=match, table=table, series=series)
    if not entries and (new or not stopped):
        example = _('Give the final score, such as "Maria: 154" "Nikos: 120".')
        raise WrongArguments(example, field="entries")
    if not new:
        return scoring.result(*entries, match=match, table=table, stopped=stopped)
    return scoring.new_result(*entries, stopped=stopped, on=on, **terms)


def _sides_without_scores(entries: Sequence["Given"], new: bool) -> list[str]:
    sides = [entry for entry in entries if isinstance(entry, str) and ":" not in entry]
    if len(sides) < len(entries) or (entries and not new):
        raise _wrong(_("{option} takes no scores."), "winner")
    if new and not sides:
        raise WrongArguments(_("Name the side that lost as well."), field="entries")
    return sides


def fix_or_remove(
    scoring: "Scoring",
    entries: Sequence["Given"],
    *,
    match: int | None = None,
    table: int | None = None,
    number: int | None = None,
    remove: bool = False,
    force: bool = False,
    dealer: str | None = None,
    unchecked: bool = False,
) -> Match:
    """Replace a round or a result with the entries, or remove it."""
    if remove == bool(entries):
        raise _wrong(_("Give either the right entries or {option}."), "remove")
    if remove:
        return scoring.remove(match=match, table=table, number=number, force=force)
    return scoring.fix(
        *entries,
        match=match,
        table=table,
        number=number,
        dealer=dealer,
        unchecked=unchecked,
        force=force,
    )


def undo(
    club: "Club", *, match: int | None = None, change: int | None = None, force: bool = False
) -> Match | Undone:
    """Take back one line of the log or, without ``change``, the latest change to a sheet."""
    if change is not None and match is not None:
        raise _wrong(_("Give {option} or {other}, not both."), "change", "match")
    if change is None and force:
        raise _wrong(_("{option} goes only with {other}."), "force", "change")
    return club.scoring.undo(match) if change is None else club.changes.undo(change, force=force)


def add_entrants(
    tournaments: "Tournaments",
    name: str,
    entrants: Sequence[str],
    *,
    now: bool = False,
    allow_rematch: bool = False,
) -> "Tournament":
    """Enter late arrivals in a tournament. At least one must be named."""
    if not entrants:
        raise WrongArguments(_("Name at least one entrant."), field="entrants")
    return tournaments.add(name, *entrants, now=now, allow_rematch=allow_rematch)


def revoke_tokens(tokens: "Tokens", *, match: int | None = None, everything: bool = False) -> int:
    """Revoke one match's tokens, or all of them, and return how many there were."""
    if everything == (match is not None):
        raise _wrong(_("Give either {option} or {other}."), "match", "all")
    return tokens.revoke_all() if match is None else tokens.revoke_match(match)


def _refuse_together(**options: object) -> None:
    if len(given := [name for name, value in options.items() if value]) > 1:
        raise _wrong(_("Give {option} or {other}, not both."), *given[:2])


def _wrong(template: str, *names: str) -> WrongArguments:
    fields = (Field(name, _(LABELS[name])) for name in names)
    values = dict(zip(("option", "other"), fields, strict=False))
    return WrongArguments(Notice.formatted(template, **values))
