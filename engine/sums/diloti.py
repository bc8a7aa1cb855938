"""The rules of Diloti: captures of several parts, declarations, and the duties of their owners."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from engine.capture.rules import Unlikely
from engine.cards import Card
from engine.sums.parts import Term, parts_among, splits_into_parts, unions
from engine.sums.rules import PlayRules, loose_terms, of_its_rank
from engine.sums.table import HIGHEST_VALUE, Declaration, Foul, IllegalMove, Move, Table, is_face

_THREE_FACES = 3


@dataclass(frozen=True)
class Diloti(PlayRules):
    has_declarations = True
    takes_several_parts = True
    faces_must_capture = True
    unlikely = Unlikely(xeris=8, cards=3)

    declarations_in_sums: bool = False
    """Whether a plain declaration counts as one card in a sum."""
    raise_own: bool = False
    """Whether a side may raise its own plain declaration."""

    def opening_fault(self, opening: Sequence[Card]) -> IllegalMove | None:
        if fault := super().opening_fault(opening):
            return fault
        for card in filter(is_face, opening):
            alike = of_its_rank(Table(tuple(opening)), card)
            if len(alike) >= _THREE_FACES + self.three_faces_stay:
                return IllegalMove(Foul.LIKE_FACES, card, alike)
        return None

    def _candidates(self, table: Table, card: Card, held: Container[int]) -> Iterator[Move]:
        if is_face(card):
            alike = of_its_rank(table, card)
            yield from (Move(card, (each,)) for each in alike)
            yield from [Move(card, alike)] * (len(alike) == _THREE_FACES)
        else:
            parts = list(self._parts(table, card.rank))
            yield from (Move(card, cards) for cards in unions(parts, parts))
            for value in filter(held.__contains__, range(card.rank, HIGHEST_VALUE + 1)):
                rest = value - card.rank
                firsts = list(parts_among(self._terms(table), rest))
                if not self.declarations_in_sums:
                    firsts += [each.cards for each in table.declarations if each.value == rest]
                for cards in unions(firsts, list(self._parts(table, value)) if firsts else ()):
                    yield Move(card, cards, value)
        yield Move(card)

    def _is_term(self, declaration: Declaration) -> bool:
        return self.declarations_in_sums and not declaration.is_group

    def _terms(self, table: Table) -> list[Term]:
        declared = filter(self._is_term, table.declarations)
        return loose_terms(table) + [Term(each.value, each.cards) for each in declared]

    def _parts(self, table: Table, value: int) -> Iterator[tuple[Card, ...]]:
        for each in table.declarations:
            if each.value == value and not self._is_term(each):
                yield each.cards
        yield from parts_among(self._terms(table), value)

    def _check_lay(self, seat: int, card: Card, table: Table) -> None:
        if is_face(card) and (alike := of_its_rank(table, card)):
            raise IllegalMove(Foul.FACE_MUST_CAPTURE, card, alike)
        for each in table.owned_by(seat):
            raise IllegalMove(Foul.OWNER_LAYS, card, each.cards, each.value)
        if self.must_capture and not is_face(card):
            for part in self._parts(table, card.rank):
                raise IllegalMove(Foul.MUST_CAPTURE, card, part)

    def _check_capture(self, card: Card, touched: Table, rest: Table) -> None:
        if is_face(card):
            self._check_face_capture(card, touched, rest)
            return
        for each in touched.declarations:
            if each.value != card.rank and not self._is_term(each):
                raise IllegalMove(Foul.OTHER_VALUE, card, each.cards, each.value)
        if not splits_into_parts((term.value for term in self._terms(touched)), card.rank):
            raise IllegalMove(Foul.WRONG_SUM, card, touched.cards)
        for part in self._parts(rest, card.rank) if self.must_capture else ():
            raise IllegalMove(Foul.PART_LEFT, card, part)

    def _check_face_capture(self, card: Card, touched: Table, rest: Table) -> None:
        taken, left = of_its_rank(touched, card), of_its_rank(rest, card)
        if self.three_faces_stay and len(taken + left) == _THREE_FACES:
            if left or touched.cards != taken:
                raise IllegalMove(Foul.FACE_TAKES_THREE, card, taken + left)
        elif len(taken) != 1 or touched.cards != taken:
            raise IllegalMove(Foul.FACE_TAKES_ONE, card, touched.cards)

    def _declare(self, seat: int, card: Card, value: int, touched: Table, rest: Table) -> Table:
        for face in filter(is_face, (card, *touched.loose)):
            raise IllegalMove(Foul.FACE_IN_DECLARATION, face)
        if not 0 < value <= HIGHEST_VALUE:
            raise IllegalMove(Foul.VALUE_TOO_HIGH, card, value=value)
        raised = [each for each in touched.declarations if each.value != value]
        self._check_raise(seat, card, value, raised)
        # A raise is a part by itself, unless it counts as a card like any other.
        terms = [term.value for term in self._terms(touched)]
        terms += [value] * sum(not self._is_term(each) for each in touched.declarations)
        terms += [card.rank] * (self.declarations_in_sums or not raised)
        if not (touched.cards and splits_into_parts(terms, value)):
            raise IllegalMove(Foul.WRONG_DECLARED_SUM, card, touched.cards, value)
        adds_to_one = len(raised) < len(touched.declarations)
        for own in rest.owned_by(seat):
            if own.value != value or not adds_to_one:
                raise IllegalMove(Foul.OWNER_DECLARES, card, own.cards, own.value)
        made = Declaration((*touched.cards, card), value, seat, is_group=sum(terms) > value)
        return rest._replace(declarations=(*rest.declarations, made))

    def _check_raise(self, seat: int, card: Card, value: int, raised: list[Declaration]) -> None:
        for each in raised:
            if each.is_group:
                raise IllegalMove(Foul.GROUP_RAISED, card, each.cards, each.value)
            if each.owner % 2 == seat % 2 and not self.raise_own:
                raise IllegalMove(Foul.OWN_RAISED, card, each.cards, each.value)
            by_card_alone = len(raised) == 1 and each.value + card.rank == value
            if not (by_card_alone or self.declarations_in_sums):
                raise IllegalMove(Foul.WRONG_RAISE, card, each.cards, each.value)
