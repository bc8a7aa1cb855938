"""Asks for one round after another, and records each as soon as it is typed."""

import re
from dataclasses import replace

from prompt_toolkit.completion import WordCompleter

from scorekeeper.cli import app
from scorekeeper.cli.invocation import Invocation
from scorekeeper.cli.line_input import LineInput, asks_for_help
from scorekeeper.cli.shell_lines import split_line
from scorekeeper.club.records.matches import Match
from scorekeeper.club.round_check import preview_round
from scorekeeper.errors import Refusal
from scorekeeper.i18n import _
from scorekeeper.notation.names import lineup_of
from scorekeeper.notation.shorthand import bare_figures, entries_meant
from scorekeeper.notation.spelling import fold
from scorekeeper.views import phrases
from scorekeeper.views.json_output.matches import match_json
from scorekeeper.views.terminal import sheet

_COMMANDS = ("undo", "fix", "adjust", "result", "show")
_OPTION = re.compile(r'--(?:round|dealer|note|absent)\s+(?:"[^"]*"|\S+)|--\S+')
_ROUND_NUMBER = re.compile(r"(?:round |γύρος )?(?P<number>[0-9]{1,6})(?:[\s:,]+|$)(?P<rest>.*)")
_YESES = ("y", "yes", "ν", "ναι", "nai")
_NOES = ("n", "no", "ο", "οχι", "oxi", "ohi")


class RoundPrompt:
    def __init__(self, invocation: Invocation, match: Match, dealer: str | None) -> None:
        self._invocation = replace(invocation, nested=True)
        self._matches = invocation.club.matches
        self._match = match
        self._dealer = dealer
        self._input = LineInput(WordCompleter(self._words, ignore_case=True, WORD=True))

    def run(self) -> None:
        self._invocation.show(sheet.whole_sheet(self._match))
        self._explain()
        while self._match.ending is None or self._offer_rematch():
            question = f"{phrases.round_title(self._match, len(self._match.rounds) + 1)}> "
            line = self._input.ask("\n" + question, self._preview)
            if line is None:
                saved = _("Everything is saved. To go on: xeri round --match {id}")
                self._invocation.say(saved.format(id=self._match.id))
                return
            self._run_line(line)

    def _run_line(self, line: str) -> None:
        if asks_for_help(line):
            self._explain()
            return
        rounds = len(self._match.rounds)
        try:
            refused = bool(app.run(self._arguments(line), self._invocation))
            self._match = self._matches.get(self._match.id)
        except Refusal as refusal:
            refused = True
            self._invocation.report(refusal)
        if len(self._match.rounds) > rounds:
            self._dealer = None
        elif refused:
            self._input.offer_again(line)

    def _arguments(self, line: str) -> list[str]:
        """Return the command line that a line typed at this prompt stands for."""
        options = split_line(" ".join(_OPTION.findall(line)))
        text, match = _OPTION.sub(" ", line).strip(), str(self._match.id)
        word, rest = _first_word(text)
        is_name = fold(text.partition(":")[0].strip()) in map(fold, self._names()) and ":" in text
        if word == "show" and not is_name:
            return ["show", match]
        if word in ("join", "leave") and not is_name:
            return ["match", word, match, "--", rest]
        if word == "fix" and not is_name and (numbered := self._numbered(rest)):
            options, rest = ["--round", numbered[0], *options], numbered[1]
        if word in _COMMANDS and not is_name:
            return [word, "--match", match, *options, "--", *self._entries(rest)]
        # The number keeps a round that someone else just entered from being entered twice.
        options += ["--number", str(len(self._match.rounds) + 1)]
        dealer = ["--dealer", self._dealer] if self._dealer else []
        return ["round", "--match", match, *dealer, *options, "--", *self._entries(text)]

    def _numbered(self, text: str) -> tuple[str, str] | None:
        """Split ``3 Maria: 26`` into a round's number and its entries. ``26 9`` is only totals."""
        found = _ROUND_NUMBER.fullmatch(text.strip())
        if not found or len(bare_figures(text)) == len(self._names()):
            return None
        return found["number"], found["rest"]

    def _offer_rematch(self) -> bool:
        """Ask what follows the end. Return whether a rematch or a correction left a match open."""
        if self._match.placing:
            return False
        while self._match.ending:
            answer = self._input.ask("\n" + _("Rematch? [y/N, or undo] "), if_blank="no")
            if answer is None or fold(answer) in _NOES:
                self._invocation.say(_("For the club's standings: xeri standings"), "dim")
                return False
            if fold(answer) in _YESES:
                self._match = self._matches.rematch(self._match.id)
                self._invocation.answer(self._match, match_json, sheet.summary)
            elif _first_word(answer)[0] in _COMMANDS:
                self._run_line(answer)
            else:
                self._invocation.warn(_("The match is over. Type y, n, undo or fix."))
        return True

    def _explain(self) -> None:
        examples = self._match.game.examples(self._names())
        in_deals = self._match.placing is not None
        lines = [
            "",
            _("Type each deal in any of these ways:")
            if in_deals
            else _("Type each round in any of these ways:"),
            *(f"  {example}" for example in examples),
            _("A name's first letters will do. So will bare totals, in the sheet's order."),
            _("Also: undo, fix, adjust, show, help. To correct deal 3, begin with: fix 3")
            if in_deals
            else _("Also: undo, fix, adjust, show, help. To correct round 3, begin with: fix 3"),
            _("Ctrl-C stops, and loses nothing."),
        ]
        if self._match.game.open_table:
            lines.append(
                _("Between deals: join NAME, leave NAME.")
                if in_deals
                else _("Between rounds: join NAME, leave NAME.")
            )
        self._invocation.say("\n".join(lines), "dim")

    def _preview(self) -> str:
        """Return the score that the line would record, while it is still being typed."""
        try:
            scores = preview_round(self._match, *self._entries(self._input.typed_so_far))
        except Refusal:
            return _("For example: {entry}").format(
                entry=self._match.game.examples(self._names())[0]
            )
        totals = ", ".join(f"{name} {total}" for name, total in scores.items())
        return _("Enter records: {scores}").format(scores=totals)

    def _entries(self, text: str) -> list[str]:
        lineups = [lineup_of(name) for name in self._names()]
        return entries_meant(text, lineups, lambda entries: preview_round(self._match, *entries))

    def _names(self) -> list[str]:
        return [side.name for side in self._match.sides if side.playing]

    def _words(self) -> list[str]:
        return [*(f"{name}: " for name in self._names()), *_COMMANDS]


def _first_word(line: str) -> tuple[str, str]:
    word, _space, rest = line.partition(" ")
    return fold(word), rest
