"""Tools that do not build or do not work, alone or in an agent's list."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from agent_config_ls.model.editing import remove_entry
from agent_config_ls.model.findings import ERROR, HINT, WARNING, Finding, Related
from agent_config_ls.model.wording import code, describe_value
from agent_config_ls.syntax.tree import Mapping, Node, Sequence

from ..catalog import LOADING_FAILS
from ..locate import Project
from ..python import undecorated_function
from ..resolve.spec import Agent, ListedTool, tool_kinds
from ..resolve.tool_names import ToolNames
from .python_objects import not_callable_findings, wrong_function_kind
from .unexpanded import unexpanded_variables


def tool_findings(project: Project, tool: Node) -> Iterator[Finding]:
    """The findings for one tool's definition. One that is not of exactly one kind is left to `missing_in_tool`."""
    kinds = tool_kinds(tool)
    if len(kinds) != 1 or not isinstance(tool, Mapping):
        return
    yield from _ignored_fields(tool, kinds[0])

    targets = tool.get("transfer", "targets")
    if isinstance(targets, Sequence) and not targets.items:
        message = f"`targets` is empty. {LOADING_FAILS} List at least one agent to transfer to."
        yield Finding("invalid-value", ERROR, targets.span, message)

    custom_type = tool.get("custom").entry("type")
    if custom_type is not None and custom_type.value.string is None:
        actual = describe_value(custom_type.value)
        message = f"`type` must name a resolver, but this is {actual}. {LOADING_FAILS}"
        yield Finding("wrong-type", ERROR, custom_type.value_span, message)

    function = tool.get("function")
    if isinstance(undecorated_function(project, function), ast.FunctionDef):
        message = f"{code(function.string)} is a plain `def`, so every call of the tool fails. Make it an `async def`."
        yield wrong_function_kind(project, function, message)
    yield from not_callable_findings(project, function, "an `async def` or a LangChain tool", LOADING_FAILS)

    yield from mcp_findings(tool.get("mcp"))


def mcp_findings(mcp: Node) -> Iterator[Finding]:
    """The findings for the `mcp` of a tool or a skill."""
    yield from unexpanded_variables(mcp.get("url"))
    server = mcp.entry("server")
    if server is not None and server.value and mcp.get("url"):
        message = "`server` is ignored, because `url` is set too. Remove one of them."
        yield Finding("ignored-field", WARNING, server.key.span, message)


def tool_list_findings(tool_names: ToolNames, agent: Agent) -> Iterator[Finding]:
    """Findings for an agent's tools that replace an earlier one of the same name, or need another type of agent."""
    by_name: dict[str, ListedTool] = {}
    for tool in tool_names.spec.tools_of(agent):
        names = tool_names.of_tool(tool.definition, agent)
        repeated = [name for name in names if name in by_name]
        if repeated:
            yield _duplicate_tool(repeated[0], by_name[repeated[0]], tool)
        for name in names:
            by_name[name] = tool
        if agent.type == "react":
            yield from _unusable_in_react_agent(tool)


def _ignored_fields(tool: Mapping, kind: str) -> Iterator[Finding]:
    if kind != "function":
        for field in ("name", "description"):
            entry = tool.entry(field)
            if entry is not None and entry.value:
                message = f"Only a `function` tool can override its {code(field)}, so this is ignored. Remove it."
                yield Finding("ignored-field", WARNING, entry.key.span, message, remove_entry(tool, entry))
    entry = tool.entry("skip_summarization")
    if entry is not None and entry.value:
        message = "`skip_summarization` has no effect in orxhestra 0.1.8."
        yield Finding("ignored-field", HINT, entry.key.span, message, is_unnecessary=True)


def _duplicate_tool(name: str, earlier: ListedTool, later: ListedTool) -> Finding:
    message = f"The agent already has a tool called {code(name)}, and this one replaces it."
    if name == "transfer_to_agent":
        message += " List all targets in one `transfer`."
    else:
        message += " Remove or rename one of them."
    is_same_tool = earlier.definition.plain() == later.definition.plain()
    severity = HINT if is_same_tool else WARNING
    related = (Related(earlier.item.span.first_line, "This one is lost."),)
    return Finding("duplicate-tool", severity, later.item.span.first_line, message, related=related)


def _unusable_in_react_agent(tool: ListedTool) -> Iterator[Finding]:
    kinds = tool_kinds(tool.definition)
    if tool.definition.get("builtin").string == "exit_loop":
        kinds = ["exit_loop"]
    if kinds in (["exit_loop"], ["transfer"], ["agent"]):
        message = f"{code(kinds[0])} tools load in a `react` agent, but do not work there. Use `type: llm`."
        yield Finding("tool-needs-llm-agent", WARNING, tool.item.span.first_line, message)
