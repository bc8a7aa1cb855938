"""The rules of Xeri, its play, and the exact check of a round's result.

``claims`` is the way in: it takes what the sides say they took, and asks ``search`` which results
real play can reach. ``diagnosis`` and ``suggestions`` explain a refusal, and ``proofs`` replays an
accepted result on the engine in ``play``.
"""
