"""Slips that are particular to a little-loops config. Each changes the files in place."""

import datetime
import json

import yaml
from text_mistakes import misspelt

from .generator import COMMAND, CONFIG, LOCAL, PATHS, SCHEMA, as_json, as_local, value

_ANY_VALUES = (None, True, False, 0, 7, -1, 2.5, "", " ", "8080", "src/", "false", [], ["a"], [3], [None], [[]], [{}])
_MAPPINGS = ({}, {"a": 1}, {"a": None}, {"enabled": False})
_YAML_ONLY = (datetime.date(2026, 1, 31), {2026: {"prefix": "Y"}}, {True: "32"})
_CHECKED_KEYWORDS = {"x-severity", "x-convert"}
_CHECKED = [path for path in PATHS if _CHECKED_KEYWORDS & SCHEMA.at(path).raw.keys()]
_SORT_KEYS = ("issues", "next_issue", "sort_keys")


def any_key_any_value(random, files):
    _put(random, files, random.choice(PATHS), random.choice(_ANY_VALUES + _MAPPINGS))


def checked_key_any_value(random, files):
    _put(random, files, random.choice(_CHECKED), random.choice(_ANY_VALUES + _MAPPINGS))


def converted_key_any_value(random, files):
    paths = [path for path in PATHS if "x-convert" in SCHEMA.at(path).raw]
    _put(random, files, random.choice(paths), random.choice(_ANY_VALUES + _MAPPINGS))


def value_that_only_yaml_has(random, files):
    path = random.choice([("issues", "categories"), ("cli", "colors", "fsm_edge_labels"), random.choice(_CHECKED)])
    _put(random, files, path, random.choice(_YAML_ONLY), LOCAL)


def misspelt_choice(random, files):
    path = random.choice([path for path in PATHS if "enum" in SCHEMA.at(path).raw])
    _put(random, files, path, misspelt(random, random.choice([one for one in SCHEMA.at(path).choices if one])))


def bad_sort_key(random, files):
    items = ({"key": "prority"}, {"direction": "asc"}, {"key": "effort", "direction": "down"}, {"key": None}, "effort")
    _put(random, files, _SORT_KEYS, [{"key": "impact"}, random.choice(items)])


def bad_model_hint(random, files):
    path = (random.choice(("codex", "claude", "qwen")), random.choice(("coding", "burst", "fast")))
    _put(random, files, ("orchestration", "model_hints", *path), random.choice(("opus", " ", True, False, None, 0)))


def bad_design_tokens(random, files):
    key = random.choice(("path", "active", "profiles_dir", "source"))
    _put(random, files, ("design_tokens", key), random.choice((None, 3, "", "docs", "design_md", ["a"])))


def misplaced_key(random, files):
    path = random.choice([path for path in PATHS if len(path) > 1])
    _put(random, files, random.choice((path[1:], (".".join(path),))), value(random, SCHEMA.at(path)))


def mistake_under_an_override(random, files):
    path = random.choice(_CHECKED)
    _put(random, files, path, random.choice(_ANY_VALUES), _config_of(files), "bugs")
    _put(random, files, path, random.choice((None, value(random, SCHEMA.at(path)))), LOCAL, "bugs")


def lenient_json(random, files):
    text = files.get(name := _config_of(files), "{\n}\n")
    spoilt = (text.replace("\n}", ",\n}"), f"// Settings\n{text}", text.replace('"', "'"), text + text)
    files[name] = random.choice((*spoilt, "", "[]", "null", '"text"', '{"loops": {"run_defaults": {"delay": NaN}}}'))


def spoilt_fence(random, files):
    text = files.get(LOCAL, as_local({"sync": False}))
    lines = text.splitlines(keepends=True)
    lines.insert(random.randrange(1, len(lines)), random.choice(("# --- mine ---\n", 'note: "a --- b"\n', "----\n")))
    indented = text.replace("\n", "\n  ")
    spoilt = (f"\n{text}", f"# Mine\n{text}", text[4:], text.replace("\n---", ""), "".join(lines), indented, f"-{text}")
    files[LOCAL] = random.choice(spoilt)


def scalar_that_yaml_refuses(random, files):
    line = f"install_source: {random.choice(('2026-13-45', '=', '!Ref x', '*gone', '@home'))}\n"
    files[LOCAL] = files.get(LOCAL, "---\n---\n").replace("---\n", f"---\n{line}", 1)


def config_in_another_place(random, files):
    if (name := _config_of(files)) in files:
        other = random.choice((".claude/ll-config.json", "ll-config.json", ".qwen/ll-config.json"))
        files[other] = files.pop(name) if random.random() < 0.5 else random.choice(("{", '{"sync": false}'))


def misspelt_placeholder(random, files):
    *holder, key = random.choice([path for path in PATHS if "*" not in path and len(path[-1]) > 2])
    files[COMMAND] = f"Use {{{{config.{'.'.join((*holder, misspelt(random, key)))}}}}}.\n"


SLIPS = (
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
    spoilt_fence,
    scalar_that_yaml_refuses,
    config_in_another_place,
    misspelt_placeholder,
)


def _config_of(files):
    return next((name for name in files if name.endswith("ll-config.json")), CONFIG)


def _put(random, files, path, item, name=None, free_key=None):
    name = name or random.choice((_config_of(files), LOCAL))
    if name == LOCAL:
        holder = root = yaml.safe_load(files.get(name, "---\n{}\n---").split("---")[1])
    else:
        holder = root = json.loads(files.get(name, "{}"))
    *sections, key = (step.replace("*", free_key or random.choice(("features", "notes"))) for step in path)
    for step in sections:
        if not isinstance(holder.get(step), dict):
            holder[step] = {}
        holder = holder[step]
    holder[key] = item
    files[name] = as_local(root) if name == LOCAL else as_json(root)
