"""Reads the keys of a Xeri rule file into the engine's rules."""

from functools import partial

from engine.cards import PACK
from engine.xeri.rules import Pack, Rules
from scorekeeper.i18n import _
from scorekeeper.notation.card_tables import by_card
from scorekeeper.notation.settings import Settings

KEYS = (
    "target",
    "hand_size",
    "most_cards",
    "xeri",
    "jack_xeri",
    "last_card_xeri",
    "show_bottom_card",
    "jack_on_any_xeri",
    "redeal_on_pair",
    "capture_by_sums",
    "most_clubs",
    "points",
)

_HIGHEST_CARD_POINTS = 100
_HIGHEST_BONUS = 1000


def read_rules(settings: Settings) -> Rules:
    rules = Rules(
        pack=_read_pack(settings.table("points")),
        hand_size=settings.choice("hand_size", (4, 6)),
        most_cards=settings.number("most_cards", high=_HIGHEST_BONUS),
        xeri=settings.number("xeri", high=_HIGHEST_BONUS),
        jack_xeri=settings.number("jack_xeri", high=_HIGHEST_BONUS),
        last_card_xeri=settings.flag("last_card_xeri"),
        show_bottom_card=settings.flag("show_bottom_card"),
        jack_on_any_xeri=settings.flag("jack_on_any_xeri"),
        redeal_on_pair=settings.flag("redeal_on_pair"),
        capture_by_sums=settings.flag("capture_by_sums", False),
        most_clubs=settings.number("most_clubs", 0, high=_HIGHEST_BONUS),
    )
    if rules.most_clubs and not rules.capture_by_sums:
        raise settings.wrong_value("most_clubs", _("0 unless capture_by_sums is true"))
    return rules


def _read_pack(points: Settings) -> Pack:
    worth = by_card(points, partial(Settings.number, high=_HIGHEST_CARD_POINTS))
    return Pack({card: worth.get(card, 0) for card in PACK})
