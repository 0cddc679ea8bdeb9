"""The lints of little-loops that stop a run. A top-level `*_ok` key turns each of them off."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agent_config_ls.model.editing import set_text
from agent_config_ls.model.findings import ERROR, Finding, Fix
from agent_config_ls.model.wording import code, describe_value
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Scalar, string_scalars

from ...catalog.constants import MODEL_EVALUATORS, REFUSED
from ...locate.built_ins import ELIDED
from ...resolve.loop import Loop
from ...resolve.state import State
from ..related_keys import non_null_entry

# Importing this marks a loop as one that edits the harness.
_BENCHMARK_LIBRARY = "lib/benchmark.yaml"

# The `$$` in `$$USER` or `$$(date)`.
_DOUBLED_DOLLAR = re.compile(r"\$\$(?=[(A-Za-z_])")
# For example `/ll:commit`.
SKILL_CALL = re.compile(r"/ll:(?P<skill>[a-zA-Z0-9_-]+)")


def action_lint_findings(state: State, switches: frozenset[str]) -> Iterator[Finding]:
    """The errors of the lints on one state's action, if that is a slash command or a shell script."""
    action = state.facts.action
    if not isinstance(action, Scalar) or not action.string:
        return
    if state.facts.looks_like_slash_command and "pruning_profile_ok" not in switches:
        yield from _skill_not_in_tools_findings(state, action)
    if state.facts.shell_script is not None and "shell_pid_ok" not in switches:
        yield from _doubled_dollar_findings(action)


def self_evaluation_findings(loop: Loop) -> Iterator[Finding]:
    """The errors of the lint on a complete loop that edits the harness: its loops, skills or commands."""
    if "meta_self_eval_ok" in loop.lint_switches:
        return
    if not any(_is_evaluated_without_model(state) for state in loop.states.values()):
        yield from _only_model_evaluates_findings(loop)
    yield from _unsearchable_action_findings(loop)


def meta_loop_span(loop: Loop) -> Span | None:
    """The first sign that a loop edits the harness, in the loop's own file if it has one. None if there is none."""
    spans = _harness_mentions(loop)
    own_spans = [span for span in spans if span.path == loop.path]
    return next(iter(own_spans or spans), None)


def _skill_not_in_tools_findings(state: State, action: Scalar) -> Iterator[Finding]:
    call = SKILL_CALL.search(action.value)
    tools = non_null_entry(state.node, "tools")
    if call is None or tools is None:
        return
    allowed = tools.value.plain()
    if isinstance(allowed, list | dict | str) and call["skill"] in allowed:
        return
    message = (
        f"The action calls {code(call[0])}, but `tools` does not list {code(call['skill'])}. {REFUSED} "
        "Add it, or set `pruning_profile_ok: true`."
    )
    yield Finding("blocking-lint", ERROR, tools.key.span, message)


def _doubled_dollar_findings(action: Scalar) -> Iterator[Finding]:
    for match in _DOUBLED_DOLLAR.finditer(action.value):
        span = action.span_of(match.start(), match.end())
        problem = "The shell reads this `$$` as its process id: only `${` needs a second `$`."
        message = f"{problem} {REFUSED} Write one `$`, or set `shell_pid_ok: true`."
        fix = Fix("Write one `$`", (set_text(action, "$", match.span()),))
        yield Finding("doubled-dollar", ERROR, span.first_line, message, (fix,))


def _is_evaluated_without_model(state: State) -> bool:
    """Whether a person, or an evaluator that calls no model, gives a state's verdict."""
    facts = state.facts
    if facts.action_type == "human_approval":
        return True
    return facts.evaluator_type is not None and facts.evaluator_type not in MODEL_EVALUATORS


def _only_model_evaluates_findings(loop: Loop) -> Iterator[Finding]:
    span = meta_loop_span(loop)
    if span is None:
        return
    message = (
        "This makes the loop a meta-loop: one that edits loops, skills or commands. Only a model judges its work. "
        f"{REFUSED} Give a state an evaluator such as `exit_code`, or set `meta_self_eval_ok: true`."
    )
    yield Finding("blocking-lint", ERROR, span, message)


def _harness_mentions(loop: Loop) -> list[Span]:
    """Where a loop imports the benchmark library, or an action names a file of the harness."""
    imports = string_scalars(loop.merged.get("import").elements())
    spans = [name.span for name in imports if name.value == _BENCHMARK_LIBRARY]
    for state in loop.states.values():
        facts = state.facts
        if facts.harness_mention is not None and isinstance(facts.action, Scalar):
            spans.append(facts.action.span_of(*facts.harness_mention.span()).first_line)
    return spans


def _unsearchable_action_findings(loop: Loop) -> Iterator[Finding]:
    """An error for each action such as `[]` or `0` that the lint's search for harness files gets to.

    Such an action counts as none elsewhere, but crashes that search, which stops at its first match.
    """
    if any(name.value == _BENCHMARK_LIBRARY for name in loop.libraries):
        return
    for state in loop.states.values():
        action = state.facts.action
        # An action that the index of built-in loops has left out may be a match.
        if state.facts.harness_mention or action.string == ELIDED:
            return
        if action or action.is_null or action.string == "":
            continue
        entry = state.node.entry("action")
        if entry is not None:
            message = f"`action` must be text, but this is {describe_value(action)}. {REFUSED}"
            yield Finding("wrong-type", ERROR, entry.value_span, message)
