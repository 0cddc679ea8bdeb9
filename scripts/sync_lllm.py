"""Write the table of what each release series of `lllm-core` lets a project import.

Give it the Python of one environment for each release. Each imports every module of its LLLM.

Exit status: 0 when done, 2 on bad input.
"""

import argparse
import importlib
import importlib.metadata
import json
import os
import pkgutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
TABLE = ROOT / "server" / "agent_config_ls" / "frameworks" / "lllm" / "python" / "exports.json"
DESCRIBE = "--describe"


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pythons", nargs="+", metavar="PYTHON", help="an environment's Python, oldest release first")
    arguments = parser.parse_args(argv)
    table: dict[str, Any] = {}
    for python in arguments.pythons:
        try:
            output = subprocess.run([python, "-B", __file__, DESCRIBE], check=True, stdout=subprocess.PIPE).stdout
        except (OSError, subprocess.CalledProcessError) as error:
            print(f"error: {error}", file=sys.stderr)
            return 2
        _add_release(table, json.loads(output))
    TABLE.write_text(json.dumps(table, indent=1) + "\n", encoding="utf-8")
    print(f"{TABLE} now has the series {', '.join(table)}.")
    return 0


def _add_release(table: dict[str, Any], release: dict[str, Any]) -> None:
    """Add a release to its series, which has every name that any of its releases has."""
    name = ".".join(release["version"].split(".")[:2])
    series = table.setdefault(name, {"versions": [], "modules": {}, "homes": {}})
    series["versions"].append(release["version"])
    series["homes"].update(release["homes"])
    for module, names in release["modules"].items():
        earlier = series["modules"].get(module, "")
        if names is None or earlier is None:
            series["modules"][module] = None
        else:
            series["modules"][module] = " ".join(sorted({*earlier.split(), *names}))


def _describe_installed_release() -> dict[str, Any]:
    """The public names of each module, and the best module to import each of LLLM's own from."""
    os.environ["LLLM_AUTO_INIT"] = "0"
    package = importlib.import_module("lllm")
    modules = {name: _import(name) for name in _module_names(Path(package.__path__[0]), "lllm")}
    imported = {name: module for name, module in modules.items() if module is not None}
    # A module's `__getattr__` may answer for names that `dir` leaves out.
    all_names = sorted({name for module in imported.values() for name in dir(module) if not name.startswith("_")})
    names_by_module: dict[str, list[str] | None] = dict.fromkeys(modules)
    homes: dict[str, str] = {}
    for module_name in sorted(imported, key=lambda name: _rank(name, imported[name])):
        module = imported[module_name]
        try:
            names = [name for name in all_names if hasattr(module, name)]
        except RuntimeError:
            # It loads its names on demand, from a library that is not installed.
            continue
        names_by_module[module_name] = names
        for name in names:
            origin = str(getattr(getattr(module, name), "__module__", ""))
            if origin == module_name or (origin.startswith("lllm.") and hasattr(module, "__path__")):
                homes.setdefault(name, module_name)
    return {"version": importlib.metadata.version("lllm-core"), "modules": names_by_module, "homes": homes}


def _module_names(folder: Path, package: str) -> list[str]:
    """A package and every module below it, even in a folder that has no `__init__.py`."""
    names = [package]
    names += [f"{package}.{module.name}" for module in pkgutil.iter_modules([str(folder)]) if not module.ispkg]
    for inner in sorted(folder.iterdir()):
        if inner.is_dir() and inner.name.isidentifier() and any(inner.glob("*.py")):
            names += _module_names(inner, f"{package}.{inner.name}")
    return names


def _import(name: str) -> ModuleType | None:
    """A module, or None if it needs a library that is not installed."""
    try:
        return importlib.import_module(name)
    except ImportError:
        return None


def _rank(name: str, module: ModuleType) -> tuple[bool, bool, int]:
    """Which module to suggest first: the native runtime's, then a package, then the shortest."""
    return not name.startswith("lllm.runtimes.native"), not hasattr(module, "__path__"), name.count(".")


if __name__ == "__main__":
    if sys.argv[1:] == [DESCRIBE]:
        print(json.dumps(_describe_installed_release()))
    else:
        sys.exit(main())
