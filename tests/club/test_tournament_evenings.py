"""Whole stored tournaments, with random results, walkovers, withdrawals, corrections and undos."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from scorekeeper.errors import Conflict

FORMATS = {
    "single": {"third_place": True},
    "double": {},
    "round-robin": {},
    "swiss": {"rounds": 3},
    "groups": {"groups": 2, "best_of": 3},
    "melee": {"rounds": 3},
    "tables": {"rounds": 2, "final": 3, "rules": "lastcard-points"},
}


def final_score(random, match):
    names = [side.name for side in match.sides if side.playing]
    totals = [*random.sample(range(100), len(names) - 1), 160]
    random.shuffle(totals)
    return [f"{name}: {total}" for name, total in zip(names, totals, strict=True)]


def play(club, random, match):
    names = [side.name for side in match.sides if side.playing]
    if random.random() < 0.15:
        club.scoring.walkover(
            *random.sample(names, len(names) - random.randint(0, 1)), match=match.id
        )
    elif random.random() < 0.2:
        club.scoring.adjust(f"{names[0]}: 5", match=match.id)
    else:
        club.scoring.result(*final_score(random, match), match=match.id)


def correct(club, random, match):
    if random.random() < 0.3:
        club.scoring.remove(match=match.id, force=True)
    else:
        club.scoring.fix(*final_score(random, match), match=match.id, force=True)


def state_of(club):
    """All but the table numbers: a match that an undo reopens takes whichever table is free."""
    cup = club.tournaments.show("Cup")
    matches = [replace(fixture.match, placing=None) for fixture in cup.fixtures]
    tables = [club.standings.table(rules=game) for game in ("xeri", "lastcard")]
    return matches, cup.ranks, cup.winner, tables


def people_in(fixture):
    return {name for seat in fixture.seats for name in seat.name.split("+")}


def check_the_room(tournament):
    playing = [fixture for fixture in tournament.fixtures if fixture.table]
    seated = [name for fixture in playing for name in people_in(fixture)]
    assert len(seated) == len(set(seated))
    if len(playing) < 2:
        assert all(people_in(fixture) & set(seated) for fixture in tournament.fixtures)
    assert all(fixture.match.is_open for fixture in tournament.fixtures)
    assert len({fixture.table for fixture in playing}) == len(playing) <= 2


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("format_name", FORMATS)
def test_a_tournament_reaches_its_end_and_undo_reverses_every_step(club, format_name, seed):
    random = Random(f"{format_name}{seed}")
    names = [f"P{number}" for number in range(random.randint(6, 9))]
    club.tournaments.new("Cup", *names, format=format_name, tables=2, **FORMATS[format_name])
    while not (now := club.tournaments.next("Cup", allow_rematch=True)).finished:
        check_the_room(now)
        if random.random() < 0.06:
            with suppress(Conflict):
                club.tournaments.withdraw("Cup", random.choice(names))
            continue
        before = state_of(club)
        done = [match for match in before[0] if match.ending not in (None, "withdrawal")]
        if done and random.random() < 0.2:
            correct(club, random, random.choice(done))
        elif now.fixtures:
            play(club, random, random.choice(now.fixtures).match)
        else:
            continue
        if random.random() < 0.3:
            club.scoring.undo()
            assert state_of(club) == before
    assert not club.matches.list(only_open=True)
    assert not club.backups.verify().differences
