"""Starts the program, as ``xeri`` or as ``python -m scorekeeper``."""

import gc
import os
import sys

# Imports and brackets make many objects and no garbage. Collecting as often as Python does by
# default, and again at exit, would take a third of a command's time.
OBJECTS_BETWEEN_COLLECTIONS = 250_000
INTERRUPTED = 130


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # It would search every package.
    try:
        from scorekeeper.cli.app import main as run

        status = run(sys.argv[1:])
    except KeyboardInterrupt:  # Caught here, since Ctrl-C may come while the imports still run.
        status = INTERRUPTED
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    main()
