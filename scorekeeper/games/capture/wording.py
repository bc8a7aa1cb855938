"""Writes the items of an entry in the user's language, in words that an entry can use."""

from engine.capture.piles import FACES, Ranks
from engine.cards import Rank
from scorekeeper.i18n import N_, _, ngettext

RANK_ITEMS = dict(
    zip(
        [
            "aces",
            "twos",
            "threes",
            "fours",
            "fives",
            "sixes",
            "sevens",
            "eights",
            "nines",
            "tens",
            "jacks",
            "queens",
            "kings",
        ],
        Rank,
        strict=True,
    )
)
ITEM_OF_RANK = {rank: item for item, rank in RANK_ITEMS.items()}

FLAG_WORDS = {
    "most_cards": N_("the cards"),
    "fewer_cards": N_("fewer cards"),
    "split": N_("split"),
    "most_clubs": N_("most clubs"),
    "good_ten": N_("good ten"),
    "good_two": N_("good two"),
}


def counted(item: str, number: int) -> str:
    """Write a figure as an entry would give it, such as ``28 cards`` or ``2 aces``."""
    patterns = {
        "total": _("total {number}"),
        "cards": ngettext("{number} card", "{number} cards", number),
        "points": ngettext("{number} point", "{number} points", number),
        "card_points": ngettext("{number} point in cards", "{number} points in cards", number),
        "xeris": ngettext("{number} xeri", "{number} xeris", number),
        "jack_xeris": ngettext("{number} jack xeri", "{number} jack xeris", number),
        "clubs": _("clubs {number}"),
        "faces": ngettext("{number} face", "{number} faces", number),
        "aces": ngettext("{number} ace", "{number} aces", number),
        "twos": ngettext("{number} two", "{number} twos", number),
        "threes": ngettext("{number} three", "{number} threes", number),
        "fours": ngettext("{number} four", "{number} fours", number),
        "fives": ngettext("{number} five", "{number} fives", number),
        "sixes": ngettext("{number} six", "{number} sixes", number),
        "sevens": ngettext("{number} seven", "{number} sevens", number),
        "eights": ngettext("{number} eight", "{number} eights", number),
        "nines": ngettext("{number} nine", "{number} nines", number),
        "tens": ngettext("{number} ten", "{number} tens", number),
        "jacks": ngettext("{number} jack", "{number} jacks", number),
        "queens": ngettext("{number} queen", "{number} queens", number),
        "kings": ngettext("{number} king", "{number} kings", number),
    }
    return patterns[item].format(number=number)


def item_of(ranks: Ranks) -> str:
    """Return the name of the item that counts one rank, or the faces."""
    return "faces" if ranks == FACES else ITEM_OF_RANK[ranks[0]]
