"""Tells a player why their entries give no score, and what would correct them."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from itertools import islice
from typing import NamedTuple

from engine.capture.claims import RoundClaim, SideClaim
from engine.capture.diagnosis import diagnose
from engine.capture.reasons import NoSuchRound, Reason
from engine.capture.suggestions import Suggestion, suggestions
from scorekeeper.errors import Ambiguous, Impossible, quoted
from scorekeeper.games.capture.wording import counted, item_of
from scorekeeper.games.interface import RoundEntries
from scorekeeper.i18n import N_, _, all_of, one_of
from scorekeeper.notices import Notice

_MOST_SUGGESTIONS = 2
_CARDS_SHOWN = 8

_REASONS: Mapping[Enum, str] = {
    Reason.NO_XERIS: N_("These rules have no xeris. Leave them out."),
    Reason.NO_JACK_XERIS: N_("These rules have no Jack xeri. Count it as a plain xeri."),
    Reason.NO_CLUB_BONUS: N_("These rules give nothing for most clubs. Leave it out."),
    Reason.BOTH_MOST_CLUBS: N_("Only one side can have the most clubs."),
    Reason.CLUBS_DISAGREE: N_(
        "The counts of clubs do not fit: the pack has 13, and most clubs means 7 or more."
    ),
    Reason.MORE_OF_A_RANK_THAN_PACK: N_("{side} cannot have {count}: the pack has {pack}."),
    Reason.TALLY_AGAINST_ITSELF: N_(
        "{side} counts {count}, which does not agree with the other cards in that entry."
    ),
    Reason.TALLIES_SUM: N_("{side} counts {count}, so {other} must have {rest}. Count again."),
    Reason.LISTED_TWICE: N_("{side} lists {named} twice. Check the suits."),
    Reason.IN_BOTH_PILES: N_("{side} and {other} both list {named}. Check the suits."),
    Reason.IN_NEITHER_PILE: N_(
        "Neither {side} nor {other} lists {named}. Look for what is missing."
    ),
    Reason.MORE_CARDS_THAN_PACK: N_("{side} cannot have {cards}: the pack has {pack}."),
    Reason.MORE_POINTS_THAN_PACK: N_(
        "{side} cannot have {points} in cards: the whole pack holds {pack}. "
        "Leave out the bonus and the xeris, or give the figure as a total."
    ),
    Reason.COUNT_AGAINST_LIST: N_(
        "{side} counts {cards} but lists {listed}. List the whole pile, or only its scoring cards."
    ),
    Reason.POINTS_AGAINST_LIST: N_("{side} counts {points}, but the listed cards hold {listed}."),
    Reason.COUNTS_SUM: N_(
        "{first} and {second} make {sum} cards, but the pack has {pack}. Count again."
    ),
    Reason.POINTS_SUM: N_(
        "{first} and {second} make {sum} points, but the cards hold {pack}. Count again."
    ),
    Reason.MAJORITY: N_(
        "The counts of cards disagree: most cards means {most} or more for one side, "
        "and a split means {half} each."
    ),
    Reason.BONUS_ON_SPLIT: N_(
        "The points make {sum}, but on a split nobody has most cards, so they should make {pack}."
    ),
    Reason.TOTAL_AGAINST_ITEMS: N_(
        "The total for {side} is {total}, but the rest adds up to {sum}."
    ),
    Reason.TOTALS_SUM: N_(
        "{first} and {second} make {sum}, but a round gives {whole} ({level} if the cards split) "
        "plus any xeris. Count again."
    ),
    Reason.TOO_MANY_JACK_XERIS: N_("Four Jacks are too few for {jack_xeris}: each takes two."),
    Reason.TOO_MANY_XERIS: N_("The pack has too few cards for {xeris} in one round."),
    Reason.TOO_FEW_BLANKS: N_(
        "{side} cannot have {cards}: with those scoring cards, {most} is the most. "
        "Is a scoring card missing from the list?"
    ),
    Reason.POINTS_OUT_OF_REACH: N_(
        "{side} cannot have {points} in {cards}, which can hold from {fewest} to {most}."
    ),
    Reason.SWEEPS_NEED_CARDS: N_(
        "No round ends this way: a xeri takes two cards or more, "
        "so {side} needs at least {fewest} cards."
    ),
    Reason.OTHER_DEALER: N_("No round ends this way when {side} deals, only when {other} does."),
    Reason.FIGURES_DISAGREE: N_(
        "No round ends this way: the cards and xeris cannot be shared out to give these figures."
    ),
    Reason.NO_ORDER_OF_PLAY: N_(
        "No round ends this way: no order of play gives {side} and {other} these cards and xeris."
    ),
    Reason.LONE_CARD: N_(
        "No round ends this way: a capture takes two cards or more, so {side} cannot have just one."
    ),
}


def impossible(claim: RoundClaim, entries: RoundEntries, reasons: Mapping[Enum, str]) -> Impossible:
    """Say why no round fits. ``reasons`` has the words for the game's own reasons."""
    error, offered = diagnose(claim), list(islice(suggestions(claim), _MOST_SUGGESTIONS))
    side, item = offered[0][:2] if offered else (error.side, None)
    if error.ranks:
        side, item = error.side, item_of(error.ranks)
    elif item == "points" and claim.sides[side].points_without_bonus:
        item = "card_points"
    return Impossible(
        reason_in_words(error, entries.names, reasons),
        _offer(claim, offered, entries.names),
        echo(entries),
        field=item,
        **_at_side(entries.names[side] if item else None),
    )


def ambiguous(claim: RoundClaim, entries: RoundEntries) -> Ambiguous:
    missing = list(_missing_pieces(claim, entries.names))
    return Ambiguous(
        more_than_one_score(entries),
        *(piece.sentence for piece in missing),
        field=missing[0].item,
        **_at_side(entries.names[missing[0].side]),
    )


def unfinished(claim: RoundClaim, entries: RoundEntries) -> Ambiguous:
    sides = zip(entries.names, claim.sides, strict=True)
    lacking = [name for name, entry in sides if entry.total is None]
    return Ambiguous(
        _("An unchecked round needs both totals. Add the total for {sides}.").format(
            sides=all_of(lacking)
        ),
        echo(entries),
        field="total",
        **_at_side(lacking[0]),
    )


def echo(entries: RoundEntries) -> Notice:
    """Repeat what was typed. A form shows that already."""
    return Notice.for_terminal(_("You entered {entries}.").format(entries=_typed(entries)))


def more_than_one_score(entries: RoundEntries) -> Notice:
    return Notice.for_terminal(
        _("More than one score fits {entries}.").format(entries=_typed(entries))
    )


def _typed(entries: RoundEntries) -> str:
    return all_of(quoted(f"{entries.names[side]}: {text}") for side, text in entries.texts.items())


def _at_side(name: str | None) -> dict[str, str]:
    return {"side": name} if name else {}


def reason_in_words(error: NoSuchRound, names: Sequence[str], reasons: Mapping[Enum, str]) -> str:
    items = {name: name for name in ("cards", "points", "xeris", "jack_xeris")}
    if error.ranks:
        items |= dict.fromkeys(("count", "rest"), item_of(error.ranks))
    figures = {
        name: counted(items[name], number) if name in items else number
        for name, number in error.figures.items()
    }
    named = " ".join(map(str, error.cards[:_CARDS_SHOWN]))
    return _({**_REASONS, **reasons}[error.reason]).format(
        side=names[error.side],
        other=names[error.side - 1 if error.other is None else error.other],
        named=named + (" …" if len(error.cards) > _CARDS_SHOWN else ""),
        **figures,
    )


def _offer(claim: RoundClaim, offered: Sequence[Suggestion], names: Sequence[str]) -> str:
    if not offered:
        return ""
    item = offered[0].item
    figures = [getattr(entry, item) for entry in claim.sides]
    both_counted = item in ("cards", "points", "total") and None not in figures
    if both_counted and [suggestion.item for suggestion in offered] == [item, item]:
        return _("{first} and {second} would fit, and so would {third} and {fourth}.").format(
            first=offered[0].value, second=figures[1], third=figures[0], fourth=offered[1].value
        )
    changes = [
        _("{figure} for {side}").format(figure=counted(item, value), side=names[side])
        for side, item, value in offered
    ]
    return _("It would fit with {changes}.").format(changes=one_of(changes))


class _Missing(NamedTuple):
    side: int
    item: str
    sentence: str


def _missing_pieces(claim: RoundClaim, names: Sequence[str]) -> list[_Missing]:
    for side, entry in enumerate(claim.sides):
        if entry.total is not None:
            sentence = _("Add the total for {side} too.").format(side=names[1 - side])
            return [_Missing(1 - side, "total", sentence)]
    return list(_missing_figures(claim)) or [_Missing(0, "total", _("Give both totals."))]


def _missing_figures(claim: RoundClaim) -> Iterator[_Missing]:
    rules, sizes = claim.rules, claim.agreed_sizes(0)
    counts = [entry._replace(xeris=None, jack_xeris=None) != SideClaim() for entry in claim.sides]
    side = int(counts == [False, True])
    if all(claim.card_points(each) is None for each in (0, 1)) and not claim.points_include_bonus:
        if tallied := [each for each in (0, 1) if claim.sides[each].tally]:
            sentence = _(
                "The faces score differently here. Count the Kings, Queens and Jacks apart."
            )
            yield _Missing(tallied[0], "faces", sentence)
        else:
            typed = _('Add the points in those cards, as in "13 points".')
            yield _Missing(
                side, "card_points", Notice.for_terminal(typed, _("Add the card points."))
            )
    if len(sizes) > 1 and rules.pack.half in sizes and not claim.points_include_bonus:
        typed = _('Add how many cards, as in "the cards", "fewer cards", "split" or "28 cards".')
        yield _Missing(
            side, "cards", Notice.for_terminal(typed, _("Say who has the cards, or how many."))
        )
    every_suit = any(claim.pile(each).is_whole and not claim.sides[each].tally for each in (0, 1))
    told = claim.club_counts() or any(entry.most_clubs for entry in claim.sides)
    if rules.most_clubs and not told and not every_suit:
        typed = _('Add "most clubs" to the entry of the side that has them.')
        yield _Missing(side, "clubs", Notice.for_terminal(typed, _("Add the number of clubs.")))
