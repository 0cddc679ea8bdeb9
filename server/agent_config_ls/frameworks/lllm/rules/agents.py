"""The mistakes in one agent's settings that its schema cannot tell."""

from __future__ import annotations

import datetime
import re
from collections.abc import Iterator

from agent_config_ls.model.editing import add_entries, double_braces, set_value
from agent_config_ls.model.findings import ERROR, WARNING, Edit, Finding, Fix, Related
from agent_config_ls.model.symbols import unresolved_findings
from agent_config_ls.model.wording import code, code_list, describe_value
from agent_config_ls.syntax.format_string import PLAIN_PLACEHOLDER, Braces, braces_in
from agent_config_ls.syntax.tree import Mapping, Scalar, descendants, string_scalars

from ..resolve.agent_block import AgentBlock
from ..resolve.effective import agent_schema

_NUMBER_READ_AS_TEXT = re.compile(r"([-+]?\d+)(?:\.(\d*))?[eE]([-+]?)(\d+)")
_TEMPLATE_FIELDS = ("api_directory", "max_output_chars", "truncation_indicator")
_RESERVED_TOKENS = 5000


def block_findings(block: AgentBlock) -> Iterator[Finding]:
    yield from unresolved_findings(block.references())
    for rule in (
        _hidden_prompt,
        _braces_in_inline_prompt,
        _braces_in_python_prompt,
        _repeated_tools,
        _reserved_arguments,
        _numbers_read_as_text,
        _step_limit,
        _context_manager,
        _cutoff_date,
        _proxy_template,
        _proxy_list_that_cannot_grow,
        _keys_that_cannot_be_sorted,
    ):
        yield from rule(block)


def _hidden_prompt(block: AgentBlock) -> Iterator[Finding]:
    inline, path = block.values.entry("system_prompt"), block.values.entry("system_prompt_path")
    if not (inline and path and block.is_inline) or path.value.is_null:
        return
    # An inline prompt in a stronger layer overrides the path, just as its author expects.
    if block.distance_to("system_prompt") >= block.distance_to("system_prompt_path"):
        message = (
            "An inline `system_prompt` wins over `system_prompt_path`, even from `global`, "
            "so this prompt is never used. `system_prompt: null` clears the inline one."
        )
        related = (Related(inline.key.span, "This prompt is used."),)
        own, fixes = block.layers[0], []
        if isinstance(own, Mapping) and own.entry("system_prompt_path") and not own.entry("system_prompt"):
            fixes.append(Fix("Add `system_prompt: null`", (add_entries(own, {"system_prompt": None}),)))
        yield Finding("hidden-prompt", WARNING, path.key.span, message, tuple(fixes), related)


def _braces_in_inline_prompt(block: AgentBlock) -> Iterator[Finding]:
    for text in string_scalars([block.values.get("system_prompt")]):
        if stray := _stray_braces(text.value):
            span = text.span_of(stray[0].start, stray[0].end).first_line
            message = _brace_fault(text.value, stray[0])
            yield Finding("stray-brace", ERROR, span, message, double_braces(text, stray), is_local=True)


def _braces_in_python_prompt(block: AgentBlock) -> Iterator[Finding]:
    prompt = block.prompt
    if prompt and prompt.text and (stray := _stray_braces(prompt.text)):
        related = (Related(prompt.defined.span, "The prompt is written here."),)
        message = _brace_fault(prompt.text, stray[0])
        yield Finding("stray-brace", ERROR, block.prompt_path.span, message, related=related)


def _stray_braces(text: str) -> list[Braces]:
    return [braces for braces in braces_in(text) if not braces.is_placeholder]


def _brace_fault(text: str, braces: Braces) -> str:
    fault = "has no partner" if braces.is_lone else "is read as a placeholder"
    trap = "" if PLAIN_PLACEHOLDER.search(text) else " With no placeholder beside them, the model sees both."
    return (
        f"A prompt is a Python format string, and {code(text[braces.start : braces.end])} {fault}. "
        f"The agent raises a ValueError. Double the braces.{trap}"
    )


def _repeated_tools(block: AgentBlock) -> Iterator[Finding]:
    sources = _tools_from_elsewhere(block)
    for item in block.items("tools"):
        if name := block.tools.tool_name(item.value):
            if name in sources:
                message = f"The agent already has a tool called {code(name)}, from {sources[name]}."
                yield Finding("duplicate-tool", ERROR, item.inner_span, f"{message} Its first turn fails.")
            sources[name] = code(item.value)


def _tools_from_elsewhere(block: AgentBlock) -> dict[str | None, str]:
    """The names of the tools that an agent has beside those in `tools`, each with where it comes from."""
    sources: dict[str | None, str] = {}
    for tool in block.prompt.tools if block.prompt else ():
        name = block.tools.tool_name(tool) if isinstance(tool, str) else tool.name
        sources[name] = "its prompt's `function_list`"
    if proxy := block.values.get("proxy"):
        sources["query_api_doc"] = "its `proxy` block"
        if not proxy.entry("exec_env") or proxy.get("exec_env").string == "interpreter":
            sources["run_python"] = "its `proxy` block"
    return sources


def _reserved_arguments(block: AgentBlock) -> Iterator[Finding]:
    for name, own_key in (("model", "model_name"), ("tools", "tools")):
        if entry := block.values.get("model_args").entry(name):
            message = (
                f"LLLM passes {code(name)} to the model itself, so this one collides with it when the model is "
                f"called. Use the agent's own {code(own_key)}."
            )
            yield Finding("reserved-model-argument", WARNING, entry.key.span, message, is_local=True)


def _numbers_read_as_text(block: AgentBlock) -> Iterator[Finding]:
    for text in string_scalars(value for _, _, value in descendants(block.values.get("model_args"))):
        if not text.quote and (found := _NUMBER_READ_AS_TEXT.fullmatch(text.value)):
            whole, decimals, sign, exponent = found.groups()
            number = f"{whole}.{decimals or 0}e{sign or '+'}{exponent}"
            message = (
                f"YAML 1.1 reads {code(text.value)} as text, and the model is sent a string. "
                f"As a number it is {code(number)}."
            )
            fix = Fix(f"Change to {code(number)}", (Edit(text.span, number),))
            yield Finding("number-read-as-text", WARNING, text.span, message, (fix,), is_local=True)


def _step_limit(block: AgentBlock) -> Iterator[Finding]:
    steps = block.values.get("max_interrupt_steps")
    count = steps.plain()
    # JSON Schema takes `5.0` for an integer, and `range` does not.
    if type(count) is float and count.is_integer():
        message = "`max_interrupt_steps` must be written as a whole number. The agent's first turn fails."
        fix = Fix("Drop the decimals", (set_value(steps, int(count)),), is_safe=True)
        yield Finding("wrong-type", ERROR, steps.span, message, (fix,))
    elif type(count) is int and count == 0:
        message = "`max_interrupt_steps: 0` does not forbid tool calls: LLLM warns, and allows up to 100."
        yield Finding("surprising-limit", WARNING, steps.span, message, is_local=True)


def _context_manager(block: AgentBlock) -> Iterator[Finding]:
    entry = block.values.entry("context_manager")
    if not (entry and isinstance(manager := entry.value, Mapping) and manager and block.is_complete):
        return
    cap = manager.get("max_tokens")
    if not manager.entry("type"):
        message = "This `context_manager` has no `type`, so it is off. Add `type: default`."
        fix = Fix("Add `type: default`", (add_entries(manager, {"type": "default"}, first=True),))
        yield Finding("inactive-context-manager", WARNING, entry.key.span, message, () if entry.overridden else (fix,))
    elif manager.get("type").string == "default" and type(cap.plain()) is int and cap.plain() <= _RESERVED_TOKENS:
        message = f"LLLM holds back {_RESERVED_TOKENS} tokens, so this cap leaves only the system message."
        yield Finding("surprising-limit", WARNING, cap.span, message)


def _cutoff_date(block: AgentBlock) -> Iterator[Finding]:
    date = block.values.get("proxy", "cutoff_date")
    if date.string:
        try:
            datetime.datetime.fromisoformat(date.string)
        except ValueError:
            message = f"{code(date.string)} is not an ISO date such as `2024-01-31`. Building the agent raises."
            yield Finding("invalid-value", ERROR, date.span, message, is_local=True)


def _proxy_template(block: AgentBlock) -> Iterator[Finding]:
    template = block.values.get("proxy", "prompt_template")
    if not (isinstance(template, Scalar) and template.string):
        return
    stray = [braces for braces in braces_in(template.value) if braces.is_lone or braces.name not in _TEMPLATE_FIELDS]
    if stray:
        known = code_list(f"{{{name}}}" for name in _TEMPLATE_FIELDS)
        message = f"This template is filled with {known} only. Building the agent raises. Double any other braces."
        span = template.span_of(stray[0].start, stray[0].end).first_line
        yield Finding("stray-brace", ERROR, span, message, is_local=True)


def _proxy_list_that_cannot_grow(block: AgentBlock) -> Iterator[Finding]:
    entry = block.values.get("proxy").entry("activate_proxies")
    if entry is None or entry.value.plain() not in (None, False):
        return
    if any(block.tools.is_proxy(item.value) for item in block.items("tools")):
        message = "LLLM adds the proxies in `tools` to this, and raises a TypeError as it is no list. Write `[]`."
        fix = Fix("Change to `[]`", (set_value(entry.value, []),))
        yield Finding("wrong-type", ERROR, entry.value_span, message, (fix,))


def _keys_that_cannot_be_sorted(block: AgentBlock) -> Iterator[Finding]:
    """LLLM sorts the unknown keys for its warning."""
    unknown = [entry.key for entry in block.values.pairs() if entry.name not in agent_schema().properties]
    for key in unknown if block.is_complete and string_scalars(unknown) else ():
        if key.string is None:
            message = (
                f"YAML reads this key as {describe_value(key)}. Beside another unknown key, LLLM raises a TypeError."
            )
            yield Finding("unknown-key", ERROR, key.span, message, unknown_name=str(key.value))
