"""The games in which a card captures others that add up to it: Diloti and Kontsina.

``diloti`` and ``kontsina`` say what a card may do on a table, and ``play`` follows a whole round
under either. ``claims`` is the way in to the exact check, which is in ``search``. That shares out
the pack with ``shares``, cuts the piles into captures with ``cases`` and ``captures``, and puts
those in order with ``schedule`` and ``segments``.

>>> from engine.cards import CARD_BY_CODE
>>> from engine.sums.kontsina import Kontsina
>>> from engine.sums.table import Table
>>> table = Table(tuple(CARD_BY_CODE[code] for code in ("2H", "4H", "6H")))
>>> [move.touched for move in Kontsina().moves(table, 0, CARD_BY_CODE["6S"])]
[(2H, 4H), (6H,), ()]
"""
