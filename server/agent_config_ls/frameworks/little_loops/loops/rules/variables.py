"""Mistakes inside the texts of one state: variables that cannot be resolved, and the lints that block a run."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import ERROR, WARNING, Edit, Finding, Fix, Severity
from agent_config_ls.model.wording import code, code_list, nearest
from agent_config_ls.syntax.tree import Scalar

from ..catalog.constants import FIELDS, NAMESPACES, RAISES_ON_ENTRY, REFUSED, RUNNER_PARAMETERS
from ..locate.built_ins import ELIDED
from ..resolve.state import State
from ..resolve.variables import Variable

_RULE = "bad-interpolation"
_SHELL_DEFAULT = re.compile(r"(?<!\$)\$\{([^}]*?):-([^}]*)\}")
_DOUBLED_DOLLAR = re.compile(r"\$\$(?=[(A-Za-z_])")
_LAST_MESSAGES = re.compile(r"last\(\d+\)|")
_SKILL = re.compile(r"/ll:([a-zA-Z0-9_-]+)")
_MARKER = re.compile(r"#[^\S\n]*ll-lint:[^\S\n]*mr11-ok(.*)")
_MARKER_BODY = re.compile(r"\s*\([^)]*\.[^)]*\).*\b[A-Z]{2,}-\d+\b")
_EVALUATOR_TEMPLATES = ("source", "prompt", "target", "previous", "reference", "tolerance", "history_file")


def findings(state: State, switches: frozenset[str], is_merged: bool = True) -> Iterator[Finding]:
    """Unless the state `is_merged`, other layers may add to it, so only what its texts show alone is reported."""
    action = state.facts.action
    refused = []
    if isinstance(action, Scalar) and action.string:
        refused = [] if "bash_default_ok" in switches else list(_shell_defaults(action))
        yield from refused
        if is_merged:
            yield from _blocking_lints(state, action, switches)
    for variable in state.facts.variables:
        is_told = refused and variable.text is action and ":-" in variable.written
        if variable.is_closed and not is_told and (outcome := outcome_of_failure(state, variable)):
            yield from _unresolvable(state, variable, *outcome, is_merged)
    message = state.node.get("append_to_messages")
    if message.string not in (None, ELIDED) and "${" not in str(message.string):
        fault = "`append_to_messages` must hold a variable, such as `${captured.NAME.output}`."
        yield Finding("invalid-value", ERROR, message.span.first_line, f"{fault} {REFUSED}")


def outcome_of_failure(state: State, variable: Variable) -> tuple[Severity, str] | None:
    """What happens when a variable cannot be resolved; None where the text is not interpolated."""
    facts, (key, *inner) = state.facts, variable.field
    if key == "evaluate" and inner and inner[0] in _EVALUATOR_TEMPLATES:
        is_source = inner[0] == "source"
        return WARNING, "The action's output is judged instead." if is_source else "The evaluator cannot use it."
    if key not in ("action", "params", "with", "loop", "worktree", "append_to_messages"):
        return None
    has_action = bool(facts.action) and facts.action_type != "contract"
    is_used = {
        "action": has_action,
        "params": has_action,
        "append_to_messages": has_action and facts.action_type != "human_approval",
    }
    if facts.is_terminal or not is_used.get(key, True):
        return WARNING, "It would raise if this state ran it."
    return ERROR, RAISES_ON_ENTRY


def _unresolvable(
    state: State, variable: Variable, severity: Severity, consequence: str, is_merged: bool
) -> Iterator[Finding]:
    namespace, dot, path = variable.path.partition(".")
    shown = code(variable.written)

    def finding(fault: str, advice: str = "", fixes: tuple[Fix, ...] = (), name: str | None = None) -> Finding:
        message = f"{fault} {consequence} {advice}".strip()
        return Finding(_RULE, severity, variable.span, message, fixes, unknown_name=name, is_local=True)

    def misnamed(fault: str, index: int, known: list[str]) -> Finding:
        name = variable.names[index] if index < len(variable.names) else None
        if name and (meant := nearest(name, known)):
            fix = change_to(variable.text, meant, variable.part(index))
            return finding(fault, f"Did you mean {code(meant)}?", (fix,), name)
        if index == 0:
            return finding(fault, "If it is meant for the shell or a script, write `$${`.", _escaping(variable), name)
        return finding(fault, f"Known: {code_list(known)}." if known else "", name=name)

    if variable.bad_suffix:
        yield finding(f"{shown} {variable.bad_suffix}.")
    elif not dot and namespace != "messages":
        advice = "For a shell variable, write `$${` or drop the braces."
        yield finding(f"{shown} is read as a loop variable, but has no namespace.", advice, _escaping(variable))
    elif variable.is_covered:
        return
    elif namespace not in NAMESPACES:
        yield misnamed(f"{code(namespace)} is not a namespace.", 0, list(NAMESPACES))
    elif namespace in ("prev", "state", "loop", "messages"):
        if path not in FIELDS[namespace] and not (namespace == "messages" and _LAST_MESSAGES.fullmatch(path)):
            yield misnamed(f"{code(namespace)} has no {code(path)}.", 1, list(FIELDS[namespace]))
    elif namespace == "param" and is_merged and _has_no_value(state, name := path.partition(".")[0]):
        yield misnamed(f"This state gives {code(f'param.{name}')} no value.", 1, _parameters(state))


def _has_no_value(state: State, name: str) -> bool:
    """A required parameter that is not bound has its own finding, unless validation lets it pass."""
    is_told = state.fragment and state.parameters.get(name, "required") and name not in RUNNER_PARAMETERS
    return not is_told and name not in _parameters(state)


def _parameters(state: State) -> list[str]:
    """Those that have a value in this state."""
    defaulted = [entry for entry in state.parameters.pairs() if not entry.value.get("default").is_null]
    return [str(entry.name) for entry in (*state.fragment_bindings.pairs(), *defaulted)]


def _escaping(variable: Variable) -> tuple[Fix, ...]:
    return _escaped(variable.text, variable.start)


def _escaped(text: Scalar, start: int) -> tuple[Fix, ...]:
    span = text.span_of(start, start + len("${"))
    return (Fix("Leave it to the shell with `$${`", (Edit(span, "$${"),)),) if span.text == "${" else ()


def _shell_defaults(action: Scalar) -> Iterator[Finding]:
    for found in _SHELL_DEFAULT.finditer(action.value):
        fault = f"{code(found[0])} has a shell default, which loop variables do not take. {REFUSED}"
        advice, fixes = "For a shell variable, write `$${`.", _escaped(action, found.start())
        if found[1].partition(".")[0] in NAMESPACES:
            operator = action.span_of(found.end(1), found.start(2))
            advice = "Write `:default=` in place of `:-`."
            fixes = (Fix("Use `:default=`", (Edit(operator, ":default="),)),) * (operator.text == ":-")
        span = action.span_of(*found.span()).first_line
        yield Finding(_RULE, ERROR, span, f"{fault} {advice}", fixes, is_local=True)


def _blocking_lints(state: State, action: Scalar, switches: frozenset[str]) -> Iterator[Finding]:
    is_command = action.value.lstrip().startswith("/")
    if is_command and "pruning_profile_ok" not in switches:
        yield from _tools_without_skill(state, action)
    if is_command or state.facts.action_type not in ("shell", None):
        return
    if "shell_pid_ok" not in switches:
        yield from _doubled_dollars(action)
    if "unsafe_context_interpolation_ok" not in switches:
        yield from _malformed_markers(action)


def _doubled_dollars(action: Scalar) -> Iterator[Finding]:
    for found in _DOUBLED_DOLLAR.finditer(action.value):
        span = action.span_of(*found.span())
        fault = "The shell reads this `$$` as its process id: only `${` needs a second `$`."
        message = f"{fault} {REFUSED} Write one `$`, or set `shell_pid_ok: true`."
        fixes = (Fix("Write one `$`", (Edit(span, "$"),)),) * (span.text == "$$")
        yield Finding("doubled-dollar", ERROR, span.first_line, message, fixes)


def _tools_without_skill(state: State, action: Scalar) -> Iterator[Finding]:
    skill, tools = _SKILL.search(action.value), state.node.entry("tools")
    if not skill or tools is None or (allowed := tools.value.plain()) is None:
        return
    if not isinstance(allowed, list | dict | str) or skill[1] not in allowed:
        fault = f"The action calls {code(skill[0])}, but `tools` does not list {code(skill[1])}."
        message = f"{fault} {REFUSED} Add it, or set `pruning_profile_ok: true`."
        yield Finding("blocking-lint", ERROR, tools.key.span, message)


def _malformed_markers(action: Scalar) -> Iterator[Finding]:
    for found in _MARKER.finditer(action.value):
        if "${" in found[1] or not _MARKER_BODY.match(found[1]):
            form = "`# ll-lint: mr11-ok(context.NAME) a reason with an issue id such as BUG-12`"
            message = f"This marker must have the form {form}, with no `${{`. {REFUSED}"
            yield Finding("blocking-lint", ERROR, action.span_of(*found.span()).first_line, message)
