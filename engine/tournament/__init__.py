"""Tournaments: entrants and outcomes in, pairings and ranking out.

The caller keeps `facts.Facts` and nothing else. `state.Tournament` derives the rest from them, and
each of its verbs checks a change and returns a new tournament, whose `facts` are to be stored.

>>> from engine.tournament.outcomes import Played
>>> from engine.tournament.state import Tournament
>>> cup = Tournament.create("single", entrants=[1, 2, 3, 4]).draw()
>>> [(match.key, match.slots) for match in cup.ready]
[('W1.1', ((1,), (4,))), ('W1.2', ((2,), (3,)))]
>>> cup = cup.record("W1.1", Played(sides=((1,), (4,)), places=(1, 2), points=(154, 120)))
>>> cup = cup.withdraw(3).record("F2.1", Played(sides=((1,), (2,)), places=(2, 1)))
>>> cup.champion, [(row.rank, row.entrant) for row in cup.standings()]
(2, [(1, 2), (2, 1), (3, 3), (3, 4)])

Entrants are any distinct integers, best seed first. A side is a tuple of them: two in a mêlée, one
elsewhere. To seed by rating or by lot, reorder `Facts.entrants` before the first draw.

Call `draw` whenever `due` is true. Then `fixtures` lists every match in queueing order, each under
a key that never changes, with a `schedule.Status`. Outcomes are stored under those keys. A walkover
that follows from a withdrawal is derived (`Status.FORFEITED`) and is not to be stored.

To correct a result, record another outcome under the same key, or leave the key out. `stale` then
names every outcome that has lost its place, however far down the bracket; they are ignored, and
the caller voids them. `holds` answers the same question for a match that is only half played.

>>> cup.record("W1.1", Played(sides=((1,), (4,)), places=(2, 1))).stale
('F2.1',)

Drawn rounds (Swiss, mêlée, tables) stand after a correction. Places earned by standing (a knockout
after groups, a final table) follow the corrected standings.

To draw a picture, read `format.shape`: a tree from `schedule.nodes`, a cross table from `fixtures`
and `group_standings`, or a list of rounds from `fixtures` and `schedule.rests`.

To add a format, implement `format.Format` in `formats/` and give it a line in the registry there.
"""
