"""Sets up Jinja with the functions and filters that the templates use."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from scorekeeper import i18n
from scorekeeper.views import phrases, tournament_phrases
from scorekeeper.views.breakdown import percent
from scorekeeper.views.cross_tables import cross_tables
from scorekeeper.views.pages import bracket_drawing, score_sheets, totals_chart
from scorekeeper.views.pages.links import path_segment

STATIC = Path(__file__).with_name("static")

_PARTNERS = Markup('<span class="partner">{}+</span><span class="partner">{}</span>')


def render(template: str, **values: object) -> str:
    return _environment().get_template(f"{template}.html").render(values)


@cache
def _environment() -> Environment:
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
        "phrases": phrases,
        "tournament_phrases": tournament_phrases,
        "score_sheets": score_sheets,
        "percent": percent,
        "cross_tables": cross_tables,
        "lay_out_chart": totals_chart.lay_out,
        "lay_out_brackets": bracket_drawing.lay_out,
    }
    environment.globals.update(names)
    environment.filters.update(side=_side, sentence=_sentence, tournament_path=_tournament_path)
    return environment


def _side(name: str) -> Markup:
    """Mark up a side's name so that a line breaks between the partners before anywhere else."""
    first, plus, second = name.partition("+")
    return _PARTNERS.format(first, second) if plus else escape(name)


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _tournament_path(name: str) -> str:
    return f"/tournaments/{path_segment(name)}"
