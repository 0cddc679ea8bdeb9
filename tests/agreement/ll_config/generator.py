"""Valid little-loops projects: a JSON config in one of its places, local overrides and a command."""

import json

import yaml

from agent_config_ls.model.schema import load_schema

SCHEMA = load_schema("ll-config")
CONFIG, LOCAL, COMMAND = ".ll/ll-config.json", ".ll/ll.local.md", ".claude/commands/ll/check.md"
_PLACES = (CONFIG,) * 7 + ("ll-config.json", "ll-config.json", ".codex/ll-config.json", None)
_TEXTS = ("docs", "./app/", "./", "/", "lib/core", "notes.md", "Run the suite", "no", "1.0", " tmp ", "a: b # c")
_FREE_KEYS = ("bugs", "features", "enhancements", "epics", "tech-debt", "documentation", "X-Team", "BUG")


def generate(random):
    files = {"app/hooks.py": "class Audit:\n    pass\n", "docs/goals.md": "# Goals\n"}
    config, place = section(random, SCHEMA, share=random.choice((0.05, 0.15, 0.4))), random.choice(_PLACES)
    if place:
        files[place] = as_json(config)
    if place is None or random.random() < 0.6:
        files[LOCAL] = as_local(overrides(random, SCHEMA, config))
    if random.random() < 0.3:
        files[f".ll/design-tokens/profiles/{random.choice(('default', 'docs'))}/semantic.json"] = "{}\n"
    if random.random() < 0.1:
        files["DESIGN.md"] = "# Design\n"
    if random.random() < 0.5:
        paths = (".".join(random.choice(PATHS)).replace("*", random.choice(_FREE_KEYS[:4])) for _ in range(4))
        files[COMMAND] = "".join(f"Use `{{{{config.{path}}}}}`.\n" for path in paths)
    return files


def as_json(config):
    return json.dumps(config, indent=2, ensure_ascii=False) + "\n"


def as_local(values):
    return f"---\n{yaml.safe_dump(values, sort_keys=False, allow_unicode=True)}---\n\n# Notes\n\nscan: is slow here\n"


def section(random, schema, share=0.5):
    required = schema.raw.get("required", ())
    names = [name for name in schema.properties if name in required or random.random() < share]
    if schema.child("any other key"):
        names += random.sample(_FREE_KEYS, random.randrange(3))
    return {name: value(random, schema.child(name)) for name in names}


def value(random, schema):
    if schema.branches:
        return value(random, random.choice(schema.branches))
    if schema.choices:
        return random.choice(schema.choices)
    kind, raw = random.choice(schema.types), schema.raw
    if kind in ("integer", "number"):
        least = raw.get("minimum", 0)
        most = raw.get("maximum", least + 100)
        return random.randint(least, most) if kind == "integer" else round(random.uniform(least, most), 2)
    if kind == "array":
        return [value(random, schema.items) for _ in range(random.randrange(3))]
    if kind == "object":
        return section(random, schema)
    return random.choice(_TEXTS) if kind == "string" else None


def overrides(random, schema, base):
    """Keys of the base, replaced, merged into or deleted, among keys of its own and nulls that delete nothing."""
    result = {name: item if random.random() < 0.8 else None for name, item in section(random, schema, 0.08).items()}
    for name, item in base.items():
        if random.random() < 0.4:
            inner = schema.child(name)
            if random.random() < 0.2:
                result[name] = None
            else:
                result[name] = overrides(random, inner, item) if isinstance(item, dict) else value(random, inner)
    return result


def _paths(schema, path=()):
    """`*` stands for a free key."""
    free = {"*": inner} if (inner := schema.child("any other key")) else {}
    for name, inner in {**schema.properties, **free}.items():
        yield (*path, name)
        yield from _paths(inner, (*path, name))


PATHS = list(_paths(SCHEMA))
