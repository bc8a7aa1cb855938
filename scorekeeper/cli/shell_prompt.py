"""The shell at a terminal, with history and completion."""

from collections.abc import Iterator
from contextlib import suppress

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from scorekeeper import limits
from scorekeeper.cli.commands import COMMANDS, commands_under
from scorekeeper.cli.invocation import Invocation
from scorekeeper.cli.line_input import LineInput
from scorekeeper.cli.shell_lines import run_line
from scorekeeper.cli.state_files import state_folder
from scorekeeper.errors import Refusal
from scorekeeper.i18n import _
from scorekeeper.notation.spelling import fold


def prompt_for_commands(invocation: Invocation) -> None:
    line_input = LineInput(CommandCompleter(invocation), _history())
    invocation.say(
        _("Type a command without xeri, or just a round. Type help for a list, or quit to leave."),
        "dim",
    )
    while (line := line_input.ask("xeri> ")) is not None:
        try:
            run_line(line, invocation)
        except KeyboardInterrupt:
            invocation.warn(_("Stopped."))


class CommandCompleter(Completer):
    """Completes a command, and after it the command's options and the players' names."""

    def __init__(self, invocation: Invocation) -> None:
        self._invocation = invocation

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        *before, begun = document.text_before_cursor.split(" ")
        begun = begun.lstrip('"')
        for word in dict.fromkeys(self._candidates([word for word in before if word], begun)):
            if fold(word).startswith(fold(begun)):
                yield Completion(word, -len(begun))

    def _candidates(self, before: list[str], begun: str) -> list[str]:
        if following := commands_under(" ".join(before)):
            return [command.path.split()[len(before)] for command in following]
        command = COMMANDS.get(" ".join(before[:2])) or COMMANDS.get(before[0])
        if command and begun.startswith("-"):
            return [each.label for each in command.parser.parameters if each.is_option]
        try:
            return [player.name for player in self._invocation.club.players.list()]
        except Refusal:  # The command itself will say what is wrong with the database.
            return []


def _history() -> History:
    try:
        path = state_folder() / "shell-history"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    except OSError:
        return InMemoryHistory()
    return _SavedHistory(path)


class _SavedHistory(FileHistory):
    """Saves each line if it can. A full disk or a huge line must not stop the shell."""

    def store_string(self, string: str) -> None:
        if len(string) <= limits.LINE_CHARACTERS:
            with suppress(OSError):
                super().store_string(string)
