"""Loads a named set of rules, together with the game that plays it."""

import json
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from scorekeeper.games.interface import Game
from scorekeeper.i18n import N_, _
from scorekeeper.notation.names import read_name
from scorekeeper.notation.rule_files import is_preset, read_preset, read_rule_file
from scorekeeper.notation.settings import Settings

GAMES = {
    "xeri": "scorekeeper.games.xeri.game:Xeri",
    "diloti": "scorekeeper.games.sums.game:Diloti",
    "kontsina": "scorekeeper.games.sums.game:Kontsina",
    "lastcard": "scorekeeper.games.lastcard.game:LastCard",
}

_OTHER_GAME_OF_SUMS = "scorekeeper.games.sums.game:CountedSums"

DEFAULT_RULES = "xeri"

_DISPLAY_NAMES = {
    "xeri": N_("Xeri"),
    "xeri-16": N_("Xeri with 16 points"),
    "pisti": N_("Pişti"),
    "diloti": N_("Diloti"),
    "kontsina": N_("Kontsina"),
    "lastcard": N_("Last Card"),
    "lastcard-points": N_("Last Card with penalty points"),
    "blackjack": N_("Last Card with Black Jacks"),
}


class RuleSet(NamedTuple):
    name: str
    family: str
    """The club table that its matches count in. House rules share their game's."""
    definition: str
    """Every key as JSON, so that a match keeps its rules whatever happens to the file."""
    game: Game

    @property
    def title(self) -> str:
        """The name to show to people, in their language."""
        return display_name(self.name)


def display_name(name: str) -> str:
    """Return the name to show for a preset or a family. House rules keep their own name."""
    return _(_DISPLAY_NAMES[name]) if name in _DISPLAY_NAMES else name


def load_rules(source: str = DEFAULT_RULES) -> RuleSet:
    """Load a preset by its name, or else a rule file by its path.

    This opens files, so text from a request or a spreadsheet goes to ``rules_by_name`` instead.
    """
    return rules_by_name(source) if is_preset(source) else rules_from_file(Path(source))


def rules_by_name(name: str) -> RuleSet:
    """Load a preset, and never any other file. Raises ``NotFound`` for any other name."""
    return _rule_set(*read_preset(name))


def rules_from_file(path: Path) -> RuleSet:
    """Load a TOML rule file. The ``.toml`` at the end of its name may be left out."""
    return _rule_set(*read_rule_file(path))


def _rule_set(name: str, keys: Mapping[str, object]) -> RuleSet:
    family, game = _build(name, keys)
    return RuleSet(read_name(name), family, json.dumps(keys, ensure_ascii=False), game)


@lru_cache(maxsize=64)
def restore_rules(name: str, definition: str) -> RuleSet:
    """Rebuild a rule set from the name and the definition that a match stored."""
    family, game = _build(name, json.loads(definition))
    return RuleSet(name, family, definition, game)


def _build(name: str, keys: Mapping[str, object]) -> tuple[str, Game]:
    settings = Settings(keys, name)
    key = settings.choice("game", GAMES)
    family = settings.text("family", key)
    game: type[Game] = resolve_name(_game_class(key, family, settings))
    known = (*(each.key for each in game.rule_keys), *game.tolerated_keys)
    settings.allow_only(["extends", "game", "family", *known])
    return family, game(settings)


def _game_class(key: str, family: str, settings: Settings) -> str:
    """Name the class that plays these rules.

    Release 1.0.0 wrote every capture game as Xeri, with ``capture_by_sums`` for those that are not.
    """
    if key not in ("xeri", "diloti", "kontsina"):
        return GAMES[key]
    if not settings.flag("capture_by_sums", key != "xeri"):
        return GAMES["xeri"]
    if settings.number("jack_xeri", 0):
        return _OTHER_GAME_OF_SUMS
    if key == "xeri" and family != "diloti":
        key = "diloti" if settings.number("xeri") else "kontsina"
    return GAMES["kontsina" if "kontsina" in (key, family) else "diloti"]
