"""The index of built-in loops: their structure and names, without their prompts, scripts and other prose."""

import ast
import json
import math
import re
from collections.abc import Callable
from pathlib import Path

import yaml

from .reading import InputError, assigned_values, parse_file, require_mapping, string_literal

# What the index holds in place of a text that it leaves out.
ELIDED = "…"

# Their text is the authors' work even when it is a single word.
_PROSE_KEYS = (
    "action",
    "commands",
    "context",
    "description",
    "error_patterns",
    "pairs",
    "params",
    "pattern",
    "prompt",
    "question",
    "schema",
)
# Resolution follows their text, so it must survive whatever it looks like.
_REFERENCE_KEYS = ("capture", "flow", "fragment", "from", "import", "initial", "loop", "name", "next", "on", "route")
# Authors choose the keys of these, so a state called `prompt` is not a prompt.
_KEYS_WITH_NAMED_ENTRIES = ("fragments", "parameters", "state_defs", "states", "verdict_map", "with")
# Under any other key, a text is kept only if it is one such word.
_SHORT_WORD = re.compile(r"\S{0,60}")


def build_index(package: Path) -> str:
    """The text of the index, with one file per line so that a diff shows which loops a release changed."""
    folder = package / "loops"
    names = sorted(file.relative_to(folder).as_posix() for file in folder.rglob("*.yaml"))
    lines = []
    for name in names:
        # The wheel ships leftovers of its authors' runs in hidden folders.
        if any(part.startswith(".") for part in name.split("/")):
            continue
        skeleton = parse_file(folder / name, _parse_skeleton)
        compact_json = json.dumps(skeleton, ensure_ascii=False, separators=(",", ":"))
        lines.append(f"{json.dumps(name)}: {compact_json}")
    if not lines:
        raise InputError(f"{folder} holds no loops.")
    release = json.dumps(_release_version(package))
    files = ",\n".join(lines)
    return f'{{"release": {release}, "files": {{\n{files}\n}}}}\n'


def is_up_to_date(file: Path, index: str) -> bool:
    """Whether a file exists and holds this index."""
    # Read as text, so that a checkout with CRLF line ends is not stale.
    return file.is_file() and file.read_text(encoding="utf-8", errors="replace") == index


def write_index(file: Path, index: str) -> None:
    """Write an index to a file. Raises `InputError` if that fails."""
    try:
        file.write_text(index, encoding="utf-8", newline="\n")
    except OSError as error:
        raise InputError(f"cannot write {file}: {error.strerror}") from error


def _release_version(package: Path) -> str:
    file = package / "__init__.py"
    module = parse_file(file, ast.parse)
    for value in assigned_values([module], "__version__"):
        version = string_literal(value)
        if version:
            return version
    raise InputError(f"{file} does not set __version__ to a string.")


def _parse_skeleton(text: str) -> object:
    return _skeleton(require_mapping(yaml.safe_load(text)))


def _skeleton(value: object) -> object:
    """A loop, or a part of one, with its prose left out."""
    if isinstance(value, dict):
        return {_key_text(key): _skeleton_under_key(_key_text(key), item) for key, item in value.items()}
    if isinstance(value, list):
        return [_skeleton(item) for item in value]
    return _keep_texts(value, _SHORT_WORD.fullmatch)


def _skeleton_under_key(key: str, value: object) -> object:
    if key in _PROSE_KEYS:
        # An empty text stays, since it means "not supplied" to `required_inputs`.
        return _keep_texts(value, lambda text: text == "")
    if key in _REFERENCE_KEYS or key.startswith("on_"):
        return _keep_texts(value, lambda text: True)
    if key in _KEYS_WITH_NAMED_ENTRIES and isinstance(value, dict):
        return {_key_text(name): _skeleton(entry) for name, entry in value.items()}
    return _skeleton(value)


def _keep_texts(value: object, should_keep: Callable[[str], object]) -> object:
    """A value that JSON can hold, with `ELIDED` in place of each text, at any depth, that is not to be kept."""
    if isinstance(value, dict):
        return {_key_text(key): _keep_texts(item, should_keep) for key, item in value.items()}
    if isinstance(value, list):
        return [_keep_texts(item, should_keep) for item in value]
    if isinstance(value, str) and should_keep(value):
        return value
    # YAML also has dates and infinities, which JSON cannot hold.
    if value is None or isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    return ELIDED


def _key_text(key: object) -> str:
    # YAML 1.1 reads the `on` of `artifact_output` as a boolean, and little-loops takes it back as `on`.
    if key is True:
        return "on"
    return str(key)
