"""Puts a round through its game's check without recording it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from scorekeeper.club.records.matches import CheckedRound, Match, Score
from scorekeeper.club.records.notices import Notices, as_notices
from scorekeeper.club.sheets.given_entries import Given, GivenEntries, check_types
from scorekeeper.games.interface import Claim
from scorekeeper.games.rule_sets import DEFAULT_RULES, RuleSet, load_rules
from scorekeeper.i18n import _
from scorekeeper.notation.entries import Entry, by_side, read_entries
from scorekeeper.notation.names import (
    Lineup,
    find_side,
    lineup_of,
    read_lineup,
    side_name,
    sides_called,
)
from scorekeeper.notation.spelling import fold


def score_round(
    *entries: Given,
    rules: str | RuleSet = DEFAULT_RULES,
    dealer: str | None = None,
    proof: bool = False,
) -> CheckedRound:
    """Check and score one round without a database. The sides come back in the order given.

    Raises ``Impossible`` if no real round ends that way. ``proof`` adds a legal round that does.
    """
    game = (load_rules(rules) if isinstance(rules, str) else rules).game
    given = GivenEntries.required(entries)
    check_types(dealer=dealer)
    unnamed = [
        _("side {number}").format(number=each) for each in range(1, max(len(given.figures), 2) + 1)
    ]
    read = given.as_round(unnamed, game)
    lineups = _lineups_named(read, dealer)
    names: list[str | None] = [side_name(lineup) for lineup in lineups]
    names += [None] * (2 - len(names))
    stranger = _("the other side")
    game.check_sides([*lineups, (stranger,)][: len(names)])
    claim = Claim(
        [name or stranger for name in names],
        by_side(read, lineups),
        find_side(dealer, lineups) if dealer else None,
    )
    scored = game.score(claim)
    checked = CheckedRound(
        tuple(
            Score(None if given.figures else name, side.total, facts=side.facts)
            for name, side in zip(names, scored.sides, strict=True)
        ),
        proof=None,
        game=game,
        notices=Notices(warnings=as_notices(scored.warnings)),
    )
    return replace(checked, proof=game.prove(claim)) if proof else checked


def preview_round(match: Match, *entries: Given) -> dict[str, int]:
    """Return what each side would score if these entries were the match's next round."""
    names = [side.name for side in match.sides if side.playing]
    teams = [side.team for side in match.sides if side.playing]
    read = GivenEntries.required(entries).as_round(names, match.game)
    texts = by_side(read, [lineup_of(name) for name in names], teams)
    dealer = names.index(match.dealer) if match.dealer in names else None
    scored = match.game.score(Claim(names, texts, dealer))
    return {name: side.total for name, side in zip(names, scored.sides, strict=True)}


def require_entries(typed: Sequence[str]) -> list[Entry]:
    """Read entries that must each name a side, and refuse if there are none."""
    GivenEntries.required(typed)
    return read_entries(map(str, typed))


def _lineups_named(entries: Iterable[Entry], dealer: str | None) -> list[Lineup]:
    lineups = [read_lineup(entry.name) for entry in entries]
    distinct = list({tuple(map(fold, lineup)): lineup for lineup in lineups}.values())
    if dealer and len(distinct) == 1 and not sides_called(dealer, distinct):
        distinct.append(read_lineup(dealer))
    return distinct
