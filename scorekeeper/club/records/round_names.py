"""Names a tournament's rounds, and words the score of a series, as players do."""

from scorekeeper.i18n import _, pgettext


def round_name(section: str | None, number: int | None, rounds_to_final: int | None) -> str:
    """Return a name such as ``round 2``, ``semi-final`` or ``consolation final``."""
    if section == "third-place":
        return _("third place")
    if section == "losers":
        return _("losers' round {number}").format(number=number)
    if section == "final":
        return _("final")
    if rounds_to_final is None:
        return _("round {number}").format(number=number)
    names = (_("final"), _("semi-final"), _("quarter-final"))
    last = pgettext("round", "last {count}").format(count=2 << rounds_to_final)
    name = names[rounds_to_final] if rounds_to_final < len(names) else last
    return _("consolation {round}").format(round=name) if section == "consolation" else name


def series_score(names: tuple[str, str], wins: tuple[int, int], best_of: int) -> str:
    """Say how a series stands, as in ``Maria leads 1–0``."""
    most, fewest = max(wins), min(wins)
    if most == fewest:
        wording = _("The series is level at {score}")
    elif 2 * most > best_of:
        wording = _("{name} wins the series {score}")
    else:
        wording = _("{name} leads {score}")
    return wording.format(name=names[wins.index(most)], score=f"{most}–{fewest}")
