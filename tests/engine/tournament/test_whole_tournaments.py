"""Every format at many sizes, played to its end through an evening's mishaps."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from engine.tournament.formats import FORMATS, format_named
from engine.tournament.outcomes import DoubleWalkover, Played
from engine.tournament.schedule import Section, Status
from engine.tournament.state import Tournament
from tests.engine.tournament.evening import Evening
from tests.engine.tournament.playing import (
    by_lot,
    options_by_lot,
    play_out,
    ranks,
    started,
    with_outcomes,
)

SIZES = [*range(2, 19), 23, 31, 32, 33, 40]
CASES = [(n, size) for n in FORMATS for size in SIZES if size >= format_named(n).least_entrants]
OVER = {Status.DONE, Status.FORFEITED, Status.SPARE}
MAIN_TREE = {Section.WINNERS, Section.LOSERS, Section.FINAL}


def first_stage(tournament):
    return [match for match in tournament.fixtures if match.stage == 1]


def first_draws(tournament):
    return tournament.facts.draws[: tournament.options["rounds"]]


def entrants_in(tournament, sections):
    pairings = [each for each in tournament.schedule.pairings if each.section in sections]
    return {slot[0] for each in pairings for slot in each.slots if isinstance(slot, tuple)}


def left_standing(tournament, sections, lives=1):
    """Nobody plays on after being out."""
    losses = Counter()
    for pairing in tournament.schedule.pairings:
        sides = [slot for slot in pairing.slots if isinstance(slot, tuple)]
        if pairing.section in sections and len(sides) == 2:
            assert all(losses[side[0]] < lives for side in sides)
            for side in set(sides) - {pairing.winner}:
                losses[side[0]] += 1 if side == pairing.loser else lives
    return [entrant for entrant in entrants_in(tournament, sections) if losses[entrant] < lives]


def hold_knockout(tournament, lives=1):
    """Only the champion is left standing, unless the one left standing has withdrawn."""
    assert len(left_standing(tournament, {Section.CONSOLATION})) <= 1
    standing = left_standing(tournament, MAIN_TREE, lives)
    assert len(standing) <= 1
    if standing and standing[0] in tournament.facts.active:
        assert standing == [tournament.champion]
    elif tournament.champion not in (None, *tournament.facts.active):
        final = [m for m in tournament.fixtures if m.section is Section.FINAL and m.outcome][-1]
        assert (final.status, final.outcome.winner) == (Status.DONE, (tournament.champion,))


def hold_single(tournament):
    """The consolation has exactly those who lost the first pairing in which they played."""
    hold_knockout(tournament)
    first_played = {}
    for match in tournament.fixtures:
        if match.section in MAIN_TREE and isinstance(match.outcome, Played):
            for entrant in match.entrants:
                first_played.setdefault(entrant, match.series)
    loser = {pairing.key: pairing.loser for pairing in tournament.schedule.pairings}
    expected = {entrant for entrant, key in first_played.items() if loser[key] == (entrant,)}
    wanted = tournament.options["consolation"] and len(tournament.facts.entrants) > 2
    assert entrants_in(tournament, {Section.CONSOLATION}) == (expected if wanted else set())


def hold_second_stage(tournament, tables, places):
    """The best who can go on do so, and the final places follow the stages."""
    facts = tournament.facts
    barred = facts.gone_before(len(facts.draws)) | tournament.absentees
    orders = [[row.entrant for row in rows if row.entrant not in barred] for rows in tables]
    through = {entrant for order in orders for entrant in order[:places]}
    others = {entrant for order in orders for entrant in order[places:]}
    consoled = others if tournament.options["consolation"] and len(others) > 1 else set()
    assert entrants_in(tournament, MAIN_TREE) == through
    assert entrants_in(tournament, {Section.CONSOLATION}) == consoled
    tiers = [2 - (e in consoled) - 2 * (e in through) for e in ranks(tournament)]
    assert tiers == sorted(tiers)
    hold_knockout(tournament)


def hold_cut(tournament):
    if tournament.stage == 2:
        tables = [tournament.first_stage_standings()]
        hold_second_stage(tournament, tables, tournament.options["cut"])


def hold_league(tournament, members):
    matches = [m for m in first_stage(tournament) if m.slots[0][0] in members]
    met = Counter(tuple(sorted(side[0] for side in match.slots)) for match in matches)
    assert met == dict.fromkeys(combinations(sorted(members), 2), tournament.options["legs"])
    assert max(Counter((m.round, side) for m in matches for side in m.slots).values()) == 1


def hold_round_robin(tournament):
    hold_league(tournament, tournament.facts.entrants)
    hold_cut(tournament)


def hold_groups(tournament):
    tables = tournament.group_standings().values()
    for table in tables:
        hold_league(tournament, [row.entrant for row in table])
    hold_second_stage(tournament, tables, tournament.options["advance"])


def hold_swiss(tournament):
    met = set()
    for index, draw in enumerate(first_draws(tournament)):
        boards = {frozenset(match) for match in draw.matches}
        assert met.isdisjoint(boards) or len(draw.entrants) <= 2 * index + 3
        assert len(draw.resting) <= 1
        met |= boards
    struck = tournament.facts.struck
    counted = [match for match in first_stage(tournament) if struck.isdisjoint(match.entrants)]
    given = sum(not isinstance(match.outcome, DoubleWalkover) for match in counted)
    byes = sum(rest.entrant not in struck for rest in tournament.schedule.rests)
    assert sum(row.score for row in tournament.standings()) == given + byes
    hold_cut(tournament)


def hold_melee(tournament):
    partnered = set()
    for index, draw in enumerate(tournament.facts.draws):
        sides = {frozenset(side) for match in draw.matches for side in match}
        assert partnered.isdisjoint(sides) or len(sides) <= index
        assert len(draw.resting) < 4
        partnered |= sides


def hold_tables(tournament):
    for draw in first_draws(tournament):
        sizes = [len(table) for table in draw.matches]
        assert 2 <= min(sizes) >= max(sizes) - 1


PROMISES = {
    "single": hold_single,
    "double": lambda tournament: hold_knockout(tournament, lives=2),
    "round-robin": hold_round_robin,
    "swiss": hold_swiss,
    "groups": hold_groups,
    "melee": hold_melee,
    "tables": hold_tables,
}


@pytest.mark.parametrize(("format_name", "size"), CASES)
def test_a_format_keeps_its_promises_through_mishaps(format_name, size):
    tournament = Tournament(Evening(format_name, size).run().facts)
    assert {match.status for match in tournament.fixtures} <= OVER
    assert len(tournament.by_key) == len(tournament.fixtures)
    assert all(len(set(draw.entrants)) == len(draw.entrants) for draw in tournament.facts.draws)

    table = tournament.standings()
    assert sorted(row.entrant for row in table) == sorted(tournament.facts.entrants)
    assert all(row.rank == 1 + sum(other.rank < row.rank for other in table) for row in table)
    PROMISES[format_name](tournament)


@pytest.mark.parametrize(("format_name", "size"), CASES)
def test_the_forecast_brackets_what_is_played(format_name, size):
    chance = Random(f"{format_name} {size}")
    tournament = started(format_name, size, **options_by_lot(format_name, size, chance))
    forecast = tournament.forecast()
    played = len(play_out(tournament, by_lot(chance)).facts.outcomes)
    assert forecast.fewest_matches <= played <= forecast.most_matches
    assert tournament.forecast(tables=1)[2:4] == forecast[:2]


@pytest.mark.parametrize("size", range(4, 13))
@pytest.mark.parametrize("format_name", ["swiss", "round-robin", "groups", "tables"])
def test_nobody_said_to_be_through_or_out_turns_out_otherwise(format_name, size):
    chance = Random(f"{format_name} {size}")
    options = options_by_lot(format_name, size, chance) | {"rank_by": "score"}
    if format_name in ("swiss", "round-robin"):
        options["cut"] = chance.randint(2, size - 1)
    tournament, said = started(format_name, size, **options), set()
    while (tournament := tournament.draw()).stage == 1:
        match = tournament.ready[0]
        tournament = with_outcomes(tournament, {match.key: by_lot(chance)(match)})
        said.update(tournament.prospects().items())
    went_on = entrants_in(tournament, MAIN_TREE) or set(tournament.ready[0].entrants)
    final = {e: "through" if e in went_on else "out" for e in tournament.facts.entrants}
    assert tournament.prospects() == final
    assert {(e, prospect) for e, prospect in said if prospect != "in-doubt"} <= final.items()


@pytest.mark.parametrize("size", range(2, 41))
def test_on_form_the_top_seeds_finish_first_and_second_in_the_fewest_matches(size):
    expected = {"single": size - 1, "double": 2 * size - 2, "round-robin": size * (size - 1) // 2}
    for format_name, matches in expected.items():
        tournament = play_out(started(format_name, size))
        assert len(tournament.facts.outcomes) == tournament.forecast().fewest_matches == matches
        assert [(row.rank, row.entrant) for row in tournament.standings()[:2]] == [(1, 1), (2, 2)]
