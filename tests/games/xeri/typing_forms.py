"""A seeded played round, typed as people would type it.

    game = played_round(seed=7)
    entries(game, ["Maria", "Nikos"])            # ["Maria: 28 cards, 13 points", "Nikos: 1 xeri"]
    entries(game, ["Maria", "Nikos"], "totals")  # ["Maria: 16", "Nikos: 19"]
    totals(game)                                 # [16, 19]

The first name leads and the second deals.
"""

from functools import cache
from random import Random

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


FORMS = {
    "counts": lambda game: _with_xeris(game, _counts(game.result()[0])),
    "both counts": lambda game: _with_xeris(game, *map(_counts, game.result())),
    "majority": _majority,
    "points with bonus": lambda game: (
        _with_xeris(game, *([f"{take.points + take.most_cards} points"] for take in game.result()))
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
