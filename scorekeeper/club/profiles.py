"""Works out a player's profile from their finished matches."""

from collections import defaultdict

from sqlmodel import Session, col, select

from engine.match import Verdict
from scorekeeper.club.ratings import ratings_from
from scorekeeper.club.records.matches import Status
from scorekeeper.club.records.players import Profile, Record
from scorekeeper.club.sheets import match_lookup
from scorekeeper.club.sheets.lines import JoinLine, LeaveLine
from scorekeeper.club.sheets.loading import load_sheets
from scorekeeper.club.sheets.player_lookup import player_names
from scorekeeper.club.sheets.sheet import Sheet, people_of, stored_figures
from scorekeeper.club.sheets.totals import Sums
from scorekeeper.club.standings import rules_called
from scorekeeper.store.tables import MatchRow, PlayerRow, SideRow

_FORM_MATCHES = 10


def profile_of(session: Session, player: PlayerRow, rules: str | None) -> Profile:
    rules_name, rules_ids = rules_called(session, rules)
    counted = col(MatchRow.rules_id).in_(rules_ids)
    finished = (
        select(MatchRow.id)
        .where(counted, MatchRow.status == Status.FINISHED, match_lookup.has_any_of([player.id]))
        .order_by(col(MatchRow.played_on), col(MatchRow.id))
    )
    career = _Career(player.id)
    for sheet in load_sheets(session, session.exec(finished).all()):
        career.add(sheet)
    names, sums = player_names(session), career.sums
    opponents, partners = (
        [Record(names[other], *(each.count(verdict) for verdict in Verdict)) for other, each in met]
        for met in (career.opponents.items(), career.partners.items())
    )
    return Profile(
        player.name,
        rules_name,
        sums.played,
        sums.won,
        sums.drawn,
        sums.lost,
        sums.points_for,
        sums.points_against,
        sums.xeris,
        xeri_rate=round(sum(career.xeris) / len(career.xeris), 2) if career.xeris else None,
        rating=ratings_from(session, [counted]).get((player.id,)),
        form=tuple(career.verdicts[-_FORM_MATCHES:]),
        opponents=tuple(sorted(opponents, key=lambda each: (-sum(each[1:]), each.name))),
        partners=tuple(sorted(partners, key=lambda each: (-_smoothed_rate(each), each.name))),
    )


def _smoothed_rate(record: Record) -> float:
    """Add one win and one loss to the rate, so that one lucky match does not beat nine in ten."""
    return (record.won + record.drawn / 2 + 1) / (record.won + record.drawn + record.lost + 2)


class _Career:
    def __init__(self, player: int) -> None:
        self._player = player
        self.sums = Sums()
        self.verdicts: list[Verdict] = []
        self.xeris: list[int] = []
        self.opponents: defaultdict[int, list[Verdict]] = defaultdict(list)
        self.partners: defaultdict[int, list[Verdict]] = defaultdict(list)

    def add(self, sheet: Sheet) -> None:
        own = next(side for side in sheet.sides if self._player in people_of(side))
        if own.verdict is None:
            return
        self.sums = self.sums.plus(Sums.of(stored_figures(own)))
        self.verdicts.append(Verdict(own.verdict))
        for partner in set(people_of(own)) - {self._player}:
            self.partners[partner].append(Verdict(own.verdict))
        met = _sides_met(sheet, own.position)
        for side in sheet.sides:
            if side is not own and side.verdict and side.position in met:
                for opponent in people_of(side):
                    self.opponents[opponent].append(_against(own, side))
        self.xeris += [
            part.xeris
            for line in sheet.rounds
            for part in line.parts
            if part.side == own.position and part.facts.get("xeris") is not None
        ]


def _sides_met(sheet: Sheet, own: int) -> set[int]:
    """Return the sides that were at the table while this one was."""
    present = set(sheet.opening_state().playing)
    met = set(present) if own in present else set()
    for line in sheet.lines:
        match line.content:
            case JoinLine(side):
                present.add(side)
                met |= present if own in present else set()
            case LeaveLine(side):
                present.discard(side)
    return met


def _against(own: SideRow, other: SideRow) -> Verdict:
    """Compare two sides of a match. Two who both lost are told apart by their totals."""
    ours, theirs = ((side.verdict != Verdict.LOST, side.margin) for side in (own, other))
    if ours == theirs:
        return Verdict.DRAWN
    return Verdict.WON if ours > theirs else Verdict.LOST
