"""The rules of Kontsina: a card takes one card of its rank or one sum, or else it is laid."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

from engine.capture.rules import Unlikely
from engine.cards import Card
from engine.sums.parts import parts_among, splits_into_parts
from engine.sums.rules import PlayRules, loose_terms, of_its_rank
from engine.sums.table import Foul, IllegalMove, Move, Table, is_face


@dataclass(frozen=True)
class Kontsina(PlayRules):
    has_declarations = False
    takes_several_parts = False
    faces_must_capture = False
    unlikely = Unlikely(xeris=8, cards=3)

    hand_size: int = 4
    has_xeris: bool = False

    def _candidates(self, table: Table, card: Card, held: Container[int]) -> Iterator[Move]:
        if is_face(card):
            yield from (Move(card, (each,)) for each in of_its_rank(table, card))
        else:
            yield from (Move(card, part) for part in parts_among(loose_terms(table), card.rank))
        yield Move(card)

    def _check_lay(self, seat: int, card: Card, table: Table) -> None:
        """Allow any card to be laid."""

    def _check_capture(self, card: Card, touched: Table, rest: Table) -> None:
        ranks = [each.rank for each in touched.loose]
        if is_face(card) and ranks != [card.rank]:
            raise IllegalMove(Foul.FACE_TAKES_ONE, card, touched.loose)
        if sum(ranks) != card.rank:
            foul = Foul.SEVERAL_PARTS if splits_into_parts(ranks, card.rank) else Foul.WRONG_SUM
            raise IllegalMove(foul, card, touched.loose)

    def _declare(self, seat: int, card: Card, value: int, touched: Table, rest: Table) -> Table:
        raise IllegalMove(Foul.NO_DECLARATIONS, card)
