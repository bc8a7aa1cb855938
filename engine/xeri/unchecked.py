"""What an account adds up to when it is taken on trust."""

from engine.xeri.claims import Account, Known


def at_face_value(account: Account) -> tuple[Known, Known]:
    """Each side's own figures. The other entry only fills the gaps, and a total may stay open."""
    return _side(account, 0), _side(account, 1)


def _side(account: Account, side: int) -> Known:
    rules, said, other = account.rules, account.said[side], account.said[1 - side]
    cards = _own_or_rest(_count(account, side), _count(account, 1 - side), rules.pack.size)
    points = _own_or_rest(
        account.card_points(side), account.card_points(1 - side), rules.pack.points
    )
    bonus = None if cards is None else rules.majority_bonus(cards)
    if said.most_cards or (other.most_cards and cards is None):
        bonus = rules.most_cards if said.most_cards else 0
    clubs = rules.most_clubs if said.most_clubs else 0
    if said.total is not None:
        return Known(cards, points, said.xeris, said.jack_xeris, bonus, clubs, said.total)
    xeris, jack_xeris = said.xeris or 0, said.jack_xeris or 0
    if account.points_include_bonus:
        in_cards = said.points
    elif points is None or (bonus is None and account.card_points(side) is None):
        in_cards = None
    else:
        in_cards = points + (bonus or 0) + clubs
    total = None if in_cards is None else in_cards + rules.xeri_points(xeris, jack_xeris)
    return Known(cards, points, xeris, jack_xeris, bonus, clubs, total)


def _count(account: Account, side: int) -> int | None:
    said = account.said[side]
    if said.cards is not None:
        return said.cards
    if account.lists_whole_pile(side):
        return len(said.listed)
    return account.rules.pack.half if said.split else None


def _own_or_rest(own: int | None, other: int | None, whole: int) -> int | None:
    return whole - other if own is None and other is not None and other <= whole else own
