"""Starts the bundled program. With no arguments, as after a double click, it opens the desk."""

import multiprocessing
import runpy
import sys

from scorekeeper.__main__ import main


def open_the_desk() -> None:
    sys.argv.append("open")
    try:
        main()
    except SystemExit as stop:
        if stop.code == 1 and sys.stdin.isatty():
            input()  # The window would close before anyone could read what went wrong.
        raise


if __name__ == "__main__":
    multiprocessing.freeze_support()
    match sys.argv[1:]:
        case []:
            open_the_desk()
        case ["-m", module, *_]:  # The program starts its helpers as `python -m MODULE` would.
            del sys.argv[1:3]
            runpy.run_module(module, run_name="__main__")
        case _:
            main()
