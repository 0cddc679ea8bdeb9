"""Mistakes that only an orxhestra spec can have. Each is (random, files) -> None, and changes `files` in place."""

import functools

import yaml
from chance import some_of

from .generator import SPEC_FILE, as_yaml

_BAD_IMPORT_PATHS = (
    "shop:find_order",
    "shop/orders.refund",
    "shop.orders",
    "review.Verdict.copy",
    "shop.refund",
    "review.py",
    "",
)
_WRONG_FUNCTIONS = ("review.LIMIT", "review.json", "review.SAMPLE", "shpo.find_order", "shops.orders.refund")
_WRONG_SCHEMAS = ("review.again", "review.Note", "review.SAMPLE", "shop.orders.refund", "reviw.Verdict")
_BAD_SESSION_SERVICES = ("database", "sqlite:///chats.db", "postgres://db/chats", "${URL}", "sqlite")


def _edits_the_spec(edit):
    """Makes a mistake of `edit(random, spec, name, agent)`, which is given the loaded spec and one of its agents."""

    @functools.wraps(edit)
    def mistake(random, files):
        spec = yaml.safe_load(files[SPEC_FILE])
        name = random.choice(list(spec["agents"]))
        edit(random, spec, name, spec["agents"][name])
        files[SPEC_FILE] = as_yaml(random, spec)

    return mistake


@_edits_the_spec
def close_a_cycle(random, spec, name, agent):
    """Makes an agent refer to itself or to the main agent."""
    target = random.choice((spec["main_agent"], name))
    if "agents" in agent:
        agent["agents"].append(target)
    else:
        agent["tools"] = [random.choice(({"agent": target}, {"transfer": {"targets": [target]}}))]


@_edits_the_spec
def change_the_type(random, spec, name, agent):
    """Gives an agent any type, whatever fields it has."""
    agent["type"] = random.choice(("llm", "react", "sequential", "loop", "a2a", "parallel"))


@_edits_the_spec
def use_a_name_as_a_key(random, spec, name, agent):
    """Refers to a tool, a model or a skill by its own name, where its key in the spec is needed."""
    agent.update(random.choice(({"tools": ["shell"]}, {"model": "gpt-4o"}, {"skills": ["brevity"]})))


@_edits_the_spec
def break_a_tool(random, spec, name, agent):
    """Gives an agent a tool with a bad import path, with two types or none, or with an empty definition."""
    tools = [{"function": path} for path in _BAD_IMPORT_PATHS]
    tools += [{"builtin": "shell", "agent": name}, {}, {"mcp": {}}, {"transfer": {"targets": []}}, {"custom": {}}]
    agent["tools"] = [random.choice(tools)]


@_edits_the_spec
def show_json_in_instructions(random, spec, name, agent):
    """Puts stray braces in an agent's instructions. They raise only once state is set, so every agent sets some."""
    for other in spec["agents"].values():
        other["output_key"] = "draft"
    agent["instructions"] = random.choice(('Reply as {"ok": 1}', "Use {} here", "An open { brace", "Rate {score: 3}"))


@_edits_the_spec
def break_a_service(random, spec, name, agent):
    """Gives the runner a bad session or artifact service, or adds an attestation that may lack what it needs."""
    runners = [{"session_service": service} for service in _BAD_SESSION_SERVICES]
    runners += [{"artifact_service": "none"}, {}]
    spec["runner"] = random.choice(runners)
    if not spec["runner"]:
        spec["attestation"] = {"provider": "local"} | some_of(random, 0.5, path="audit")


@_edits_the_spec
def put_the_id_under_model(random, spec, name, agent):
    """Writes a model's id under `model`, where it belongs under `name`."""
    defaults = spec.setdefault("defaults", {})
    owner = random.choice((agent, defaults))
    owner["model"] = {"provider": "openai", "model": "large"}


@_edits_the_spec
def name_the_wrong_object(random, spec, name, agent):
    """Gives the main agent, which is sure to run, an import path to the wrong kind of thing or a misspelt package."""
    fields = [{"tools": [{"function": path}]} for path in _WRONG_FUNCTIONS]
    fields += [{"output_schema": path} for path in _WRONG_SCHEMAS]
    spec["agents"][spec["main_agent"]] = random.choice(fields)


def remove_a_file(random, files):
    """Deletes a skill's `SKILL.md`."""
    del files[random.choice(("skills/tone/SKILL.md", "skills/audit/SKILL.md"))]


MISTAKES = (
    close_a_cycle,
    change_the_type,
    use_a_name_as_a_key,
    break_a_tool,
    show_json_in_instructions,
    break_a_service,
    put_the_id_under_model,
    name_the_wrong_object,
    remove_a_file,
)
