"""The mistakes in one agent's settings that its schema cannot tell."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agent_config_ls.model.additions import add_entries
from agent_config_ls.model.editing import set_value
from agent_config_ls.model.findings import ERROR, WARNING, Finding, Fix
from agent_config_ls.model.placeholders import model_placeholder_findings, prompt_placeholder_findings
from agent_config_ls.model.symbols import unresolved_findings
from agent_config_ls.model.wording import code, describe_value
from agent_config_ls.syntax.tree import Entry, Mapping, Node, descendants, string_scalars

from ..catalog import agent_schema
from ..resolve.agent_block import AgentBlock
from ..scopes.references import block_references
from .prompts import prompt_findings
from .proxies import proxy_findings
from .tools import duplicate_tool_findings

# The arguments that LLLM itself passes to the model, each with the agent's key that sets it.
_AGENT_KEY_BY_RESERVED_ARGUMENT = {"model": "model_name", "tools": "tools"}
# A number with an exponent, such as `1e-3` or `1.0e3`. YAML 1.1 reads it as text unless it has a dot and a sign.
_EXPONENT_NOTATION = re.compile(r"([-+]?\d+)(?:\.(\d*))?[eE]([-+]?)(\d+)")
_RESERVED_TOKENS = 5000


def block_findings(block: AgentBlock) -> Iterator[Finding]:
    """All findings for an agent's settings but the violations of its schema."""
    model_args = block.values.get("model_args")
    yield from unresolved_findings(block_references(block))
    yield from prompt_findings(block)
    yield from prompt_placeholder_findings(block.values.get("system_prompt"))
    yield from model_placeholder_findings(block.values.get("model_name"))
    yield from duplicate_tool_findings(block)
    yield from _reserved_argument_findings(model_args)
    yield from _number_read_as_text_findings(model_args)
    yield from _step_limit_findings(block.values.get("max_interrupt_steps"))
    yield from _context_manager_findings(block)
    yield from proxy_findings(block)
    yield from _unsortable_key_findings(block)


def _reserved_argument_findings(model_args: Node) -> Iterator[Finding]:
    for name, agent_key in _AGENT_KEY_BY_RESERVED_ARGUMENT.items():
        entry = model_args.entry(name)
        if entry is None:
            continue
        message = (
            f"LLLM passes {code(name)} to the model itself, so this one conflicts with it when the model is "
            f"called. Set the agent's {code(agent_key)} instead."
        )
        yield Finding("reserved-model-argument", WARNING, entry.key.span, message, is_local=True)


def _number_read_as_text_findings(model_args: Node) -> Iterator[Finding]:
    for scalar in string_scalars(value for _, _, value in descendants(model_args)):
        if scalar.quote:
            continue
        match = _EXPONENT_NOTATION.fullmatch(scalar.value)
        if match is None:
            continue
        integer_part, decimals, sign, exponent = match.groups()
        number = f"{integer_part}.{decimals or 0}e{sign or '+'}{exponent}"
        message = (
            f"YAML reads {code(scalar.value)} as a string, so the model is sent a string and not a number. "
            f"Write {code(number)}."
        )
        fix = Fix(f"Change to {code(number)}", (set_value(scalar, float(number), number),))
        yield Finding("number-read-as-text", WARNING, scalar.span, message, (fix,), is_local=True)


def _step_limit_findings(steps: Node) -> Iterator[Finding]:
    count = steps.plain()
    # JSON Schema takes `5.0` for an integer, and `range` does not.
    if type(count) is float and count.is_integer():
        message = "`max_interrupt_steps` must be an integer, or the agent's first turn fails. Remove the decimal point."
        fix = Fix("Change to an integer", (set_value(steps, int(count)),), is_safe=True)
        yield Finding("wrong-type", ERROR, steps.span, message, (fix,))
    elif type(count) is int and count == 0:
        message = (
            "`max_interrupt_steps: 0` does not turn tool calls off: LLLM warns, and allows up to 100. Use `tools: []`."
        )
        yield Finding("surprising-limit", WARNING, steps.span, message, is_local=True)


def _context_manager_findings(block: AgentBlock) -> Iterator[Finding]:
    """Findings for a context manager that is off or too small. Another block may complete it, so all must be known."""
    entry = block.values.entry("context_manager")
    if entry is None or not block.is_complete:
        return
    manager = entry.value
    if not isinstance(manager, Mapping) or not manager:
        return
    if not manager.entry("type"):
        yield _inactive_context_manager_finding(entry, manager)
    elif manager.get("type").string == "default":
        max_tokens = manager.get("max_tokens")
        count = max_tokens.plain()
        if type(count) is int and count <= _RESERVED_TOKENS:
            message = (
                f"LLLM reserves {_RESERVED_TOKENS} of these tokens, so every message but the system prompt is dropped. "
                f"Set `max_tokens` well above {_RESERVED_TOKENS}."
            )
            yield Finding("surprising-limit", WARNING, max_tokens.span, message)


def _inactive_context_manager_finding(entry: Entry, manager: Mapping) -> Finding:
    message = (
        "This `context_manager` has no `type`, so LLLM ignores it and never truncates the dialog. Add `type: default`."
    )
    fixes = []
    # A mapping that was merged from several blocks is not written anywhere, and so cannot be edited.
    if not entry.overridden:
        edit = add_entries(manager, {"type": "default"}, first=True)
        fixes.append(Fix("Add `type: default`", (edit,)))
    return Finding("inactive-context-manager", WARNING, entry.key.span, message, tuple(fixes))


def _unsortable_key_findings(block: AgentBlock) -> Iterator[Finding]:
    """Findings for unknown keys that are no text, beside others that are. LLLM sorts them for its warning."""
    if not block.is_complete:
        return
    known_keys = agent_schema().properties
    unknown_keys = [entry.key for entry in block.values.pairs() if entry.name not in known_keys]
    if not string_scalars(unknown_keys):
        return
    for key in unknown_keys:
        if key.string is None:
            message = (
                f"YAML reads this key as {describe_value(key)}. With another unknown key in the same agent, "
                "LLLM raises a TypeError. Put it in quotes."
            )
            yield Finding("unknown-key", ERROR, key.span, message, unknown_name=str(key.value))
