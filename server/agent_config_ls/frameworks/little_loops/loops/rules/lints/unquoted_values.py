"""Values that a shell action takes in without quoting, and the comments that excuse them. This is the lint MR-11."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial

from agent_config_ls.model.editing import set_text
from agent_config_ls.model.findings import ERROR, WARNING, Edit, Finding, Fix, LazyEdits
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Scalar

from ...catalog.constants import REFUSED
from ...resolve.loop import Loop
from ...resolve.shell_quoting import Quoting
from ...resolve.state import State
from ...resolve.unquoted_values import LintComment, UnquotedValue
from ...resolve.variables import VariableBody
from .settings import opt_out

_SWITCH = "unsafe_context_interpolation_ok"


def unquoted_value_findings(loop: Loop, state: State) -> Iterator[Finding]:
    """The warnings for a shell action's unquoted values, and the findings for its `mr11-ok` comments.

    A loop may have one in every state, so all that can be is kept in the state's facts.
    """
    action = state.facts.action
    problems = state.facts.script_problems
    if problems is None or not isinstance(action, Scalar) or _SWITCH in loop.lint_switches:
        return
    for value in problems.values:
        yield _value_finding(loop, action, value)
    for comment in problems.comments:
        yield _comment_finding(action, comment)


def _value_finding(loop: Loop, action: Scalar, value: UnquotedValue) -> Finding:
    body = value.variable.body
    fixes: tuple[Fix, ...] = ()
    if value.quoting is not None:
        suffix = _quoting_suffix(loop, body)
        fixes = (Fix(f"Quote the value with `{suffix}`", LazyEdits(partial(_quoting_edits, action, value, suffix))),)
    message = _python_message(body) if value.is_in_python else _shell_message(body.path, bool(fixes))
    span = action.span_of(value.variable.start, value.variable.end).first_line
    return Finding("unquoted-interpolation", WARNING, span, message, fixes)


@lru_cache(maxsize=1024)
def _shell_message(path: str, is_one_argument: bool) -> str:
    advice = "Add `:shell` to the variable, outside any double quotes."
    if not is_one_argument:
        advice = "Use `:shell` on it outside any quotes, or pass it through a quoted heredoc (`<<'EOF'`)."
    return (
        f"The value of {code(path)} is pasted into the shell command as it is. "
        f"A quote, `$` or backtick in it breaks the command, or runs as code. {advice} {opt_out(_SWITCH)}"
    )


def _python_message(body: VariableBody) -> str:
    problem = "A quote or backslash in it breaks the script, or runs as code."
    if body.is_shell_quoted:
        problem = "`:shell` quotes it for the shell, which does not make it valid Python."
    binding = f"LL_ARG_VALUE=${{{body.path}:shell}}"
    return (
        f"The value of {code(body.path)} is pasted into Python source. {problem} "
        f"Put {code(binding)} before `python3`, and read it from `os.environ`. {opt_out(_SWITCH)}"
    )


def _quoting_suffix(loop: Loop, body: VariableBody) -> str:
    """`:shell`, after a `?` on the `capture` of a `loop` state, where validation refuses it alone."""
    namespace, name, *_ = body.path.split(".")
    if namespace == "captured" and name in loop.capturing_callers and not body.has_fallback:
        return "?:shell"
    return ":shell"


def _quoting_edits(action: Scalar, value: UnquotedValue, suffix: str) -> list[Edit]:
    """The edit that adds a suffix to a variable, and moves it out of any double quotes."""
    script: str = action.value
    start = value.variable.start
    end = value.variable.end
    text = script[start : end - len("}")] + suffix + "}"
    if value.quoting is Quoting.AFTER_OPENING_QUOTE:
        start -= 1
    elif value.quoting is Quoting.LATER_IN_DOUBLE_QUOTES:
        text = '"' + text
    if value.quoting is not Quoting.BARE:
        if script.startswith('"', end):
            end += 1
        else:
            text += '"'
    return [set_text(action, text, (start, end))]


def _comment_finding(action: Scalar, comment: LintComment) -> Finding:
    span = action.span_of(comment.start, comment.end).first_line
    if comment.path is None:
        form = "`# ll-lint: mr11-ok(context.NAME) a reason with an issue ID such as BUG-12`"
        message = f"This comment is malformed. {REFUSED} Write it as {form}, with no `${{` in it."
        return Finding("blocking-lint", ERROR, span, message)
    message = (
        f"This comment excuses {code(comment.path)}, but that is not unquoted on this line or the next. "
        "`ll-loop validate` warns about it. Remove the comment, or move it to where the value is used."
    )
    return Finding("unused-lint-comment", WARNING, span, message)
