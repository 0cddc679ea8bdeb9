"""Write the table of the keys that `Agent`, `Task` and `Crew` take in each CrewAI release, and its default model.

The wheels are only read as data, so their dependencies need not be installed and none of their code runs.

Exit status: 0 when done, 2 on bad input.
"""

import argparse
import ast
import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from crewai_sync.fields import class_fields
from crewai_sync.wheels import Wheel
from packaging.utils import parse_wheel_filename
from packaging.version import Version

ROOT = Path(__file__).resolve().parent.parent
TABLE = ROOT / "server" / "agent_config_ls" / "frameworks" / "crewai" / "catalog" / "releases.json"
CLASSES = ("Agent", "Task", "Crew")
# The first release that has `@CrewBase`.
OLDEST = Version("0.28.0")

# For each key, what it is from each release on in which that changed. None says that the key is gone.
History = dict[str, dict[str, dict[str, Any] | None]]


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    arguments = _parse_arguments(argv)
    try:
        if arguments.download:
            _download_wheels(arguments.folder)
        wheels = _wheels_by_release(arguments.folder)
        arguments.table.write_text(_table_text(wheels), encoding="utf-8")
    except (LookupError, OSError, BadZipFile, subprocess.CalledProcessError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print(f"{arguments.table} now has {len(wheels)} releases, up to {max(wheels)}.")
    return 0


def _parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="a folder with a wheel of each release")
    parser.add_argument("--download", action="store_true", help="first have pip download the wheels that it lacks")
    parser.add_argument("--table", type=Path, default=TABLE, metavar="FILE", help="write this table instead of ours")
    return parser.parse_args(argv)


def _download_wheels(folder: Path) -> None:
    pip = [sys.executable, "-m", "pip"]
    listing = subprocess.check_output([*pip, "index", "versions", "crewai"], text=True)
    available = listing.partition("Available versions:")[2].splitlines()[0]
    for release in available.replace(",", " ").split():
        if Version(release) >= OLDEST and not any(folder.glob(f"crewai-{release}-*.whl")):
            options = ["--quiet", "--no-deps", "--only-binary=:all:", f"--dest={folder}"]
            subprocess.run([*pip, "download", *options, f"crewai=={release}"], check=True)


def _wheels_by_release(folder: Path) -> dict[Version, Path]:
    """The wheels in a folder, oldest first."""
    wheels = {parse_wheel_filename(path.name)[1]: path for path in folder.glob("crewai-*.whl")}
    if not wheels:
        raise LookupError(f"{folder} holds no wheel of crewai. Pass --download to get them.")
    return dict(sorted(wheels.items()))


def _table_text(wheels: dict[Version, Path]) -> str:
    """The table as JSON, with a line for each key."""
    histories: dict[str, History] = {name: {} for name in CLASSES}
    default_models: dict[str, str] = {}
    for release, path in wheels.items():
        wheel = Wheel(path)
        model = wheel.definition("DEFAULT_LLM_MODEL")
        if isinstance(model, ast.Constant) and model.value not in default_models.values():
            default_models[str(release)] = str(model.value)
        for name, history in histories.items():
            _record_changes(history, str(release), class_fields(wheel, name))

    parts = [f'"releases": {json.dumps([str(release) for release in wheels])}']
    parts.append(f'"default_models": {json.dumps(default_models)}')
    for name, history in histories.items():
        lines = [f"  {json.dumps(key)}: {json.dumps(changes)}" for key, changes in sorted(history.items())]
        parts.append(f'"{name}": {{\n' + ",\n".join(lines) + "\n}")
    return "{\n" + ",\n".join(parts) + "\n}\n"


def _record_changes(history: History, release: str, fields: dict[str, dict[str, Any]]) -> None:
    for key in {*history, *fields}:
        changes = history.setdefault(key, {})
        latest = next(reversed(changes.values()), None)
        if fields.get(key) != latest:
            changes[release] = fields.get(key)


if __name__ == "__main__":
    sys.exit(main())
