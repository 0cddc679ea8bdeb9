"""What LLLM does about a config that departs from its schema."""

from __future__ import annotations

import re
from dataclasses import replace

from agent_config_ls.model.editing import add_entries, nest_under, remove_entry, set_value
from agent_config_ls.model.findings import ERROR, HINT, WARNING, Finding, Fix
from agent_config_ls.model.violation_findings import nearest_known_key, violation_finding
from agent_config_ls.model.violations import Violation
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import KeyPath, Mapping, Node

_AS_WRITTEN = "LLLM does not check it, and uses it as it is."
_ONLY_WARNED = {
    ("proxy", "exec_env"): "Any other value acts like null, and the agent gets no `run_python` tool.",
    ("proxy", "deploy_mode"): 'It is used as it is, so that `"false"` counts as true.',
    ("proxy", "max_output_chars"): "That fails when the model runs code.",
    ("proxy", "timeout"): "That fails when the model runs code.",
    ("proxy", "truncation_indicator"): _AS_WRITTEN,
}
# LLLM tests these for truth first, so that any empty value means the same as none.
_OFF_WHEN_EMPTY = (("proxy",), ("proxy", "cutoff_date"), ("proxy", "activate_proxies"))
_READ_ON_FIRST_TURN = ("name", "model_name", "max_exception_retry", "max_interrupt_steps", "max_llm_recall")
_COUNT_AS_TEXT = re.compile(r"\s*[-+]?\d+(?:_\d+)*(?:\.0+)?\s*")
# Other blocks have keys of these names, but on an agent they are meant for the model.
_ALSO_MODEL_ARGUMENTS = (("max_tokens",), ("timeout",))
_LATER_AGENT_KEYS = ("max_rate_limit_retries", "inference_hints")


def path_in_agent(path: KeyPath) -> KeyPath:
    """What is left of a path inside `global` or an agent's entry."""
    if path[:1] == ("global",):
        return path[1:]
    return path[2:] if path[:1] == ("agent_configs",) else ()


def judge(breach: Violation) -> Finding | None:
    """`breach` is of a config as it is written, so that a fix may edit the mapping around it."""
    path, node = breach.path, breach.node
    if inner := path_in_agent(path):
        finding = None if path == ("global", "name") else judge_in_agent(breach)
        is_stray = breach.kind == "unknown-key" and len(inner) == 1 and not nearest_known_key(breach)
        return replace(finding, fixes=_move_into_model_args(breach)) if finding and is_stray else finding
    if path == ("max_workers",):
        return violation_finding(breach, WARNING, "A batch call will fail.")
    if path == ("tactic_type",) and node.is_null:
        return violation_finding(breach, WARNING, "`build_tactic` raises unless your Python names the tactic.")
    if path == ("agent_configs",) and node.plain() in ("", {}):
        return violation_finding(breach, WARNING, "It counts as no agents.")
    return violation_finding(breach, ERROR, "LLLM raises when it reads this config.")


def judge_in_agent(breach: Violation) -> Finding | None:
    path = path_in_agent(breach.path)
    if breach.kind == "unknown-key":
        advice = "Move it there to say that you mean it." if path in _ALSO_MODEL_ARGUMENTS else ""
        return violation_finding(breach, WARNING, _fate_of_unknown_key(path), advice)
    if path in _OFF_WHEN_EMPTY and not breach.node:
        return None
    if path == ("context_manager",):
        return _context_manager_is_no_mapping(breach)
    if path[0] in ("max_exception_retry", "max_llm_recall") and _passes_for_a_count(breach.node):
        return violation_finding(breach, HINT, "LLLM converts it.")
    if consequence := _quiet_consequence(path, breach.node):
        return violation_finding(breach, WARNING, consequence)
    is_late = path[0] in _READ_ON_FIRST_TURN or path == ("context_manager", "max_tokens")
    return violation_finding(
        breach, ERROR, "The agent's first turn fails." if is_late else "Building the agent raises."
    )


def _fate_of_unknown_key(path: KeyPath) -> str:
    if len(path) > 1:
        return "It is ignored."
    if path[0] in _LATER_AGENT_KEYS:
        return "It belongs to a release after 0.2.1, which warns and sends it to the model as one of `model_args`."
    return "LLLM warns, and sends it to the model as one of `model_args`."


def _quiet_consequence(path: KeyPath, node: Node) -> str | None:
    """What comes of a wrong value on which LLLM does not raise."""
    value = node.plain()
    if path == ("proxy", "activate_proxies"):
        if isinstance(value, str):
            return "Text is read letter by letter, and matches no proxy."
        return "Its keys are taken for the proxies' names." if isinstance(value, dict) else None
    if path[:2] == ("proxy", "activate_proxies"):
        return "It matches no proxy."
    if path == ("max_interrupt_steps",) and isinstance(value, bool):
        return f"It counts as {int(value)}."
    if path == ("context_manager", "max_tokens") and isinstance(value, bool | float):
        return _AS_WRITTEN
    return _ONLY_WARNED.get(path[:2])


def _context_manager_is_no_mapping(breach: Violation) -> Finding | None:
    node = breach.node
    if node.plain() is False:
        return None
    finding = violation_finding(breach, WARNING, "It is ignored, and the agent has no context manager.")
    if node.plain() is True or node.string == "default":
        return replace(finding, fixes=(Fix("Change to `{type: default}`", (set_value(node, {"type": "default"}),)),))
    return finding


def _passes_for_a_count(node: Node) -> bool:
    """As pydantic's lax mode reads an integer."""
    return isinstance(node.plain(), bool) or _COUNT_AS_TEXT.fullmatch(node.string or "") is not None


def _move_into_model_args(breach: Violation) -> tuple[Fix, ...]:
    entry, holder = breach.entry, breach.parent
    if entry is None or not isinstance(holder, Mapping) or holder.has_merge or entry.span != entry.span.first_line:
        return ()
    title, arguments = f"Move {code(entry.name)} into `model_args`", holder.entry("model_args")
    if arguments is None:
        return (Fix(title, (nest_under(holder, entry, "model_args"),)),)
    value, target = entry.value.plain(), arguments.value
    if arguments.alias or not isinstance(target, Mapping) or target.entry(entry.name):
        return ()
    comment = "" if holder.is_flow else entry.span.source.rest_of_line(entry.end).text.rstrip()
    if not isinstance(value, str | int | float) or (comment and target.is_flow):
        return ()
    addition = add_entries(target, {entry.name: value})
    addition = addition._replace(text=addition.text + comment)
    return tuple(Fix(title, (*removal.edits, addition)) for removal in remove_entry(holder, entry))
