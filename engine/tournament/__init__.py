"""Tournaments: given the entrants and the outcomes, works out the pairings and the ranking.

The caller stores `facts.Facts` and nothing else. `state.Tournament` works out the rest from them.
Each of its methods checks a change and returns a new tournament, whose `facts` are to be stored.

>>> from engine.tournament.outcomes import Played
>>> from engine.tournament.state import Tournament
>>> cup = Tournament.create("single", entrants=[1, 2, 3, 4]).draw()
>>> [(match.key, match.slots) for match in cup.ready]
[('W1.1', ((1,), (4,))), ('W1.2', ((2,), (3,)))]
>>> cup = cup.record("W1.1", Played(sides=((1,), (4,)), places=(1, 2), points=(154, 120)))
>>> cup = cup.withdraw(3).record("F2.1", Played(sides=((1,), (2,)), places=(2, 1)))
>>> cup.champion, [(row.rank, row.entrant) for row in cup.standings()]
(2, [(1, 2), (2, 1), (3, 3), (3, 4)])

Entrants are any distinct integers, with the best seed first. A side is a tuple of them, which holds
two in a mêlée and one elsewhere. To seed by rating or by lot, reorder `Facts.entrants` before the
first draw.

Call `draw` whenever `due` is true. `fixtures` then lists every match in queueing order, with a key
and a `schedule.Status`. Outcomes are stored under those keys, and a match keeps its key once it can
be played. A walkover that follows from a withdrawal is worked out each time (`Status.FORFEITED`),
and must not be stored.

To correct a result, record another outcome under the same key, or leave the key out. `stale` then
names every outcome that has lost its place, however far down the bracket. The engine ignores those,
and the caller voids them. `holds` answers the same question for a match that is only half played.

>>> cup.record("W1.1", Played(sides=((1,), (4,)), places=(2, 1))).stale
('F2.1',)

A tournament has one or two stages. The first is its format. The second, if the options ask for one,
is a knockout or a last table for the best of the first. Drawn rounds (in a Swiss, a mêlée or
tables) stand after a correction, but the places in a second stage follow the corrected standings.

>>> evening = Tournament.create("swiss", {"rounds": 1, "cut": 2}, [1, 2, 3, 4]).draw()
>>> for match in evening.ready:
...     evening = evening.record(match.key, Played(match.slots, places=(2, 1)))
>>> [(match.stage, match.rounds_to_final, match.slots) for match in evening.draw().ready]
[(2, 0, ((3,), (4,)))]

To draw a picture, read `format.shape`. A cross table comes from `fixtures` and `group_standings`,
and a list of rounds from `fixtures` and `schedule.rests`. A tree, in either stage, comes from
`schedule.pairings`.

`progress` has all that can be read, and `changes/` the rules for each change. To add a format,
implement `format.Format` in `formats/` and give it a line in the registry there. To add a kind of
second stage, implement `SecondStage` in `stages/` and return it from a format's `second_stage`.
"""
