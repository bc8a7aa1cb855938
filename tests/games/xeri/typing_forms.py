"""A seeded played round, typed as people would type it.

    game = played_round(seed=7)
    entries(game, ["Maria", "Nikos"])            # ["Maria: 28 cards, 13 points", "Nikos: 1 xeri"]
    entries(game, ["Maria", "Nikos"], "totals")  # ["Maria: 16", "Nikos: 19"]
    totals(game)                                 # [16, 19]

The first name leads and the second deals.
"""

from collections import Counter
from functools import cache
from random import Random

from engine.cards import Rank
from engine.xeri.bots import careless, eager, play_round
from scorekeeper.games.rule_sets import load_rules

_GREEK_RANKS = "άσσος δύο τρία τέσσερα πέντε έξι επτά οκτώ εννιά δέκα βαλές ντάμα ρήγας"
_GREEK_SUITS = {"C": "σπαθί", "D": "καρό", "H": "κούπα", "S": "μπαστούνι"}


@cache
def _preset(name):
    return load_rules(name).game.rules


def played_round(seed, rules="xeri", seats=2):
    """``rules`` is a preset's name or the engine's rules. Some players are careless."""
    random = Random(seed)
    bots = random.choice([(eager, eager), (eager, eager), (eager, careless), (careless, eager)])
    return play_round(_preset(rules) if isinstance(rules, str) else rules, random, seats, bots)


def totals(game):
    return [take.total for take in game.result()]


def entries(game, names, form="counts"):
    return [f"{names[side]}: {text}" for side, text in texts(game, form).items()]


def texts(game, form="counts"):
    """What follows the colon, for each side that needs an entry."""
    typed = FORMS[form](game)
    return {side: ", ".join(items) for side, items in enumerate(typed) if items}


def _xeris(take, plain="xeris", jack="jack xeris"):
    counts = ((take.xeris, plain), (take.jack_xeris, jack))
    return [f"{count} {unit}" for count, unit in counts if count]


def _with_xeris(game, ours, theirs=()):
    leader, dealer = game.result()
    return [*ours, *_xeris(leader)], [*theirs, *_xeris(dealer)]


def _counts(take):
    return [f"{take.cards} cards", f"{take.points} points"]


def _pile(game, side):
    pile = game.piles[side]
    listed = [" ".join(card.code.lower() for card in pile)] if pile else []
    return listed if set(pile) - game.rules.pack.scoring else [f"{len(pile)} cards", *listed]


def _scoring_cards(game, side):
    scoring = [str(card) for card in game.piles[side] if card in game.rules.pack.scoring]
    return scoring or ["0 points"]


def _majority(game):
    leader, dealer = game.result()
    ours, theirs = [f"{leader.points} points"], []
    (ours if leader.cards >= dealer.cards else theirs).append(
        "split" if leader.cards == dealer.cards else "most cards"
    )
    return _with_xeris(game, ours, theirs)


def _greek(game):
    leader, dealer = game.result()
    names = _GREEK_RANKS.split()
    pile = [f"{names[card.rank - 1]} {_GREEK_SUITS[card.suit]}" for card in game.piles[0]]
    words = "ξερές", "ξερές με βαλέ"
    return (
        [f"{leader.cards} χαρτιά", *pile, *_xeris(leader, *words)],
        [f"{dealer.points} πόντοι", *_xeris(dealer, *words)],
    )


_TALLY_WORDS = {
    "en": "aces twos threes fours fives sixes sevens eights nines tens jacks queens kings",
    "el": "άσοι δυάρια τριάρια τεσσάρια πεντάρια εξάρια εφτάρια οχτάρια εννιάρια δεκάρια "
    "βαλέδες ντάμες ρηγάδες",
}
_WHO_HAS_THE_CARDS = {
    "en": ("fewer cards", "split", "the cards"),
    "el": ("λιγότερα χαρτιά", "κομμένα", "πήρε τα χαρτιά"),
}
_GOOD = {
    "en": {"10D": "good ten", "2C": "good two"},
    "el": {"10D": "καλό δέκα", "2C": "το καλό δύο"},
}


def _who_has_the_cards(game, side, language="en"):
    lead = len(game.piles[side]) - 26
    return _WHO_HAS_THE_CARDS[language][(lead >= 0) + (lead > 0)]


def _special_cards(game, side, language="en"):
    special = game.rules.pack.special.intersection(game.piles[side])
    return [_GOOD[language].get(card.code, card.code) for card in sorted(special)]


def _tally(game, side, language="en", faces=False):
    """Written here, and not by the product's form, so that the two can be compared."""
    worth = game.rules.pack.rank_worth
    held = Counter(card.rank for card in game.piles[side])
    counts = {
        word: held[rank]
        for rank, word in zip(Rank, _TALLY_WORDS[language].split(), strict=True)
        if worth[rank]
    }
    if faces and worth[Rank.JACK] == worth[Rank.QUEEN] == worth[Rank.KING] > 0:
        together = sum(counts.pop(word) for word in _TALLY_WORDS[language].split()[-3:])
        counts["faces" if language == "en" else "φιγούρες"] = together
    items = [
        f"{count} {word}" for word, count in counts.items() if count or word in ("aces", "άσοι")
    ]
    items += _special_cards(game, side, language)
    return [_who_has_the_cards(game, side, language), *(items or ["0 points"])]


def _without_suits(game, side, whole):
    pack = game.rules.pack
    pile = [card for card in game.piles[side] if whole or pack.rank_worth[card.rank]]
    has_blank = any(Rank.FOUR < card.rank < Rank.TEN and card not in pack.scoring for card in pile)
    has_letter = any(not card.rank.code.isdigit() for card in pile)
    if not has_letter or (whole and not has_blank):
        return _tally(game, side)
    ranks = " ".join(card.rank.code for card in pile)
    return [ranks, *_special_cards(game, side), *[_who_has_the_cards(game, side)] * (not whole)]


def _with_bonus(take):
    return take.points + take.most_cards + take.most_clubs


def _sum(take):
    return f"{take.points}+{take.most_cards}+{take.total - take.points - take.most_cards}"


FORMS = {
    "tally": lambda game: _with_xeris(game, _tally(game, 0, faces=True)),
    "tally by rank": lambda game: _with_xeris(game, [], _tally(game, 1)),
    "both tallies": lambda game: _with_xeris(
        game, _tally(game, 0, "el", faces=True), _tally(game, 1, "el")
    ),
    "without suits": lambda game: _with_xeris(game, _without_suits(game, 0, whole=False)),
    "pile without suits": lambda game: _with_xeris(game, [], _without_suits(game, 1, whole=True)),
    "sums": lambda game: [[_sum(take)] for take in game.result()],
    "counts": lambda game: _with_xeris(game, _counts(game.result()[0])),
    "both counts": lambda game: _with_xeris(game, *map(_counts, game.result())),
    "majority": _majority,
    "points with bonus": lambda game: (
        _with_xeris(game, *([f"{_with_bonus(take)} points"] for take in game.result()))
        if any(take.most_cards for take in game.result())
        else _majority(game)
    ),
    "totals": lambda game: [[str(total)] for total in totals(game)],
    "totals and xeris": lambda game: _with_xeris(game, *([f"total {n}"] for n in totals(game))),
    "pile": lambda game: _with_xeris(game, [], _pile(game, 1)),
    "both piles": lambda game: _with_xeris(game, _pile(game, 0), _pile(game, 1)),
    "scoring cards": lambda game: _with_xeris(
        game, _scoring_cards(game, 0), [f"{len(game.piles[1])} cards"]
    ),
    "everything": lambda game: _with_xeris(
        game,
        *(
            [*_counts(take), *_scoring_cards(game, side), f"total {take.total}"]
            for side, take in enumerate(game.result())
        ),
    ),
    "greek": _greek,
}
