"""Reads what was typed for a match into the lines of its sheet."""

from collections.abc import Collection, Iterable, Sequence

from engine.match import Terms
from scorekeeper.club.sheets.lines import ResultLine, RoundLine, checked_round
from scorekeeper.club.sheets.sheet import Sheet
from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import Ambiguous, Impossible
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _, all_of
from scorekeeper.notation.entries import Entry, by_side, read_points
from scorekeeper.notation.names import find_side, side_name
from scorekeeper.notation.teams import people_meant
from scorekeeper.notices import Notice


class EntryReader:
    """Reads names and entries against some of a match's sides: by default, those playing now."""

    def __init__(self, sheet: Sheet, sides: Iterable[int] | None = None) -> None:
        self.sides = sorted(sheet.state.playing if sides is None else sides)
        self._sheet = sheet
        self._lineups = [sheet.lineups[side] for side in self.sides]
        self._teams = [sheet.teams.get(side) for side in self.sides]

    @property
    def names(self) -> list[str]:
        return [side_name(lineup) for lineup in self._lineups]

    def side(self, name: str) -> int:
        return self.sides[find_side(people_meant(name, self._lineups, self._teams), self._lineups)]

    def round_line(
        self,
        transaction: Transaction,
        entries: Sequence[Entry],
        dealer: int | None,
        unchecked: bool,
    ) -> RoundLine:
        names, game = self._sheet.names, self._sheet.rules.game
        playing = {side: names[side] for side in self.sides}
        try:
            line, warnings = checked_round(game, playing, self._texts(entries), dealer, unchecked)
        except Impossible as refusal:
            raise (refusal if unchecked else refusal.followed_by(_record_unchecked())) from None
        transaction.warnings.extend(warnings)
        return line

    def result_line(
        self, transaction: Transaction, entries: Sequence[Entry], stopped: bool
    ) -> ResultLine:
        totals = {side: read_points(text) for side, text in self._texts(entries).items()}
        names = self._sheet.names
        if missing := [names[side] for side in self.sides if side not in totals]:
            raise Ambiguous(
                _("A result needs every side's final score. Add {names}.").format(
                    names=all_of(missing)
                ),
                field="entries",
            )
        if below := [side for side in totals if totals[side] < self._rounds_total(side)]:
            transaction.warnings.append(
                _("The final score is below what the rounds add up to for {names}.").format(
                    names=all_of(names[side] for side in below)
                )
            )
        if doubt := _too_high(self._sheet.state.terms, totals.values()):
            fix = Hint(_("If it is a mistake"), HintAction.FIX, match=self._sheet.id)
            transaction.warnings.append(Notice(doubt, fix))
        return ResultLine(totals, stopped)

    def _rounds_total(self, side: int) -> int:
        return sum(line.totals.get(side, 0) for line in self._sheet.rounds)

    def _texts(self, entries: Sequence[Entry]) -> dict[int, str]:
        texts = by_side(entries, self._lineups, self._teams)
        return {self.sides[seat]: text for seat, text in texts.items()}


def _record_unchecked() -> Hint:
    purpose = _("To record the totals as they are when the cards cannot be recounted")
    return Hint(purpose, HintAction.RETRY, unchecked=True)


def _too_high(terms: Terms, totals: Collection[int]) -> str | None:
    """Say why a final score is higher than a match on these terms would give, if it is."""
    target, highest = terms.target_at(totals), max(totals)
    if target and highest >= 2 * target:
        return _("{total} is far past the target of {target}.").format(total=highest, target=target)
    # A level match that may not be drawn gets a deciding round.
    if (
        terms.counts_rounds
        and terms.max_rounds
        and sum(totals) > terms.max_rounds + (not terms.may_draw)
    ):
        wording = _("This score counts {won} wins, but the match has only {most} to play for.")
        return wording.format(won=sum(totals), most=terms.max_rounds)
    return None
