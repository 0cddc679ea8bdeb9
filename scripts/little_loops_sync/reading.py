"""Finding a little-loops release, and reading its files as data."""

import ast
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import yaml

T = TypeVar("T")

# Where the package lies below a site-packages folder, a POSIX environment and a Windows one.
_PACKAGE_PATTERNS = ("little_loops", "lib*/python*/site-packages/little_loops", "Lib/site-packages/little_loops")


class InputError(Exception):
    """Something named on the command line cannot be used."""


def find_package(path: Path) -> Path:
    """The `little_loops` package that a path is or holds. Raises `InputError` unless there is exactly one."""
    if not path.is_dir():
        raise InputError(f"{path} is not a folder.")
    if (path / "config-schema.json").is_file():
        return path
    packages: set[Path] = set()
    for pattern in _PACKAGE_PATTERNS:
        # Resolved because `lib64` is often a link to `lib`.
        packages.update(folder.resolve() for folder in path.glob(pattern) if folder.is_dir())
    if not packages:
        raise InputError(f"{path} is neither a little_loops package nor an environment that holds one.")
    if len(packages) > 1:
        names = ", ".join(str(package) for package in sorted(packages))
        raise InputError(f"{path} holds several copies of little_loops. Name one: {names}")
    return packages.pop()


def parse_file(file: Path, parse: Callable[[str], T]) -> T:
    """What `parse` makes of a file's text. Raises `InputError` if the file cannot be read or parsed."""
    try:
        return parse(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from error
    except (ValueError, SyntaxError, RecursionError, yaml.YAMLError) as error:
        raise InputError(f"cannot parse {file}: {error}") from error


def require_mapping(value: object) -> dict[Any, Any]:
    """The value if it is a mapping. Otherwise it raises `ValueError`, which `parse_file` reports."""
    if not isinstance(value, dict):
        raise ValueError("a mapping was expected")
    return value


def assigned_values(modules: Iterable[ast.Module], name: str) -> Iterator[ast.expr]:
    """The expressions that these modules assign to a name at their top level."""
    for module in modules:
        for statement in module.body:
            match statement:
                case ast.Assign(targets=[target], value=value) | ast.AnnAssign(target=target, value=value):
                    if value is not None and ast.unparse(target) == name:
                        yield value


def string_literal(node: ast.AST) -> str | None:
    """The value of a string literal, or None for any other node."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return node.value
    return None
