"""The references that each part of a spec makes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from agent_config_ls.model.symbols import Reference, Scope
from agent_config_ls.syntax.format_string import Braces, braces_in
from agent_config_ls.syntax.tree import Node, Scalar, string_scalars

from ..catalog import DATABASE_SCHEMES, SECTIONS
from ..resolve.spec import agent_of, agents_in_tool
from .import_paths import import_path_references
from .sections import ListedToolScope
from .spec_scopes import SpecScopes


def spec_references(scopes: SpecScopes) -> Iterator[Reference]:
    """Every reference in a spec."""
    root = scopes.spec.root
    yield from main_agent_references(scopes)
    yield from model_references(scopes, root.get("defaults", "model"))
    yield from runner_references(scopes)
    for section in SECTIONS:
        for entry in root.get(section).pairs():
            yield from entry_references(scopes, section, entry.value)


def main_agent_references(scopes: SpecScopes) -> list[Reference]:
    """The reference in `main_agent`, if that holds a name."""
    return _references_to(scopes.agents, [scopes.spec.root.get("main_agent")])


def entry_references(scopes: SpecScopes, section: str, value: Node) -> Iterator[Reference]:
    """The references in one value under `agents`, `tools`, `skills` or `models`."""
    if section == "agents":
        return agent_references(scopes, value)
    if section == "tools":
        return _tool_references(scopes, value, scopes.agents.seen_from(value))
    if section == "skills":
        return _skill_references(scopes, value)
    return model_references(scopes, value)


def agent_references(scopes: SpecScopes, agent: Node) -> Iterator[Reference]:
    """The references in an agent. The composer never looks up those in a field that the agent's type ignores."""
    fields_read = agent_of(agent).fields
    for entry in agent.pairs():
        for reference in _field_references(scopes, agent, entry.name, entry.value):
            if entry.name not in fields_read:
                reference.is_unchecked = True
            yield reference


def model_references(scopes: SpecScopes, model: Node) -> Iterator[Reference]:
    """The references in a model's `provider`, which is a registered name or, with a dot, an import path."""
    for provider in string_scalars([model.get("provider")]):
        if "." in provider.value:
            yield from import_path_references(scopes.imports, provider)
        else:
            yield Reference(provider, scopes.providers)


def runner_references(scopes: SpecScopes) -> Iterator[Reference]:
    """The import paths of the runner's services, its callbacks and the attestation provider."""
    root = scopes.spec.root
    sessions = root.get("runner", "session_service")
    if sessions.string != "memory" and not (sessions.string or "").startswith(DATABASE_SCHEMES):
        alternatives = "`memory`, a URL such as `sqlite+aiosqlite:///sessions.db`, or "
        yield from import_path_references(scopes.imports, sessions, alternatives)

    artifacts = root.get("runner", "artifact_service")
    if artifacts.string not in ("memory", "file") and not (artifacts.string or "").startswith("file:"):
        yield from import_path_references(scopes.imports, artifacts, "null, `memory`, `file`, `file:FOLDER` or ")

    for callback in root.get("runner", "config", "callbacks").elements():
        yield from import_path_references(scopes.imports, callback)

    provider = root.get("attestation", "provider")
    if provider.string not in ("noop", "local"):
        yield from import_path_references(scopes.imports, provider, "`noop`, `local` or ")


def placeholder_reference(scopes: SpecScopes, instructions: Scalar, braces: Braces) -> Reference | None:
    """The reference to an `output_key` that braces in an agent's instructions make, or None if they hold no name."""
    if not braces.name:
        return None
    name_start = braces.start + len("{")
    return Reference(instructions, scopes.output_keys, (name_start, name_start + len(braces.name)))


def _field_references(scopes: SpecScopes, agent: Node, field: object, value: Node) -> Iterator[Reference]:
    if field == "agents":
        yield from _references_to(scopes.agents.seen_from(agent), value.elements())
    elif field == "skills":
        yield from _references_to(scopes.skills, value.elements())
    elif field == "tools":
        agents = scopes.agents.seen_from(agent)
        yield from _references_to(ListedToolScope(scopes.tools, agents), value.elements())
        for tool in value.elements():
            if tool.pairs():
                yield from _tool_references(scopes, tool, agents)
    elif field == "model":
        yield from _references_to(scopes.models, [value])
        yield from model_references(scopes, value)
    elif field in ("output_schema", "should_continue") and value:
        yield from import_path_references(scopes.imports, value)
    elif field == "output_key" and isinstance(value, Scalar) and value.string:
        # This links the agents that store the same key, so that a rename changes them all.
        yield Reference(value, scopes.output_keys, is_secondary=True)
    elif field == "instructions" and isinstance(value, Scalar) and "{" in (value.string or ""):
        for braces in braces_in(value.value):
            reference = placeholder_reference(scopes, value, braces)
            if reference is not None:
                yield reference


def _tool_references(scopes: SpecScopes, tool: Node, agent_scope: Scope) -> Iterator[Reference]:
    yield from _references_to(agent_scope, agents_in_tool(tool))
    yield from _references_to(scopes.built_in_tools, [tool.get("builtin")])
    yield from _references_to(scopes.custom_types, [tool.get("custom", "type")])
    yield from import_path_references(scopes.imports, tool.get("function"))
    yield from _mcp_references(scopes, tool.get("mcp"))


def _skill_references(scopes: SpecScopes, skill: Node) -> Iterator[Reference]:
    directory = skill.get("directory")
    if directory:
        yield from _references_to(scopes.skill_folders, [directory])
    yield from _mcp_references(scopes, skill.get("mcp"))


def _mcp_references(scopes: SpecScopes, mcp: Node) -> Iterator[Reference]:
    server = mcp.get("server")
    for reference in import_path_references(scopes.imports, server):
        # `url` wins over `server`, and an empty `server` counts as not given.
        if mcp.get("url") or not server:
            reference.is_unchecked = True
        yield reference


def _references_to(scope: Scope, values: Iterable[Node]) -> list[Reference]:
    """A reference for each of the values that is a string."""
    return [Reference(name, scope) for name in string_scalars(values)]
