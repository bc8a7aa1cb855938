"""Takes changes back.

``latest`` is the plain undo: it reverses the newest change to a score sheet by the marks on its
lines. The other modules undo any line of the log. ``touched_rows`` reads what each change touched,
``dependents`` finds the later changes that rest on it, ``rollback`` puts the rows back, and
``service`` is the use case.
"""
