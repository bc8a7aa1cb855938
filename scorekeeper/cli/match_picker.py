"""Asks which match is meant, when several fit what was typed."""

from collections.abc import Iterator, Sequence
from typing import cast

from scorekeeper.cli.invocation import Invocation
from scorekeeper.cli.line_input import LineInput
from scorekeeper.errors import Ambiguous
from scorekeeper.i18n import _, one_of
from scorekeeper.views.terminal.lists import choices


def with_picked_match(
    words: Sequence[str], refusal: Ambiguous, invocation: Invocation
) -> list[str]:
    """Return a command's words with the match that is picked. Raises the refusal if none is."""
    matches = list(map(invocation.club.matches.get, cast(list[int], refusal.details["matches"])))
    at_tables = {
        each.placing.table: each for each in matches if each.placing and each.placing.table
    }
    by_table = len(at_tables) == len(matches)
    offered = dict(sorted(at_tables.items())) if by_table else {each.id: each for each in matches}
    invocation.show(choices(offered, _("Table") if by_table else _("Match")))
    numbers = {str(number): match for number, match in offered.items()}
    line_input = LineInput()
    question = _("Which table? ") if by_table else _("Which match? ")
    while (answer := line_input.ask(question, if_blank="quit")) is not None:
        if answer in numbers:
            return ["--match", str(numbers[answer].id), *_without_table(words)]
        invocation.warn(_("Type {numbers}, or nothing to stop.").format(numbers=one_of(numbers)))
    raise refusal


def _without_table(words: Sequence[str]) -> Iterator[str]:
    """Leave out ``--table N``, which fits several matches when two events share a number."""
    for before, word in zip(["", *words], words, strict=False):
        if before != "--table" and word.partition("=")[0] != "--table":
            yield word
