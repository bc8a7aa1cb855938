"""Puts the tournament engine's errors into an organiser's words."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from engine.tournament import errors
from scorekeeper.club.tournaments.settings import field_for
from scorekeeper.errors import Conflict, NotFound, OverLimit, Refusal, Unreadable, quoted
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _, all_of, one_of
from scorekeeper.notation.spelling import did_you_mean
from scorekeeper.notices import Notice


@contextmanager
def as_refusals(
    format_name: str, name_of: Callable[[int], str] = str, tournament: str | None = None
) -> Iterator[None]:
    """Raise the engine's errors in this block as refusals. ``name_of`` names an entrant."""
    try:
        yield
    except errors.EntrantError as error:
        raise _about_entrant(error, name_of(error.entrant), tournament) from None
    except errors.Rematch as error:
        raise Conflict(
            _("{first} and {second} have already met.").format(
                first=name_of(error.first), second=name_of(error.second)
            ),
            Hint(_("To pair them again"), HintAction.RETRY, allow_rematch=True),
        ) from None
    except errors.TournamentError as error:
        raise _about_setup(error, format_name) or _about_progress(
            error, format_name, tournament
        ) from None


def _about_entrant(error: errors.EntrantError, name: str, tournament: str | None) -> Refusal:
    if isinstance(error, errors.AlreadyPaired):
        return Conflict(
            _("{name} already has an opponent or a bye in the next round.").format(name=name),
            Hint(_("To start again"), HintAction.UNPAIR, tournament=tournament),
        )
    wording = {
        errors.AlreadyEntered: _("{name} is already entered."),
        errors.NotEntered: _("{name} is not entered."),
        errors.AlreadyWithdrawn: _("{name} has already withdrawn."),
    }
    return Conflict(wording[type(error)].format(name=name))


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
                _("Round {number} cannot be paired without a rematch.").format(number=number),
                Hint(_("To allow as few as possible"), HintAction.RETRY, allow_rematch=True),
            )
        case errors.BadByePoints(points):
            wrong = _("A bye scores 0, 0.5 or 1, not {points}.").format(points=points)
            return Unreadable(wrong, field="points")
        case errors.EntriesClosed():
            closed = _("The draw is made, and the format {format} takes no late entries.")
            unplayed = _("To take the draw back if nothing has been played")
            return Conflict(
                closed.format(format=format_name),
                Hint(unplayed, HintAction.UNPAIR, tournament=tournament),
            )
        case errors.AlreadyPlayed():
            return already_played()
    wording = {
        errors.NoRoundsLeft: _("The last round has already been paired."),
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
