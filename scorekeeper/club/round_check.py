"""Puts a round through its game's check without recording it."""

from collections.abc import Iterable
from dataclasses import replace

from scorekeeper.club.records.matches import CheckedRound, Match, Score
from scorekeeper.club.records.notices import Notices, as_notices
from scorekeeper.errors import Unreadable
from scorekeeper.games.interface import Claim
from scorekeeper.games.rule_sets import DEFAULT_RULES, RuleSet, load_rules
from scorekeeper.i18n import _
from scorekeeper.notation.entries import Entry, by_side, read_entries
from scorekeeper.notation.names import Lineup, find_side, read_lineup, side_name, sides_called
from scorekeeper.notation.spelling import fold


def score_round(
    *entries: str,
    rules: str | RuleSet = DEFAULT_RULES,
    dealer: str | None = None,
    proof: bool = False,
) -> CheckedRound:
    """Check and score one round without a database. The sides come back in the order given.

    Raises ``Impossible`` if no real round ends that way. ``proof`` adds a legal round that does.
    """
    game = (load_rules(rules) if isinstance(rules, str) else rules).game
    read = require_entries(entries)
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
            Score(name, side.total, facts=side.facts)
            for name, side in zip(names, scored.sides, strict=True)
        ),
        proof=None,
        game=game,
        notices=Notices(warnings=as_notices(scored.warnings)),
    )
    return replace(checked, proof=game.prove(claim)) if proof else checked


def preview_round(match: Match, *entries: str) -> dict[str, int]:
    """Return what each side would score if these entries were the match's next round."""
    names = [side.name for side in match.sides if side.playing]
    texts = by_side(require_entries(entries), [read_lineup(name) for name in names])
    dealer = names.index(match.dealer) if match.dealer in names else None
    scored = match.game.score(Claim(names, texts, dealer))
    return {name: side.total for name, side in zip(names, scored.sides, strict=True)}


def require_entries(typed: Iterable[str]) -> list[Entry]:
    if entries := read_entries(typed):
        return entries
    raise Unreadable(_('There is no entry. Write one as "Maria: 28 cards, 13 points".'))


def _lineups_named(entries: Iterable[Entry], dealer: str | None) -> list[Lineup]:
    lineups = [read_lineup(entry.name) for entry in entries]
    distinct = list({tuple(map(fold, lineup)): lineup for lineup in lineups}.values())
    if dealer and len(distinct) == 1 and not sides_called(dealer, distinct):
        distinct.append(read_lineup(dealer))
    return distinct
