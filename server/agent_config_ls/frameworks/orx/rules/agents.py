"""An agent's fields that are ignored, or that do something other than they seem to."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.additions import add_entries
from agent_config_ls.model.editing import change_to, remove_entry
from agent_config_ls.model.findings import WARNING, Finding, Fix, Related
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.tree import Entry, Mapping, Node, Scalar

from ..catalog import ALL_FIELDS, FIELDS_READ
from ..resolve.effective import effective_max_iterations
from ..resolve.spec import Agent, Spec


def ignored_fields(agent: Agent) -> Iterator[Finding]:
    """A finding for each field that is set, and that only other types of agent read."""
    if not isinstance(agent.node, Mapping):
        return
    for entry in agent.node.pairs():
        if entry.name in ALL_FIELDS and entry.name not in agent.fields and entry.value:
            yield _ignored_field(agent, agent.node, entry)


def ineffective_values(spec: Spec, agent: Agent) -> Iterator[Finding]:
    """Findings for values that are accepted, and then do not have the effect that they seem to."""
    max_iterations = agent.read("max_iterations")
    if max_iterations.plain() in (0, "0"):
        in_effect = effective_max_iterations(spec, agent).value.plain()
        message = f"0 counts as not set, so `max_iterations` is {code(in_effect)}. Write 1 or more, or remove it."
        yield Finding("ineffective-value", WARNING, max_iterations.span, message)

    include_contents = agent.read("include_contents")
    if isinstance(include_contents, Scalar) and include_contents.string not in (None, "none", "default"):
        yield _unknown_include_contents(include_contents)

    planner = agent.read("planner")
    tasks = planner.entry("tasks")
    if tasks is not None and tasks.value and planner.get("type").string in (None, "plan_react"):
        message = "A `plan_react` planner ignores `tasks`. Set `type: task`, or remove them."
        yield Finding("ignored-field", WARNING, tasks.key.span, message)


def _unknown_include_contents(value: Scalar) -> Finding:
    message = f"{code(value.value)} acts as `default`, so the agent sees the conversation. To hide that, write `none`."
    fixes: tuple[Fix, ...] = ()
    suggestion = nearest(value.value, ("none", "default"))
    if suggestion:
        fixes = (change_to(value, suggestion),)
    return Finding("ineffective-value", WARNING, value.span, message, fixes)


def _ignored_field(agent: Agent, mapping: Mapping, entry: Entry) -> Finding:
    field = code(entry.name)
    reading_types = code_list([name for name, fields in FIELDS_READ.items() if entry.name in fields], "or")
    fixes = remove_entry(mapping, entry)
    if mapping.entry("type"):
        message = f"An agent of type {code(agent.type)} ignores {field}, which applies to {reading_types}."
        if "agents" in agent.fields and entry.name != "should_continue":
            message += " Its sub-agents do not inherit it, so set it on them."
    else:
        message = f"With no `type` this is an `llm` agent, which ignores {field}. Set `type` to {reading_types}."
        likely_type = _likely_type(mapping, entry)
        add_type = Fix(f"Add `type: {likely_type}`", (add_entries(mapping, {"type": likely_type}, first=True),))
        fixes = (add_type, *fixes)

    if any(written.key is entry.key for written in mapping.written):
        return Finding("ignored-field", WARNING, entry.key.span, message, fixes)
    # The field comes through `<<`, from lines that may be right for other agents.
    merge_entries = [written for written in mapping.written if written.is_merge]
    related = (Related(entry.key.span, "It comes from here."),)
    return Finding("ignored-field", WARNING, merge_entries[0].span.first_line, message, related=related)


def _likely_type(agent: Node, ignored: Entry) -> str:
    """The type that an agent without one probably should have, going by a field that `llm` ignores."""
    if ignored.name == "url":
        return "a2a"
    if agent.get("should_continue"):
        return "loop"
    return "sequential"
