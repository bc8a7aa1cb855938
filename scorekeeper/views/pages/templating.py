"""Sets up Jinja with the functions and filters that the templates use."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from scorekeeper import i18n
from scorekeeper.club.records.matches import Match
from scorekeeper.games.rule_sets import display_name
from scorekeeper.notation.teams import with_team
from scorekeeper.views import (
    phrases,
    player_phrases,
    season_phrases,
    tournament_phrases,
    whereabouts_phrases,
)
from scorekeeper.views.breakdown import percent_to_win
from scorekeeper.views.cross_tables import cross_tables
from scorekeeper.views.long_dates import in_words
from scorekeeper.views.pages import bracket_drawing, rating_chart, score_sheets, totals_chart
from scorekeeper.views.pages.links import (
    path_segment,
    player_path,
    rules_path,
    season_path,
    tournament_path,
)
from scorekeeper.views.pages.names import linked_side, plain_side
from scorekeeper.views.print_formats import can_write
from scorekeeper.views.standings_tables import ranking_figure, standings_tables
from scorekeeper.views.text_widths import size_to_fit

STATIC = Path(__file__).with_name("static")


def render(template: str, **values: object) -> str:
    """Render a template. Those under ``paper/`` get no links to other pages."""
    environment = _environment(on_paper=template.startswith("paper/"))
    return environment.get_template(f"{template}.html").render(values)


@cache
def _environment(on_paper: bool) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    # These return plain strings, so the values that a message is formatted with are still escaped.
    names: dict[str, Any] = {
        "gettext": i18n._,
        "ngettext": i18n.ngettext,
        "pgettext": i18n.pgettext,
        "language": i18n.current_language,
        "on_paper": on_paper,
        "phrases": phrases,
        "player_phrases": player_phrases,
        "season_phrases": season_phrases,
        "tournament_phrases": tournament_phrases,
        "whereabouts_phrases": whereabouts_phrases,
        "score_sheets": score_sheets,
        "can_write": can_write,
        "in_words": in_words,
        "size_to_fit": size_to_fit,
        "with_team": with_team,
        "percent_to_win": percent_to_win,
        "display_name": display_name,
        "cross_tables": cross_tables,
        "standings_tables": standings_tables,
        "ranking_figure": ranking_figure,
        "lay_out_chart": totals_chart.lay_out,
        "lay_out_ratings": rating_chart.lay_out,
        "lay_out_brackets": bracket_drawing.lay_out,
    }
    environment.globals.update(names)
    environment.filters.update(
        by_table=_by_table,
        side=plain_side,
        linked=plain_side if on_paper else linked_side,
        sentence=_sentence,
        path_segment=path_segment,
        player_path=player_path,
        rules_path=rules_path,
        season_path=season_path,
        tournament_path=tournament_path,
    )
    return environment


def _by_table(matches: Iterable[Match]) -> list[Match]:
    """Put the seated matches first, in the order of their tables."""

    def table(match: Match) -> float:
        return (match.placing and match.placing.table) or float("inf")

    return sorted(matches, key=table)


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
