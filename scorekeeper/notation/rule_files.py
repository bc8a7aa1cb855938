"""Reads the keys of a preset or a TOML rule file, including those that it extends."""

import json
import re
import tomllib
from collections.abc import Iterable, Mapping, ValuesView
from pathlib import Path
from typing import Any

from scorekeeper import limits
from scorekeeper.errors import NotFound, OverLimit, Unreadable, quoted
from scorekeeper.i18n import _, all_of
from scorekeeper.notation.entries import check_length
from scorekeeper.notation.settings import Settings
from scorekeeper.notation.spelling import did_you_mean, fold
from scorekeeper.notation.text_files import read_text
from scorekeeper.notices import Field, Notice
from scorekeeper.resources import DATA

_LONGEST_CHAIN = 16
_DEEPEST_NESTING = 16
# The parser's time and memory grow with the square of a dotted key's length.
_LONG_DOTTED_KEY = re.compile(
    rf"""(?:\.[ \t]*(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*){{{_DEEPEST_NESTING}}}"""
)
_YES_OR_NO = dict.fromkeys(("true", "yes", "ναι"), "true") | dict.fromkeys(
    ("false", "no", "οχι"), "false"
)
_PRESETS = DATA / "rules"


def preset_names() -> list[str]:
    return sorted(path.stem for path in _PRESETS.glob("*.toml"))


def is_preset(name: str) -> bool:
    return fold(name) in preset_names()


def read_preset(name: str) -> tuple[str, dict[str, Any]]:
    """Return a preset's proper name and its keys."""
    if not is_preset(name):
        raise NotFound(
            _("There are no rules called {name}. The presets are {presets}.").format(
                name=quoted(name), presets=all_of(preset_names())
            ),
            did_you_mean(name, preset_names()),
            field="rules",
        )
    return fold(name), _resolve(_locate(name, _PRESETS), chain=())


def read_rule_file(path: Path) -> tuple[str, dict[str, Any]]:
    """Return the name that a rule file's rules go by, and their keys."""
    path = _find_file(str(path), Path())
    # A group's own xeri.toml must not pass for the preset.
    is_namesake = path.parent != _PRESETS and is_preset(path.stem)
    return path.name if is_namesake else path.stem, _resolve(path, chain=())


def with_assignments(
    keys: dict[str, Any], assignments: Iterable[str | Mapping[str, object]], name: str
) -> dict[str, Any]:
    """Return the keys with changes such as ``target=101`` or ``points.10D=2`` applied."""
    for each in assignments:
        changes = _read_assignment(each, name) if isinstance(each, str) else dict(each)
        _check_nesting(changes, name)
        # Through JSON, as they will be stored: a TOML date becomes a text that no key takes.
        keys = _merged(keys, json.loads(json.dumps(changes, default=str)))
    if "extends" in keys:
        misplaced = _("Name the rules to extend with {option}, not as a key.")
        raise Unreadable(Notice.formatted(misplaced, option=Field("extends", _("Based on"))))
    return keys


def assigned_keys(assignments: Iterable[str | Mapping[str, object]], name: str) -> list[str]:
    """Return the keys that these changes set. ``points.10D=2`` sets ``points``."""
    return list(with_assignments({}, assignments, name))


def _read_assignment(text: str, name: str) -> dict[str, Any]:
    check_length(text)
    key, equals, value = (part.strip() for part in text.partition("="))
    if not (key and equals and value) or not text.isprintable():
        wording = _("{text} does not set a rule. Write it as key=value, such as target=101.")
        raise Unreadable(wording.format(text=quoted(text)), field="keys")
    dotted = ".".join(json.dumps(part.strip(), ensure_ascii=False) for part in key.split("."))
    try:
        return _parse(f"{dotted} = {_YES_OR_NO.get(fold(value), value)}", name)
    except Unreadable:  # A shell takes the quotes off a word.
        return _parse(f"{dotted} = {json.dumps(value, ensure_ascii=False)}", name)


def _locate(source: str, folder: Path) -> Path:
    return _PRESETS / f"{fold(source)}.toml" if is_preset(source) else _find_file(source, folder)


def _find_file(source: str, folder: Path) -> Path:
    for path in (folder / source, folder / f"{source}.toml"):
        if _is_file(path):
            return path
    raise NotFound(
        _("There are no rules called {name}, and no such file. The presets are {presets}.").format(
            name=quoted(source), presets=all_of(preset_names())
        ),
        did_you_mean(source, preset_names()),
    )


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # A name too long for the file system.
        return False


def _resolve(path: Path, chain: tuple[Path, ...]) -> dict[str, Any]:
    if path.resolve() in chain:
        raise Unreadable(
            _("The rules {name} extend themselves. Extend a preset or another file.").format(
                name=quoted(path.name)
            )
        )
    if len(chain) >= _LONGEST_CHAIN:
        raise OverLimit(
            _("Rule files can extend one another {limit} deep at most.").format(
                limit=_LONGEST_CHAIN
            )
        )
    keys = _parse(read_text(path, limits.RULE_FILE_BYTES), path.name)
    settings = Settings(keys, path.name)
    if "extends" not in keys:
        if "game" not in keys:
            raise Unreadable(
                _('The rules {name} need a first line such as extends = "xeri".').format(
                    name=quoted(path.name)
                )
            )
        return keys
    parent = _locate(settings.text("extends"), path.parent)
    del keys["extends"]
    return _merged(_resolve(parent, (*chain, path.resolve())), keys)


def _parse(text: str, name: str) -> dict[str, Any]:
    if _LONG_DOTTED_KEY.search(text):
        raise _too_deep(name)
    try:
        keys = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Unreadable(
            _("The rules {name} are not valid TOML: {reason}.").format(
                name=quoted(name), reason=error
            ),
            _line_at_fault(text, str(error)),
        ) from None
    _check_nesting(keys, name)
    return keys


def _check_nesting(keys: object, name: str) -> None:
    """Refuse rules whose tables or lists are nested too deeply to merge, store or quote."""
    level = [keys]
    for _depth in range(_DEEPEST_NESTING):
        tables = (each.values() if isinstance(each, dict) else each for each in level)
        level = [inner for each in tables if isinstance(each, list | ValuesView) for inner in each]
    if level:
        raise _too_deep(name)


def _too_deep(name: str) -> OverLimit:
    return OverLimit(
        _("The rules {name} have keys or tables nested more than {limit} deep.").format(
            name=quoted(name), limit=_DEEPEST_NESTING
        )
    )


def _line_at_fault(text: str, reason: str) -> str:
    """Quote the line that the parser refused. Its number is only in the parser's message."""
    numbered, lines = re.search(r"at line ([0-9]+)", reason), text.rstrip().split("\n")
    line = lines[min(int(numbered[1]), len(lines)) - 1] if numbered else lines[-1]
    if not numbered and "end of document" not in reason:
        return ""
    value = line.partition("#")[0].partition("=")[2].strip()
    nearest = did_you_mean(value, ["true", "false", *(f'"{name}"' for name in preset_names())])
    return " ".join([_("The line is {line}.").format(line=quoted(line)), nearest]).strip()


def _merged(parent: dict[str, Any], child: dict[str, Any]) -> dict[str, Any]:
    """Merge tables key by key. The child's keys come last, so its spelling of a card wins."""
    merged = {key: value for key, value in parent.items() if key not in child}
    for key, value in child.items():
        both_tables = isinstance(value, dict) and isinstance(parent.get(key), dict)
        merged[key] = _merged(parent[key], value) if both_tables else value
    return merged
