"""Works out a new tournament's format, rules and settings, and stores it."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from sqlmodel import Session

from engine.match import Terms
from engine.tournament.state import Tournament
from scorekeeper.club.sheets.create import agreed_terms, store_rules
from scorekeeper.club.sheets.rules_lookup import rules_named, rules_named_or_in_file
from scorekeeper.club.tournaments.copying import settings_like
from scorekeeper.club.tournaments.loading import LoadedTournament, tournament_called
from scorekeeper.club.tournaments.refusals import as_refusals
from scorekeeper.club.tournaments.settings import Settings, check_arrangements, format_options
from scorekeeper.club.tournaments.stored_facts import stored_draws
from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import Conflict, Refusal, WrongArguments, quoted
from scorekeeper.games.rule_sets import GAMES, RuleSet
from scorekeeper.i18n import _
from scorekeeper.notation.spelling import fold
from scorekeeper.notices import Field, Notice
from scorekeeper.store.tables import TournamentRow


class Plan(NamedTuple):
    """A tournament that has passed its checks, and whose entrants are only numbers so far."""

    state: Tournament
    rules: RuleSet
    terms: Terms
    settings: Settings


def plan_for(
    session: Session,
    entrants: int,
    format_name: str | None,
    rules: str | None,
    target: int | None,
    max_rounds: int | None,
    settings: Settings,
    model: LoadedTournament | None = None,
) -> Plan:
    """Check a tournament's options. Those that are not given are the model's, or the defaults."""
    format_name = format_name or (model.row.format if model else None)
    if format_name is None:
        missing = Field("format", _("Format"))
        raise WrongArguments(Notice.formatted(_("{name} is missing."), name=missing))
    with as_refusals(format_name):
        settings = settings_like(model, format_name, settings) if model else settings
        check_arrangements(settings)
        state = Tournament.create(format_name, format_options(settings), range(1, entrants + 1))
    if model and not rules and model.state.format.many_sided >= state.format.many_sided:
        rule_set, terms = model.rules, model.terms
    else:
        rule_set = rules_named_or_in_file(session, rules) if rules else _usual_rules(session, state)
        terms = rule_set.game.terms
    return Plan(state, rule_set, agreed_terms(terms, target, max_rounds), settings)


def store_tournament(
    transaction: Transaction, name: str, plan: Plan, on: date | None
) -> LoadedTournament:
    """Store a tournament that has no entrants yet."""
    refuse_taken_name(transaction, name)
    facts, settings, seed = plan.state.facts, plan.settings, plan.settings.get("seed")
    row = TournamentRow(
        name=name,
        key=fold(name),
        format=facts.format,
        options=dict(facts.options),
        draws=stored_draws(facts._replace(entrants=())),
        rules_id=store_rules(transaction.session, plan.rules),
        target=plan.terms.target,
        max_rounds=plan.terms.max_rounds,
        played_on=on,
        tables=settings.get("tables"),
        first_table=settings.get("first_table"),
        minutes=settings.get("minutes"),
        seeding=settings.get("seeding") or ("listed" if seed is None else "random"),
        seed=seed,
    )
    transaction.session.add(row)
    transaction.log()
    return LoadedTournament(transaction.session, row)


def refuse_taken_name(transaction: Transaction, name: str) -> None:
    if tournament_called(transaction.session, name):
        raise Conflict(_("There is already a tournament called {name}.").format(name=quoted(name)))


def refuse_places_alone(from_tournament: str | None, places: str | None) -> None:
    if places is not None and not from_tournament:
        fields = {
            "option": Field("places", _("Places")),
            "other": Field("from", _("Entrants from")),
        }
        raise WrongArguments(Notice.formatted(_("{option} goes only with {other}."), **fields))


def _usual_rules(session: Session, state: Tournament) -> RuleSet:
    """Choose the club's default rules, or for tables of many, the first that seat three."""
    for name in (None, *GAMES) if state.format.many_sided else ():
        with suppress(Refusal):
            rules = rules_named(session, name)
            rules.game.check_sides([("A",), ("B",), ("C",)])
            return rules
    return rules_named(session)
