"""The guided prompt: round after round, each recorded as soon as it is typed."""

from dataclasses import replace

from prompt_toolkit.completion import WordCompleter

from scorekeeper.cli import app
from scorekeeper.cli.asking import Asker, ask_once
from scorekeeper.cli.invocation import Invocation
from scorekeeper.cli.options import regrouped
from scorekeeper.cli.shell import split_line
from scorekeeper.club.checking import preview_round
from scorekeeper.club.results import Match
from scorekeeper.errors import Refusal
from scorekeeper.i18n import _
from scorekeeper.notation.spelling import fold
from scorekeeper.views import payloads
from scorekeeper.views.terminal import sheet

_COMMANDS = ("undo", "fix", "adjust", "result", "show")
_YESES = ("y", "yes", "ν", "ναι", "nai")


class RoundPrompt:
    def __init__(self, invocation: Invocation, match: int | None, dealer: str | None) -> None:
        self._invocation = replace(invocation, nested=True)
        self._matches = invocation.club.matches
        self._match: Match = self._matches.to_play(match)
        self._dealer = dealer
        self._asker = Asker(WordCompleter(self._words, ignore_case=True, WORD=True))

    def run(self) -> None:
        self._invocation.show(sheet.whole_sheet(self._match))
        self._explain()
        while self._match.ending is None or self._after_the_end():
            question = _("Round {number}> ").format(number=len(self._match.rounds) + 1)
            line = self._asker.ask("\n" + question, self._preview)
            if line is None:
                saved = _("Everything is saved. To go on: xeri round --match {id}")
                self._invocation.say(saved.format(id=self._match.id))
                return
            self._obey(line)

    def _obey(self, line: str) -> None:
        if fold(line) in ("help", "?", "βοηθεια"):
            self._explain()
            return
        rounds = len(self._match.rounds)
        try:
            refused = bool(app.run(self._arguments(line), self._invocation))
            self._match = self._matches.get(self._match.id)
        except Refusal as refusal:
            refused = True
            app.report(self._invocation, refusal)
        if len(self._match.rounds) > rounds:
            self._dealer = None
        elif refused:
            self._asker.offer_again(line)

    def _arguments(self, line: str) -> list[str]:
        """The command line that a line at this prompt stands for."""
        text, dashes, flags = f" {line}".partition(" --")
        word, _space, rest = text.strip().partition(" ")
        match, options = str(self._match.id), split_line(dashes + flags)
        is_name = any(
            fold(side.name) == fold(text.partition(":")[0].strip()) for side in self._match.sides
        )
        if word == "show" and not is_name:
            return ["show", match]
        if word in _COMMANDS and not is_name:
            return [word, "--match", match, *options, *(["--", *_entries(rest)] if rest else [])]
        # The number keeps a round that someone else just entered from being entered twice.
        number = ["--number", str(len(self._match.rounds) + 1)]
        dealer = ["--dealer", self._dealer] if self._dealer else []
        return ["round", "--match", match, *number, *dealer, *options, "--", *_entries(text)]

    def _after_the_end(self) -> bool:
        """Whether there is more to enter: in a rematch, or because the last round was a slip."""
        if self._match.placing:
            return False
        answer = ask_once("\n" + _("Rematch? [y/N, or undo] "))
        if answer == "undo":
            self._obey(answer)
            return self._match.ending is None or self._after_the_end()
        if answer not in _YESES:
            self._invocation.say(_("For the club table: xeri standings"), "dim")
            return False
        self._match = self._matches.rematch(self._match.id)
        self._invocation.answer(self._match, payloads.match, sheet.opening)
        return True

    def _explain(self) -> None:
        examples = self._match.game.examples(self._names())
        lines = [
            "",
            _("Type each round in any of these ways:"),
            *(f"  {example}" for example in examples),
            _(
                "Also: undo, fix, adjust, show, help. "
                "Tab completes a name; Ctrl-C stops and loses nothing."
            ),
        ]
        self._invocation.say("\n".join(lines), "dim")

    def _preview(self) -> str:
        """The score as it would stand, while the line is still being typed."""
        try:
            scores = preview_round(self._match, *_entries(self._asker.typed_so_far))
        except Refusal:
            return _("For example: {entry}").format(
                entry=self._match.game.examples(self._names())[0]
            )
        totals = ", ".join(f"{name} {total}" for name, total in scores.items())
        return _("Enter records: {scores}").format(scores=totals)

    def _names(self) -> list[str]:
        return [side.name for side in self._match.sides if side.playing]

    def _words(self) -> list[str]:
        return [*(f"{name}: " for name in self._names()), *_COMMANDS]


def _entries(text: str) -> list[str]:
    """The bar between two entries may be left out, where the second name is one word."""
    pieces = [piece.strip() for piece in text.split("|")]
    return [
        each
        for piece in pieces
        for each in (regrouped(piece.split()) if piece.count(":") > 1 else [piece])
    ]
