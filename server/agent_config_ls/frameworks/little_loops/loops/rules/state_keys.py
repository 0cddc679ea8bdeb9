"""Keys of one state that need or exclude each other."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import ERROR, WARNING, Finding
from agent_config_ls.model.missing_keys import missing_key_finding
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.tree import Entry, Mapping, Scalar

from ..catalog.constants import ACTION_TYPES, PROMPT_TYPES, REFUSED, REQUIRED_EVALUATOR_FIELDS
from ..catalog.schema import loop_schema, state_schema
from ..resolve.loop import Loop
from ..resolve.state import State
from .related_keys import (
    at_most_findings,
    conflict_finding,
    less_than_findings,
    non_null_entry,
    number_in,
    truthy_entry,
)

_KEY_NEEDS_KEY = {
    "max_retries": "on_retry_exhausted",
    "on_retry_exhausted": "max_retries",
    "max_rate_limit_retries": "on_rate_limit_exhausted",
    "on_rate_limit_exhausted": "max_rate_limit_retries",
    "retryable_exit_codes": "on_error",
    "worktree": "loop",
}
_EXCLUSIVE_KEYS = (("loop", "action"), ("model", "model_hint"))
# The evaluators that use the state's `model` and `effort`.
_EVALUATORS_USING_STATE_MODEL = ("llm_structured", "advisor_consult")


def state_key_findings(loop: Loop, state: State) -> Iterator[Finding]:
    """The findings for a state's keys that lack another, conflict with another, or have no effect."""
    yield from _missing_companion_findings(state)
    yield from _exclusive_key_findings(loop, state)
    yield from _with_findings(loop, state)
    yield from _action_key_findings(state)
    yield from _misspelt_action_type_findings(state)
    yield from _model_hint_findings(state)
    yield from _unused_model_key_findings(loop, state)
    yield from _evaluator_findings(state)
    yield from less_than_findings(loop, state.node.get("throttle"), ("normal_max", "warn_max", "hard_max"))
    yield from at_most_findings(loop, state.node.get("cost_ceiling"), ("cost_warn_at", "cost_ceiling_per_state"))
    yield from _approval_findings(state)
    yield from _learning_findings(state)


def _missing_companion_findings(state: State) -> Iterator[Finding]:
    for key, needed_key in _KEY_NEEDS_KEY.items():
        entry = non_null_entry(state.node, key)
        if entry is not None and non_null_entry(state.node, needed_key) is None:
            yield _needs_finding(state, entry, [needed_key], f"{code(key)} needs {code(needed_key)} beside it.")


def _exclusive_key_findings(loop: Loop, state: State) -> Iterator[Finding]:
    for first_key, second_key in _EXCLUSIVE_KEYS:
        first = non_null_entry(state.node, first_key)
        second = non_null_entry(state.node, second_key)
        if first is None or second is None:
            continue
        message = f"A state cannot have both {code(first_key)} and {code(second_key)}. {REFUSED}"
        if first.key.source.path != second.key.source.path:
            message += " Clear the inherited one with `null`."
        yield conflict_finding(loop, "incompatible-keys", ERROR, message, first, second)


def _with_findings(loop: Loop, state: State) -> Iterator[Finding]:
    """The finding for a `with` that nothing takes, or that stands beside `context_passthrough`."""
    bindings = truthy_entry(state.node, "with")
    if bindings is None:
        return
    if state.fragment is not None:
        if state.facts.calls_sub_loop and not state.fragment_parameters:
            message = "In a state with a `fragment`, `with` goes to the fragment. The sub-loop gets none of it."
            yield Finding("inert-key", WARNING, bindings.key.span, message)
        return
    if not state.facts.calls_sub_loop:
        yield _needs_finding(state, bindings, ["loop", "fragment"], "`with` needs `loop` or `fragment` beside it.")
        return
    passthrough = truthy_entry(state.node, "context_passthrough")
    if passthrough is not None:
        message = f"A state cannot have both `with` and `context_passthrough`. {REFUSED}"
        yield conflict_finding(loop, "incompatible-keys", ERROR, message, bindings, passthrough)


def _action_key_findings(state: State) -> Iterator[Finding]:
    """The errors for `params` and `scopes`, each of which suits one type of action."""
    facts = state.facts
    params = truthy_entry(state.node, "params")
    if params is not None and facts.action_type != "mcp_tool":
        problem = "`params` is only for a state with `action_type: mcp_tool`."
        yield _needs_finding(state, params, ["action_type"], problem)
    scopes = non_null_entry(state.node, "scopes")
    is_shell = facts.action_type == "shell" or (facts.action_type is None and not facts.is_prompt)
    if scopes is not None and not is_shell:
        yield Finding("incompatible-keys", ERROR, scopes.key.span, f"`scopes` is only for a shell action. {REFUSED}")


def _misspelt_action_type_findings(state: State) -> Iterator[Finding]:
    """The warning for an unknown `action_type`. An extension may add a type, so only a near miss is reported."""
    action_type = state.node.get("action_type")
    name = action_type.string
    if not isinstance(action_type, Scalar) or not name or name in ACTION_TYPES:
        return
    suggestion = nearest(name, ACTION_TYPES)
    if not suggestion:
        return
    outcome = "is sent as a prompt" if state.facts.action_starts_with_slash else "runs in the shell"
    message = f"{code(name)} is not an action type, so the action {outcome}. Did you mean {code(suggestion)}?"
    fix = change_to(action_type, suggestion)
    yield Finding("unknown-action-type", WARNING, action_type.inner_span, message, (fix,), unknown_name=name)


def _model_hint_findings(state: State) -> Iterator[Finding]:
    model_hint = non_null_entry(state.node, "model_hint")
    if model_hint is not None and not state.facts.is_prompt and state.facts.evaluator_type != "llm_structured":
        problem = "`model_hint` needs a prompt action or an `llm_structured` evaluator."
        yield _needs_finding(state, model_hint, ["action_type", "evaluate"], problem)


def _unused_model_key_findings(loop: Loop, state: State) -> Iterator[Finding]:
    """A warning for each setting of a model in a state whose `action_type` calls none."""
    action_type = non_null_entry(state.node, "action_type")
    if action_type is None or state.facts.action_type in PROMPT_TYPES:
        return
    unused_keys = ["cost_ceiling"]
    if state.facts.evaluator_type not in _EVALUATORS_USING_STATE_MODEL:
        unused_keys.extend(["model", "effort"])
    for key in unused_keys:
        entry = non_null_entry(state.node, key)
        if entry is not None:
            message = f"{code(key)} is ignored: a {code(state.facts.action_type)} action calls no model. Remove it."
            yield conflict_finding(loop, "inert-key", WARNING, message, entry, action_type)


def _evaluator_findings(state: State) -> Iterator[Finding]:
    """The errors for an evaluator that lacks its `type`, or the fields that its type needs."""
    entry = state.node.entry("evaluate")
    if entry is None or not isinstance(entry.value, Mapping):
        return
    evaluator = entry.value
    schema = loop_schema().definition("evaluate")
    if evaluator.entry("type") is None:
        yield missing_key_finding(
            evaluator, schema, ["type"], entry.key.span, f"An evaluator needs a `type`. {REFUSED}"
        )
    evaluator_type = state.facts.evaluator_type
    required = REQUIRED_EVALUATOR_FIELDS.get(evaluator_type or "", ())
    missing = [key for key in required if non_null_entry(evaluator, key) is None]
    if missing:
        message = f"An evaluator of type {code(evaluator_type)} needs {code_list(missing)}. {REFUSED}"
        yield missing_key_finding(evaluator, schema, missing, entry.key.span, message)


def _approval_findings(state: State) -> Iterator[Finding]:
    """The errors for a `human_approval` state that lacks its question, or a route for each answer."""
    action_type = state.node.entry("action_type")
    if action_type is None or action_type.value.string != "human_approval":
        return
    if not state.facts.action:
        problem = "A `human_approval` state needs an `action`: the question to ask."
        yield _needs_finding(state, action_type, ["action"], problem)
    has_routes = _has_any_route(state, "on_yes", "on_success") and _has_any_route(state, "on_no", "on_failure")
    table = state.node.get("route")
    has_table = table.entry("yes") is not None and table.entry("no") is not None
    if not has_routes and not has_table:
        problem = 'A `human_approval` state needs `on_yes` and `on_no`, or a `route` with `"yes"` and `"no"`.'
        yield _needs_finding(state, action_type, ["on_yes", "on_no", "route"], problem)


def _learning_findings(state: State) -> Iterator[Finding]:
    """The errors for a state of type `learning` with negative retries, no targets, or too few routes."""
    entry = state.node.entry("learning")
    if entry is None or not isinstance(entry.value, Mapping) or state.node.get("type").string != "learning":
        return
    learning = entry.value
    retries = learning.entry("max_retries")
    if retries is not None and _is_negative_as_integer(retries):
        yield Finding("invalid-value", ERROR, retries.value_span, f"`max_retries` must be at least 0. {REFUSED}")
    if not learning.get("targets") and not learning.get("targets_csv"):
        message = f"A learning state needs `targets` or `targets_csv`. {REFUSED}"
        schema = loop_schema().definition("learning")
        yield missing_key_finding(learning, schema, ["targets", "targets_csv"], entry.key.span, message)
        return
    has_success_route = _has_any_route(state, "on_yes", "on_success")
    has_failure_route = _has_any_route(state, "on_no", "on_failure", "on_blocked")
    if not has_success_route or not has_failure_route:
        problem = "A learning state needs `on_yes`, and `on_no` or `on_blocked`."
        yield _needs_finding(state, entry, ["on_yes", "on_no"], problem)


def _is_negative_as_integer(entry: Entry) -> bool:
    """Whether a value is a number that is still negative with its fraction cut off."""
    number = number_in(entry)
    return number is not None and number <= -1


def _has_any_route(state: State, *keys: str) -> bool:
    return any(route.name in keys for route in state.facts.routes)


def _needs_finding(state: State, entry: Entry, needed_keys: list[str], problem: str) -> Finding:
    """The error on an entry for which the state needs other keys, or on the misspelling of one of those."""
    return missing_key_finding(state.node, state_schema(), needed_keys, entry.key.span, f"{problem} {REFUSED}")
