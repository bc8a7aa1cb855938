"""Reads the keys of a Diloti or Kontsina rule file into the engine's rules."""

from engine.sums.diloti import Diloti
from engine.sums.kontsina import Kontsina
from engine.sums.rules import PlayRules
from engine.sums.scoring import SumRules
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
from scorekeeper.i18n import N_
from scorekeeper.notation.settings import Settings

_MOST_CLUBS = RuleKey("most_clubs", N_("Points for most clubs"), "number", default=0)
_DILOTI_HOUSE_RULES = {
    "first_card_xeri": N_("The first card can make a xeri"),
    "must_capture": N_("A numeral must capture all that it can"),
    "declarations_in_sums": N_("A plain declaration counts as one card in sums"),
    "raise_own": N_("A side may raise its own declaration"),
    "three_faces_stay": N_("Three like faces stay on the table"),
}

KONTSINA_KEYS = (*MATCH_KEYS, MOST_CARDS, _MOST_CLUBS, XERI, POINTS)
DILOTI_KEYS = (
    *MATCH_KEYS,
    HAND_SIZE,
    MOST_CARDS,
    _MOST_CLUBS,
    XERI,
    LAST_CARD_XERI,
    *(RuleKey(key, label, "flag", default=False) for key, label in _DILOTI_HOUSE_RULES.items()),
    POINTS,
)
IGNORED_BY_DILOTI = ("show_bottom_card", "jack_on_any_xeri", "redeal_on_pair", "redeal_on_jack")
IGNORED_BY_KONTSINA = ("hand_size", *IGNORED_BY_DILOTI)
KEYS_FROM_XERI = ("capture_by_sums", "jack_xeri", "last_card_xeri", *IGNORED_BY_KONTSINA)
"""The presets extend ``xeri``, and so did every such rule file that release 1.0.0 read."""


def read_diloti(settings: Settings) -> SumRules:
    play = Diloti(
        hand_size=settings.choice("hand_size", (4, 6)),
        has_xeris=read_bonus(settings, "xeri") > 0,
        first_card_xeri=settings.flag("first_card_xeri", False),
        last_card_xeri=settings.flag("last_card_xeri", True),
        must_capture=settings.flag("must_capture", False),
        declarations_in_sums=settings.flag("declarations_in_sums", False),
        raise_own=settings.flag("raise_own", False),
        three_faces_stay=settings.flag("three_faces_stay", False),
    )
    return _with_scoring(play, settings)


def read_kontsina(settings: Settings) -> SumRules:
    play = Kontsina(
        has_xeris=read_bonus(settings, "xeri") > 0,
        last_card_xeri=settings.flag("last_card_xeri", True),
    )
    return _with_scoring(play, settings)


def _with_scoring(play: PlayRules, settings: Settings) -> SumRules:
    return SumRules(
        play,
        read_pack(settings),
        most_cards=read_bonus(settings, "most_cards"),
        most_clubs=read_bonus(settings, "most_clubs", 0),
        xeri=read_bonus(settings, "xeri"),
        jack_xeri=read_bonus(settings, "jack_xeri", 0),
    )
