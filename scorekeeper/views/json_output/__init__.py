"""Every JSON answer, defined once for the commands and the API.

Each module covers one subject. An answer has a ``TypedDict`` that gives its keys, such as
``MatchJson``, and where it is built from a record, a function such as ``match_json``. mypy checks
the functions against the types, and FastAPI describes its routes with them.

Scripts rely on these keys, so add new ones beside them and never take one away.
"""
