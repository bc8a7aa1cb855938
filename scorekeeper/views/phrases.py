"""Describes a match in words, for both the terminal and the pages."""

from fractions import Fraction

from engine.match import Verdict
from scorekeeper.club.records.matches import Kind, Match, SheetLine, Side, Status
from scorekeeper.games.rule_sets import display_name
from scorekeeper.i18n import _, all_of, ngettext, pgettext

UNKNOWN = "–"
"""What a table shows for a figure that was never entered."""


def sides(match: Match) -> str:
    return " – ".join(side.label for side in match.sides) or _("sides not yet known")


def score(match: Match) -> str:
    return "–".join(total(match, side) for side in match.sides)


def total(match: Match, side: Side) -> str:
    """Return a side's total, or a letter for won or lost if the match has no final score."""
    if match.has_only_winner and side.verdict:
        return verdict_letter(side.verdict)
    return str(side.total)


def terms(match: Match) -> str:
    """Describe the rules and the length of a match, as in ``Xeri, to 151``."""
    parts, rounds = [display_name(match.rules)], match.terms.max_rounds
    if match.terms.counts_rounds:
        parts.append(_("counting deals won") if match.placing else _("counting rounds won"))
    if match.terms.target:
        parts.append(_("to {target}").format(target=match.terms.target))
    if rounds:
        limit = ngettext("{count} round at most", "{count} rounds at most", rounds)
        if match.placing:
            limit = ngettext("{count} deal at most", "{count} deals at most", rounds)
        parts.append(limit.format(count=rounds))
    if match.terms.lowest_wins:
        parts.append(_("lowest wins"))
    return ", ".join(parts)


def placing(match: Match) -> str:
    """Say where a tournament's match is played, as in ``Winter Cup, round 2, table 3``."""
    if not match.placing:
        return ""
    parts, table = [match.placing.tournament, match.round_name or ""], match.placing.table
    return ", ".join(parts + ([_("table {number}").format(number=table)] if table else []))


def round_heading(match: Match) -> str:
    """Return the word for a round of cards. In a tournament, which has rounds, it is a deal."""
    return pgettext("a round of cards", "Deal") if match.placing else _("Round")


def round_title(match: Match, number: int) -> str:
    return f"{round_heading(match)} {number}"


def status(status: Status) -> str:
    return {
        Status.WAITING: pgettext("match", "waiting"),
        Status.READY: pgettext("match", "ready"),
        Status.PLAYING: pgettext("match", "playing"),
        Status.FINISHED: pgettext("match", "finished"),
        Status.VOID: pgettext("match", "void"),
    }[status]


def verdict_letter(verdict: Verdict) -> str:
    return {
        Verdict.WON: pgettext("won", "W"),
        Verdict.DRAWN: pgettext("drawn", "D"),
        Verdict.LOST: pgettext("lost", "L"),
    }[verdict]


def number(value: Fraction | None) -> str:
    """Write a score as ``3``, ``2½`` or ``1.67``. A tie-break that was skipped is a dash."""
    if value is None:
        return "–"
    if value.denominator == 2 and value > 0:
        return f"{value.numerator // 2 or ''}½"
    return f"{float(value):.2f}".rstrip("0").rstrip(".")


def state(match: Match) -> str:
    """Say how the match ended, or who deals next."""
    if match.status is Status.FINISHED:
        return f"{_ending(match)} {tonight(match)}".rstrip()
    if match.status is Status.VOID:
        return _("This match does not count.")
    if match.status is Status.WAITING:
        return _("This match waits for its turn in the tournament.")
    number, target = len(match.rounds) + 1, match.terms.target
    turn = _turn(match, number)
    on_target = target and any(side.playing and side.total >= target for side in match.sides)
    overtime = match.terms.max_rounds and number > match.terms.max_rounds
    return (
        _("The scores are level, so the match goes on.") + " " + turn
        if on_target or overtime
        else turn
    )


def _turn(match: Match, number: int) -> str:
    name = match.dealing_player or match.label(match.starter)
    if not match.placing:
        deals, starts = _("{name} deals round {number}."), _("{name} starts round {number}.")
        neither = _("Round {number} is next.")
    else:
        deals = _("Deal {number} is next, and {name} deals.")
        starts, neither = _("{name} starts deal {number}."), _("Deal {number} is next.")
    wording = deals if match.dealing_player else starts if match.starter else neither
    return wording.format(name=name, number=number)


def remark(line: SheetLine) -> str:
    """Say what a line of a score sheet stands for, if it is not a round."""
    return {
        Kind.ROUND: "",
        Kind.ADJUSTMENT: line.note or _("adjustment"),
        Kind.JOIN: _("joins"),
        Kind.LEAVE: _("leaves"),
        Kind.TERMS: _("target or length changed"),
        Kind.RESULT: _("final score"),
        Kind.STOP: _("stopped"),
        Kind.WALKOVER: _("absent"),
        Kind.WINNER: _("winner"),
    }[line.kind]


def _ending(match: Match) -> str:
    drawn = [side for side in match.sides if side.verdict is Verdict.DRAWN]
    if drawn:
        return _("Drawn: {names} are level on {total}.").format(
            names=all_of(side.label for side in drawn), total=drawn[0].total
        )
    if match.winner is None:
        return _("Nobody came, so nobody wins.")
    if match.ending and match.ending.is_walkover:
        return _("{name} wins by walkover.").format(name=match.label(match.winner))
    if match.has_only_winner:
        return _("{name} wins. No score was recorded.").format(name=match.label(match.winner))
    playing = (side for side in match.sides if side.playing)
    best_first = sorted(playing, key=lambda side: side.total, reverse=not match.terms.lowest_wins)
    scores = ", ".join(f"{side.label} {side.total}" for side in best_first)
    return _("{name} wins: {scores}.").format(name=match.label(match.winner), scores=scores)


def tonight(match: Match) -> str:
    """Say how the evening stands, once the same sides have finished more than one match."""
    wins = sorted(match.tonight.items(), key=lambda each: -each[1])
    if len(wins) != 2:
        listed = ", ".join(f"{name} {won}" for name, won in wins)
        return listed and _("Wins tonight: {wins}.").format(wins=listed)
    (leader, most), (_other, fewest) = wins
    wording = _("It is {score} tonight.") if most == fewest else _("{name} leads {score} tonight.")
    return wording.format(name=leader, score=f"{most}–{fewest}")
