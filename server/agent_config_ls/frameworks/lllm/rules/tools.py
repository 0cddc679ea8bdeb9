"""Tools that an agent has twice."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import ERROR, Finding
from agent_config_ls.model.wording import code

from ..python.values import Tool
from ..resolve.agent_block import AgentBlock


def duplicate_tool_findings(block: AgentBlock) -> Iterator[Finding]:
    """A finding for each item of `tools` whose name, as the model sees it, the agent has already."""
    origin_by_name = _implicit_tool_origins(block)
    for item in block.string_items("tools"):
        name = _tool_name(block, item.value)
        if not name:
            continue
        if name in origin_by_name:
            origin = origin_by_name[name]
            message = (
                f"The agent already has a tool called {code(name)}, from {origin}. Its first turn fails. Remove one."
            )
            yield Finding("duplicate-tool", ERROR, item.inner_span, message)
        origin_by_name[name] = code(item.value)


def _implicit_tool_origins(block: AgentBlock) -> dict[str, str]:
    """The names of the tools that an agent has beside those in `tools`, each with where it comes from."""
    origin_by_name = {}
    if block.prompt is not None:
        for tool in block.prompt.tools:
            name = _tool_name(block, tool)
            if name:
                origin_by_name[name] = "its prompt's `function_list`"
    proxy = block.values.get("proxy")
    if proxy:
        origin_by_name["query_api_doc"] = "its `proxy` block"
        # `interpreter` is the default.
        if not proxy.entry("exec_env") or proxy.get("exec_env").string == "interpreter":
            origin_by_name["run_python"] = "its `proxy` block"
    return origin_by_name


def _tool_name(block: AgentBlock, tool: Tool | str) -> str | None:
    """The name that the model sees for a tool object or a URL, or None if it has none that can be told."""
    if isinstance(tool, Tool):
        return tool.name
    targets = block.usable_tool_targets(tool)
    if not targets:
        return None
    return targets[0].tool_name
