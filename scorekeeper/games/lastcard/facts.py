"""Shows the stored facts of a player's round in the columns of a score sheet."""

from collections.abc import Sequence

from engine.cards import CARD_BY_CODE
from scorekeeper.games.interface import Column, Facts
from scorekeeper.games.lastcard.scoring import Scoring
from scorekeeper.games.lastcard.wording import card_count, card_list
from scorekeeper.i18n import _, pgettext


def columns_for(scoring: Scoring) -> Sequence[Column]:
    columns = [
        Column(_("Result"), pgettext("narrow column", "Ended"), _result),
        Column(_("Cards left"), pgettext("narrow column", "Left"), _cards_left),
    ]
    if scoring is Scoring.ROUNDS:  # Otherwise the points are the round's score.
        columns.append(Column(_("Points left"), pgettext("narrow column", "Pts"), _points_left))
    return columns


def _result(facts: Facts) -> str | None:
    if not facts["won"]:
        return None
    return pgettext("score sheet", "out") if facts["cards"] == 0 else pgettext("score sheet", "won")


def _cards_left(facts: Facts) -> str | None:
    if facts["hand"]:
        return card_list(CARD_BY_CODE[code] for code in facts["hand"])
    return card_count(facts["cards"]) if facts["cards"] else None


def _points_left(facts: Facts) -> int | None:
    return facts["points"] or None
