"""Bring our little-loops data up to date with an installed release.

Rebuilds the index of built-in loops and lists the keys that the release has and our schemas lack.
The release is only read as data, so its dependencies need not be installed and none of its code runs.

Exit status: 0 when done, 1 when --check finds work to do, 2 on bad input.
"""

import argparse
import ast
import json
import math
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import yaml

ROOT = Path(__file__).resolve().parent.parent
INDEX = ROOT / "server" / "agent_config_ls" / "frameworks" / "little_loops" / "loops" / "locate" / "builtins.json"
SCHEMAS = ROOT / "schemas"

ELIDED = "…"
ANY_KEY = "*"
ANY_ITEM = "[]"

# Their text is the authors' work even when it is a single word.
_PROSE_KEYS = frozenset(
    {"action", "commands", "context", "description", "error_patterns", "pairs", "params", "pattern", "prompt"}
    | {"question", "schema"}
)
# Resolution follows their text, so it must survive whatever it looks like.
_REFERENCE_KEYS = frozenset(
    {"capture", "flow", "fragment", "from", "import", "initial", "loop", "name", "next", "on", "route"}
)
# Authors choose the keys of these, so a state called `prompt` is not a prompt.
_NAMED_ENTRIES = frozenset({"fragments", "parameters", "state_defs", "states", "verdict_map", "with"})
_SHORT_WORD = re.compile(r"\S{0,60}")

# Fragment expansion writes these into a state; nobody writes them in a file.
_INTERNAL_KEYS = frozenset({"fragment_bindings", "fragment_name", "fragment_parameters"})

KeyPath = tuple[str, ...]
T = TypeVar("T")


class InputError(Exception):
    """Something named on the command line cannot be used."""


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("path", type=Path, metavar="PATH", help="a little_loops package folder, or its environment")
    parser.add_argument("--index", type=Path, default=INDEX, metavar="FILE", help="use this index instead of ours")
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 if anything is out of date")
    arguments = parser.parse_args(argv)
    try:
        package = find_package(arguments.path)
        index = build_index(package)
        lacking = lacking_keys(package)
        stale = not _holds(arguments.index, index)
        if stale and not arguments.check:
            _write(arguments.index, index)
    except (InputError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2

    status = "is up to date" if not stale else "is stale" if arguments.check else "was written"
    print(f"{arguments.index} {status}.")
    print("\n".join(lacking) or "The schemas lack no keys.")
    return 1 if arguments.check and (stale or lacking) else 0


def find_package(path: Path) -> Path:
    if not path.is_dir():
        raise InputError(f"{path} is not a folder.")
    if (path / "config-schema.json").is_file():
        return path
    places = ("little_loops", "lib*/python*/site-packages/little_loops", "Lib/site-packages/little_loops")
    # Resolved because `lib64` is often a link to `lib`.
    found = sorted({folder.resolve() for place in places for folder in path.glob(place) if folder.is_dir()})
    if not found:
        raise InputError(f"{path} is neither a little_loops package nor an environment that holds one.")
    if len(found) > 1:
        raise InputError(f"{path} holds several copies of little_loops. Name one: {', '.join(map(str, found))}")
    return found[0]


def build_index(package: Path) -> str:
    """The text of the index, with one file per line so that a diff shows which loops a release changed."""
    folder = package / "loops"
    lines = []
    for name in sorted(file.relative_to(folder).as_posix() for file in folder.rglob("*.yaml")):
        # The wheel ships leftovers of its authors' runs in hidden folders.
        if not any(part.startswith(".") for part in name.split("/")):
            outline = _read(folder / name, lambda text: skeleton(_mapping(yaml.safe_load(text))))
            lines.append(f"{json.dumps(name)}: {json.dumps(outline, ensure_ascii=False, separators=(',', ':'))}")
    if not lines:
        raise InputError(f"{folder} holds no loops.")
    files = ",\n".join(lines)
    return f'{{"release": {json.dumps(_release(package))}, "files": {{\n{files}\n}}}}\n'


def skeleton(value: object) -> object:
    """A loop's structure and names, without its prompts, scripts and other prose."""
    if isinstance(value, dict):
        return {_key_text(key): _skeleton_under(_key_text(key), item) for key, item in value.items()}
    if isinstance(value, list):
        return [skeleton(item) for item in value]
    return _filter_text(value, _SHORT_WORD.fullmatch)


def lacking_keys(package: Path) -> list[str]:
    """One line for each key that the release knows and a schema of ours does not."""
    lines = []
    for name, keys in (("ll-config", _config_keys(package)), ("ll-loop", _loop_keys(package))):
        file = SCHEMAS / f"{name}.schema.json"
        schema = _read(file, json.loads)
        lacking = {path for path in keys if path and not _describes(schema, schema, path)}
        lines += [f"{file.name} lacks {'.'.join(path)}" for path in sorted(lacking) if path[:-1] not in lacking]
    return lines


def _skeleton_under(key: str, value: object) -> object:
    if key in _PROSE_KEYS:
        # An empty text stays, since it means "not supplied" to `required_inputs`.
        return _filter_text(value, lambda text: not text)
    if key in _REFERENCE_KEYS or key.startswith("on_"):
        return _filter_text(value, lambda text: True)
    if key in _NAMED_ENTRIES and isinstance(value, dict):
        return {_key_text(name): skeleton(entry) for name, entry in value.items()}
    return skeleton(value)


def _filter_text(value: object, keep: Callable[[str], object]) -> object:
    if isinstance(value, dict):
        return {_key_text(key): _filter_text(item, keep) for key, item in value.items()}
    if isinstance(value, list):
        return [_filter_text(item, keep) for item in value]
    if isinstance(value, str):
        return value if keep(value) else ELIDED
    # YAML has dates and infinities, which JSON cannot hold.
    if value is None or isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    return ELIDED


def _key_text(key: object) -> str:
    # YAML 1.1 reads the `on` of `artifact_output` as a boolean, and little-loops takes it back as `on`.
    return "on" if key is True else str(key)


def _release(package: Path) -> str:
    file = package / "__init__.py"
    for value in _assigned([_read(file, ast.parse)], "__version__"):
        if release := _text(value):
            return release
    raise InputError(f"{file} does not set __version__ to a string.")


def _config_keys(package: Path) -> set[KeyPath]:
    declared = _read(package / "config-schema.json", lambda text: set(_declared(_mapping(json.loads(text)), ())))
    classes = _classes(_modules(package / "config"))
    if "BRConfig" not in classes:
        raise InputError(f"{package / 'config'} does not define BRConfig.")
    return declared | set(_keys_read(classes["BRConfig"], {"self._raw_config": ()}, classes))


def _loop_keys(package: Path) -> set[KeyPath]:
    modules = _modules(package / "fsm")
    classes = _classes(modules)
    if "FSMLoop" not in classes:
        raise InputError(f"{package / 'fsm'} does not define FSMLoop.")
    keys = {path for path in _keys_loaded("FSMLoop", (), classes) if _INTERNAL_KEYS.isdisjoint(path)}
    # Keys such as `from` and `flow` are resolved away before FSMLoop sees the file.
    for value in _assigned(modules, "KNOWN_TOP_LEVEL_KEYS"):
        keys |= {(key,) for node in ast.walk(value) if (key := _text(node))}
    return keys


def _declared(schema: object, path: KeyPath) -> Iterator[KeyPath]:
    if not isinstance(schema, dict):
        return
    yield path
    for key, child in _mapping(schema.get("properties", {})).items():
        yield from _declared(child, (*path, key))
    yield from _declared(schema.get("additionalProperties"), (*path, ANY_KEY))
    yield from _declared(schema.get("items"), (*path, ANY_ITEM))
    for branch in schema.get("anyOf") or schema.get("oneOf") or ():
        yield from _declared(branch, path)


def _keys_loaded(name: str, path: KeyPath, classes: dict[str, ast.ClassDef]) -> Iterator[KeyPath]:
    """The keys that `name.from_dict` reads when it is given the mapping at `path`."""
    # A class that nests itself would otherwise never end.
    others = {other: node for other, node in classes.items() if other != name}
    for method in classes[name].body:
        if isinstance(method, ast.FunctionDef) and method.name == "from_dict" and method.args.args:
            data = next((arg.arg for arg in method.args.args if arg.arg != "cls"), "")
            yield from _keys_read(method, {data: path}, others)


def _keys_read(code: ast.AST, known: dict[str, KeyPath], classes: dict[str, ast.ClassDef]) -> Iterator[KeyPath]:
    """The keys that `code` reads; `known` gives the place in the file that each variable holds, and grows."""
    match code:
        case ast.Assign(targets=[target], value=value) | ast.AnnAssign(target=target, value=value):
            if (path := _path_of(value, known)) is not None:
                known[ast.unparse(target)] = path
        case ast.For(target=target, iter=source) | ast.comprehension(target=target, iter=source):
            _bind_loop_variable(target, source, known)
        case ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr="from_dict"), args=[data, *_]):
            if name in classes and (path := _path_of(data, known)) is not None:
                yield from _keys_loaded(name, path, classes)
    if path := _path_of(code, known):
        yield path
    # A comprehension binds its variables after the expression that uses them.
    for child in sorted(ast.iter_child_nodes(code), key=lambda node: not isinstance(node, ast.comprehension)):
        yield from _keys_read(child, known, classes)


def _bind_loop_variable(target: ast.expr, source: ast.expr, known: dict[str, KeyPath]) -> None:
    step = ANY_ITEM
    match target, source:
        case ast.Tuple(elts=[_, entry]), ast.Call(func=ast.Attribute(value=mapping, attr="items")):
            target, source, step = entry, mapping, ANY_KEY
    if (path := _path_of(source, known)) is None:
        known.pop(ast.unparse(target), None)
    else:
        known[ast.unparse(target)] = (*path, step)


def _path_of(node: ast.AST | None, known: dict[str, KeyPath]) -> KeyPath | None:
    match node:
        case ast.Name() | ast.Attribute():
            return known.get(ast.unparse(node))
        case ast.BoolOp(values=[first, *_]) | ast.IfExp(body=first) | ast.Call(func=ast.Name(id="dict"), args=[first]):
            return _path_of(first, known)
        case (
            ast.Call(func=ast.Attribute(value=owner, attr="get"), args=[key, *_])
            | ast.Subscript(value=owner, slice=key)
            | ast.Compare(left=key, ops=[ast.In() | ast.NotIn()], comparators=[owner])
        ):
            path, name = _path_of(owner, known), _text(key)
            if path is not None and name:
                return (*path, name)
    return None


def _describes(root: dict[str, Any], node: object, path: KeyPath) -> bool:
    if not isinstance(node, dict):
        return False
    if all(step in (ANY_KEY, ANY_ITEM) for step in path):
        return True
    if "$ref" in node:
        node = root["definitions"][node["$ref"].rpartition("/")[2]] | node
    if any(_describes(root, branch, path) for branch in node.get("anyOf", ())):
        return True
    properties = node.get("properties", {})
    if path[0] == ANY_ITEM:
        children = [node.get("items")]
    elif path[0] == ANY_KEY:
        children = [node.get("additionalProperties"), *properties.values()]
    else:
        # Patterns do not count: a new `on_*` key with a meaning of its own needs its own description.
        children = [properties.get(path[0])]
    return any(_describes(root, child, path[1:]) for child in children)


def _modules(folder: Path) -> list[ast.Module]:
    return [_read(file, ast.parse) for file in sorted(folder.rglob("*.py"))]


def _classes(modules: Iterable[ast.Module]) -> dict[str, ast.ClassDef]:
    return {node.name: node for module in modules for node in module.body if isinstance(node, ast.ClassDef)}


def _assigned(modules: Iterable[ast.Module], name: str) -> Iterator[ast.expr]:
    for module in modules:
        for statement in module.body:
            match statement:
                case ast.Assign(targets=[target], value=value) | ast.AnnAssign(target=target, value=value):
                    if value is not None and ast.unparse(target) == name:
                        yield value


def _text(node: ast.AST) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _mapping(value: object) -> dict[Any, Any]:
    if not isinstance(value, dict):
        raise ValueError("a mapping was expected")
    return value


def _read(file: Path, parse: Callable[[str], T]) -> T:
    try:
        return parse(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from error
    except (ValueError, SyntaxError, RecursionError, yaml.YAMLError) as error:
        raise InputError(f"cannot parse {file}: {error}") from error


def _holds(file: Path, text: str) -> bool:
    # Read as text, so that a checkout with CRLF line ends is not stale.
    return file.is_file() and file.read_text(encoding="utf-8", errors="replace") == text


def _write(file: Path, text: str) -> None:
    try:
        file.write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise InputError(f"cannot write {file}: {error.strerror}") from error


if __name__ == "__main__":
    sys.exit(main())
