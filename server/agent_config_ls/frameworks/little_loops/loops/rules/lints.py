"""The lints of little-loops that stop a run. A top-level `*_ok` key turns each of them off."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agent_config_ls.model.editing import set_text
from agent_config_ls.model.findings import ERROR, Finding, Fix
from agent_config_ls.model.wording import code, describe_value
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Scalar, string_scalars

from ..catalog.constants import MODEL_EVALUATORS, REFUSED
from ..locate.built_ins import ELIDED
from ..resolve.loop import Loop
from ..resolve.state import State
from ..resolve.variables import VARIABLE_START
from .related_keys import non_null_entry

# Importing this marks a loop as one that edits the harness.
_BENCHMARK_LIBRARY = "lib/benchmark.yaml"

# The `$$` in `$$USER` or `$$(date)`.
_DOUBLED_DOLLAR = re.compile(r"\$\$(?=[(A-Za-z_])")
# For example `/ll:commit`.
_SKILL_CALL = re.compile(r"/ll:(?P<skill>[a-zA-Z0-9_-]+)")
# A comment that starts `# ll-lint: mr11-ok`, with the rest of its line.
_SUPPRESSION_MARKER = re.compile(r"#[^\S\n]*ll-lint:[^\S\n]*mr11-ok(?P<rest>.*)")
# What that rest must be, such as `(context.name) checked before, see BUG-12`.
_WELL_FORMED_MARKER_REST = re.compile(r"\s*\([^)]*\.[^)]*\).*\b[A-Z]{2,}-\d+\b")


def action_lint_findings(state: State, switches: frozenset[str]) -> Iterator[Finding]:
    """The errors of the lints on one state's action, if that is a slash command or a shell script."""
    action = state.facts.action
    if not isinstance(action, Scalar) or not action.string:
        return
    if action.value.lstrip().startswith("/"):
        if "pruning_profile_ok" not in switches:
            yield from _skill_not_in_tools_findings(state, action)
    elif state.facts.action_type in ("shell", None):
        if "shell_pid_ok" not in switches:
            yield from _doubled_dollar_findings(action)
        if "unsafe_context_interpolation_ok" not in switches:
            yield from _malformed_marker_findings(action)


def self_evaluation_findings(loop: Loop) -> Iterator[Finding]:
    """The errors of the lint on a complete loop that edits the harness: its loops, skills or commands."""
    if "meta_self_eval_ok" in loop.lint_switches:
        return
    if not any(_is_evaluated_without_model(state) for state in loop.states.values()):
        yield from _only_model_evaluates_findings(loop)
    yield from _unsearchable_action_findings(loop)


def _skill_not_in_tools_findings(state: State, action: Scalar) -> Iterator[Finding]:
    call = _SKILL_CALL.search(action.value)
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


def _malformed_marker_findings(action: Scalar) -> Iterator[Finding]:
    for match in _SUPPRESSION_MARKER.finditer(action.value):
        if VARIABLE_START in match["rest"] or not _WELL_FORMED_MARKER_REST.match(match["rest"]):
            form = "`# ll-lint: mr11-ok(context.NAME) a reason with an issue id such as BUG-12`"
            message = f"This marker must have the form {form}, with no `${{`. {REFUSED}"
            yield Finding("blocking-lint", ERROR, action.span_of(match.start(), match.end()).first_line, message)


def _is_evaluated_without_model(state: State) -> bool:
    """Whether a person, or an evaluator that calls no model, gives a state's verdict."""
    facts = state.facts
    if facts.action_type == "human_approval":
        return True
    return facts.evaluator_type is not None and facts.evaluator_type not in MODEL_EVALUATORS


def _only_model_evaluates_findings(loop: Loop) -> Iterator[Finding]:
    """One error if the loop edits the harness. It is on the first sign of that, in the loop's own file if it can be."""
    spans = _harness_mentions(loop)
    if not spans:
        return
    own_spans = [span for span in spans if span.path == loop.path]
    candidates = own_spans or spans
    message = (
        "This marks the loop as one that edits loops, skills or commands, but only a model judges its work. "
        f"{REFUSED} Give a state an evaluator such as `exit_code`, or set `meta_self_eval_ok: true`."
    )
    yield Finding("blocking-lint", ERROR, candidates[0], message)


def _harness_mentions(loop: Loop) -> list[Span]:
    """Where a loop imports the benchmark library, or an action names a file of the harness."""
    imports = string_scalars(loop.merged.get("import").elements())
    spans = [name.span for name in imports if name.value == _BENCHMARK_LIBRARY]
    for state in loop.states.values():
        mention = state.facts.harness_mention
        action = state.facts.action
        if mention is not None and isinstance(action, Scalar):
            spans.append(action.span_of(mention.start(), mention.end()).first_line)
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
