import pytest

from engine.cards import PACK
from scorekeeper.errors import Ambiguous, Unreadable
from scorekeeper.notation.cards import read_cards, take_card
from scorekeeper.notation.words import Words


def codes(text):
    return " ".join(card.code for card in read_cards(text))


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Ah 10d K♠ d7 Tc", "AH 10D KS 7D 10C"),
        ("hA,D10; ♠k ♦ 2", "AH 10D KS 2D"),
        ("10♦K♠️2♧", "10D KS 2C"),
        ("ten of diamonds, Jack of Hearts", "10D JH"),
        ("good two the good ten", "2C 10D"),
        ("καλό δέκα, δύο το καλό", "10D 2C"),
        ("ΝΤΑΜΑ ΚΟΥΠΑ άσσος καρό", "QH AD"),
        ("2 spathi 3 spa8i 4σπαθί", "2C 3C 4C"),
        ("Αh Κ♠ κs 7μ", "AH KS KS 7S"),
    ],
)
def test_cards_read_in_every_spelling(text, cards):
    assert codes(text) == cards


def test_every_card_reads_back_from_its_code_and_its_symbol():
    assert read_cards(" ".join(card.code for card in PACK)) == list(PACK)
    assert read_cards(" ".join(map(str, PACK))) == list(PACK)


@pytest.mark.parametrize("text", ["2σ", "10κ", "Aσ", "κ7"])
def test_a_lone_greek_suit_letter_is_ambiguous(text):
    with pytest.raises(Ambiguous, match=text):
        read_cards(text)


@pytest.mark.parametrize("text", ["2 c", "11h", "1s", "hearts", "good nine"])
def test_what_is_no_card_is_unreadable(text):
    with pytest.raises(Unreadable):
        read_cards(text)


@pytest.mark.parametrize("text", ["9 ♠K", "10 cards", "2 xeris", "jack xeri"])
def test_a_count_is_not_taken_for_a_card(text):
    assert take_card(Words(text)) is None
