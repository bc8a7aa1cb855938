"""Puts the entries of a round through the exact check, and works out each side's score."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from typing import TypeVar

from engine.capture.claims import RoundClaim, SideClaim
from engine.capture.piles import is_low_blank
from engine.capture.rarity import Rarity, rarities
from engine.capture.results import KnownResult, known_results, verdict
from engine.capture.rules import CaptureRules
from engine.cards import Rank
from scorekeeper.errors import Ambiguous, Impossible, NotFound, quoted
from scorekeeper.games.capture.entries import ClubCounts, read_entry
from scorekeeper.games.capture.facts import facts_of
from scorekeeper.games.interface import RoundEntries, ScoredRound, SideScore
from scorekeeper.i18n import N_, _

Claim = TypeVar("Claim", bound=RoundClaim)

_WARNINGS = {
    Rarity.FEW_CARDS: N_("So few cards for {side} are possible, but very unlikely. Check them."),
    Rarity.MANY_XERIS: N_("So many xeris for {side} are possible, but very unlikely. Check them."),
    Rarity.NO_CARDS: N_("No cards at all for {side} is possible, but very unlikely. Check it."),
    Rarity.RICH_PILE: N_(
        "So many points in so few cards for {side} are possible, but very unlikely. Check them."
    ),
}


def read_claim(
    kind: type[Claim], rules: CaptureRules, entries: RoundEntries, counts_clubs: bool
) -> Claim:
    """Read both sides' entries.

    With ``counts_clubs``, ``8 clubs`` is a card if that gives a score, and otherwise a count.
    """
    if not counts_clubs:
        return _read(kind, rules, entries, ClubCounts.NONE)
    as_card = _read(kind, rules, entries, ClubCounts.LABEL_FIRST)
    if not _has_totals(known_results(as_card)):
        with suppress(Impossible):  # Two different counts of clubs were cards after all.
            as_count = _read(kind, rules, entries, ClubCounts.ALL)
            if _has_totals(known_results(as_count)) or not _lists_a_whole_pile(as_count):
                return as_count
    return as_card


def score_claim(
    claim: RoundClaim, entries: RoundEntries, unchecked: bool, reasons: Mapping[Enum, str]
) -> ScoredRound:
    """Return each side's score. Raises ``Impossible`` or ``Ambiguous`` unless exactly one fits."""
    known, is_proved = verdict(claim) or (None, False)
    warnings = tuple(unlikely_warnings(claim.rules, known, entries.names)) if known else ()
    if not is_proved:
        warnings = (not_fully_checked(),)
    if unchecked and not _has_totals(known):
        from engine.capture.unchecked import unchecked_results

        known, warnings = unchecked_results(claim), ()
    if known is None or not _has_totals(known):
        from scorekeeper.games.capture import refusals

        if known is None:
            raise refusals.impossible(claim, entries, reasons)
        raise (refusals.unfinished if unchecked else refusals.ambiguous)(claim, entries)
    return ScoredRound(tuple(side_score(claim.rules, side) for side in known), warnings)


def not_fully_checked() -> str:
    return _("The figures add up, but the round could not be fully checked.")


def no_proof_found() -> NotFound:
    return NotFound(_("No round that ends this way was found in time."), field="proof")


def side_score(rules: CaptureRules, known: KnownResult) -> SideScore:
    xeris = (known.xeris or 0) + (known.jack_xeris or 0)
    return SideScore(known.total or 0, facts_of(rules, known), xeris)


def unlikely_warnings(
    rules: CaptureRules, sides: Sequence[KnownResult], names: Sequence[str]
) -> Iterator[str]:
    for known, name in zip(sides, names, strict=True):
        for rarity in rarities(rules, known):
            yield _(_WARNINGS[rarity]).format(side=name)


def read_side(
    rules: CaptureRules, text: str | None, clubs: ClubCounts = ClubCounts.NONE
) -> SideClaim:
    """Read a side's entry, if it has one, and refuse a low number that may not be a card."""
    if text is None:
        return SideClaim()
    side = read_entry(text, clubs)
    blanks = [
        rank
        for rank in (side.tally.unsuited if side.tally else ())
        if is_low_blank(rules.pack, rank)
    ]
    # In "A K 2" the 2 may be the good two, and in "3 A" the 3 may count the aces.
    named = {card.rank for card in side.listed}
    if blanks and max(blanks) <= Rank.FOUR and not named.issuperset(blanks):
        raise Ambiguous(
            _("{entry} does not say what its {number} is.").format(
                entry=quoted(text), number=blanks[0].code
            ),
            _('Write "good two", a card with its suit, or a count such as "3 aces".'),
        )
    return side


def _read(
    kind: type[Claim], rules: CaptureRules, entries: RoundEntries, clubs: ClubCounts
) -> Claim:
    ours, theirs = (read_side(rules, entries.texts.get(side), clubs) for side in (0, 1))
    seats = 4 if all("+" in name for name in entries.names) else 2
    return kind(rules, (ours, theirs), entries.dealer, seats)


def _has_totals(sides: Sequence[KnownResult] | None) -> bool:
    return sides is not None and all(known.total is not None for known in sides)


def _lists_a_whole_pile(claim: RoundClaim) -> bool:
    return claim.pile(0).is_whole or claim.pile(1).is_whole
