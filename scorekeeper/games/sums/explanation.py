"""Puts a set of Diloti or Kontsina rules into words."""

from collections.abc import Iterator, Sequence

from engine.sums.diloti import Diloti
from engine.sums.scoring import SumRules
from scorekeeper.games.capture.explanation import exact_check, paragraphs, scoring_sections
from scorekeeper.games.match_rules import MatchRules
from scorekeeper.i18n import _


def explain(rules: SumRules, match: MatchRules) -> Sequence[tuple[str, str]]:
    play = rules.play
    return paragraphs(
        {
            _("Play"): _play(rules),
            _("Declarations"): _declarations(play) if isinstance(play, Diloti) else (),
            **scoring_sections(rules),
            _("Xeris"): _xeris(rules),
            _("Match"): match.explain(),
            _("Checked"): _checked(rules),
        }
    )


def _play(rules: SumRules) -> Iterator[str]:
    play = rules.play
    if rules.has_jack_xeris:
        yield _("Two sides capture cards from the table, by rank or by their sum.")
        return
    yield _(
        "Two players or two partnerships are dealt {hand} cards each at a time, "
        "and four cards lie side by side on the table."
    ).format(hand=play.hand_size)
    if isinstance(play, Diloti):
        yield from _diloti_captures(play)
    else:
        yield _(
            "A card takes one card of its rank, or one set of numerals that add up to it. "
            "Any card may be laid instead."
        )
    yield _("What is left at the end goes to the side that captured last.")


def _diloti_captures(play: Diloti) -> Iterator[str]:
    if play.three_faces_stay:
        yield _("Three faces of one rank stay there, and the fourth takes them all.")
    else:
        yield _("Three faces of one rank mean a new deal.")
    yield _(
        "A numeral takes any cards of its rank, and any sets of numerals that add up to it. "
        "A face card must take one card of its rank if it can."
    )
    if play.must_capture:
        yield _("A numeral that can capture may not be laid, and must take all that it can.")


def _declarations(play: Diloti) -> Iterator[str]:
    yield _(
        "A player may join a card to others as a declaration of up to 10, and must hold a card of "
        "that value. Its owner may not lay a card or begin another until it is taken or changes "
        "owner. A group has several parts of one value, and is never raised."
    )
    if play.raise_own:
        yield _("Either side may raise a plain declaration.")
    else:
        yield _("Only an opponent may raise a plain declaration.")
    if play.declarations_in_sums:
        yield _("A plain declaration counts as one card in a sum.")


def _xeris(rules: SumRules) -> Iterator[str]:
    if rules.has_xeris:
        yield _("Sweeping the table is a xeri, and scores {points}.").format(points=rules.xeri)
    else:
        yield _("There are none.")
    if rules.has_jack_xeris:
        yield _("A Jack on a lone Jack scores {points} instead.").format(points=rules.jack_xeri)
    elif rules.has_xeris:
        if not rules.play.first_card_xeri:
            yield _("The very first card of a round makes no xeri.")
        if not rules.play.last_card_xeri:
            yield _("The very last card of a round makes no xeri.")


def _checked(rules: SumRules) -> Iterator[str]:
    if rules.has_jack_xeris:
        yield _("Only the counts and sums are checked, and not the order of play.")
    elif rules.play.must_capture:
        yield _(
            "A round is refused if no play leads to it even when captures are free. "
            "It is recorded with a warning if no play is found in which every numeral captures."
        )
    else:
        yield exact_check()
