"""Describes the forms for entering a round, and writes a side's data as an entry."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from engine.capture.piles import FACES
from engine.capture.rules import CLUBS, JACKS, CaptureRules, Pack
from engine.cards import Card, Rank, Suit
from scorekeeper.games.capture.wording import FLAG_WORDS, ITEM_OF_RANK, RANK_ITEMS, counted
from scorekeeper.games.entry_data import DataKind, DataValue
from scorekeeper.games.interface import EntryForm, FormField
from scorekeeper.i18n import N_, _
from scorekeeper.notation.cards import GOOD_CARDS

_TALLY_ORDER = (Rank.ACE, *sorted(set(Rank) - {Rank.ACE}, reverse=True))
_GOOD_ITEMS = {GOOD_CARDS[Rank.TEN]: "good_ten", GOOD_CARDS[Rank.TWO]: "good_two"}
_POINTS_KEYS = ("points", "card_points", "pile", "total")
_LABELS = {
    "aces": N_("Aces"),
    "kings": N_("Kings"),
    "queens": N_("Queens"),
    "jacks": N_("Jacks"),
    "good_ten": N_("Good ten"),
    "good_two": N_("Good two"),
}

_DATA_KINDS: Mapping[str, DataKind] = {
    **dict.fromkeys(("most_cards", "fewer_cards", "split"), "flag"),
    **dict.fromkeys(("cards", "points", "card_points", "aces", "faces"), "number"),
    **dict.fromkeys((ITEM_OF_RANK[rank] for rank in _TALLY_ORDER), "number"),
    **dict.fromkeys(("good_ten", "good_two"), "flag"),
    "pile": "cards",
    "most_clubs": "flag",
    **dict.fromkeys(("clubs", "xeris", "jack_xeris", "total"), "number"),
}


def data_kinds(rules: CaptureRules) -> Mapping[str, DataKind]:
    """Return the keys of a side's data. Where clubs do not score, ``clubs 8`` would be a card."""
    return {key: kind for key, kind in _DATA_KINDS.items() if key != "clubs" or rules.most_clubs}


def with_empty_tally(pack: Pack, data: Mapping[object, object]) -> Mapping[object, object]:
    """Add that a side has no points, where a tally is only flags and all of them are false."""
    is_empty = {data.get(field.key) is False for field in tally_fields(pack)} == {True}
    gives_points = any(data.get(key) is not None for key in _POINTS_KEYS)
    return {**data, "card_points": 0} if is_empty and not gives_points else data


def write_entry(data: Mapping[str, DataValue]) -> str:
    """Write a side's checked data as an entry, without the zeros that go without saying."""
    tallied = [key for key in data if key in RANK_ITEMS or key == "faces"]
    names_cards = any(data.get(key) for key in (*tallied, *_GOOD_ITEMS.values(), "pile"))
    items = []
    for key, value in data.items():
        if isinstance(value, tuple):
            items.append(" ".join(map(str, value)))
        elif key in FLAG_WORDS:
            items.append(_(FLAG_WORDS[key]))
        elif value or _zero_matters(key, data):
            items.append(counted(key, value))
    if (tallied or "pile" in data) and not names_cards:
        items.append(counted(tallied[0] if tallied else "aces", 0))
    return ", ".join(dict.fromkeys(filter(None, items)))


def _zero_matters(key: str, data: Mapping[str, DataValue]) -> bool:
    if key.endswith("xeris"):
        return "total" in data
    if key == "faces":
        return any(data.get(ITEM_OF_RANK[rank]) for rank in FACES)
    if key in RANK_ITEMS:
        return RANK_ITEMS[key] in FACES and bool(data.get("faces"))
    return True


def entry_forms(rules: CaptureRules, sides: int) -> Sequence[EntryForm]:
    pack = rules.pack
    count = FormField("cards", _("Cards"), "number", pack.size)
    majority = [_majority() if sides == 2 else count] * bool(rules.most_cards)
    extras = list(_extras(rules))
    points = FormField("card_points", _("Card points"), "number", pack.points)
    scoring = sorted(pack.scoring, key=lambda card: (_TALLY_ORDER.index(card.rank), card.suit))
    tapped = FormField(
        "pile", _("Scoring cards"), "cards", options=[(card.code, str(card)) for card in scoring]
    )
    one_side = sides == 2
    return [
        EntryForm("totals", _("Totals"), [FormField("total", _("Total"), "number")]),
        EntryForm("tally", _("Tally"), [*majority, *tally_fields(pack), *extras], one_side),
        EntryForm("counts", _("Counts"), [count, points, *extras], one_side),
        EntryForm("cards", _("Tap cards"), [*majority, tapped, *extras], one_side),
    ]


def tally_fields(pack: Pack) -> Iterator[FormField]:
    """Yield a stepper for each rank that scores, and a control for each card that differs."""
    faces_alike = len({pack.rank_worth[rank] for rank in FACES}) == 1
    for rank in filter(pack.rank_worth.get, _TALLY_ORDER):
        if rank not in FACES or not faces_alike:
            yield FormField(ITEM_OF_RANK[rank], _rank_label(pack, rank), "stepper", len(Suit))
        elif rank is Rank.KING:
            yield FormField("faces", _("Faces (K, Q, J)"), "stepper", len(Suit) * len(FACES))
    for card, item in _GOOD_ITEMS.items():
        if card in pack.special:
            yield FormField(item, f"{_(_LABELS[item])} {card}", "flag")
    if others := sorted(pack.special - _GOOD_ITEMS.keys()):
        options = [(card.code, str(card)) for card in others]
        yield FormField("pile", _("Other scoring cards"), "cards", options=options)


def tally_of(pack: Pack, pile: Collection[Card]) -> dict[str, DataValue]:
    """Return the data that the tally's controls would hold for a pile."""
    counts = Counter(ITEM_OF_RANK[card.rank] for card in pile)
    counts["faces"] = sum(card.rank in FACES for card in pile)
    counts.update(_GOOD_ITEMS[card] for card in pile if card in _GOOD_ITEMS)
    others = tuple(card for card in pile if card in pack.special and card not in _GOOD_ITEMS)
    return {
        field.key: others if field.kind == "cards" else counts[field.key]
        for field in tally_fields(pack)
        if field.kind != "flag" or counts[field.key]
    }


def _rank_label(pack: Pack, rank: Rank) -> str:
    if rank is Rank.TEN:
        return _("Tens, with the good one") if GOOD_CARDS[rank] in pack.special else _("Tens")
    item = ITEM_OF_RANK[rank]
    return _(_LABELS[item]) if item in _LABELS else _("Cards of rank {rank}").format(rank=rank.code)


def _majority() -> FormField:
    options = [
        ("most_cards", _("We have the cards")),
        ("fewer_cards", _("They have the cards")),
        ("split", _("26 each")),
    ]
    return FormField("majority", _("Most cards"), "choice", options=options)


def _extras(rules: CaptureRules) -> Iterator[FormField]:
    if rules.most_clubs:
        yield FormField("clubs", _("Clubs"), "number", CLUBS)
    if rules.has_xeris:
        yield FormField("xeris", _("Xeris"), "stepper", rules.pack.half, every_side=True)
    if rules.has_jack_xeris:
        yield FormField("jack_xeris", _("Jack xeris"), "stepper", JACKS // 2, every_side=True)
