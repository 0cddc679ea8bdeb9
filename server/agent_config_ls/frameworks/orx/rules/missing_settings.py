"""What pydantic refuses beyond single fields. This applies to every entry, whether it is used or not."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import ERROR, Finding
from agent_config_ls.model.missing_keys import missing_key_finding
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Mapping, Node

from ..catalog import TOOL_KINDS, spec_schema
from ..resolve.spec import Agent, kinds_of

REJECTED = "The spec is rejected."
_SKILL_SOURCES = ("content", "mcp", "directory")


def in_agent(agent: Agent, place: Span) -> Iterator[Finding]:
    needed = {"a2a": "url", "sequential": "agents", "parallel": "agents", "loop": "agents"}.get(agent.type)
    if needed and _is_empty(agent.node.get(needed)):
        fault = f"An agent of type {code(agent.type)} needs {'a `url`' if needed == 'url' else 'a list of `agents`'}."
        yield _lacking(agent.node, "agent", [needed], place, fault)
    for tool in agent.node.get("tools").elements():
        yield from in_tool(tool, tool.span.first_line)


def in_tool(tool: Node, place: Span) -> Iterator[Finding]:
    if isinstance(tool, Mapping):
        yield from _exactly_one(tool, "tool", TOOL_KINDS, kinds_of(tool), place)
        yield from _in_mcp(tool)


def in_skill(skill: Node, place: Span) -> Iterator[Finding]:
    if isinstance(skill, Mapping):
        given = [
            source
            for source in _SKILL_SOURCES
            if not _is_empty(skill.get(source)) or isinstance(skill.get(source), Mapping)
        ]
        yield from _exactly_one(skill, "skill", _SKILL_SOURCES, given, place)
        yield from _in_mcp(skill)


def in_security(root: Node) -> Iterator[Finding]:
    for block, switch, value, needed in (
        ("identity", "did_method", "web", "did"),
        ("attestation", "provider", "local", "path"),
    ):
        if root.get(block, switch).string == value and _is_empty(root.get(block, needed)):
            fault = f"{code(f'{switch}: {value}')} needs a {code(needed)}."
            yield _lacking(root.get(block), block, [needed], root.get(block, switch).span, fault)


def _is_empty(node: Node) -> bool:
    """A value of the wrong type has its own finding."""
    return node.plain() in (None, "", []) if not node else False


def _in_mcp(holder: Node) -> Iterator[Finding]:
    entry = holder.entry("mcp")
    if entry and isinstance(mcp := entry.value, Mapping) and _is_empty(mcp.get("url")) and _is_empty(mcp.get("server")):
        fault = "`mcp` needs a `url` or a `server`." + " There is no `command` form." * bool(mcp.entry("command"))
        yield _lacking(mcp, "mcp", ["url", "server"], entry.key.span, fault)


def _exactly_one(
    node: Mapping, kind: str, options: tuple[str, ...], given: list[str], place: Span
) -> Iterator[Finding]:
    if not given:
        yield _lacking(node, kind, list(options), place, f"A {kind} needs one of {code_list(options, 'or')}.")
    elif len(given) > 1:
        second = sorted((node.entries[key].key for key in given), key=lambda key: key.start)[1]
        message = f"A {kind} takes only one of {code_list(given)}. {REJECTED}"
        yield Finding("conflicting-keys", ERROR, second.span, message)


def _lacking(node: Node, definition: str, wanted: list[str], place: Span, fault: str) -> Finding:
    empty = next((entry.key.span for entry in map(node.entry, wanted) if entry), place)
    return missing_key_finding(node, spec_schema().definition(definition), wanted, empty, f"{fault} {REJECTED}")
