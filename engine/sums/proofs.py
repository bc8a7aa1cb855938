"""Finds a legal round of Diloti or Kontsina that ends as a claim says."""

from contextlib import suppress
from typing import NamedTuple

from engine.capture.budget import Budget, Undecided
from engine.capture.results import SEARCH_STEPS, candidate_results
from engine.sums.claims import SumClaim
from engine.sums.play import Round


class ProofRound(NamedTuple):
    dealer: int
    game: Round


def prove(claim: SumClaim) -> ProofRound | None:
    """Return a round that the search found and the play engine replayed to the same result."""
    rules, find = claim.rules, claim.finder(Budget(SEARCH_STEPS))
    for result in candidate_results(claim):
        with suppress(Undecided):
            if example := find(result):
                game = Round(rules.play, claim.seats, example.opening)
                for move in example.moves:
                    game.play(move)
                played = rules.result_of(game.piles, game.xeris)
                if not game.finished or played != (result if example.dealer else result[::-1]):
                    raise AssertionError(f"The play engine does not bear out {result}: {example}")
                return ProofRound(example.dealer, game)
    return None
