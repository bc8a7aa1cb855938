"""What the capture games have in common: two piles, points in cards, bonuses and xeris.

``claims`` is the way in: it takes what the sides say they took, lists the results that agree with
it, and asks the game which of them real play can reach. ``diagnosis`` and ``suggestions`` explain a
refusal. Each game supplies a subclass of ``CaptureRules`` and one of ``RoundClaim``.
"""
