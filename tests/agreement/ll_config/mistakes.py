"""Mistakes that are particular to a little-loops config. Each is (random, files) -> None, and changes `files`."""

import datetime
import json

import yaml
from chance import chance
from text_mistakes import misspelt

from .generator import (
    COMMAND_FILE,
    CONFIG_FILE,
    KEY_PATHS,
    LOCAL_FILE,
    SCHEMA,
    as_json,
    as_local_file,
    placeholder,
    valid_value,
)

_SCALARS = (None, True, False, 0, 7, -1, 2.5, "", " ", "8080", "src/", "false")
_LISTS = ([], ["a"], [3], [None], [[]], [{}])
_MAPPINGS = ({}, {"a": 1}, {"a": None}, {"enabled": False})
_ANY_VALUES = _SCALARS + _LISTS + _MAPPINGS
_YAML_ONLY_VALUES = (datetime.date(2026, 1, 31), {2026: {"prefix": "Y"}}, {True: "32"})
# The keys whose values little-loops checks or converts as it loads them, which our schema marks.
_CHECKED_PATHS = [path for path in KEY_PATHS if {"x-severity", "x-convert"} & SCHEMA.at(path).raw.keys()]


def any_key_any_value(random, files):
    """Sets any key to a value of any type."""
    path = random.choice(KEY_PATHS)
    _set_in_either_file(random, files, path, random.choice(_ANY_VALUES))


def checked_key_any_value(random, files):
    """Sets a key that little-loops checks to a value of any type."""
    path = random.choice(_CHECKED_PATHS)
    _set_in_either_file(random, files, path, random.choice(_ANY_VALUES))


def converted_key_any_value(random, files):
    """Sets a key that little-loops converts to a value of any type."""
    path = random.choice([path for path in KEY_PATHS if "x-convert" in SCHEMA.at(path).raw])
    _set_in_either_file(random, files, path, random.choice(_ANY_VALUES))


def value_that_only_yaml_has(random, files):
    """Puts a date, or a key that is not text, in the local overrides."""
    checked_path = random.choice(_CHECKED_PATHS)
    path = random.choice([("issues", "categories"), ("cli", "colors", "fsm_edge_labels"), checked_path])
    value = random.choice(_YAML_ONLY_VALUES)
    _set(files, LOCAL_FILE, _with_free_keys(random, path), value)


def misspelt_choice(random, files):
    """Sets a key to a misspelling of one of its choices."""
    path = random.choice([path for path in KEY_PATHS if "enum" in SCHEMA.at(path).raw])
    choice = random.choice([choice for choice in SCHEMA.at(path).choices if choice])
    _set_in_either_file(random, files, path, misspelt(random, choice))


def bad_sort_key(random, files):
    """Lists a bad sort key after a good one."""
    items = ({"key": "prority"}, {"direction": "asc"}, {"key": "effort", "direction": "down"}, {"key": None}, "effort")
    sort_keys = [{"key": "impact"}, random.choice(items)]
    _set_in_either_file(random, files, ("issues", "next_issue", "sort_keys"), sort_keys)


def bad_model_hint(random, files):
    """Sets a model hint whose host, name or value may be wrong."""
    host = random.choice(("codex", "claude", "qwen"))
    hint = random.choice(("coding", "burst", "fast"))
    value = random.choice(("opus", " ", True, False, None, 0))
    _set_in_either_file(random, files, ("orchestration", "model_hints", host, hint), value)


def bad_design_tokens(random, files):
    """Sets a key of `design_tokens` to a value that may be wrong."""
    key = random.choice(("path", "active", "profiles_dir", "source"))
    value = random.choice((None, 3, "", "docs", "design_md", ["a"]))
    _set_in_either_file(random, files, ("design_tokens", key), value)


def misplaced_key(random, files):
    """Writes a key without its outermost section, or as one dotted key."""
    path = random.choice([path for path in KEY_PATHS if len(path) > 1])
    dotted_key = ".".join(path)
    wrong_path = random.choice((path[1:], (dotted_key,)))
    _set_in_either_file(random, files, wrong_path, valid_value(random, SCHEMA.at(path)))


def mistake_under_an_override(random, files):
    """Puts a bad value in the JSON config, and replaces or deletes it in the local overrides."""
    schema_path = random.choice(_CHECKED_PATHS)
    path = [step.replace("*", "bugs") for step in schema_path]
    _set(files, _json_config_of(files), path, random.choice(_SCALARS + _LISTS))
    good_value = valid_value(random, SCHEMA.at(schema_path))
    _set(files, LOCAL_FILE, path, random.choice((None, good_value)))


def lenient_json(random, files):
    """Writes what only a lenient JSON parser reads, or JSON that is no mapping."""
    file = _json_config_of(files)
    text = files.get(file, "{\n}\n")
    bad_texts = (
        text.replace("\n}", ",\n}"),
        f"// Settings\n{text}",
        text.replace('"', "'"),
        text + text,
        "",
        "[]",
        "null",
        '"text"',
        '{"loops": {"run_defaults": {"delay": NaN}}}',
    )
    files[file] = random.choice(bad_texts)


def broken_fence(random, files):
    """Moves, removes or changes a `---` of the front matter, or puts another inside it."""
    text = files.get(LOCAL_FILE, as_local_file({"sync": False}))
    lines = text.splitlines(keepends=True)
    index = random.randrange(1, len(lines))
    lines.insert(index, random.choice(("# --- mine ---\n", 'note: "a --- b"\n', "----\n")))
    bad_texts = (
        f"\n{text}",
        f"# Mine\n{text}",
        text.removeprefix("---\n"),
        text.replace("\n---", ""),
        "".join(lines),
        text.replace("\n", "\n  "),
        f"-{text}",
    )
    files[LOCAL_FILE] = random.choice(bad_texts)


def scalar_that_yaml_refuses(random, files):
    """Starts the front matter with a value that PyYAML cannot load."""
    scalar = random.choice(("2026-13-45", "=", "!Ref x", "*gone", "@home"))
    text = files.get(LOCAL_FILE, "---\n---\n")
    files[LOCAL_FILE] = text.replace("---\n", f"---\ninstall_source: {scalar}\n", 1)


def config_in_another_location(random, files):
    """Moves the JSON config, or adds a second one that is bad."""
    file = _json_config_of(files)
    if file not in files:
        return
    other_file = random.choice((".claude/ll-config.json", "ll-config.json", ".qwen/ll-config.json"))
    if chance(random, 0.5):
        files[other_file] = files.pop(file)
    else:
        files[other_file] = random.choice(("{", '{"sync": false}'))


def misspelt_placeholder(random, files):
    """Writes a command whose placeholder has its last key misspelt."""
    *sections, key = random.choice([path for path in KEY_PATHS if "*" not in path and len(path[-1]) > 2])
    dotted_path = ".".join([*sections, misspelt(random, key)])
    files[COMMAND_FILE] = f"Use {placeholder(dotted_path)}.\n"


MISTAKES = (
    any_key_any_value,
    checked_key_any_value,
    converted_key_any_value,
    value_that_only_yaml_has,
    misspelt_choice,
    bad_sort_key,
    bad_model_hint,
    bad_design_tokens,
    misplaced_key,
    mistake_under_an_override,
    lenient_json,
    broken_fence,
    scalar_that_yaml_refuses,
    config_in_another_location,
    misspelt_placeholder,
)


def _json_config_of(files):
    """The path of the workspace's JSON config, or the usual path if it has none."""
    for file in files:
        if file.endswith("ll-config.json"):
            return file
    return CONFIG_FILE


def _set_in_either_file(random, files, path, value):
    """Sets a key in the JSON config or in the local overrides."""
    file = random.choice((_json_config_of(files), LOCAL_FILE))
    _set(files, file, _with_free_keys(random, path), value)


def _with_free_keys(random, path):
    """A key path with a name in place of each `*`."""
    return [step.replace("*", random.choice(("features", "notes"))) for step in path]


def _set(files, file, path, value):
    """Sets a key in a file. The file, and each section on the way, is made if need be."""
    if file == LOCAL_FILE:
        front_matter = files.get(file, "---\n{}\n---").split("---")[1]
        config = yaml.safe_load(front_matter)
        as_text = as_local_file
    else:
        config = json.loads(files.get(file, "{}"))
        as_text = as_json
    *sections, key = path
    mapping = config
    for section in sections:
        if not isinstance(mapping.get(section), dict):
            mapping[section] = {}
        mapping = mapping[section]
    mapping[key] = value
    files[file] = as_text(config)
