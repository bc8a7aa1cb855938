"""Reads the keys of a Xeri rule file into the engine's rules."""

from functools import partial

from engine.cards import PACK
from engine.xeri.rules import Pack, Rules
from scorekeeper.games.interface import RuleKey
from scorekeeper.games.match_rules import MATCH_KEYS
from scorekeeper.i18n import N_, _
from scorekeeper.notation.card_tables import by_card
from scorekeeper.notation.settings import Settings

KEYS = (
    *MATCH_KEYS,
    RuleKey("hand_size", N_("Cards in a hand"), "choice", ((4, "4"), (6, "6"))),
    RuleKey("most_cards", N_("Points for most cards"), "number"),
    RuleKey("xeri", N_("Points for a xeri"), "number"),
    RuleKey("jack_xeri", N_("Points for a Jack xeri"), "number"),
    RuleKey("last_card_xeri", N_("The last card can make a xeri"), "flag"),
    RuleKey("show_bottom_card", N_("The cut card lies face up"), "flag"),
    RuleKey("jack_on_any_xeri", N_("A Jack on any lone card is a xeri"), "flag"),
    RuleKey("redeal_on_pair", N_("Deal again for a pair on top"), "flag"),
    RuleKey("redeal_on_jack", N_("Deal again for a Jack on top"), "flag", default=True),
    RuleKey("capture_by_sums", N_("Cards capture by sums"), "flag", default=False),
    RuleKey("most_clubs", N_("Points for most clubs"), "number", default=0),
    RuleKey("points", N_("Card points"), "table"),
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
        redeal_on_jack=settings.flag("redeal_on_jack", True),
    )
    if rules.most_clubs and not rules.capture_by_sums:
        raise settings.wrong_value("most_clubs", _("0 unless capture_by_sums is true"))
    return rules


def most_sides(settings: Settings, rules: Rules) -> int:
    """Return how many sides can play. Only Pişti is played by three or four, each alone."""
    is_pisti = settings.text("family", "xeri") == "pisti" and rules.hand_size == 4
    return 4 if is_pisti and not (rules.show_bottom_card or rules.capture_by_sums) else 2


def _read_pack(points: Settings) -> Pack:
    worth = by_card(points, partial(Settings.number, high=_HIGHEST_CARD_POINTS))
    return Pack({card: worth.get(card, 0) for card in PACK})
