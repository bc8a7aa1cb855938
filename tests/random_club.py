"""A seeded club that has been through everything: both games, house rules, corrections, undos,
deletions, merges and every tournament format."""

from collections import Counter
from contextlib import suppress
from datetime import date, timedelta
from fractions import Fraction
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from scorekeeper.club import Club
from scorekeeper.errors import Refusal
from scorekeeper.store.all_tables import all_tables
from scorekeeper.store.database import Database

NAMES = ("Anna", "Ben", "Νίκος", "Ελένη", "=SUM(A1)", "<b>Bo</b>", 'Jo "J" [x]', "Zoë", "Kim", "Lu")
HOUSE_RULES = 'extends = "xeri"\ntarget = 61\njack_xeri = 25\n'
FORMATS = {
    "single": [{}, {"third_place": True}, {"best_of": 3}],
    "double": [{}, {"tables": 2}],
    "round-robin": [{}, {"max_rounds": 1}],
    "swiss": [{"rounds": 3}, {"rounds": 3, "tiebreaks": ["buchholz", "wins"]}],
    "groups": [{"groups": 2, "advance": 1}, {"groups": 2, "advance": 2}],
    "melee": [{"rounds": 2}],
    "tables": [{"rounds": 2, "table_size": 3}, {"rounds": 1, "final": 3}],
}


def fill(club: Club, seed: int) -> Counter:
    """Gives how often each kind of step was accepted; those that are refused leave no trace."""
    season = _Season(club, Random(seed))
    with TemporaryDirectory() as folder:
        house = Path(folder, "house.toml")
        house.write_text(HOUSE_RULES)
        for rules in ("xeri", str(house), "xeri", "lastcard", "lastcard-points"):
            season.friendly(rules)
    for kind in FORMATS:
        season.tournament(kind)
    season.mend_names()
    return season.steps


def rows_of(location) -> dict[str, list[dict]]:
    """Every row but the web service's. A line's own id means nothing, so only its order is kept."""
    database = Database(location)
    with database.reading() as session:
        rows = {
            name: [
                row._asdict() for row in session.exec(table.select().order_by(*table.primary_key))
            ]
            for name, table in all_tables().tables.items()
            if name not in ("tokens", "receipts", "checkpoints")
        }
    database.close()
    lines = sorted(rows["lines"], key=lambda line: line["match_id"])
    return rows | {"lines": [line | {"id": None} for line in lines]}


class _Season:
    def __init__(self, club, chance):
        self.club, self.chance, self.steps = club, chance, Counter()

    def attempt(self, action, *arguments, **options):
        with suppress(Refusal):
            answer = action(*arguments, **options)
            self.steps[action.__qualname__] += 1
            return answer
        return None

    def friendly(self, rules):
        chance, matches = self.chance, self.club.matches
        people, is_xeri = chance.sample(NAMES, 4), not rules.startswith("lastcard")
        pairs = ["+".join(people[:2]), "+".join(people[2:])]
        sides = chance.choice([people[:2], pairs]) if is_xeri else people[:3]
        day = date(2026, 1, 1) + timedelta(chance.randrange(300))
        dealer = chance.choice([None, sides[0]])
        match = matches.new(*sides, rules=rules, on=day, dealer=dealer).id
        for _ in range(chance.randint(4, 12)):
            step = chance.choice([self.round] * 5 + [self.correct, self.adjust, self.rearrange])
            step(matches.get(match))
        if chance.random() < 0.6:
            self.end(matches.get(match))
        if chance.random() < 0.3:
            self.attempt(matches.delete, match)
            if chance.random() < 0.5:
                self.attempt(matches.restore, match)

    def entries(self, match):
        chance = self.chance
        names = [side.name for side in match.sides if side.playing]
        chance.shuffle(names)
        if match.rules.startswith("lastcard"):
            return [f"{names[0]}: out", *(f"{name}: {chance.randint(3, 30)}" for name in names[1:])]
        take = f"{chance.randint(20, 32)} cards, {chance.randint(7, 15)} points"
        xeris = chance.choice(["", ", 1 xeri", ", 2 xeris", ", 1 jack xeri"])
        return [f"{names[0]}: {take}{xeris}"]

    def final_scores(self, match):
        names = [side.name for side in match.sides if side.playing]
        self.chance.shuffle(names)
        target = max(match.terms.target or 0, 20)
        totals = [target + self.chance.randrange(9), *self.chance.sample(range(target), len(names))]
        return [f"{name}: {total}" for name, total in zip(names, totals, strict=False)]

    def round(self, match):
        if self.chance.random() < 0.1:
            slip = [f"{side.name}: {self.chance.randint(1, 30)}" for side in match.sides]
            self.attempt(self.club.scoring.round, *slip, match=match.id, unchecked=True)
        else:
            self.attempt(self.club.scoring.round, *self.entries(match), match=match.id)

    def adjust(self, match):
        entry = f"{self.chance.choice(match.sides).name}: {self.chance.randint(-10, 10)}"
        note = self.chance.choice([None, "μίλησε", 'said "\\n"'])
        self.attempt(self.club.scoring.adjust, entry, note=note, match=match.id)

    def rearrange(self, match):
        matches, chance = self.club.matches, self.chance
        if not match.game.open_table or chance.random() < 0.2:
            self.attempt(matches.set, match.id, target=chance.choice([0, 40, 101]))
        elif chance.random() < 0.6:
            self.attempt(matches.join, match.id, chance.choice(NAMES))
        else:
            self.attempt(matches.leave, match.id, chance.choice(match.sides).name)

    def correct(self, match):
        scoring, chance = self.club.scoring, self.chance
        roll = chance.random()
        if roll < 0.3:
            self.attempt(scoring.undo, match.id)
        elif roll < 0.5:
            self.attempt(scoring.remove, match=match.id, force=True)
        elif match.rounds:
            number = chance.randint(1, len(match.rounds))
            entries = self.entries(match)
            self.attempt(scoring.fix, *entries, match=match.id, number=number, force=True)
        else:
            self.attempt(scoring.fix, *self.final_scores(match), match=match.id, force=True)

    def end(self, match):
        scoring, roll = self.club.scoring, self.chance.random()
        if roll < 0.1:
            absent = self.chance.sample(match.sides, self.chance.choice([1, 1, 2]))
            self.attempt(scoring.walkover, *(side.name for side in absent), match=match.id)
        elif roll < 0.2:
            self.attempt(scoring.result, match=match.id, stopped=True)
        else:
            self.attempt(scoring.result, *self.final_scores(match), match=match.id)

    def tournament(self, kind):
        chance, desk, name = self.chance, self.club.tournaments, f"The {kind} cup"
        field = chance.sample(NAMES, chance.randint(4, 6))
        options = chance.choice(FORMATS[kind]) | chance.choice([{}, {"seed": chance.randrange(99)}])
        desk.new(name, *field, format=kind, **options)
        touched = []
        for _ in range(chance.randint(4, 14)):
            if chance.random() < 0.2:
                self.organise(name, field)
            state = self.attempt(desk.next, name)
            if state and state.fixtures:
                touched.append(match := chance.choice(state.fixtures).match)
                chance.choice([self.round, self.end, self.end, self.end])(match)
            if touched and chance.random() < 0.25:
                with suppress(Refusal):  # It may be void by now.
                    if (match := self.club.matches.get(chance.choice(touched).id)).sides:
                        self.correct(match)
        if chance.random() < 0.25:
            self.attempt(desk.delete, name)
            if chance.random() < 0.5:
                self.attempt(desk.restore, name)

    def organise(self, name, field):
        chance, desk = self.chance, self.club.tournaments
        one, other = chance.sample(field, 2)
        match chance.randrange(6):
            case 0:
                self.attempt(desk.withdraw, name, one)
            case 1:
                self.attempt(desk.add, name, chance.choice(NAMES))
            case 2:
                self.attempt(desk.substitute, name, one, chance.choice(NAMES))
            case 3:
                self.attempt(desk.pair, name, one, other)
            case 4:
                self.attempt(desk.bye, name, one, points=Fraction(1, 2))
            case _:
                self.attempt(desk.unpair, name)

    def mend_names(self):
        self.club.scoring.new_result("Annna: 160", "Guest: 90")
        self.club.scoring.new_result("Anna: 100", "Guest: 151")
        self.attempt(self.club.players.merge, "Annna", "Anna")
        self.attempt(self.club.players.rename, "Guest", "Γιώργος")
