"""Keys of one state that need or exclude each other."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import ERROR, WARNING, Finding, Related, Severity
from agent_config_ls.model.wording import code, code_list, nearest
from agent_config_ls.syntax.tree import Entry, Mapping, Node, Scalar

from ..catalog.constants import ACTION_TYPES, EVALUATOR_FIELDS, PROMPT_TYPES, REFUSED, loop_schema
from ..resolve.loop import Loop
from ..resolve.state import State
from .lacking import lacking

_NEEDS = (
    ("max_retries", "on_retry_exhausted"),
    ("on_retry_exhausted", "max_retries"),
    ("max_rate_limit_retries", "on_rate_limit_exhausted"),
    ("on_rate_limit_exhausted", "max_rate_limit_retries"),
    ("retryable_exit_codes", "on_error"),
    ("worktree", "loop"),
)
_EXCLUDES = (("loop", "action"), ("model", "model_hint"))


def findings(loop: Loop, state: State) -> Iterator[Finding]:
    for rule in (_pairs, _bindings, _action_keys, _model_keys, _evaluator, _limits, _approval, _learning):
        yield from rule(loop, state)


def given(node: Node, key: str) -> Entry | None:
    """The entry, unless it is absent or null."""
    entry = node.entry(key)
    return None if entry is None or entry.value.is_null else entry


def clash(loop: Loop, rule: str, severity: Severity, message: str, *entries: Entry) -> Finding:
    """A finding about several keys, which may be written in different files."""
    blamed = loop.nearest_of(*entries)
    others = (Related(one.key.span, f"{code(one.name)} is set here.") for one in entries if one is not blamed)
    return Finding(rule, severity, blamed.key.span, message, related=tuple(others))


def in_order(loop: Loop, holder: Node, keys: tuple[str, ...], may_equal: bool) -> Iterator[Finding]:
    """Only neighbours that are both written are compared."""
    for low, high in pairwise(map(holder.entry, keys)):
        if low and high and (small := _number(low)) is not None and (large := _number(high)) is not None:
            demand = "at most" if may_equal else "less than"
            message = f"{code(low.name)} ({small:g}) must be {demand} {code(high.name)} ({large:g}). {REFUSED}"
            if small > large or (small == large and not may_equal):
                yield clash(loop, "limits-out-of-order", ERROR, message, low, high)


def _number(entry: Entry) -> float | None:
    try:
        return float(entry.value.plain())
    except (TypeError, ValueError, OverflowError):
        return None


def _needs(state: State, entry: Entry, wanted: list[str], fault: str = "") -> Finding:
    fault = fault or f"{code(entry.name)} needs {code_list(wanted, 'or')} beside it."
    return lacking(state.node, loop_schema().definition("state"), wanted, entry.key.span, fault)


def _pairs(loop: Loop, state: State) -> Iterator[Finding]:
    node = state.node
    for key, needed in _NEEDS:
        if (entry := given(node, key)) and not given(node, needed):
            yield _needs(state, entry, [needed])
    for first, second in _EXCLUDES:
        if (one := given(node, first)) and (other := given(node, second)):
            message = f"A state cannot have both {code(first)} and {code(second)}. {REFUSED}"
            advice = " Clear the inherited one with `null`." * (one.key.source is not other.key.source)
            yield clash(loop, "incompatible-keys", ERROR, message + advice, one, other)


def _bindings(loop: Loop, state: State) -> Iterator[Finding]:
    node, bindings = state.node, state.node.entry("with")
    if bindings is None or not bindings.value:
        return
    if state.fragment:
        if given(node, "loop") and not state.parameters:
            message = "In a state with a `fragment`, `with` goes to the fragment. The sub-loop gets none of it."
            yield Finding("inert-key", WARNING, bindings.key.span, message)
    elif not given(node, "loop"):
        yield _needs(state, bindings, ["loop", "fragment"])
    elif (passthrough := node.entry("context_passthrough")) and passthrough.value:
        message = f"A state cannot have both `with` and `context_passthrough`. {REFUSED}"
        yield clash(loop, "incompatible-keys", ERROR, message, bindings, passthrough)


def _action_keys(loop: Loop, state: State) -> Iterator[Finding]:
    node, facts = state.node, state.facts
    if (params := node.entry("params")) and params.value and facts.action_type != "mcp_tool":
        yield _needs(state, params, ["action_type"], "`params` is only for a state with `action_type: mcp_tool`.")
    is_shell = facts.action_type == "shell" or (facts.action_type is None and not facts.is_prompt)
    if (scopes := given(node, "scopes")) and not is_shell:
        yield Finding("incompatible-keys", ERROR, scopes.key.span, f"`scopes` is only for a shell action. {REFUSED}")
    kind = node.get("action_type")
    # An extension may add a type, so only a near miss is reported.
    is_unknown = isinstance(kind, Scalar) and kind.string and kind.value not in ACTION_TYPES
    if is_unknown and isinstance(kind, Scalar) and (meant := nearest(kind.value, ACTION_TYPES)):
        outcome = "is sent as a prompt" if (facts.action.string or "").startswith("/") else "runs in the shell"
        message = f"{code(kind.value)} is not an action type, so the action {outcome}. Did you mean {code(meant)}?"
        yield Finding(
            "unknown-action-type", WARNING, kind.inner_span, message, (change_to(kind, meant),), unknown_name=kind.value
        )


def _model_keys(loop: Loop, state: State) -> Iterator[Finding]:
    node, facts = state.node, state.facts
    if (hint := given(node, "model_hint")) and not facts.is_prompt and facts.evaluator != "llm_structured":
        fault = "`model_hint` needs a prompt action or an `llm_structured` evaluator."
        yield _needs(state, hint, ["action_type", "evaluate"], fault)
    if facts.action_type not in (*PROMPT_TYPES, None):
        is_judged = facts.evaluator in ("llm_structured", "advisor_consult")
        for key in ("cost_ceiling", *(() if is_judged else ("model", "effort"))):
            if entry := given(node, key):
                message = f"{code(key)} has no effect, as a {code(facts.action_type)} action calls no model."
                yield clash(loop, "inert-key", WARNING, message, entry, *filter(None, [node.entry("action_type")]))


def _evaluator(loop: Loop, state: State) -> Iterator[Finding]:
    entry, schema = state.node.entry("evaluate"), loop_schema().definition("evaluate")
    if entry is None or not isinstance(evaluator := entry.value, Mapping):
        return
    if not evaluator.entry("type"):
        yield lacking(evaluator, schema, ["type"], entry.key.span, "An evaluator needs a `type`.")
    if missing := [key for key in EVALUATOR_FIELDS.get(state.facts.evaluator or "", ()) if not given(evaluator, key)]:
        fault = f"An evaluator of type {code(state.facts.evaluator)} needs {code_list(missing)}."
        yield lacking(evaluator, schema, missing, entry.key.span, fault)


def _limits(loop: Loop, state: State) -> Iterator[Finding]:
    node = state.node
    yield from in_order(loop, node.get("throttle"), ("normal_max", "warn_max", "hard_max"), may_equal=False)
    yield from in_order(loop, node.get("cost_ceiling"), ("cost_warn_at", "cost_ceiling_per_state"), may_equal=True)


def _approval(loop: Loop, state: State) -> Iterator[Finding]:
    node, kind = state.node, state.node.entry("action_type")
    if kind is None or kind.value.string != "human_approval":
        return
    if not node.get("action"):
        yield _needs(state, kind, ["action"], "A `human_approval` state needs an `action`: the question to ask.")
    if not (_has_route(state, "on_yes", "on_success") and _has_route(state, "on_no", "on_failure")) and not (
        node.get("route").entry("yes") and node.get("route").entry("no")
    ):
        fault = 'A `human_approval` state needs `on_yes` and `on_no`, or a `route` with `"yes"` and `"no"`.'
        yield _needs(state, kind, ["on_yes", "on_no", "route"], fault)


def _learning(loop: Loop, state: State) -> Iterator[Finding]:
    entry = state.node.entry("learning")
    if state.node.get("type").string != "learning" or entry is None or not isinstance(entry.value, Mapping):
        return
    if (retries := entry.value.entry("max_retries")) and (_number(retries) or 0) <= -1:
        yield Finding("invalid-value", ERROR, retries.value_span, f"`max_retries` must be at least 0. {REFUSED}")
    if not entry.value.get("targets") and not entry.value.get("targets_csv"):
        wanted, fault = ["targets", "targets_csv"], "A learning state needs `targets` or `targets_csv`."
        yield lacking(entry.value, loop_schema().definition("learning"), wanted, entry.key.span, fault)
    elif not (_has_route(state, "on_yes", "on_success") and _has_route(state, "on_no", "on_failure", "on_blocked")):
        yield _needs(state, entry, ["on_yes", "on_no"], "A learning state needs `on_yes`, and `on_no` or `on_blocked`.")


def _has_route(state: State, *keys: str) -> bool:
    return any(route.name in keys for route in state.facts.routes)
