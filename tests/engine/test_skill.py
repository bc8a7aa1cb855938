from random import Random

import pytest
from openskill.models import PlackettLuce

from engine.skill import Skill, after_a_match


def test_a_newcomer_is_rated_nought():
    assert Skill().rating == 0


def test_a_first_win_gives_the_figures_of_the_first_release():
    (winner,), (loser,) = after_a_match([[Skill()], [Skill()]], [0, 1])
    assert (winner.rating, loser.rating) == (3.44, -1.83)


@pytest.mark.parametrize("seed", range(200))
def test_skills_change_as_in_openskill(seed):
    random, model = Random(seed), PlackettLuce()
    sides = [
        [Skill(random.uniform(-5, 55), random.uniform(0.5, 9)) for _ in range(random.randint(1, 2))]
        for _ in range(random.choice([2, 2, 3, 4, 8]))
    ]
    scores = [random.randrange(len(sides)) for _ in sides]
    places = [sum(other > score for other in scores) for score in scores]

    theirs = model.rate([[model.rating(*skill) for skill in side] for side in sides], ranks=places)

    expected = [
        [pytest.approx((each.mu, each.sigma), rel=1e-12) for each in side] for side in theirs
    ]
    assert after_a_match(sides, places) == expected
