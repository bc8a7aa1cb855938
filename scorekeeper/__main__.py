import gc
import os
import sys

# Imports and brackets make many objects and no garbage. Collecting as often as Python does by
# default, and again at exit, would take a third of a command's time.
OBJECTS_BETWEEN_COLLECTIONS = 250_000


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # It would search every package.
    from scorekeeper.cli.app import main as run

    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    main()
