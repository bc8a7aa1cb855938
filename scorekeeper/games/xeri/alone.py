"""Checks, scores and proves a round among three or four players, each alone."""

from engine.capture.results import KnownResult
from engine.xeri.alone.claims import Finding, TableClaim, check, replayed
from engine.xeri.rules import Rules
from scorekeeper.errors import Ambiguous, Impossible
from scorekeeper.games.capture.scoring import (
    no_proof_found,
    not_fully_checked,
    read_side,
    side_score,
    unlikely_warnings,
)
from scorekeeper.games.interface import Proof, RoundEntries, ScoredRound
from scorekeeper.games.xeri.reasons import REASONS
from scorekeeper.i18n import _, all_of


def score_alone(rules: Rules, entries: RoundEntries, unchecked: bool) -> ScoredRound:
    """Return each player's score. Raises ``Impossible`` or ``Ambiguous`` unless just one fits."""
    claim = _read(rules, entries)
    finding = check(claim)
    if finding and _has_totals(finding):
        warnings = list(unlikely_warnings(rules, finding.sides, entries.names))
        if finding.example is None:
            warnings.append(not_fully_checked())
        return ScoredRound(
            tuple(side_score(rules, side) for side in finding.sides), tuple(warnings)
        )
    if unchecked:
        return _on_trust(claim, entries)
    raise _ambiguous(claim, entries) if finding else _impossible(claim, entries)


def prove_alone(rules: Rules, entries: RoundEntries) -> Proof:
    """Return a legal round for entries that the check accepts."""
    from scorekeeper.games.xeri.record import proof_from

    finding = check(_read(rules, entries))
    if finding is None or finding.example is None:
        raise no_proof_found()
    game, seating = replayed(rules, finding.example), finding.example.seating
    if [take.total for take in game.result()] != [finding.sides[side].total for side in seating]:
        raise AssertionError(f"The play engine does not bear out {finding}")
    players = [entries.names[side] for side in seating]
    return proof_from(game, players, dealer=players[-1])


def _read(rules: Rules, entries: RoundEntries) -> TableClaim:
    sides = (read_side(rules, entries.texts.get(side)) for side in range(len(entries.names)))
    return TableClaim(rules, tuple(sides), entries.dealer)


def _has_totals(finding: Finding) -> bool:
    return all(side.total is not None for side in finding.sides)


def _on_trust(claim: TableClaim, entries: RoundEntries) -> ScoredRound:
    named = zip(entries.names, claim.sides, strict=True)
    if lacking := [name for name, entry in named if entry.total is None]:
        wording = _("An unchecked round needs every total. Add the total for {sides}.")
        raise Ambiguous(wording.format(sides=all_of(lacking)), field="total", side=lacking[0])
    known = (
        KnownResult(claim.cards(at), claim.card_points(at), *side[2:4], None, 0, side.total)
        for at, side in enumerate(claim.sides)
    )
    return ScoredRound(tuple(side_score(claim.rules, side) for side in known))


def _impossible(claim: TableClaim, entries: RoundEntries) -> Impossible:
    from engine.xeri.alone.diagnosis import diagnose
    from scorekeeper.games.capture.refusals import echo, reason_in_words

    return Impossible(reason_in_words(diagnose(claim), entries.names, REASONS), echo(entries))


def _ambiguous(claim: TableClaim, entries: RoundEntries) -> Ambiguous:
    from scorekeeper.games.capture.refusals import more_than_one_score

    sides = range(len(entries.names))
    if any(entry.total is not None for entry in claim.sides):
        lacking = [side for side in sides if claim.sides[side].total is None]
        field, advice = "total", _("Add the total for {side} too.")
    elif len(lacking := [side for side in sides if claim.card_points(side) is None]) > 1:
        field = "card_points"
        advice = _("The card points are missing for {side}. Give them for all but one player.")
    else:
        lacking = [side for side in sides if claim.cards(side) is None] or list(sides)
        field = "cards"
        advice = _("The number of cards is missing for {side}. Give it for all but one player.")
    names = [entries.names[side] for side in lacking]
    return Ambiguous(
        more_than_one_score(entries), advice.format(side=all_of(names)), field=field, side=names[0]
    )
