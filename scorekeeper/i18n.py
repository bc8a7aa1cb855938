"""Translates messages. The language is held per context, so each web request has its own."""

import gettext
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from scorekeeper.resources import DATA

LANGUAGES = ("en", "el")

_language = ContextVar("language", default="en")


def current_language() -> str:
    return _language.get()


def preferred_language() -> str:
    """Return the language that XERI_LANG asks for, or else the locale's."""
    for variable in ("XERI_LANG", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return "el" if value.lower().startswith("el") else "en"
    return _windows_language()


def _windows_language() -> str:
    """Return the language that Windows is shown in, since it sets no locale variables."""
    if sys.platform == "win32":
        import ctypes
        import locale

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
        return "el" if name.startswith("el") else "en"
    return "en"


@contextmanager
def using_language(language: str) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def switch_language(language: str) -> None:
    """Change the language for the rest of the enclosing ``using_language`` block."""
    _language.set(language)


@cache
def _catalog(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    return gettext.translation("xeri", DATA / "locale", [language], fallback=True)


def _(message: str) -> str:
    return _catalog(_language.get()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalog(_language.get()).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """Translate a short word whose translation depends on where it stands."""
    return _catalog(_language.get()).pgettext(context, message)


def N_(message: str) -> str:  # noqa: N802 (gettext's own name for this)
    """Mark a message now, to be passed through ``_`` when it is shown."""
    return message


def all_of(items: Iterable[object]) -> str:
    """Join items as ``a, b and c``."""
    return _listed(items, _("{first} and {last}"))


def some_of(shown: Sequence[object], count: int) -> str:
    """Join the first few of ``count`` items as ``a, b and 7 others``."""
    more = count - len(shown)
    others = ngettext("{count} other", "{count} others", more).format(count=more)
    return all_of([*shown, others] if more else shown)


def one_of(items: Iterable[object]) -> str:
    """Join items as ``a, b or c``."""
    return _listed(items, _("{first} or {last}"))


def _listed(items: Iterable[object], pattern: str) -> str:
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return pattern.format(first=", ".join(words[:-1]), last=words[-1])
