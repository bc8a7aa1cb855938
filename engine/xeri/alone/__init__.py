"""The exact check of a round among three or four players, each alone, as in Pişti.

``claims`` is the way in. It lists the scores and the sizes of piles that agree with the entries.
For each, ``shares`` gives out the pack one rank at a time, for as long as ``plans`` can still find
an order of captures for the piles. ``diagnosis`` explains a refusal.
"""
