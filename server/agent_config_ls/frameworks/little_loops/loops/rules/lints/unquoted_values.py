"""Values that a shell action takes in without quoting, and the comments that excuse them. This is the lint MR-11."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from agent_config_ls.model.editing import set_text
from agent_config_ls.model.findings import ERROR, WARNING, Finding, Fix
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Scalar

from ...catalog.constants import NAMESPACES, REFUSED
from ...resolve.loop import Loop
from ...resolve.shell_quoting import Quoting, variable_quoting
from ...resolve.shell_scripts import (
    Line,
    ScriptVariable,
    script_lines,
    variables_among_shell_words,
    variables_in_python,
)
from ...resolve.state import State
from ...resolve.variables import VARIABLE_START
from .settings import opt_out

_SWITCH = "unsafe_context_interpolation_ok"
# A comment that starts `# ll-lint: mr11-ok`, with the rest of its line.
_MARKER = re.compile(r"#\s*ll-lint:\s*mr11-ok(?P<rest>.*)")
# What that rest must be, such as `(context.name) checked before, see BUG-12`.
_WELL_FORMED_REST = re.compile(r"\s*\((?P<path>[^).]*\.[^)]*)\).*\b[A-Z]{2,}-\d+\b")
# The context keys that little-loops sets itself. So it does any that starts with `_`.
_TRUSTED_CONTEXT = ("run_dir", "promoted_artifact")


def unquoted_value_findings(loop: Loop, state: State) -> Iterator[Finding]:
    """The warnings for a shell action's unquoted values, and the findings for its `mr11-ok` comments."""
    action = state.facts.shell_script
    if action is None or _SWITCH in loop.lint_switches:
        return
    if VARIABLE_START in action.value or "mr11-ok" in action.value:
        yield from _ScriptCheck(loop, action).findings()


class _ScriptCheck:
    """The check of one shell action. `excused` grows to the paths for which a comment was needed."""

    def __init__(self, loop: Loop, action: Scalar) -> None:
        self.loop = loop
        self.action = action
        self.lines = script_lines(action.value)
        self.marked_path_by_line: dict[int, str] = {}
        self.marker_span_by_line: dict[int, Span] = {}
        self.excused: set[str] = set()

    def findings(self) -> Iterator[Finding]:
        """Every finding, in an order in which each step has what it needs of the one before."""
        for line in self.lines:
            yield from self._read_marker(line)
        # A value in Python inside an unquoted heredoc gets both, and only the first is shown.
        yield from self._python_findings()
        yield from self._shell_findings()
        for number, path in self.marked_path_by_line.items():
            if path not in self.excused:
                message = (
                    f"This comment excuses {code(path)}, but no unquoted use of that follows or stands on its line. "
                    "`ll-loop validate` warns about it. Remove the comment, or move it to the use."
                )
                yield Finding("unused-lint-comment", WARNING, self.marker_span_by_line[number], message)

    def _read_marker(self, line: Line) -> Iterator[Finding]:
        """Record the `mr11-ok` comment on a line, or yield the error for one that is malformed."""
        marker = _MARKER.search(line.text)
        if marker is None:
            return
        span = self.action.span_of(line.start + marker.start(), line.start + marker.end()).first_line
        rest = _WELL_FORMED_REST.match(marker["rest"])
        if rest is None or VARIABLE_START in marker["rest"]:
            form = "`# ll-lint: mr11-ok(context.NAME) a reason with an issue ID such as BUG-12`"
            message = f"This comment is malformed. {REFUSED} Write it as {form}, with no `${{` in it."
            yield Finding("blocking-lint", ERROR, span, message)
            return
        self.marked_path_by_line[line.number] = rest["path"].strip()
        self.marker_span_by_line[line.number] = span

    def _shell_findings(self) -> Iterator[Finding]:
        for variable in variables_among_shell_words(self.lines):
            path = variable.body.path
            if variable.body.is_shell_quoted or _is_trusted(path):
                continue
            if path in self._marked_paths_at.get(variable.line_number, ()):
                self.excused.add(path)
            elif self._is_resolvable(variable):
                yield self._shell_finding(variable)

    def _python_findings(self) -> Iterator[Finding]:
        """A warning on the first use of each value in Python. A comment anywhere in the action excuses those."""
        marked_paths = set(self.marked_path_by_line.values())
        reported = set()
        for variable in variables_in_python(self.lines):
            path = variable.body.path
            if _is_trusted(path):
                continue
            if path in marked_paths:
                self.excused.add(path)
            elif path not in reported and self._is_resolvable(variable):
                reported.add(path)
                yield self._python_finding(variable)

    @cached_property
    def _marked_paths_at(self) -> dict[int, set[str]]:
        """For each line of code, the paths that its own comment and the comment lines right above it excuse."""
        paths_by_line = {}
        paths: set[str] = set()
        for line in self.lines:
            if line.number in self.marked_path_by_line:
                paths.add(self.marked_path_by_line[line.number])
            paths_by_line[line.number] = paths
            if not line.is_comment:
                paths = set()
        return paths_by_line

    def _is_resolvable(self, variable: ScriptVariable) -> bool:
        """Whether a variable puts a value in. An escaped one does not, and a malformed one has its own finding."""
        path = variable.body.path
        namespace, dot, _ = path.partition(".")
        is_escaped = self.action.value.endswith("$", 0, variable.start)
        is_malformed = not dot or namespace not in NAMESPACES or ":" in path or bool(variable.body.suffix_problem)
        return not is_escaped and not is_malformed

    def _shell_finding(self, variable: ScriptVariable) -> Finding:
        fixes = self._quoting_fixes(variable)
        advice = "Add `:shell` to the variable, outside any double quotes."
        if not fixes:
            advice = "Use `:shell` on it outside any quotes, or pass it through a quoted heredoc (`<<'EOF'`)."
        message = (
            f"The value of {code(variable.body.path)} is pasted into the shell command as it is. "
            f"A quote, `$` or backtick in it breaks the command, or runs as code. {advice} {opt_out(_SWITCH)}"
        )
        return Finding("unquoted-interpolation", WARNING, self._span_of(variable), message, fixes)

    def _python_finding(self, variable: ScriptVariable) -> Finding:
        path = variable.body.path
        problem = "A quote or backslash in it breaks the script, or runs as code."
        if variable.body.is_shell_quoted:
            problem = "`:shell` quotes it for the shell, which does not make it valid Python."
        binding = f"LL_ARG_VALUE=${{{path}:shell}}"
        message = (
            f"The value of {code(path)} is pasted into Python source. {problem} "
            f"Put {code(binding)} before `python3`, and read it from `os.environ`. {opt_out(_SWITCH)}"
        )
        return Finding("unquoted-interpolation", WARNING, self._span_of(variable), message)

    def _quoting_fixes(self, variable: ScriptVariable) -> tuple[Fix, ...]:
        """A fix that adds `:shell` and moves the variable out of double quotes, if it is sure to be one argument."""
        quoting = self._quoting.get(variable.start)
        if quoting is None:
            return ()
        script: str = self.action.value
        start = variable.start
        end = variable.end
        suffix = self._quoting_suffix(variable)
        text = script[start : end - len("}")] + suffix + "}"
        if quoting is Quoting.AFTER_OPENING_QUOTE:
            start -= 1
        elif quoting is Quoting.LATER_IN_DOUBLE_QUOTES:
            text = '"' + text
        if quoting is not Quoting.BARE:
            if script.startswith('"', end):
                end += 1
            else:
                text += '"'
        return (Fix(f"Quote the value with {code(suffix)}", (set_text(self.action, text, (start, end)),)),)

    def _quoting_suffix(self, variable: ScriptVariable) -> str:
        """`:shell`, after a `?` on the `capture` of a `loop` state, where validation refuses it alone."""
        namespace, name, *_ = variable.body.path.split(".")
        if namespace == "captured" and name in self.loop.capturing_callers and not variable.body.has_fallback:
            return "?:shell"
        return ":shell"

    @cached_property
    def _quoting(self) -> dict[int, Quoting]:
        return variable_quoting(self.action.value)

    def _span_of(self, variable: ScriptVariable) -> Span:
        return self.action.span_of(variable.start, variable.end).first_line


def _is_trusted(path: str) -> bool:
    """Whether little-loops makes the value at a path itself, so that it holds nothing that needs quoting."""
    namespace, _, rest = path.partition(".")
    name = rest.partition(".")[0]
    if namespace == "context":
        return name in _TRUSTED_CONTEXT or name.startswith("_")
    if namespace == "prev":
        return name not in ("output", "stderr")
    return namespace == "loop"
