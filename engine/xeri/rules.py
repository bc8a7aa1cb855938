"""Holds one set of Xeri rules."""

from typing import NamedTuple

from engine.capture.rules import CaptureRules, Pack, Unlikely


class _Keys(NamedTuple):
    pack: Pack
    hand_size: int
    most_cards: int
    xeri: int
    jack_xeri: int
    last_card_xeri: bool
    show_bottom_card: bool
    jack_on_any_xeri: bool
    redeal_on_pair: bool
    redeal_on_jack: bool = True


class Rules(_Keys, CaptureRules):
    """It is a tuple because the search's caches hash it at every step."""

    @property
    def has_xeris(self) -> bool:
        return True

    @property
    def has_jack_xeris(self) -> bool:
        return True

    @property
    def unlikely(self) -> Unlikely:
        return Unlikely(xeris=8 if self.jack_on_any_xeri else 6)

    def fewest_cards(self, xeris: int) -> int:
        earlier_capture = 3 if xeris else 0
        return 2 * xeris + earlier_capture
