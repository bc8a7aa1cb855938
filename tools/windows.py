"""Runs a Windows build of CPython under Wine, with the project's dependencies installed.

    python -m tools.windows -m pytest tests/cli

The first run puts everything in build/windows. It needs wine, micromamba and binutils.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

CHECKOUT = Path(__file__).resolve().parent.parent
FOLDER = CHECKOUT / "build" / "windows"
PYTHON, PREFIX = FOLDER / "python", FOLDER / "wine"
VERSION = "3.13"

# pip reads a package's conditions for this platform, so it would miss colorama and tzdata.
_MORE_PACKAGES = (
    "colorama",
    "tzdata",
    "httpx",
    "hypothesis",
    "pytest",
    "pytest-timeout",
    "pyinstaller",
    "pefile",
    "pywin32-ctypes",
)
_ENVIRONMENT = {
    "WINEPREFIX": str(PREFIX),
    "WINEPATH": f"Z:{PYTHON};Z:{PYTHON}/Library/bin".replace("/", "\\"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml=",  # Or Wine offers to download .NET and a browser.
    "PYTHONPATH": f"Z:{CHECKOUT}".replace("/", "\\"),
    "XERI_TEST_SHARE": r"\\nas\share",  # A folder that Wine shows as a network share.
    "LC_ALL": "C.UTF-8",  # Wine needs it for Greek file names.
}


def run(*command: str | Path) -> None:
    subprocess.run(command, env=os.environ | _ENVIRONMENT, check=True, stdout=subprocess.DEVNULL)


def install_python() -> None:
    source = ("--override-channels", "-c", "conda-forge", "--platform", "win-64")
    run("micromamba", "create", "-qy", "-p", PYTHON, *source, f"python={VERSION}")
    # Wine 8 lacks what this module calls, and Python can do without it.
    (PYTHON / "DLLs" / "_wmi.pyd").unlink()


def install_packages() -> None:
    """Install the Windows wheels, unless the list of them is the same as last time."""
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted, installed = "\n".join([*project["dependencies"], *_MORE_PACKAGES]), FOLDER / "installed"
    if installed.exists() and installed.read_text("utf-8") == wanted:
        return
    packages = PYTHON / "Lib" / "site-packages"
    shutil.rmtree(packages)
    wheels = ("--platform", "win_amd64", "--python-version", VERSION, "--only-binary", ":all:")
    pip = (sys.executable, "-m", "pip", "install", "-qq", "--no-compile")
    run(*pip, "--target", packages, *wheels, *wanted.splitlines())
    shutil.rmtree(packages / "numpy")  # It crashes Wine 8, and rustworkx pairs without it.
    installed.write_text(wanted, "utf-8")


def create_prefix() -> None:
    """Set Wine up, with a DLL for the one function that Rust needs and Wine 8 lacks."""
    run("wine", "wineboot", "--init")
    (PREFIX / "dosdevices/unc/nas/share").mkdir(parents=True)
    with TemporaryDirectory() as name:
        exports, empty = Path(name, "exports.def"), Path(name, "empty.obj")
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n", "utf-8")
        run("as", os.devnull, "-o", empty)
        run("objcopy", "-O", "pe-x86-64", empty)
        library = PREFIX / "drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            run("ld", "-m", "i386pep", "--shared", "-o", library, empty, exports)


def run_python(*arguments: str) -> int:
    """Pass the output on through a pipe, since Python under Wine can't start on a file."""
    with subprocess.Popen(
        ["wine", PYTHON / "python.exe", *arguments],
        env=os.environ | _ENVIRONMENT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as python:
        for line in python.stdout or ():
            sys.stdout.buffer.write(line)
            sys.stdout.buffer.flush()
    return python.returncode


def main() -> int:
    if missing := [name for name in ("wine", "micromamba", "ld") if not shutil.which(name)]:
        sys.exit(f"Install these first: {', '.join(missing)}.")
    if not (PYTHON / "python.exe").exists():
        install_python()
    install_packages()
    if not PREFIX.exists():
        create_prefix()
    return run_python(*sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
