"""Valid little-loops projects: a JSON config in one of its locations, local overrides and a command."""

import json

import yaml
from chance import chance

from agent_config_ls.model.schema import load_schema

SCHEMA = load_schema("ll-config")
CONFIG_FILE = ".ll/ll-config.json"
LOCAL_FILE = ".ll/ll.local.md"
COMMAND_FILE = ".claude/commands/ll/check.md"

# None stands for a project that has only local overrides.
_CONFIG_LOCATIONS = (CONFIG_FILE,) * 7 + ("ll-config.json", "ll-config.json", ".codex/ll-config.json", None)
_TEXTS = ("docs", "./app/", "./", "/", "lib/core", "notes.md", "Run the suite", "no", "1.0", " tmp ", "a: b # c")
# Keys for the mappings in which the user chooses the keys.
_FREE_KEYS = ("bugs", "features", "enhancements", "epics", "tech-debt", "documentation", "X-Team", "BUG")


def generate(random):
    """The files of a valid workspace."""
    files = {"app/hooks.py": "class Audit:\n    pass\n", "docs/goals.md": "# Goals\n"}
    share_of_keys = random.choice((0.05, 0.15, 0.4))
    config = _valid_mapping(random, SCHEMA, share_of_keys)
    location = random.choice(_CONFIG_LOCATIONS)
    if location is not None:
        files[location] = as_json(config)
    if location is None or chance(random, 0.6):
        files[LOCAL_FILE] = as_local_file(_overrides(random, SCHEMA, config))
    if chance(random, 0.3):
        profile = random.choice(("default", "docs"))
        files[f".ll/design-tokens/profiles/{profile}/semantic.json"] = "{}\n"
    if chance(random, 0.1):
        files["DESIGN.md"] = "# Design\n"
    if chance(random, 0.5):
        files[COMMAND_FILE] = _command(random)
    return files


def as_json(config):
    """The text of an `ll-config.json`."""
    return json.dumps(config, indent=2, ensure_ascii=False) + "\n"


def as_local_file(values):
    """The text of an `ll.local.md` with these values as its front matter. A line of its body looks like YAML too."""
    front_matter = yaml.safe_dump(values, sort_keys=False, allow_unicode=True)
    return f"---\n{front_matter}---\n\n# Notes\n\nscan: is slow here\n"


def placeholder(dotted_path):
    """The placeholder by which a command reads a setting, such as `{{config.project.name}}`."""
    return "{{config." + dotted_path + "}}"


def valid_value(random, schema):
    """A value that a schema accepts."""
    if schema.branches:
        return valid_value(random, random.choice(schema.branches))
    if schema.choices:
        return random.choice(schema.choices)
    value_type = random.choice(schema.types)
    if value_type in ("integer", "number"):
        minimum = schema.raw.get("minimum", 0)
        maximum = schema.raw.get("maximum", minimum + 100)
        if value_type == "integer":
            return random.randint(minimum, maximum)
        return round(random.uniform(minimum, maximum), 2)
    if value_type == "array":
        length = random.randrange(3)
        return [valid_value(random, schema.items) for _ in range(length)]
    if value_type == "object":
        return _valid_mapping(random, schema, share_of_keys=0.5)
    if value_type == "string":
        return random.choice(_TEXTS)
    return None


def _valid_mapping(random, schema, share_of_keys):
    """A mapping with the required keys, a share of the optional ones, and some free keys if it takes any."""
    required = schema.raw.get("required", ())
    names = [name for name in schema.properties if name in required or chance(random, share_of_keys)]
    if _schema_of_free_keys(schema):
        names += random.sample(_FREE_KEYS, random.randrange(3))
    return {name: valid_value(random, schema.child(name)) for name in names}


def _overrides(random, schema, base):
    """Overrides that replace, merge into or delete keys of the base, with new keys and nulls that delete nothing."""
    overrides = _valid_mapping(random, schema, share_of_keys=0.08)
    for name in overrides:
        is_kept = chance(random, 0.8)
        if not is_kept:
            overrides[name] = None
    for name, base_value in base.items():
        is_overridden = chance(random, 0.4)
        if not is_overridden:
            continue
        if chance(random, 0.2):
            overrides[name] = None
        elif isinstance(base_value, dict):
            overrides[name] = _overrides(random, schema.child(name), base_value)
        else:
            overrides[name] = valid_value(random, schema.child(name))
    return overrides


def _command(random):
    """The text of a command with four placeholders."""
    lines = []
    for _ in range(4):
        dotted_path = ".".join(random.choice(KEY_PATHS))
        dotted_path = dotted_path.replace("*", random.choice(_FREE_KEYS[:4]))
        lines.append(f"Use `{placeholder(dotted_path)}`.\n")
    return "".join(lines)


def _schema_of_free_keys(schema):
    """The schema of the values under keys that the user chooses. None if a mapping has no such keys."""
    return schema.child("any other key")


def _key_paths(schema, path=()):
    """Yields the path of every key under a schema. `*` stands for a free key."""
    children = dict(schema.properties)
    free_key_schema = _schema_of_free_keys(schema)
    if free_key_schema:
        children["*"] = free_key_schema
    for name, child in children.items():
        yield (*path, name)
        yield from _key_paths(child, (*path, name))


KEY_PATHS = list(_key_paths(SCHEMA))
