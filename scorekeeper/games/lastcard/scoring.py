"""Checks the entries of a Last Card round, and works out each player's score."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from enum import StrEnum

from engine.cards import Card, Suit
from engine.lastcard.rules import Rules
from engine.lastcard.scoring import (
    EMPTY,
    Leftover,
    NoDiscardsLeft,
    PenaltiesNotInThePacks,
    TooManyCards,
    TooManyCopies,
    check_leftovers,
    lowest,
)
from scorekeeper.errors import Ambiguous, Impossible, quoted
from scorekeeper.games.interface import RoundEntries, ScoredRound, SideScore
from scorekeeper.games.lastcard.entries import HandClaim, read_entry
from scorekeeper.games.lastcard.wording import card_list, too_many_cards, too_many_copies
from scorekeeper.i18n import _, all_of, ngettext


class Scoring(StrEnum):
    ROUNDS = "rounds"
    POINTS = "points"


class RoundScorer:
    def __init__(self, entries: RoundEntries, rules: Rules, scoring: Scoring) -> None:
        self._round = entries
        self._rules = rules
        self._by_points = scoring is Scoring.POINTS
        self._seats = range(len(entries.names))
        self._claims = {seat: read_entry(entries.texts[seat]) for seat in sorted(entries.texts)}
        self._unsuited = {seat for seat, claim in self._claims.items() if claim.ranks}
        self._cards = self._with_suits()
        self._blocked = any(claim.blocked for claim in self._claims.values())
        # A row of a score sheet has no words: its numbers are the scores themselves.
        self._bare_row = not self._blocked and not any(claim.out for claim in self._claims.values())
        self._winners_score = 0 if self._by_points else 1
        self._out = [seat for seat, claim in self._claims.items() if self._is_out(claim)]
        self._hands = {seat: self._leftover(seat) for seat in self._seats}

    def checked(self, counts_discards: bool = True) -> ScoredRound:
        self._check_ending()
        self._check_ranks()
        for seat, claim in self._claims.items():
            self._check_entry(seat, claim)
        # Whoever goes out lays a card on another, and a blocked round has its top card.
        discards = (1 if self._blocked else 2) * counts_discards
        unsure = () if self._packs_allow_hands(discards) else (self._not_checked_warning(),)
        return ScoredRound(self._scores(), (*unsure, *self._unlikely_hands()))

    def unchecked(self) -> ScoredRound:
        if self._by_points or not self._bare_row:
            return ScoredRound(self._scores())
        totals = {seat: self._claims.get(seat, HandClaim()).number or 0 for seat in self._seats}
        best = max(1, *totals.values())
        return ScoredRound(
            tuple(self._side(seat, total, total == best) for seat, total in totals.items())
        )

    def _with_suits(self) -> dict[int, tuple[Card, ...]]:
        """Return each hand's cards, giving those without a suit one that is still free."""
        cards = {seat: claim.cards for seat, claim in self._claims.items()}
        used = Counter(card for hand in cards.values() for card in hand)
        for seat, claim in self._claims.items():
            for rank in claim.ranks:
                if self._rules.suits_score(rank):
                    raise Ambiguous(
                        _(
                            "Give the suit of the {rank} in {entry}, since it changes the points."
                        ).format(rank=rank.code, entry=self._entries([seat]))
                    )
                card = min((Card(rank, suit) for suit in Suit), key=used.__getitem__)
                used[card] += 1
                cards[seat] += (card,)
        return cards

    def _check_ranks(self) -> None:
        given = Counter(card.rank for hand in self._cards.values() for card in hand)
        most = len(Suit) * self._rules.packs
        for seat in sorted(self._unsuited):
            for rank in self._claims[seat].ranks:
                if given[rank] > most:
                    raise Impossible(
                        _(
                            "{count} cards of rank {rank} are given, but only {most} are in play."
                        ).format(count=given[rank], rank=rank.code, most=most)
                    )

    def _is_out(self, claim: HandClaim) -> bool:
        return claim.out or (self._bare_row and claim.number == self._winners_score)

    def _leftover(self, seat: int) -> Leftover:
        claim = self._claims.get(seat, HandClaim())
        points = self._stated_points(claim)
        cards = self._cards.get(seat)
        hand = Leftover.of(cards, self._rules) if cards else Leftover(size=claim.size)
        if seat in self._out and not cards:
            hand = EMPTY
        return hand if points is None else hand._replace(points=points)

    def _stated_points(self, claim: HandClaim) -> int | None:
        """Return the entry's number, unless it counts rounds won."""
        if self._by_points or self._blocked:
            return claim.number
        return None if self._bare_row or claim.number == int(claim.out) else claim.number

    def _check_ending(self) -> None:
        if self._blocked and self._out:
            raise Impossible(
                _("Nobody is out in a blocked round. Give the hand of {names}.").format(
                    names=self._names(self._out)
                )
            )
        if len(self._out) > 1:
            raise Impossible(
                _("{names} are out, but a round ends as soon as one player is.").format(
                    names=self._names(self._out)
                ),
                _("If nobody could move, give every hand and add the word blocked."),
            )
        if not self._blocked and not self._out:
            raise Impossible(
                _('Nobody is out in {entries}. Name the winner, as in "{name}: out".').format(
                    entries=self._entries(self._claims), name=self._round.names[0]
                ),
                self._instead_of_out(),
            )

    def _instead_of_out(self) -> str:
        if not self._by_points and any(claim.number == 0 for claim in self._claims.values()):
            return _("These rules count rounds won. To charge for cards, use lastcard-points.")
        return _("If nobody could move, give every hand and add the word blocked.")

    def _check_entry(self, seat: int, claim: HandClaim) -> None:
        entry, hand = self._entries([seat]), self._hands[seat]
        if seat in self._out:
            if hand != EMPTY or claim.size:
                raise Impossible(
                    _("{entry}: whoever is out has no cards left. Give one or the other.").format(
                        entry=entry
                    )
                )
        elif self._bare_row and not self._by_points and claim.number:
            raise Impossible(
                _("{entry}: these rules count rounds won, so a score is 1 or 0.").format(
                    entry=entry
                )
            )
        elif 0 in (claim.size, hand.points):
            raise Impossible(
                _("{entry} is an empty hand, but only the player who is out has one.").format(
                    entry=entry
                )
            )
        elif hand.cards:
            self._check_listed(entry, claim, hand)

    def _check_listed(self, entry: str, claim: HandClaim, hand: Leftover) -> None:
        worth = self._rules.worth(hand.cards or ())
        if hand.points != worth:
            raise Impossible(
                _("{entry} does not add up: the points in {cards} come to {points}.").format(
                    entry=entry,
                    cards=card_list([*claim.cards, *(rank.code for rank in claim.ranks)]),
                    points=worth,
                )
            )
        if claim.size not in (None, hand.size):
            raise Impossible(
                ngettext(
                    "{entry} lists {count} card. List the whole hand, or give its points.",
                    "{entry} lists {count} cards. List the whole hand, or give its points.",
                    hand.size or 0,
                ).format(entry=entry, count=hand.size)
            )

    def _packs_allow_hands(self, discards: int) -> bool:
        try:
            return check_leftovers(self._hands, self._rules, discards)
        except TooManyCopies as error:
            holders = [self._round.names[seat] for seat in error.holders]
            raise Impossible(too_many_copies(error.card, holders, self._rules)) from None
        except TooManyCards as error:
            raise Impossible(too_many_cards(error.held, self._rules)) from None
        except NoDiscardsLeft:
            raise Impossible(
                _("These hands leave too few cards for the discards: {entries}.").format(
                    entries=self._entries(self._claims)
                ),
                _("Count again, or list the cards."),
            ) from None
        except PenaltiesNotInThePacks as error:
            raise self._not_in_the_packs(error) from None

    def _not_in_the_packs(self, error: PenaltiesNotInThePacks) -> Impossible:
        if error.beside_listed_cards:
            cause = _("The cards that the other hands leave cannot make {entries}.")
        elif len(error.seats) > 1:
            cause = _("There are not enough cards to make {entries} all at once.")
        else:
            cause = _("No hand adds up to {entries}.")
        in_play = self._rules.worth(self._rules.cards)
        claimed = sum(self._hands[seat].points or 0 for seat in error.seats)
        ceiling = _("All the cards together are worth {points}.").format(points=in_play)
        return Impossible(
            cause.format(entries=self._entries(error.seats)),
            ceiling if claimed > in_play else "",
            _("Count again, or list the cards."),
        )

    def _unlikely_hands(self) -> Iterator[str]:
        half = self._rules.worth(self._rules.cards) // (2 * self._rules.packs)
        for seat, hand in self._hands.items():
            if self._by_points and not self._blocked and (hand.points or 0) > half:
                wording = _("{entry} is over half a pack. That is possible, but very unlikely.")
                yield wording.format(entry=self._entries([seat]))

    def _not_checked_warning(self) -> str:
        return _("These hands can be made up in too many ways to check them against the packs.")

    def _scores(self) -> tuple[SideScore, ...]:
        if not self._by_points and not self._blocked:
            won = {seat: seat in self._out for seat in self._seats}
            return tuple(self._side(seat, int(won[seat]), won[seat]) for seat in self._seats)
        points = self._every_hands_points()
        winners = self._out or lowest(points)
        return tuple(
            self._side(seat, held if self._by_points else int(seat in winners), seat in winners)
            for seat, held in points.items()
        )

    def _every_hands_points(self) -> Mapping[int, int]:
        points = {
            seat: hand.points for seat, hand in self._hands.items() if hand.points is not None
        }
        if missing := [seat for seat in self._seats if seat not in points]:
            raise Ambiguous(
                _("In a blocked round every hand counts.") if self._blocked else "",
                ngettext(
                    'The hand of {names} is missing. Give its cards or points: "{name}: Kh 3s".',
                    'The hands of {names} are missing. Give cards or points: "{name}: Kh 3s".',
                    len(missing),
                ).format(names=self._names(missing), name=self._round.names[missing[0]]),
            )
        return points

    def _side(self, seat: int, total: int, won: bool) -> SideScore:
        hand = self._hands[seat]
        facts = {
            "won": won,
            "blocked": self._blocked,
            "hand": [card.code for card in hand.cards]
            if hand.cards is not None and seat not in self._unsuited
            else None,
            "cards": hand.size,
            "points": hand.points,
        }
        return SideScore(total, facts)

    def _names(self, seats: Collection[int]) -> str:
        return all_of(self._round.names[seat] for seat in seats)

    def _entries(self, seats: Iterable[int]) -> str:
        names, texts = self._round.names, self._round.texts
        return all_of(quoted(f"{names[seat]}: {texts[seat]}") for seat in seats)
