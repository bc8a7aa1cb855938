"""The classes that the types of all answers inherit from."""

from collections.abc import Mapping
from typing import TypeVar, cast

from typing_extensions import TypedDict  # Before Python 3.12, pydantic reads only this one.


class Json(TypedDict):
    """An answer, or a part of one, with a fixed set of keys."""


class ExtensibleJson(Json):
    """One that also has keys which depend on the game or on the refusal."""


# FastAPI reads these settings. Its own decorator for them would make every command import it.
Json.__pydantic_config__ = {"use_attribute_docstrings": True}  # type: ignore[attr-defined]
ExtensibleJson.__pydantic_config__ = {  # type: ignore[attr-defined]
    "use_attribute_docstrings": True,
    "extra": "allow",
}

_Extensible = TypeVar("_Extensible", bound=ExtensibleJson)


def extended(fixed: _Extensible, extra: Mapping[str, object]) -> _Extensible:
    """Return the fixed keys followed by the extra ones. An extra key never replaces a fixed one."""
    return cast(_Extensible, {**fixed, **extra, **fixed})
