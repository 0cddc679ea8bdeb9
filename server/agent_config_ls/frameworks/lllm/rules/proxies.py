"""Mistakes in an agent's `proxy` block that the schema cannot tell."""

from __future__ import annotations

import datetime
from collections.abc import Iterator

from agent_config_ls.model.editing import set_value
from agent_config_ls.model.findings import ERROR, Finding, Fix
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.format_string import braces_in
from agent_config_ls.syntax.tree import Node, Scalar

from ..resolve.agent_block import AgentBlock

_TEMPLATE_FIELDS = ("api_directory", "max_output_chars", "truncation_indicator")


def proxy_findings(block: AgentBlock) -> Iterator[Finding]:
    """Findings for a `cutoff_date`, a `prompt_template` or an `activate_proxies` on which LLLM raises."""
    proxy = block.values.get("proxy")
    yield from _cutoff_date_findings(proxy.get("cutoff_date"))
    yield from _template_findings(proxy.get("prompt_template"))
    yield from _activate_proxies_findings(block)


def _cutoff_date_findings(date: Node) -> Iterator[Finding]:
    if not date.string:
        return
    try:
        datetime.datetime.fromisoformat(date.string)
    except ValueError:
        message = f"{code(date.string)} is not an ISO date such as `2024-01-31`. Building the agent fails."
        yield Finding("invalid-value", ERROR, date.span, message, is_local=True)


def _template_findings(template: Node) -> Iterator[Finding]:
    """A finding for the first braces in a template that LLLM does not fill."""
    if not isinstance(template, Scalar) or not template.string:
        return
    for braces in braces_in(template.string):
        if braces.is_lone or braces.name not in _TEMPLATE_FIELDS:
            fields = code_list("{" + name + "}" for name in _TEMPLATE_FIELDS)
            message = f"This template may use only {fields}. Building the agent fails. Double any other braces."
            span = template.span_of(braces.start, braces.end).first_line
            yield Finding("stray-brace", ERROR, span, message, is_local=True)
            return


def _activate_proxies_findings(block: AgentBlock) -> Iterator[Finding]:
    """A finding for an `activate_proxies` that is null or false, when LLLM has a proxy to add to it."""
    entry = block.values.get("proxy").entry("activate_proxies")
    if entry is None or entry.value.plain() not in (None, False) or not _lists_proxy_in_tools(block):
        return
    message = "LLLM adds the proxies in `tools` to this, and raises a TypeError because it is not a list. Write `[]`."
    fix = Fix("Change to `[]`", (set_value(entry.value, []),))
    yield Finding("wrong-type", ERROR, entry.value_span, message, (fix,))


def _lists_proxy_in_tools(block: AgentBlock) -> bool:
    for item in block.string_items("tools"):
        if any(target.resource.section == "proxies" for target in block.usable_tool_targets(item.value)):
            return True
    return False
