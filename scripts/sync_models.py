"""Add releases of LiteLLM to the index of models, which is made if it is not there.

Give it their wheels, as `pip download --no-deps litellm==VERSION` saves them. Nothing in them is run.

Exit status: 0 when done, 2 on bad input.
"""

import argparse
import datetime
import json
import sys
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from packaging.utils import parse_wheel_filename
from packaging.version import Version

from agent_config_ls.model.llms.index import SHIPPED_FOLDER, Facts, Index, Rows, read_index
from agent_config_ls.model.llms.litellm_file import FILE_NAME, read_providers

# A release that keeps fewer of a provider's models has stopped listing them, as LiteLLM did for OpenRouter.
# That says nothing of their retirement.
_LEAST_SHARE_KEPT = 0.1


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("wheels", nargs="+", type=Path, metavar="WHEEL", help="a release newer than the index")
    parser.add_argument("--date", required=True, type=datetime.date.fromisoformat, help="when the newest came out")
    parser.add_argument("--index", type=Path, default=SHIPPED_FOLDER, help="its folder, if not ours")
    arguments = parser.parse_args(argv)

    releases: list[str] = []
    providers: dict[str, Rows] = {}
    source = arguments.index
    try:
        if source.exists():
            index = read_index(source)
            releases = index.releases
            providers = dict(index.providers)
        for source in sorted(arguments.wheels, key=_version_of):
            _add_release(releases, providers, source)
    except (OSError, ValueError, KeyError, zipfile.BadZipFile) as error:
        print(f"error: {source}: {error}", file=sys.stderr)
        return 2
    _write(Index(releases, arguments.date.isoformat(), providers), arguments.index)
    print(f"{arguments.index} now joins {len(releases)} releases, up to {releases[-1]}.")
    return 0


def _version_of(wheel: Path) -> Version:
    return parse_wheel_filename(wheel.name)[1]


def _add_release(releases: list[str], providers: dict[str, Rows], wheel: Path) -> None:
    version = _version_of(wheel)
    if releases and version <= Version(releases[-1]):
        raise ValueError(f"the index has LiteLLM {releases[-1]} already, and takes only newer releases")
    with zipfile.ZipFile(wheel) as archive:
        listed = read_providers(archive.read(f"litellm/{FILE_NAME}"))
    for provider, rows in listed.items():
        providers[provider] = _joined(providers.get(provider, {}), rows, str(version))
    releases.append(str(version))


def _joined(known: Rows, listed: Rows, version: str) -> Rows:
    """A provider's rows after a release that has `listed` some. New names lead, and dropped ones are marked."""
    joined = {name: row for name, row in reversed(listed.items()) if name not in known}
    current = [name for name, row in known.items() if _is_listed(row)]
    is_still_listing = sum(name in listed for name in current) >= _LEAST_SHARE_KEPT * len(current)
    for name, row in known.items():
        if name in listed:
            joined[name] = _relisted(row, listed[name])
        elif row is not None and _is_listed(row) and is_still_listing:
            joined[name] = list(Facts(*row)._replace(dropped_in=version))
        else:
            joined[name] = row
    return joined


def _relisted(known: list[Any] | None, listed: list[Any] | None) -> list[Any] | None:
    """The row of a name that both the index and a release have. None stands for a model that is not for chat."""
    if listed is not None or known is None:
        return listed
    # LiteLLM has filed retired chat models under another mode, such as `gemini-1.5-flash` under `embedding`.
    if _is_listed(known) and Facts(*known).retirement_date:
        return known
    return None


def _is_listed(row: list[Any] | None) -> bool:
    return row is not None and not Facts(*row).dropped_in


def _write(index: Index, folder: Path) -> None:
    """Write an index with one model to a line, so that a diff shows what a release changed."""
    (folder / "providers").mkdir(parents=True, exist_ok=True)
    for provider, rows in index.providers.items():
        lines = [f"{_compact(name)}:{_compact(_without_defaults(row))}" for name, row in rows.items()]
        (folder / "providers" / f"{provider}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    header = {"date": index.date, "releases": index.releases}
    (folder / "releases.json").write_text(json.dumps(header, indent=1) + "\n", encoding="utf-8")


def _without_defaults(row: list[Any] | None) -> list[Any] | None:
    """A row without the empty values at its end, which `Facts` fills in again. It keeps its first."""
    if row is None:
        return None
    while len(row) > 1 and row[-1] in (None, ""):
        row = row[:-1]
    return row


def _compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


if __name__ == "__main__":
    sys.exit(main())
