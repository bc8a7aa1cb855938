"""Turns a side's result into the facts that are stored, and shows them in columns."""

from collections.abc import Sequence

from engine.capture.results import KnownResult
from engine.capture.rules import CaptureRules, SideResult
from scorekeeper.games.interface import Column, Facts
from scorekeeper.i18n import _, pgettext


def facts_of(rules: CaptureRules, take: KnownResult | SideResult) -> Facts:
    facts = {
        "cards": take.cards,
        "points": take.points,
        "xeris": take.xeris,
        "jack_xeris": take.jack_xeris,
        "most_cards": take.most_cards,
    }
    return facts | {"most_clubs": take.most_clubs} if rules.most_clubs else facts


def columns_for(rules: CaptureRules) -> Sequence[Column]:
    def xeri_points(facts: Facts) -> int | None:
        xeris, jack_xeris = facts.get("xeris"), facts.get("jack_xeris")
        if xeris is None or jack_xeris is None:
            return None
        return rules.xeri_points(xeris, jack_xeris) or None

    def bonus(key: str, heading: str, short_heading: str) -> Column:
        return Column(heading, short_heading, lambda facts: facts.get(key) or None)

    columns = [
        Column(_("Cards"), pgettext("narrow", "Cards"), lambda facts: facts.get("cards")),
        Column(_("Card points"), pgettext("narrow", "Pts"), lambda facts: facts.get("points")),
        bonus("most_cards", _("Most cards"), pgettext("narrow", "Most")),
    ]
    if rules.most_clubs:
        columns.append(bonus("most_clubs", _("Most clubs"), pgettext("narrow", "Clubs")))
    if rules.has_xeris:
        columns.append(Column(_("Xeris"), pgettext("narrow", "Xeris"), xeri_points))
    return columns
