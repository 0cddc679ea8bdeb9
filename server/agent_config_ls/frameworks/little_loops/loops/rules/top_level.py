"""What holds for a loop as a whole."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import ERROR, HINT, WARNING, Finding
from agent_config_ls.model.merging import make_entry, mapping_of, merge
from agent_config_ls.model.wording import code, code_list, describe_value
from agent_config_ls.syntax.tree import Entry, Mapping, string_scalars

from ..catalog.constants import MODEL_EVALUATORS, REFUSED, loop_schema
from ..locate.built_ins import ELIDED
from ..resolve.loop import Loop
from ..resolve.reachability import entrances, reached
from ..resolve.state import State
from .lacking import lacking
from .state_keys import clash, given, in_order

_BENCHMARK_LIBRARY = "lib/benchmark.yaml"


def of_settings(loop: Loop) -> Iterator[Finding]:
    llm = loop.top.get("llm")
    if (model := llm.entry("model")) and (hint := llm.entry("model_hint")):
        message = f"`llm` cannot have both `model` and `model_hint`, even if one is null. {REFUSED}"
        yield clash(loop, "incompatible-keys", ERROR, message, model, hint)
    yield from _artifact(loop)
    yield from _host_guard(loop)
    yield from _dropped_states(loop)


def of_states(loop: Loop) -> Iterator[Finding]:
    """Only for a loop whose states are whole."""
    if not any(state.facts.is_terminal for state in loop.states.values()):
        yield _endless(loop)
    if "meta_self_eval_ok" not in loop.switches:
        yield from _self_judging(loop)
        yield from _unsearchable_actions(loop)


def checked_entrances(loop: Loop) -> Iterator[Entry]:
    """The host guard's states are checked only when it may route to them."""
    for entry in entrances(loop.top):
        is_optional = entry.name not in ("initial", "on_repeated_failure")
        if not (is_optional and entry.value.is_null) and _guard_routes(loop).get(entry.name, True):
            yield entry


def unreachable(loop: Loop) -> Iterator[Finding]:
    starts = [entry.value.plain() for entry in checked_entrances(loop)]
    lost = loop.states.keys() - reached(loop, starts)
    inherited = []
    for state in (state for name, state in loop.states.items() if name in lost):
        if state.entry.key.source.path == loop.path:
            message = f"No route leads to {code(state.name)}, so it never runs. Route to it or remove it."
            yield Finding("unreachable-state", WARNING, state.entry.key.span, message, is_unnecessary=True)
        else:
            inherited.append(state.name)
    # An inherited state cannot be removed, so there is nothing to mend.
    if inherited and (parent := loop.document.root.entry("from")):
        message = f"Inherited, but never reached in this loop: {code_list(inherited)}."
        yield Finding("unreachable-state", HINT, parent.value_span, message)


def idle_action(loop: Loop, state: State) -> Iterator[Finding]:
    """For a terminal state. The handler of a step or iteration limit is the one that may still act."""
    handlers = [loop.top.get(key).plain() for key in ("on_max_steps", "on_max_iterations")]
    action, terminal = state.node.entry("action"), state.node.entry("terminal")
    if "terminal_action_ok" in loop.switches or state.name in handlers:
        return
    if action and action.value and terminal:
        message = "A run ends on entering a terminal state, so this `action` never runs. Move it to a state before."
        yield Finding("inert-key", WARNING, action.key.span, message)


def _guard_routes(loop: Loop) -> dict[str, bool]:
    guard = loop.top.get("host_guard")
    budget = guard.get("max_cumulative_subproc_mb").plain()
    has_budget = isinstance(budget, int | float) and budget > 0
    return {
        "pressure_state": guard.get("on_pressure").string == "route",
        "budget_state": has_budget and guard.get("on_budget_exceeded").string in ("route", None),
    }


def _host_guard(loop: Loop) -> Iterator[Finding]:
    entry, schema = loop.top.entry("host_guard"), loop_schema().properties["host_guard"]
    if entry is None or not isinstance(guard := entry.value, Mapping):
        return
    levels = ("warn_pct", "critical_pct")
    defaults = mapping_of(make_entry(key, schema.properties[key].raw["default"]) for key in levels)
    yield from in_order(loop, merge(defaults, guard), levels, may_equal=True)
    for key, is_needed in _guard_routes(loop).items():
        if is_needed and not given(guard, key):
            yield lacking(guard, schema, [key], entry.key.span, f"A host guard that routes needs a {code(key)}.")


def _artifact(loop: Loop) -> Iterator[Finding]:
    top, output = loop.top, given(loop.top, "artifact_output")
    mode = top.get("context").entry("artifact_mode")
    mode = mode or (top.entry("artifact_mode") if top.get("artifact_mode").string == "template" else None)
    if mode and output is None:
        fault = "A loop that can run with `artifact_mode: template` needs an `artifact_output`."
        yield lacking(top, loop_schema(), ["artifact_output"], mode.key.span, fault)
    if output and (name := top.entry("name")) and name.value.string is None:
        message = f"With an `artifact_output`, `name` must be text, but this is {describe_value(name.value)}. {REFUSED}"
        yield Finding("wrong-type", ERROR, name.value_span, message)
    schema = loop_schema().properties["artifact_output"].of_type("object")
    if schema and output and isinstance(output.value, Mapping) and not output.value.entry("from"):
        yield lacking(output.value, schema, ["from"], output.key.span, "`artifact_output` needs a `from`.")


def _dropped_states(loop: Loop) -> Iterator[Finding]:
    own = loop.document.root
    unused = own.entry("states" if loop.has_flow else "state_defs")
    if unused and unused.value:
        reason = "`flow` replaces `states` whole. Put these under `state_defs`."
        message = reason if loop.has_flow else "`state_defs` is read only beside `flow`. Put these under `states`."
        yield Finding("inert-key", WARNING, unused.key.span, message)
    for entry in own.get("state_defs").pairs() if loop.has_flow else ():
        if entry.name not in loop.states:
            message = f"{code(entry.name)} is not listed in `flow`, so it is dropped."
            yield Finding("inert-key", WARNING, entry.key.span, message, is_unnecessary=True)


def _endless(loop: Loop) -> Finding:
    fault, schema = "No state has `terminal: true`.", loop_schema().definition("state")
    section = loop.top.entry("flow" if loop.has_flow else "states")
    place = section.key.span if section else loop.document.source.first_line
    found = [
        lacking(state.node, schema, ["terminal"], place, fault, "no-terminal-state") for state in loop.states.values()
    ]
    plain = Finding("no-terminal-state", ERROR, place, f"{fault} {REFUSED}")
    return next((finding for finding in found if finding.rule == "unknown-key"), plain)


def _unsearchable_actions(loop: Loop) -> Iterator[Finding]:
    """An action such as `[]` or `0` counts as none, but crashes the search for harness files if that gets to it."""
    if any(name.value == _BENCHMARK_LIBRARY for name in loop.libraries):
        return
    for state in loop.states.values():
        action = state.facts.action
        if state.facts.harness_mention or action.string == ELIDED:
            return
        if not (action or action.is_null or action.string == "") and (entry := state.node.entry("action")):
            message = f"`action` must be text, but this is {describe_value(action)}. {REFUSED}"
            yield Finding("wrong-type", ERROR, entry.value_span, message)


def _self_judging(loop: Loop) -> Iterator[Finding]:
    every = [state.facts for state in loop.states.values()]
    if any(one.action_type == "human_approval" or one.evaluator not in (None, *MODEL_EVALUATORS) for one in every):
        return
    places = [
        name.span for name in string_scalars(loop.top.get("import").elements()) if name.value == _BENCHMARK_LIBRARY
    ]
    for facts in every:
        if mention := facts.harness_mention:
            places += [action.span_of(*mention.span()).first_line for action in string_scalars([facts.action])]
    for place in sorted(places, key=lambda place: place.path != loop.path)[:1]:
        fault = "This marks the loop as one that edits loops, skills or commands, but only a model judges its work."
        advice = "Give a state an evaluator such as `exit_code`, or set `meta_self_eval_ok: true`."
        yield Finding("blocking-lint", ERROR, place, f"{fault} {REFUSED} {advice}")
