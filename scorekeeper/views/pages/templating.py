"""The templates, with everything that they may call."""

from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from scorekeeper import i18n
from scorekeeper.club.round_check import UNCHECKED_HINT
from scorekeeper.views import phrases, tournament_phrases
from scorekeeper.views.breakdown import percent
from scorekeeper.views.cross_tables import cross_tables
from scorekeeper.views.pages import bracket_drawing, sheets, totals_chart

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
    # These answer with plain strings, so whatever a message is formatted with is still escaped.
    names: dict[str, Any] = {
        "gettext": i18n._,
        "ngettext": i18n.ngettext,
        "pgettext": i18n.pgettext,
        "UNCHECKED_HINT": UNCHECKED_HINT,
        "language": i18n.current_language,
        "phrases": phrases,
        "words": tournament_phrases,
        "sheets": sheets,
        "percent": percent,
        "cross_tables": cross_tables,
        "draw_race": totals_chart.draw,
        "draw_brackets": bracket_drawing.draw,
    }
    environment.globals.update(names)
    environment.filters.update(side=_side, sentence=_sentence, tournament_path=_tournament_path)
    return environment


def _side(name: str) -> Markup:
    """A side's name, which breaks between the partners before anywhere else."""
    first, plus, second = name.partition("+")
    return _PARTNERS.format(first, second) if plus else escape(name)


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _tournament_path(name: str) -> str:
    return f"/tournaments/{quote(name, safe='')}"
