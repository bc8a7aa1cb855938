"""Puts the tournament engine's errors into an organiser's words."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from engine.tournament import errors
from scorekeeper.club.sheets.loading import load_sheets
from scorekeeper.club.tournaments.loading import LoadedTournament
from scorekeeper.club.tournaments.messages import describe_matches
from scorekeeper.club.tournaments.settings import field_for
from scorekeeper.errors import Conflict, NotFound, OverLimit, Refusal, Unreadable, quoted
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _, all_of, one_of
from scorekeeper.notation.spelling import did_you_mean
from scorekeeper.notices import Notice


@contextmanager
def as_refusals(format_name: str, tournament: LoadedTournament | None = None) -> Iterator[None]:
    """Raise the engine's errors in this block as refusals, with the names in ``tournament``."""
    try:
        yield
    except errors.TournamentError as error:
        name_of = tournament.label_of if tournament else str
        name = tournament.row.name if tournament else None
        if isinstance(error, errors.EntrantError):
            raise _about_entrant(error, name_of(error.entrant), name) from None
        if tournament and isinstance(error, errors.AlreadyPlayed):
            raise _would_disturb(tournament, error.keys) from None
        raise (
            _about_several(error, name_of)
            or _about_setup(error, format_name)
            or _about_progress(error, format_name, name)
        ) from None


def _about_entrant(error: errors.EntrantError, name: str, tournament: str | None) -> Refusal:
    if isinstance(error, errors.AlreadyPaired):
        return Conflict(
            _("{name} already has an opponent or a bye in the next round.").format(name=name),
            Hint(_("To start again"), HintAction.UNPAIR, tournament=tournament),
        )
    if isinstance(error, errors.NoByeToTake):
        no_bye = _("There is no bye for {name} to take.").format(name=name)
        return Conflict(no_bye, _how_to_draw_again(tournament))
    wording = {
        errors.AlreadyEntered: _("{name} is already entered."),
        errors.NotEntered: _("{name} is not entered."),
        errors.AlreadyWithdrawn: _("{name} has already withdrawn."),
        errors.AlreadyChampion: _("{name} has already won the final."),
        errors.NoMatchToSwap: _("{name} has no place in a match that has not begun."),
        errors.HasPlayedInLeague: _(
            "{name} has begun to play, so after a swap not everyone would meet everyone."
        ),
    }
    return Conflict(wording[type(error)].format(name=name))


def _about_several(error: errors.TournamentError, name_of: Callable[[int], str]) -> Refusal | None:
    hints = []
    match error:
        case errors.NotTied(entrants):
            wording = _("{names} do not share a place, so there is no tie to settle.")
            return Conflict(wording.format(names=all_of(map(name_of, entrants))))
        case errors.Rematch():
            wording = _("{first} and {second} have already met.")
            hints.append(Hint(_("To pair them again"), HintAction.RETRY, allow_rematch=True))
        case errors.SameMatch():
            wording = _("{first} and {second} are in the same match, so a swap changes nothing.")
        case errors.DifferentRounds():
            wording = _("{first} and {second} are not in the same round of the same bracket.")
        case _:
            return None
    return Conflict(
        wording.format(first=name_of(error.first), second=name_of(error.second)), *hints
    )


def _would_disturb(tournament: LoadedTournament, keys: Sequence[str]) -> Conflict:
    sheets = load_sheets(tournament.session, [tournament.matches[key].id for key in keys])
    wording = _("That would disturb what has been played or begun: {matches}.")
    return Conflict(wording.format(matches=describe_matches(list(sheets))))


def _how_to_draw_again(tournament: str | None) -> Hint:
    unplayed = _("To take the draw back if nothing has been played")
    return Hint(unplayed, HintAction.UNPAIR, tournament=tournament)


def _about_setup(error: errors.TournamentError, format_name: str) -> Refusal | None:
    match error:
        case errors.UnknownFormat(name, known):
            return Unreadable(
                _("There is no format {name}. Choose {known}.").format(
                    name=quoted(name), known=one_of(known)
                ),
                did_you_mean(name, known),
                field="format",
            )
        case errors.OptionNotTaken(option, taken):
            return Conflict(
                Notice.formatted(
                    _("The format {format} does not take {option}. It takes {taken}."),
                    format=format_name,
                    option=field_for(option),
                    taken=list(map(field_for, taken)),
                )
            )
        case errors.OptionNeedsCut(option):
            wording = _("{option} goes only with {other}.")
            return Conflict(
                Notice.formatted(wording, option=field_for(option), other=field_for("cut"))
            )
        case errors.UnknownChoice(option, value, known):
            wording = _("{option} must be {known}, not {value}.")
            values = {"known": one_of(known), "value": quoted(value)}
            return Unreadable(Notice.formatted(wording, option=field_for(option), **values))
        case errors.TooManyMatches(count, most):
            wording = _("That could take {count} matches, and a tournament has {most} at most.")
            return OverLimit(wording.format(count=count, most=most))
        case errors.OptionOutOfRange():
            return _out_of_range(error)
        case errors.UnknownTiebreak(name, known):
            return Unreadable(
                _("The format {format} has no tie-break {name}. Choose from {known}.").format(
                    format=format_name, name=quoted(name), known=all_of(known)
                ),
                did_you_mean(name, known),
                field="tiebreaks",
            )
        case errors.TooFewEntrants(count, least):
            return Conflict(
                _("The format {format} needs at least {least} entrants, not {count}.").format(
                    format=format_name, least=least, count=count
                )
            )
        case errors.TooManyEntrants(count, most):
            return too_many_entrants(format_name, count, most)
    return None


def too_many_entrants(format_name: str, count: int, most: int) -> OverLimit:
    return OverLimit(
        _("The format {format} takes {most} entrants at most, not {count}.").format(
            format=format_name, most=most, count=count
        )
    )


def _out_of_range(error: errors.OptionOutOfRange) -> Refusal:
    allowed = error.allowed
    if not allowed:
        wording = _("With {entrants} entrants, no value of {option} fits the other options.")
    elif allowed.step > 1:
        wording = _("{option} must be an odd number from {low} to {high}, not {value}.")
    elif error.entrants is None:
        wording = _("{option} must be from {low} to {high}, not {value}.")
    else:
        wording = _("With {entrants} entrants, {option} must be from {low} to {high}, not {value}.")
    message = Notice.formatted(
        wording,
        entrants=error.entrants,
        option=field_for(error.option),
        low=allowed.start,
        high=max(allowed, default=0),
        value=error.value,
    )
    # A group past 256 is a limit of the program; the rest follow from the game.
    is_limit = error.option == "groups" and error.entrants and error.value < allowed.start
    return OverLimit(message) if is_limit else Conflict(message)


def _about_progress(
    error: errors.TournamentError, format_name: str, tournament: str | None
) -> Refusal:
    match error:
        case errors.NothingDrawn():
            return NotFound(_("Nothing has been drawn yet."))
        case errors.NoPairing(number):
            return Conflict(
                _("Round {number} cannot be paired unless two entrants meet again.").format(
                    number=number
                ),
                Hint(_("To allow as few as possible"), HintAction.RETRY, allow_rematch=True),
            )
        case errors.BadByePoints(points):
            wrong = _("A bye scores 0, 0.5 or 1, not {points}.").format(points=points)
            return Unreadable(wrong, field="points")
        case errors.EntriesClosed():
            closed = _("The last stage is drawn, so nobody new can enter.")
            return Conflict(closed, _how_to_draw_again(tournament))
    wording = {
        errors.NoRoundsLeft: _("The last round has already been paired."),
        errors.CannotStrike: _(
            "Results cannot be left out of a knockout, or once it or the last table is drawn."
        ),
        errors.InconsistentFacts: _("Its draws name someone who is not entered."),
        errors.AlreadyFinished: _("The tournament is already over."),
        errors.NotPairedByHand: _(
            "The format {format} takes no pairings by hand or requested byes."
        ),
    }
    return Conflict(wording[type(error)].format(format=format_name))


def already_played() -> Conflict:
    return Conflict(
        _("Matches of that draw have been played."),
        Hint(_("To take them back first"), HintAction.UNDO),
    )
