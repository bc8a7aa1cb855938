"""Checks a tournament against a recount of its score sheets. It uses nothing of the engine."""

from collections import Counter, defaultdict


def people_in(match):
    return {name for side in match.sides if side.playing for name in side.name.split("+")}


def entrants_in(fixture):
    return {name for seat in fixture.seats if seat.name for name in seat.name.split("+")}


def room(now):
    """Return the match and the people at each table."""
    seated = [fixture for fixture in now.fixtures if fixture.table]
    tables = {fixture.table: (fixture.match.id, people_in(fixture.match)) for fixture in seated}
    assert len(tables) == len(seated), "Two matches share a table."
    return tables


def check_the_room(now, whole):
    first = whole.options["first_table"] or 1
    numbers = set(range(first, first + whole.options["tables"]))
    tables = room(now)
    seated = [name for _match, people in tables.values() for name in people]
    assert len(seated) == len(set(seated)), "Someone is at two tables."
    # Only a match that has begun stays at a table that the tournament has given up.
    assert {each.table for each in now.fixtures if each.match.status == "ready"} <= {*numbers, None}
    open_matches = {each.match.id for each in whole.fixtures if each.match.is_open}
    assert {each.match.id for each in now.fixtures} == open_matches

    def involved(fixture):
        names = [side.name for side in fixture.match.sides] + [seat.name for seat in fixture.seats]
        return {person for name in names for person in name.split("+")}

    busy = {name for each in now.fixtures if each.table for name in involved(each)}
    if numbers - set(tables):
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


def struck(log, whole):
    """Read in the log whose results are left out."""
    names = set()
    for change in log:
        if change.action in ("tournament withdraw", "tournament add"):
            _cup, _bar, name, *flags = change.typed.split()
            (names.add if flags == ["--strike"] else names.discard)(name)
    return names & {row.name for row in whole.ranks if row.withdrawn}


def check_the_stages(whole):
    """The best of the first stage are in the knockout, and they take the first final places."""
    for fixture in whole.fixtures:
        is_later = whole.stages == 2 and fixture.section not in ("main", "group")
        assert fixture.match.stage == 1 + is_later
    for pairing in whole.tree:
        assert {each.round_name for each in pairing.fixtures} <= {pairing.round_name}
    if whole.stage == 1 or not whole.tree:
        return
    seats = [(each.section, seat) for each in whole.tree for seat in each.seats]
    if any(seat.awaits and "place" in seat.awaits for _section, seat in seats):
        return  # A match of the first stage has been reopened.
    consoled = {seat.name for section, seat in seats if section == "consolation"} - {None}
    through = {seat.name for section, seat in seats if section != "consolation"} - {None}
    assert not consoled & through
    assert through == {row.name for row in whole.first_stage if row.prospect == "through"}
    for rows in (
        (*whole.groups.values(), whole.ranks) if whole.groups else (whole.first_stage, whole.ranks)
    ):
        order = [row.name in consoled for row in rows if row.name in consoled | through]
        assert order == sorted(order)


def winner_without(struck, fixture):
    """Return who wins a match once the struck have gone from it. A partner keeps their side."""
    match, winner = fixture.match, winning_seat(fixture)
    seats = zip(fixture.seats, match.sides, strict=False)
    kept = {seat.name: side for seat, side in seats if seat.name not in struck}
    if len(kept) < 2 or not match.ending or len(kept) == len(match.sides) or winner in kept:
        return winner if len(kept) > 1 else None
    totals = {name: side.total for name, side in kept.items() if side.playing}
    best = [name for name in totals if totals[name] == min(totals.values())]
    return best[0] if len(best) == 1 and not match.ending.is_walkover else None


def check_the_standings(whole, struck):
    wins = Counter()
    for fixture in whole.fixtures:
        wins.update(set((winner_without(struck, fixture) or "").split("+")) - struck)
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
