"""Puts a set of Xeri rules into words, and makes example rounds for it."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from engine.xeri.bots import eager, play_round
from engine.xeri.rules import Rules
from scorekeeper.games.capture.explanation import exact_check, paragraphs, scoring_sections
from scorekeeper.games.capture.form import tally_of, write_entry
from scorekeeper.games.entry_data import DataValue
from scorekeeper.games.match_rules import MatchRules
from scorekeeper.i18n import _


def explain(rules: Rules, match: MatchRules, most_sides: int) -> Sequence[tuple[str, str]]:
    sections: dict[str, Iterable[str]] = {
        _("Play"): _play(rules),
        **scoring_sections(rules),
        _("Xeris"): _xeris(rules),
        _("Three or four"): _alone(rules) if most_sides > 2 else (),
        _("Match"): match.explain(),
        _("Checked"): [exact_check()],
    }
    return paragraphs(sections)


def examples_alone(rules: Rules, names: Sequence[str]) -> Sequence[str]:
    """Return one round among three or four as tallies, as totals and as counts."""
    game = play_round(rules, Random(0), len(names), [eager] * len(names))
    takes = game.result()
    xeris = [{"xeris": take.xeris, "jack_xeris": take.jack_xeris} for take in takes]
    tallies: list[dict[str, DataValue]] = [
        {"cards": len(pile), **tally_of(rules.pack, pile)} for pile in game.piles[:-1]
    ]
    counts: list[dict[str, DataValue]] = [
        {"cards": take.cards, "points": take.points} for take in takes[:-1]
    ]
    tallied, counted_up = (
        [write_entry({**data, **made}) for data, made in zip([*told, {}], xeris, strict=True)]
        for told in (tallies, counts)
    )
    return [
        " | ".join(f"{name}: {text}" for name, text in zip(names, texts, strict=True) if text)
        for texts in (tallied, [str(take.total) for take in takes], counted_up)
    ]


def _play(rules: Rules) -> Iterator[str]:
    yield _(
        "Two players or two partnerships are dealt {hand} cards each at a time, "
        "and four cards open the pile."
    ).format(hand=rules.hand_size)
    if rules.redeal_on_jack and rules.redeal_on_pair:
        yield _("A Jack or a pair on top of it means a new deal.")
    elif rules.redeal_on_jack:
        yield _("A Jack on top of it means a new deal.")
    elif rules.redeal_on_pair:
        yield _("A pair on top of it means a new deal, but a single Jack stays there.")
    else:
        yield _("Whatever lies on top of it stays there, even a Jack.")
    yield _(
        "Matching the rank on top, or playing a Jack, captures the pile. "
        "What is left at the end goes to the side that captured last."
    )
    if rules.show_bottom_card:
        yield _("The cut card lies face up, is never a Jack, and is dealt last, to the dealer.")


def _xeris(rules: Rules) -> Iterator[str]:
    yield _("Capturing a lone card with its own rank is a xeri, and scores {points}.").format(
        points=rules.xeri
    )
    yield _("A Jack on a lone Jack scores {points} instead.").format(points=rules.jack_xeri)
    if rules.jack_on_any_xeri:
        yield _("A Jack on any other lone card is a plain xeri.")
    if not rules.last_card_xeri:
        yield _("The very last card of a round makes no xeri.")


def _alone(rules: Rules) -> Iterator[str]:
    yield _("Three or four can also play each alone.")
    if rules.most_cards:
        yield _("Most cards then means more than each of the others, and nobody has it on a tie.")
