"""How each violation of the config schema is reported, going by what LLLM does about it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from agent_config_ls.model.additions import add_entries, nest_under
from agent_config_ls.model.editing import remove_entry, set_value
from agent_config_ls.model.findings import ERROR, HINT, WARNING, Edit, Finding, Fix
from agent_config_ls.model.violation_findings import nearest_known_key, violation_finding
from agent_config_ls.model.violations import Violation
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Entry, KeyPath, Mapping, Node

from .restructuring import agent_list_fixes

_USED_AS_WRITTEN = "LLLM does not check it, and uses it as written."
# What comes of a wrong value for the settings that LLLM does not validate.
_CONSEQUENCE_BY_UNCHECKED_PATH = {
    ("proxy", "exec_env"): "Any other value acts like null, and the agent gets no `run_python` tool.",
    ("proxy", "deploy_mode"): 'LLLM uses it as written, so `"false"` counts as true.',
    ("proxy", "max_output_chars"): "That fails when the model runs code.",
    ("proxy", "timeout"): "That fails when the model runs code.",
    ("proxy", "truncation_indicator"): _USED_AS_WRITTEN,
}
# LLLM tests these for truth first, so that any empty value means the same as none.
_OFF_WHEN_EMPTY = (("proxy",), ("proxy", "cutoff_date"), ("proxy", "activate_proxies"))
_READ_ON_FIRST_TURN = ("name", "model_name", "max_exception_retry", "max_interrupt_steps", "max_llm_recall")
_CONVERTED_BY_PYDANTIC = ("max_exception_retry", "max_llm_recall")
# Text that passes for an integer, such as `3`, ` +1_000 ` and `3.0`.
_INTEGER_AS_TEXT = re.compile(r"\s*[-+]?\d+(?:_\d+)*(?:\.0+)?\s*")
# Other blocks have keys of these names, but on an agent they are intended for the model.
_ALSO_MODEL_ARGUMENTS = (("max_tokens",), ("timeout",))
_AGENT_KEYS_OF_LATER_RELEASES = ("max_rate_limit_retries", "inference_hints")


def violation_findings(violations: Iterable[Violation]) -> Iterator[Finding]:
    """The findings for violations in a config as it is written, so that a fix may edit the mapping around one."""
    for violation in violations:
        if not path_in_agent(violation.path):
            yield _with_agent_list_fix(top_level_violation_finding(violation), violation)
            continue
        # A `name` in `global` has no effect.
        if violation.path == ("global", "name"):
            continue
        finding = agent_violation_finding(violation)
        if finding is None:
            continue
        if _is_likely_model_argument(violation):
            finding = replace(finding, fixes=_move_into_model_args_fixes(violation))
        yield finding


def top_level_violation_finding(violation: Violation) -> Finding:
    """The finding for a violation outside the settings of `global` and the agents."""
    path = violation.path
    if path == ("max_workers",):
        return violation_finding(violation, WARNING, "A batch call will fail.")
    if path == ("tactic_type",) and violation.node.is_null:
        return violation_finding(violation, WARNING, "`build_tactic` fails unless your Python names the tactic.")
    if path == ("agent_configs",) and violation.node.plain() in ("", {}):
        return violation_finding(violation, WARNING, "It counts as no agents.")
    return violation_finding(violation, ERROR, "LLLM raises an error when it reads this config.")


def agent_violation_finding(violation: Violation) -> Finding | None:
    """The finding for a violation inside `global` or an agent, or None if it only turns a feature off."""
    path = path_in_agent(violation.path)
    node = violation.node
    if violation.kind == "unknown-key":
        return _unknown_key_finding(violation, path)
    if path in _OFF_WHEN_EMPTY and not node:
        return None
    if path == ("context_manager",):
        return _context_manager_type_finding(violation)
    if path[0] in _CONVERTED_BY_PYDANTIC and _passes_for_integer(node):
        return violation_finding(violation, HINT, "LLLM converts it.")
    consequence = _silent_consequence(path, node)
    if consequence is not None:
        return violation_finding(violation, WARNING, consequence)
    if path[0] in _READ_ON_FIRST_TURN or path == ("context_manager", "max_tokens"):
        return violation_finding(violation, ERROR, "The agent's first turn fails.")
    return violation_finding(violation, ERROR, "Building the agent fails.")


def path_in_agent(path: KeyPath) -> KeyPath:
    """What is left of a path inside `global` or an item of `agent_configs`. It is empty for any other path."""
    if path[:1] == ("global",):
        return path[1:]
    if path[:1] == ("agent_configs",):
        return path[2:]
    return ()


def _with_agent_list_fix(finding: Finding, violation: Violation) -> Finding:
    """A finding, with the fix for an `agent_configs` that is a mapping of agents by name."""
    if violation.path != ("agent_configs",) or violation.parent is None or violation.entry is None:
        return finding
    return replace(finding, fixes=agent_list_fixes(violation.parent, violation.entry) or finding.fixes)


def _unknown_key_finding(violation: Violation, path: KeyPath) -> Finding:
    if len(path) > 1:
        return violation_finding(violation, WARNING, "It is ignored.")
    if path[0] in _AGENT_KEYS_OF_LATER_RELEASES:
        consequence = (
            "It belongs to a release after 0.2.1, which warns and sends it to the model as one of `model_args`."
        )
    else:
        consequence = "LLLM warns, and sends it to the model as one of `model_args`."
    if path in _ALSO_MODEL_ARGUMENTS:
        return violation_finding(violation, WARNING, consequence, "Move it into `model_args` to stop the warning.")
    return violation_finding(violation, WARNING, consequence)


def _context_manager_type_finding(violation: Violation) -> Finding | None:
    """The finding for a `context_manager` that is no mapping, or None for `false`, which does what it says."""
    node = violation.node
    if node.plain() is False:
        return None
    finding = violation_finding(violation, WARNING, "It is ignored, and the agent has no context manager.")
    if node.plain() is True or node.string == "default":
        fix = Fix("Change to `{type: default}`", (set_value(node, {"type": "default"}),))
        return replace(finding, fixes=(fix,))
    return finding


def _passes_for_integer(node: Node) -> bool:
    """Whether a boolean or a string is one that pydantic's lax mode reads as an integer."""
    if node.string is not None:
        return _INTEGER_AS_TEXT.fullmatch(node.string) is not None
    return isinstance(node.plain(), bool)


def _silent_consequence(path: KeyPath, node: Node) -> str | None:
    """What comes of a wrong value on which LLLM does not raise, or None if it raises."""
    value = node.plain()
    if path == ("proxy", "activate_proxies"):
        if isinstance(value, str):
            return "LLLM takes each letter for a proxy's name, so none is activated."
        if isinstance(value, dict):
            return "Its keys are taken for the proxies' names."
        return None
    if path[:2] == ("proxy", "activate_proxies"):
        return "It matches no proxy."
    if path == ("max_interrupt_steps",) and isinstance(value, bool):
        return f"It counts as {int(value)}."
    if path == ("context_manager", "max_tokens") and isinstance(value, bool | float):
        return _USED_AS_WRITTEN
    return _CONSEQUENCE_BY_UNCHECKED_PATH.get(path[:2])


def _is_likely_model_argument(violation: Violation) -> bool:
    """Whether a violation is an unknown key directly on an agent that is no typo for a known one."""
    is_on_agent = len(path_in_agent(violation.path)) == 1
    return violation.kind == "unknown-key" and is_on_agent and not nearest_known_key(violation)


def _move_into_model_args_fixes(violation: Violation) -> tuple[Fix, ...]:
    """A fix that moves a one-line entry into its block's `model_args`, if that can be done safely."""
    entry = violation.entry
    block = violation.parent
    if entry is None or not isinstance(block, Mapping) or block.has_merge or entry.span != entry.span.first_line:
        return ()
    title = f"Move {code(entry.name)} into `model_args`"
    model_args_entry = block.entry("model_args")
    if model_args_entry is None:
        return (Fix(title, (nest_under(block, entry, "model_args"),)),)
    addition = _copy_into_model_args(block, entry, model_args_entry)
    if addition is None:
        return ()
    return tuple(Fix(title, (*removal.edits, addition)) for removal in remove_entry(block, entry))


def _copy_into_model_args(block: Mapping, entry: Entry, model_args_entry: Entry) -> Edit | None:
    """The edit that adds an entry, with its comment, to `model_args`.

    None if `model_args` is an alias or has that key already, the value is not plain, or the comment would not fit.
    """
    model_args = model_args_entry.value
    if model_args_entry.alias is not None or not isinstance(model_args, Mapping) or model_args.entry(entry.name):
        return None
    value = entry.value.plain()
    if not isinstance(value, str | int | float):
        return None
    comment = ""
    if not block.is_flow:
        comment = entry.span.source.rest_of_line(entry.end).text.rstrip()
    if comment and model_args.is_flow:
        return None
    edit = add_entries(model_args, {entry.name: value})
    return edit._replace(text=edit.text + comment)
