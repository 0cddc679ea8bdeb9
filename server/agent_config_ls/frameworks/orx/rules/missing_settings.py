"""Fields that need or exclude each other. pydantic checks these in every entry, whether it is used or not."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import ERROR, Finding
from agent_config_ls.model.missing_keys import missing_key_finding
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Mapping, Node

from ..catalog import SPEC_IS_REJECTED, TOOL_KINDS, spec_schema
from ..resolve.spec import Agent, tool_kinds

_SKILL_SOURCES = ("content", "mcp", "directory")


def missing_in_agent(agent: Agent, name_span: Span) -> Iterator[Finding]:
    """Findings for the field that an agent's type needs, and for what its inline tools need."""
    if agent.type == "a2a" and _is_empty(agent.node.get("url")):
        yield _missing(agent.node, "agent", ["url"], name_span, "An agent of type `a2a` needs a `url`.")
    if agent.type in ("sequential", "parallel", "loop") and _is_empty(agent.node.get("agents")):
        problem = f"An agent of type {code(agent.type)} needs a list of `agents`."
        yield _missing(agent.node, "agent", ["agents"], name_span, problem)
    for tool in agent.node.get("tools").elements():
        yield from missing_in_tool(tool, tool.span.first_line)


def missing_in_tool(tool: Node, name_span: Span) -> Iterator[Finding]:
    """Findings for a tool that is of no kind or of several, or whose `mcp` has no address."""
    if isinstance(tool, Mapping):
        yield from _exactly_one(tool, "tool", TOOL_KINDS, tool_kinds(tool), name_span)
        yield from _missing_in_mcp(tool)


def missing_in_skill(skill: Node, name_span: Span) -> Iterator[Finding]:
    """Findings for a skill that has no source or several, or whose `mcp` has no address."""
    if isinstance(skill, Mapping):
        sources = [source for source in _SKILL_SOURCES if not _is_empty(skill.get(source))]
        yield from _exactly_one(skill, "skill", _SKILL_SOURCES, sources, name_span)
        yield from _missing_in_mcp(skill)


def missing_in_security_blocks(root: Node) -> Iterator[Finding]:
    """Findings for the `did` that a web identity needs, and the `path` that local attestation needs."""
    identity = root.get("identity")
    method = identity.get("did_method")
    if method.string == "web" and _is_empty(identity.get("did")):
        yield _missing(identity, "identity", ["did"], method.span, "`did_method: web` needs a `did`.")

    attestation = root.get("attestation")
    provider = attestation.get("provider")
    if provider.string == "local" and _is_empty(attestation.get("path")):
        yield _missing(attestation, "attestation", ["path"], provider.span, "`provider: local` needs a `path`.")


def _is_empty(node: Node) -> bool:
    """Whether a value is null, `""` or `[]`. Other false values, such as 0, have their own finding for the type."""
    return not node and node.plain() in (None, "", [])


def _missing_in_mcp(parent: Node) -> Iterator[Finding]:
    entry = parent.entry("mcp")
    if entry is None or not isinstance(entry.value, Mapping):
        return
    mcp = entry.value
    if _is_empty(mcp.get("url")) and _is_empty(mcp.get("server")):
        problem = "`mcp` needs a `url` or a `server`."
        if mcp.entry("command"):
            problem += " orxhestra cannot start a server from a `command`."
        yield _missing(mcp, "mcp", ["url", "server"], entry.key.span, problem)


def _exactly_one(
    mapping: Mapping, kind: str, options: tuple[str, ...], present: list[str], name_span: Span
) -> Iterator[Finding]:
    """A finding unless exactly one of the `options` is `present`."""
    if not present:
        yield _missing(mapping, kind, list(options), name_span, f"A {kind} needs one of {code_list(options, 'or')}.")
    elif len(present) > 1:
        keys = [mapping.entries[name].key for name in present]
        keys.sort(key=lambda key: key.start)
        message = f"A {kind} takes only one of {code_list(present)}. {SPEC_IS_REJECTED} Keep one."
        yield Finding("conflicting-keys", ERROR, keys[1].span, message)


def _missing(mapping: Node, definition: str, keys: list[str], span: Span, problem: str) -> Finding:
    """The error for a mapping that needs one of `keys`. It is on such a key if one is there but empty."""
    for key in keys:
        empty_entry = mapping.entry(key)
        if empty_entry is not None:
            span = empty_entry.key.span
            break
    schema = spec_schema().definition(definition)
    return missing_key_finding(mapping, schema, keys, span, f"{problem} {SPEC_IS_REJECTED}")
