"""What each release series of LLLM lets a project import, and which series a project may use."""

from __future__ import annotations

import json
from functools import cache
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.files import Files
from agent_config_ls.model.python_imports import modules_mentioning
from agent_config_ls.model.releases import installed_package, installed_version, nearest_installed_package

# 0.2 moved the agents, prompts and tactics here.
NATIVE_RUNTIME = "lllm.runtimes.native"


class Series(NamedTuple):
    """The releases that share a first two numbers, such as `0.2`.

    `names_by_module` has None for a module whose names are not known. `homes` has the module to import a name from.
    """

    name: str
    versions: list[str]
    names_by_module: dict[str, str | None]
    homes: dict[str, str]

    def has(self, module: str, name: str | None = None) -> bool:
        """Whether a module exists, and may have a name or a submodule of that name."""
        if module not in self.names_by_module:
            return False
        names = self.names_by_module[module]
        if name is None or names is None or name.startswith("_") or name == "*":
            return True
        return name in names.split() or f"{module}.{name}" in self.names_by_module

    @property
    def has_native_runtime(self) -> bool:
        """Whether `lllm.Tactic` is the protocol's class, and not the one that packages define tactics with."""
        return self.has(NATIVE_RUNTIME)


@cache
def all_series() -> list[Series]:
    """The series that we know, newest first. `scripts/sync_lllm.py` writes their table."""
    table = json.loads(resources.files(__package__).joinpath("exports.json").read_text(encoding="utf-8"))
    return [Series(name, each["versions"], each["modules"], each["homes"]) for name, each in reversed(table.items())]


def possible_series(files: Files, folder: Path) -> list[Series]:
    """The series that the project in a folder may run on, newest first. None if it has a release that we do not know.

    The installed release decides, then the pinned one, and then whether the project imports the native runtime.
    """
    allowed = declared_series(files, folder)
    if len(allowed) > 1 and files.fact(_imports_native_runtime, folder):
        return [series for series in allowed if series.has_native_runtime]
    return allowed


def declared_series(files: Files, folder: Path) -> list[Series]:
    """The same as `possible_series`, without a look at the project's Python."""
    # Imported on first use, since no config needs the parser of version ranges.
    from agent_config_ls.model.pinned_releases import project_pin

    package = installed_package(files, folder, "lllm") or nearest_installed_package(files, folder / "lllm.toml", "lllm")
    if package is not None:
        version = installed_version(files, package) or "unknown"
        return [series for series in all_series() if any(known.startswith(version) for known in series.versions)]
    pin = project_pin(files, folder, "lllm-core")
    if pin is None:
        return all_series()
    return [series for series in all_series() if any(version in pin.specifiers for version in series.versions)]


def _imports_native_runtime(files: Files, folder: Path) -> bool:
    for module in modules_mentioning(files, folder, "lllm.runtimes"):
        for bindings in module.bindings.values():
            if any((each.module or "").startswith("lllm.runtimes") and not each.is_conditional for each in bindings):
                return True
    return False
