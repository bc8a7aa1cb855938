"""Asks for a line at the terminal."""

from collections.abc import Callable

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import Completer
from prompt_toolkit.history import History

from scorekeeper.notation.spelling import fold

_QUIT_WORDS = ("quit", "exit", "q", "τελοσ", "εξοδοσ")


class LineInput:
    def __init__(self, completer: Completer | None = None, history: History | None = None) -> None:
        self._session = PromptSession[str](
            completer=completer,
            history=history,
            complete_while_typing=False,
            reserve_space_for_menu=3,
        )
        self._draft = ""

    @property
    def typed_so_far(self) -> str:
        return self._session.default_buffer.text

    def ask(
        self, question: str, toolbar: Callable[[], str] | None = None, if_blank: str = ""
    ) -> str | None:
        """Return the next line that is not blank, or ``None`` once the user wants to stop."""
        line, draft, self._draft = "", self._draft, ""
        self._session.bottom_toolbar = toolbar
        while not line:
            try:
                line = self._session.prompt(question, default=draft).strip() or if_blank
            except (KeyboardInterrupt, EOFError):
                return None
            draft = ""
        return None if fold(line) in _QUIT_WORDS else line

    def offer_again(self, line: str) -> None:
        """Put a refused line back, so that it can be edited instead of typed again."""
        self._draft = line


def asks_for_help(line: str) -> bool:
    return fold(line) in ("help", "?", "βοηθεια")
