"""The program's help, version and demo as JSON."""

from typing import Any

from scorekeeper.views.json_output.base import Json


class HelpJson(Json):
    help: str


class VersionJson(Json):
    version: str


class DemoStepJson(Json):
    command: str
    answer: dict[str, Any]


class DemoJson(Json):
    steps: list[DemoStepJson]
