"""Holds the rules of play that Diloti and Kontsina have in common."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from engine.capture.rules import Unlikely
from engine.cards import PACK, Card, Rank
from engine.sums.parts import Term
from engine.sums.table import Foul, IllegalMove, Move, Table, is_face


@dataclass(frozen=True)
class PlayRules(ABC):
    """Says what a card may do on a table. What the cards score is not its concern."""

    has_declarations: ClassVar[bool]
    takes_several_parts: ClassVar[bool]
    faces_must_capture: ClassVar[bool]
    unlikely: ClassVar[Unlikely]

    cards: tuple[Card, ...] = PACK
    hand_size: int = 6
    has_xeris: bool = True
    first_card_xeri: bool = False
    last_card_xeri: bool = True
    must_capture: bool = False
    """Whether a numeral that can capture may not be laid, and may leave no further part."""
    three_faces_stay: bool = False
    """Whether three like faces may open the round, for the fourth to take them all."""

    def after(self, table: Table, seat: int, move: Move) -> Table:
        """Return the table after a move. Raises ``IllegalMove`` if the rules forbid it."""
        touched, rest = table.divided(move.touched)
        if len(set(move.touched)) < len(move.touched):
            twice = next(card for card in move.touched if move.touched.count(card) > 1)
            raise IllegalMove(Foul.NAMED_TWICE, twice)
        lying = touched.cards
        if absent := [card for card in move.touched if card not in lying]:
            raise IllegalMove(Foul.NOT_ON_TABLE, absent[0])
        for each in touched.declarations:
            if not set(each.cards).issubset(move.touched):
                raise IllegalMove(Foul.PART_OF_DECLARATION, move.card, each.cards, each.value)
        if move.declares is not None:
            return self._declare(seat, move.card, move.declares, touched, rest)
        if not move.touched:
            self._check_lay(seat, move.card, table)
            return table._replace(loose=(*table.loose, move.card))
        if not is_face(move.card) and (faces := tuple(filter(is_face, touched.loose))):
            raise IllegalMove(Foul.FACE_IN_SUM, move.card, faces)
        self._check_capture(move.card, touched, rest)
        return rest

    def moves(
        self, table: Table, seat: int, card: Card, held: Container[int] = frozenset(Rank)
    ) -> Iterator[Move]:
        """Yield all that a card may do: its captures, then its declarations, then laying it.

        ``held`` has the other ranks in the hand, which are the values that may be declared.
        """
        for move in self._candidates(table, card, held):
            try:
                self.after(table, seat, move)
            except IllegalMove:
                continue
            yield move

    def opening_fault(self, opening: Sequence[Card]) -> IllegalMove | None:
        """Return the reason why these cards cannot open a round, if any."""
        twice = [card for card in opening if opening.count(card) > 1]
        return IllegalMove(Foul.ALREADY_OUT, twice[0]) if twice else None

    @abstractmethod
    def _candidates(self, table: Table, card: Card, held: Container[int]) -> Iterator[Move]:
        """Yield every legal move once, among others that may not be legal."""

    @abstractmethod
    def _check_lay(self, seat: int, card: Card, table: Table) -> None: ...

    @abstractmethod
    def _check_capture(self, card: Card, touched: Table, rest: Table) -> None: ...

    @abstractmethod
    def _declare(self, seat: int, card: Card, value: int, touched: Table, rest: Table) -> Table: ...


def loose_terms(table: Table) -> list[Term]:
    return [Term(card.rank, (card,)) for card in table.loose if not is_face(card)]


def of_its_rank(table: Table, card: Card) -> tuple[Card, ...]:
    return tuple(each for each in table.loose if each.rank is card.rank)
