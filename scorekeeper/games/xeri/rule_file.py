"""Reads the keys of a Xeri rule file into the engine's rules."""

from engine.xeri.rules import Rules
from scorekeeper.games.capture.rule_file import (
    HAND_SIZE,
    LAST_CARD_XERI,
    MOST_CARDS,
    POINTS,
    XERI,
    read_bonus,
    read_pack,
)
from scorekeeper.games.interface import RuleKey
from scorekeeper.games.match_rules import MATCH_KEYS
from scorekeeper.i18n import N_, _
from scorekeeper.notation.settings import Settings

KEYS = (
    *MATCH_KEYS,
    HAND_SIZE,
    MOST_CARDS,
    XERI,
    RuleKey("jack_xeri", N_("Points for a Jack xeri"), "number"),
    LAST_CARD_XERI,
    RuleKey("show_bottom_card", N_("The cut card lies face up"), "flag"),
    RuleKey("jack_on_any_xeri", N_("A Jack on any lone card is a xeri"), "flag"),
    RuleKey("redeal_on_pair", N_("Deal again for a pair on top"), "flag"),
    RuleKey("redeal_on_jack", N_("Deal again for a Jack on top"), "flag", default=True),
    POINTS,
)


def read_rules(settings: Settings) -> Rules:
    rules = Rules(
        pack=read_pack(settings),
        hand_size=settings.choice("hand_size", (4, 6)),
        most_cards=read_bonus(settings, "most_cards"),
        xeri=read_bonus(settings, "xeri"),
        jack_xeri=read_bonus(settings, "jack_xeri"),
        last_card_xeri=settings.flag("last_card_xeri"),
        show_bottom_card=settings.flag("show_bottom_card"),
        jack_on_any_xeri=settings.flag("jack_on_any_xeri"),
        redeal_on_pair=settings.flag("redeal_on_pair"),
        redeal_on_jack=settings.flag("redeal_on_jack", True),
    )
    if read_bonus(settings, "most_clubs", 0):
        raise settings.wrong_value("most_clubs", _("0 unless capture_by_sums is true"))
    return rules


def most_sides(settings: Settings, rules: Rules) -> int:
    """Return how many sides can play. Only Pişti is played by three or four, each alone."""
    is_pisti = settings.text("family", "xeri") == "pisti" and rules.hand_size == 4
    return 4 if is_pisti and not rules.show_bottom_card else 2
