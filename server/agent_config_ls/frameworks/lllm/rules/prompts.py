"""Mistakes in an agent's system prompt."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from agent_config_ls.model.additions import add_entries
from agent_config_ls.model.editing import double_braces
from agent_config_ls.model.findings import ERROR, WARNING, Finding, Fix, Related
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.format_string import PLAIN_PLACEHOLDER, Braces, stray_braces
from agent_config_ls.syntax.tree import Mapping, Node, Scalar

from ..resolve.agent_block import AgentBlock


def prompt_findings(block: AgentBlock) -> Iterator[Finding]:
    """Findings for a prompt path that is never used, and for braces that break a prompt."""
    yield from _hidden_prompt_findings(block)
    yield from _inline_brace_findings(block)
    yield from _python_brace_findings(block)


def moved_to_inline_prompt(finding: Finding, config_path: Path) -> Finding:
    """A finding on the config's inline prompt in place of one on the inherited path that it hides.

    Any other finding is returned as it is.
    """
    if finding.rule != "hidden-prompt" or finding.span.path == config_path:
        return finding
    inline_span = finding.related[0].span
    if inline_span.path != config_path:
        return finding
    message = "This `system_prompt` overrides the `system_prompt_path` of an inherited agent, which is never used."
    related = (Related(finding.span, "This prompt is never used."),)
    return replace(finding, span=inline_span, message=message, related=related)


def _hidden_prompt_findings(block: AgentBlock) -> Iterator[Finding]:
    inline_entry = block.values.entry("system_prompt")
    path_entry = block.values.entry("system_prompt_path")
    if inline_entry is None or path_entry is None or inline_entry.value.is_null or path_entry.value.is_null:
        return
    # An inline prompt in a stronger layer overrides the path, just as its author expects.
    if block.distance_to("system_prompt") < block.distance_to("system_prompt_path"):
        return
    message = (
        "An inline `system_prompt` overrides `system_prompt_path`, even when it comes from `global`, "
        "so this prompt is never used. Set `system_prompt: null` to use it."
    )
    fixes = _clear_inline_prompt_fixes(block.layers[0])
    related = (Related(inline_entry.key.span, "This prompt is used."),)
    yield Finding("hidden-prompt", WARNING, path_entry.key.span, message, fixes, related)


def _clear_inline_prompt_fixes(layer: Node) -> tuple[Fix, ...]:
    """A fix that clears an inherited inline prompt, if the path is written in this layer."""
    if not isinstance(layer, Mapping) or not layer.entry("system_prompt_path") or layer.entry("system_prompt"):
        return ()
    edit = add_entries(layer, {"system_prompt": None})
    return (Fix("Add `system_prompt: null`", (edit,)),)


def _inline_brace_findings(block: AgentBlock) -> Iterator[Finding]:
    prompt = block.values.get("system_prompt")
    if not isinstance(prompt, Scalar) or prompt.string is None:
        return
    first = next(stray_braces(prompt.string), None)
    if first is None:
        return
    span = prompt.span_of(first.start, first.end).first_line
    message = _stray_brace_message(prompt.string, first)
    yield Finding("stray-brace", ERROR, span, message, (double_braces(prompt),), is_local=True)


def _python_brace_findings(block: AgentBlock) -> Iterator[Finding]:
    prompt = block.prompt
    if prompt is None or not prompt.text:
        return
    first = next(stray_braces(prompt.text), None)
    if first is None:
        return
    message = _stray_brace_message(prompt.text, first)
    related = (Related(prompt.definition.span, "The prompt is written here."),)
    yield Finding("stray-brace", ERROR, block.prompt_path.span, message, related=related)


def _stray_brace_message(text: str, braces: Braces) -> str:
    problem = "is unmatched" if braces.is_lone else "is read as a placeholder"
    message = (
        f"A prompt is a Python format string, and {code(text[braces.start : braces.end])} {problem}. "
        "The agent raises a ValueError. Double the braces."
    )
    # LLLM turns `{{` into `{` only in a prompt that it formats.
    if not PLAIN_PLACEHOLDER.search(text):
        message += " In a prompt with no placeholder, the model then sees them doubled."
    return message
