"""Reads each game's entries, scores them, and puts its rules into words.

Every game's package uses the same file names for the same jobs: ``game`` implements
``interface.Game``, ``rule_file`` reads its keys, ``entries`` reads what is typed, ``scoring``
checks it, ``facts`` shows what is stored, and ``explanation`` words the rules. ``referee`` follows
a round, with ``record`` for its lines, ``commentary`` for what happened and ``rulings`` for broken
rules.
"""
