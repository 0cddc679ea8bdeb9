"""Variables that little-loops cannot resolve."""

from __future__ import annotations

import re
from typing import NamedTuple

from agent_config_ls.model.editing import change_to, set_text
from agent_config_ls.model.findings import ERROR, WARNING, Finding, Fix, Severity
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.tree import Scalar

from ..catalog.constants import NAMESPACE_FIELDS, NAMESPACES, RAISES_ON_ENTRY, REFUSED, RUNNER_PARAMETERS
from ..resolve.state import State
from ..resolve.state_facts import StateFacts
from ..resolve.variables import VARIABLE_START, Variable

# For example `${DIR:-.}`, but not `$${DIR:-.}`. Any other `${` matches with no `default`, to be read just once.
_SHELL_DEFAULT = re.compile(r"(?<!\$)\$\{(?:(?>(?P<name>[^}]*?):-)(?P<default>[^}]*+)\}|[^}]*+)")
# The field in `${messages.last(3)}`.
_LAST_MESSAGES = re.compile(r"last\(\d+\)")
# What is left of a suffix in a path, once the known ones are taken off.
_SUFFIX = re.compile(r":(?P<word>\w*)(?P<rest>.*)", re.S)

_INTERPOLATED_STATE_KEYS = ("action", "params", "with", "loop", "worktree", "append_to_messages")
_INTERPOLATED_EVALUATOR_KEYS = ("source", "prompt", "target", "previous", "reference", "tolerance", "history_file")
_NAMESPACES_WITH_FIXED_FIELDS = ("prev", "state", "loop", "messages")
_NAMESPACES_WITH_FREE_NAMES = ("context", "param", "result")

# The indexes of the segments of `${NAMESPACE.NAME}`.
_NAMESPACE_SEGMENT = 0
_NAME_SEGMENT = 1


class Outcome(NamedTuple):
    """What happens when a variable cannot be resolved: how bad it is, and a sentence that says so."""

    severity: Severity
    consequence: str


_RAISES = Outcome(ERROR, RAISES_ON_ENTRY)
_NOT_RUN = Outcome(WARNING, "It would fail, but this state never uses the text.")
_FALLBACK_IS_USED = Outcome(WARNING, "The value is never found, so the fallback is always used.")
_SOURCE_IS_IGNORED = Outcome(WARNING, "The action's output is evaluated instead.")
_EVALUATOR_FAILS = Outcome(WARNING, "The evaluator cannot use it.")


def outcome_if_unresolved(state: State, variable: Variable) -> Outcome | None:
    """What happens if one of a state's variables cannot be resolved, or None if its text is not interpolated."""
    key, *subkeys = variable.key_path
    if key == "evaluate" and subkeys:
        if subkeys[0] == "source":
            return _SOURCE_IS_IGNORED
        if subkeys[0] in _INTERPOLATED_EVALUATOR_KEYS:
            return _EVALUATOR_FAILS
    if key not in _INTERPOLATED_STATE_KEYS:
        return None
    if _uses_key(state.facts, key):
        return _RAISES
    return _NOT_RUN


def unresolvable_variable_finding(variable: Variable, outcome: Outcome) -> Finding | None:
    """The finding for a variable that no state could resolve, or None if its suffixes, namespace and field may work."""
    if variable.suffix_problem:
        return _finding(variable, outcome, f"{code(variable.written)} {variable.suffix_problem}.")
    namespace, dot, field = variable.path.partition(".")
    if not dot and namespace != "messages":
        problem = f"{code(variable.written)} is interpolated by little-loops, but has no namespace."
        advice = "For a shell variable, write `$${` or drop the braces."
        return _finding(variable, outcome, problem, advice, _escape_fixes(variable.text, variable.start))
    suffix_finding = _unknown_suffix_finding(variable, outcome)
    if suffix_finding is not None or variable.has_fallback:
        return suffix_finding
    if namespace not in NAMESPACES:
        return _unknown_namespace_finding(variable, outcome, f"{code(namespace)} is not a namespace.")
    if namespace in _NAMESPACES_WITH_FIXED_FIELDS and not _has_field(namespace, field):
        problem = f"{code(namespace)} has no {code(field)}."
        return _unknown_name_finding(variable, outcome, problem, list(NAMESPACE_FIELDS[namespace]))
    return None


def unbound_param_finding(state: State, variable: Variable, outcome: Outcome) -> Finding | None:
    """The finding for a `${param.NAME}` that a merged state gives no value, or None for any other variable."""
    if variable.has_fallback or not variable.path.startswith("param."):
        return None
    name = variable.path.split(".")[_NAME_SEGMENT]
    if _is_reported_as_unbound(state, name):
        return None
    names_with_values = _parameters_with_values(state)
    if name in names_with_values:
        return None
    parameter_path = f"param.{name}"
    problem = f"This state gives {code(parameter_path)} no value."
    return _unknown_name_finding(variable, outcome, problem, names_with_values)


def shell_default_findings(state: State, switches: frozenset[str]) -> list[Finding]:
    """An error for each `${NAME:-default}` in a state's action."""
    action = state.facts.action
    if not isinstance(action, Scalar) or not action.string or "bash_default_ok" in switches:
        return []
    matches = _SHELL_DEFAULT.finditer(action.value)
    return [_shell_default_finding(action, match) for match in matches if match["default"] is not None]


def _uses_key(facts: StateFacts, key: str) -> bool:
    """Whether a run that enters a state interpolates the text under one of its keys."""
    if facts.is_terminal:
        return False
    runs_action = bool(facts.action) and facts.action_type != "contract"
    if key in ("action", "params"):
        return runs_action
    if key == "append_to_messages":
        return runs_action and facts.action_type != "human_approval"
    return True


def _has_field(namespace: str, field: str) -> bool:
    if field in NAMESPACE_FIELDS[namespace]:
        return True
    return namespace == "messages" and (field == "" or _LAST_MESSAGES.fullmatch(field) is not None)


def _is_reported_as_unbound(state: State, name: str) -> bool:
    """Whether validation demands a binding for a parameter, so that a missing one has its own finding."""
    if state.fragment is None or name in RUNNER_PARAMETERS:
        return False
    return bool(state.fragment_parameters.get(name, "required"))


def _parameters_with_values(state: State) -> list[str]:
    """The names that a state binds, and then those of its fragment's parameters with a default."""
    names = [str(binding.name) for binding in state.fragment_bindings.pairs()]
    for parameter in state.fragment_parameters.pairs():
        if not parameter.value.get("default").is_null:
            names.append(str(parameter.name))
    return names


def _unknown_suffix_finding(variable: Variable, outcome: Outcome) -> Finding | None:
    """The finding for a suffix such as `:shel`, which is looked up as a part of the name. None if there is none."""
    namespace = variable.segments[_NAMESPACE_SEGMENT]
    suffix = _SUFFIX.search(variable.path)
    if suffix is None or namespace not in NAMESPACES:
        return None
    word = suffix["word"]
    known = "default" if suffix["rest"].startswith("=") else "shell"
    suggestion = nearest(word, [known])
    is_known_word = word in ("shell", "default")
    # The user names these keys, and a name may hold a colon.
    may_be_name = namespace in _NAMESPACES_WITH_FREE_NAMES and word.isidentifier() and not suffix["rest"]
    if may_be_name and not suggestion and not is_known_word:
        return None
    if variable.has_fallback and outcome.severity == ERROR:
        outcome = _FALLBACK_IS_USED
    problem = f"{code(suffix[0])} is not a suffix, so it is looked up as a part of the name."
    if not suggestion:
        return _finding(variable, outcome, problem, "The suffixes are `:shell`, `:default=VALUE` and `?`.")
    start = variable.start + len(VARIABLE_START) + suffix.start("word")
    fix = change_to(variable.text, suggestion, (start, start + len(word)))
    return _finding(variable, outcome, problem, f"Did you mean {code(':' + suggestion)}?", (fix,))


def _unknown_namespace_finding(variable: Variable, outcome: Outcome, problem: str) -> Finding:
    misspelt = _misspelt_segment_finding(variable, outcome, problem, _NAMESPACE_SEGMENT, list(NAMESPACES))
    if misspelt is not None:
        return misspelt
    advice = "If it is meant for the shell or a script, write `$${`."
    fixes = _escape_fixes(variable.text, variable.start)
    return _finding(variable, outcome, problem, advice, fixes, unknown_name=variable.segments[_NAMESPACE_SEGMENT])


def _unknown_name_finding(variable: Variable, outcome: Outcome, problem: str, known_names: list[str]) -> Finding:
    """The finding for the name that follows a known namespace."""
    misspelt = _misspelt_segment_finding(variable, outcome, problem, _NAME_SEGMENT, known_names)
    if misspelt is not None:
        return misspelt
    advice = ""
    if known_names:
        advice = f"Known: {code_list(known_names)}."
    return _finding(variable, outcome, problem, advice, unknown_name=variable.segments[_NAME_SEGMENT])


def _misspelt_segment_finding(
    variable: Variable, outcome: Outcome, problem: str, index: int, known_names: list[str]
) -> Finding | None:
    """The finding, with a fix, for a segment that is a typo for a known name. None if it is close to none."""
    name = variable.segments[index]
    suggestion = nearest(name, known_names)
    if not suggestion:
        return None
    fix = change_to(variable.text, suggestion, variable.segment_range(index))
    return _finding(variable, outcome, problem, f"Did you mean {code(suggestion)}?", (fix,), unknown_name=name)


def _finding(
    variable: Variable,
    outcome: Outcome,
    problem: str,
    advice: str = "",
    fixes: tuple[Fix, ...] = (),
    unknown_name: str | None = None,
) -> Finding:
    """A `bad-interpolation` finding on a variable."""
    message = f"{problem} {outcome.consequence} {advice}".strip()
    return Finding(
        "bad-interpolation", outcome.severity, variable.span, message, fixes, unknown_name=unknown_name, is_local=True
    )


def _shell_default_finding(action: Scalar, match: re.Match[str]) -> Finding:
    namespace = match["name"].partition(".")[0]
    fixes: tuple[Fix, ...]
    if namespace in NAMESPACES:
        advice = "Write `:default=` in place of `:-`."
        operator = (match.end("name"), match.start("default"))
        fixes = (Fix("Use `:default=`", (set_text(action, ":default=", operator),)),)
    else:
        advice = "For a shell variable, write `$${`."
        fixes = _escape_fixes(action, match.start())
    message = f"{code(match[0])} uses the shell's `:-`, which interpolation does not support. {REFUSED} {advice}"
    span = action.span_of(match.start(), match.end()).first_line
    return Finding("bad-interpolation", ERROR, span, message, fixes, is_local=True)


def _escape_fixes(text: Scalar, start: int) -> tuple[Fix, ...]:
    """A fix that escapes the `${` at an index of a text's value."""
    edit = set_text(text, "$${", (start, start + len(VARIABLE_START)))
    return (Fix("Escape it as `$${`, for the shell", (edit,)),)
