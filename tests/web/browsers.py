"""Browser windows for the tests, and the npm tools that check the pages."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
TV = {"viewport": {"width": 1920, "height": 1080}}

_TOOLS = Path(__file__).parents[2] / "build" / "page-checks"
_VERSIONS = {"axe-core": "4", "acorn": "8"}

expect.set_options(timeout=20_000)


@contextmanager
def window(browser, **options):
    """Yield a page in a browser profile of its own.

    A script's error or a breach of the content security policy fails the test.
    """
    faults = []
    with browser.new_context(**options) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.on("dialog", lambda dialog: dialog.accept())
        yield page
    assert faults == [], faults


@cache
def npm_package(name):
    """Return the folder of a package, which is installed under build/ the first time."""
    folder = _TOOLS / "node_modules" / name
    if not folder.exists() and (npm := shutil.which("npm")):
        wanted = (f"{each}@{version}" for each, version in _VERSIONS.items())
        subprocess.run([npm, "install", "--silent", "--prefix", _TOOLS, *wanted], check=False)
    if not folder.exists():
        (pytest.fail if "CI" in os.environ else pytest.skip)(f"npm could not install {name}.")
    return folder


def accessibility_faults(page):
    """Return what axe-core finds wrong with the page as it is now."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((npm_package("axe-core") / "axe.min.js").read_text("utf-8"))
    found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")["violations"]
    return [(fault["id"], node["html"][:150]) for fault in found for node in fault["nodes"][:3]]


def overflows(page):
    """Return whether the page is wider than its window."""
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
