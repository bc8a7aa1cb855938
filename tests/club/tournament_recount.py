"""Checks a tournament against a recount of its score sheets. It uses nothing of the engine."""

from collections import Counter, defaultdict


def people_in(match):
    return {name for side in match.sides if side.playing for name in side.name.split("+")}


def room(now):
    """Return the match and the people at each table."""
    seated = [fixture for fixture in now.fixtures if fixture.table]
    tables = {fixture.table: (fixture.match.id, people_in(fixture.match)) for fixture in seated}
    assert len(tables) == len(seated), "Two matches share a table."
    return tables


def check_the_room(now, whole, numbers):
    tables = room(now)
    seated = [name for _match, people in tables.values() for name in people]
    assert len(seated) == len(set(seated)), "Someone is at two tables."
    assert set(tables) <= set(numbers)
    open_matches = {each.match.id for each in whole.fixtures if each.match.is_open}
    assert {each.match.id for each in now.fixtures} == open_matches

    def involved(fixture):
        names = [side.name for side in fixture.match.sides] + [seat.name for seat in fixture.seats]
        return {person for name in names for person in name.split("+")}

    busy = {name for each in now.fixtures if each.table for name in involved(each)}
    if len(tables) < len(numbers):
        assert all(involved(each) & busy for each in now.fixtures), "A free table stands empty."
    called = {seat.name for each in now.fixtures for seat in each.seats}
    called |= {name for side in called for name in side.split("+")}
    assert not called & {rest.name for rest in now.rests}, "Someone who plays is sitting out."


def check_announcements(before, after, notices):
    said = [notice.text for notice in notices.upcoming]
    for table, (match, people) in after.items():
        if before.get(table) != (match, people):
            [sentence] = [each for each in said if each.startswith(f"Now at table {table}:")]
            assert all(name in sentence for name in people), sentence


def check_the_club_table(whole, table):
    counted = defaultdict(Counter)
    for fixture in whole.fixtures:
        for side in fixture.match.sides:
            for name in side.name.split("+") if side.verdict else ():
                counted[name].update({side.verdict: 1, "points": side.total})
    assert {row.name: (row.won, row.drawn, row.lost, row.points_for) for row in table.rows} == {
        name: (each["won"], each["drawn"], each["lost"], each["points"])
        for name, each in counted.items()
    }


def winning_seat(fixture):
    """Return the entrant who won, whoever played for them at the time."""
    verdicts = [side.verdict for side in fixture.match.sides]
    return fixture.seats[verdicts.index("won")].name if "won" in verdicts else None


def check_the_standings(whole, struck=()):
    wins = Counter()
    for fixture in whole.fixtures:
        left_out = any(set(struck) & set((seat.name or "").split("+")) for seat in fixture.seats)
        if (winner := winning_seat(fixture)) and not left_out:
            wins.update(winner.split("+"))
    assert {row.name: row.won for row in whole.ranks} == {
        name: wins[name] for name in whole.entrants
    }


def check_the_bracket(whole):
    for pairing in whole.tree:
        wins = Counter(map(winning_seat, pairing.fixtures))
        names = [seat.name for seat in pairing.seats]
        if all(names):
            assert pairing.wins == (wins[names[0]], wins[names[1]])
        if pairing.winner.name and pairing.fixtures:
            assert pairing.winner.name == winning_seat(pairing.fixtures[-1])
    if whole.winner:
        [champion] = [row for row in whole.ranks if row.name == whole.winner]
        assert champion.rank == 1
        finals = [each for each in whole.fixtures if each.section == "final"]
        if finals and winning_seat(finals[-1]):
            assert whole.winner == winning_seat(finals[-1])
