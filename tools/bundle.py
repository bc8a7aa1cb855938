"""Builds dist/xeri, a folder that runs without Python, and then tries it: `make bundle`.

A bundle runs only on the kind of system that built it. Those for Windows go in dist/windows.
"""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

from tools.installation import check_desk, check_pdf

CHECKOUT = Path(__file__).resolve().parent.parent
WINDOWS = sys.platform == "win32"
DIST = CHECKOUT / "dist" / ("windows" if WINDOWS else "")
PROGRAM = DIST / "xeri" / ("xeri.exe" if WINDOWS else "xeri")

# Libraries import these by name, so PyInstaller cannot see that they are needed.
_FOUND_BY_NAME = ("sqlalchemy.dialects.sqlite", "sqlalchemy.dialects.postgresql", "uvicorn")
# A library would pull these in if they were there, but xeri never runs them.
_LEFT_OUT = ("babel", "hypothesis", "mypy", "numpy", "pytest", "setuptools", "tkinter")
_DESKTOP_ENTRY = """\
[Desktop Entry]
Type=Application
Name=xeri
Exec=sh -c "exec \\\\"\\\\$(dirname \\\\"\\\\$1\\\\")/xeri\\\\"" sh %k
Terminal=true
"""


def options() -> Iterator[str]:
    """Yield PyInstaller's options. Every module is named, since commands are imported by name."""
    yield from ("--name=xeri", "--noconfirm", "--log-level=WARN", f"--paths={CHECKOUT}")
    work = CHECKOUT / "build" / f"bundle-{sys.platform}"
    yield from (f"--distpath={DIST}", f"--workpath={work}", f"--specpath={work}")
    yield f"--add-data={CHECKOUT / 'data'}:scorekeeper/data"
    for folder in ("views/pages/static", "views/pages/templates", "store/migrations"):
        yield f"--add-data={CHECKOUT / 'scorekeeper' / folder}:scorekeeper/{folder}"
    for file in (*CHECKOUT.glob("engine/**/*.py"), *CHECKOUT.glob("scorekeeper/**/*.py")):
        module = ".".join(file.relative_to(CHECKOUT).with_suffix("").parts)
        yield f"--hidden-import={module.removesuffix('.__init__')}"
    yield from (f"--collect-submodules={package}" for package in _FOUND_BY_NAME)
    if find_spec("plutoprint"):  # Windows and macOS have no settings for fontconfig but these.
        yield "--collect-data=plutoprint"
    yield from (f"--exclude-module={package}" for package in _LEFT_OUT)


def try_the_bundle(folder: Path) -> None:
    """Run what imports a module or reads a file late, with no Python on the PATH."""
    environment = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
    environment |= {"PATH": "", "XERI_DB": str(folder / "club.db"), "XERI_LANG": "el"}
    environment["XDG_STATE_HOME"] = str(folder)

    def xeri(line: str) -> bytes:
        return subprocess.check_output([PROGRAM, *shlex.split(line)], cwd=folder, env=environment)

    old_club = CHECKOUT / "tests/promises/releases/0001/club.db"
    (folder / "club.db").write_bytes(old_club.read_bytes())
    xeri("demo")
    xeri("tournament new Bundle A B C D --format swiss --first-table 50")
    xeri("tournament next Bundle")
    for line in ("standings --by rating", "export a.xlsx", "import a.xlsx --dry-run", "verify"):
        xeri(line)
    if find_spec("plutoprint"):
        xeri("print tournament Bundle --out a.pdf")
        check_pdf((folder / "a.pdf").read_bytes())
    command: list[str | Path] = [PROGRAM, "open", "--json", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE) as service:
        try:
            assert service.stdout
            opened = json.loads(service.stdout.readline())
            url = opened["url"]
            assert json.loads(xeri("open --json --no-browser"))["url"] == url
            with build_opener(ProxyHandler({})).open(f"{url}/tournaments/Bundle") as page:
                assert "ελβετικό" in page.read().decode().lower()
            check_desk(opened["link"])
        finally:
            service.terminate()


def main() -> None:
    pyinstaller = import_module("PyInstaller.__main__")  # Only `make bundle` installs it.
    pyinstaller.run([*options(), str(CHECKOUT / "tools" / "bundle_main.py")])
    if sys.platform == "linux":  # A file manager gives a program no window of its own.
        launcher = PROGRAM.with_suffix(".desktop")
        launcher.write_text(_DESKTOP_ENTRY, "utf-8")
        launcher.chmod(0o755)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try_the_bundle(Path(folder))
    print(f"Built and tried {PROGRAM.parent}")


if __name__ == "__main__":
    main()
