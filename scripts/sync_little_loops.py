"""Bring our little-loops data up to date with an installed release.

Rebuilds the index of built-in loops and lists the keys that the release has and our schemas lack.
The release is only read as data, so its dependencies need not be installed and none of its code runs.

Exit status: 0 when done, 1 when --check finds work to do, 2 on bad input.
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from little_loops_sync.index import build_index, is_up_to_date, write_index
from little_loops_sync.missing_keys import missing_key_report
from little_loops_sync.reading import InputError, find_package

ROOT = Path(__file__).resolve().parent.parent
INDEX = ROOT / "server" / "agent_config_ls" / "frameworks" / "little_loops" / "loops" / "locate" / "builtins.json"
SCHEMAS = ROOT / "schemas"

EXIT_DONE = 0
EXIT_OUT_OF_DATE = 1
EXIT_BAD_INPUT = 2


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    arguments = _parse_arguments(argv)
    try:
        package = find_package(arguments.path)
        index = build_index(package)
        missing_keys = missing_key_report(package, SCHEMAS)
        is_stale = not is_up_to_date(arguments.index, index)
        if is_stale and not arguments.check:
            write_index(arguments.index, index)
    except (InputError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return EXIT_BAD_INPUT

    if not is_stale:
        print(f"{arguments.index} is up to date.")
    elif arguments.check:
        print(f"{arguments.index} is stale.")
    else:
        print(f"{arguments.index} was written.")
    print("\n".join(missing_keys) or "The schemas lack no keys.")
    if arguments.check and (is_stale or missing_keys):
        return EXIT_OUT_OF_DATE
    return EXIT_DONE


def _parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("path", type=Path, metavar="PATH", help="a little_loops package folder, or its environment")
    parser.add_argument("--index", type=Path, default=INDEX, metavar="FILE", help="use this index instead of ours")
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 if anything is out of date")
    return parser.parse_args(argv)


if __name__ == "__main__":
    sys.exit(main())
