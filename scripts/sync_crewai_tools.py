"""Write the table of the tools that `crewai-tools` ships, which a JSON crew may name.

The wheel is only read as data, so its dependencies need not be installed and none of its code runs.

Exit status: 0 when done, 2 on bad input.
"""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from zipfile import BadZipFile

from crewai_sync.tools import tool_table
from crewai_sync.wheels import Wheel
from packaging.utils import InvalidWheelFilename, parse_wheel_filename

ROOT = Path(__file__).resolve().parent.parent
TABLE = ROOT / "server" / "agent_config_ls" / "frameworks" / "crewai" / "json_crews" / "catalog" / "tools.json"


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("wheel", type=Path, metavar="WHEEL", help="a wheel of crewai-tools")
    parser.add_argument("--table", type=Path, default=TABLE, metavar="FILE", help="write this table instead of ours")
    arguments = parser.parse_args(argv)
    try:
        release = parse_wheel_filename(arguments.wheel.name)[1]
        table = {"release": str(release), **tool_table(Wheel(arguments.wheel))}
        arguments.table.write_text(json.dumps(table, indent=1) + "\n", encoding="utf-8")
    except (LookupError, OSError, BadZipFile, InvalidWheelFilename) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print(f"{arguments.table} now has the {len(table['tools'])} tools of {release}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
