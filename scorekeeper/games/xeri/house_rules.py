"""A rule file's keys, read into the engine's rules."""

from engine.cards import CARD_BY_CODE, PACK, RANK_BY_CODE, Card, Rank
from engine.xeri.rules import Pack, Rules
from scorekeeper.errors import Refusal
from scorekeeper.i18n import _
from scorekeeper.notation.cards import read_cards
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
    worth: dict[Card | Rank, int] = {}
    for key in points.keys():  # noqa: SIM118 (Settings is no mapping)
        worth[_rank_or_card(points, key)] = points.number(key, high=_HIGHEST_CARD_POINTS)
    return Pack({card: worth.get(card, worth.get(card.rank, 0)) for card in PACK})


def _rank_or_card(points: Settings, key: str) -> Card | Rank:
    if known := CARD_BY_CODE.get(key.upper()) or RANK_BY_CODE.get(key.upper()):
        return known
    try:
        (card,) = read_cards(key)
    except (Refusal, ValueError):
        raise points.unknown_key(key, [*RANK_BY_CODE, *CARD_BY_CODE]).followed_by(
            _("A key there is a rank, such as K or 10, or a card, such as 10D.")
        ) from None
    return card
