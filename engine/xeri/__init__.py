"""The rules of Xeri, its play, and the exact check of a round's result.

``claims`` is the way in: it asks ``search`` which results real play can reach, and says why not.
``proofs`` replays an accepted result on the engine in ``play``. What Xeri shares with other capture
games is in ``engine.capture``.
"""
