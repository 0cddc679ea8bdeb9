"""The values that a shell script takes in without quoting, and its comments that excuse them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..catalog.constants import NAMESPACES
from .shell_quoting import Quoting, variable_quoting
from .shell_scripts import Line, ScriptVariable, script_lines, variables_among_shell_words, variables_in_python
from .variables import VARIABLE_START

# A comment that starts `# ll-lint: mr11-ok`, with the rest of its line.
_COMMENT = re.compile(r"#\s*ll-lint:\s*mr11-ok(?P<rest>.*)")
# What that rest must be, such as `(context.name) checked before, see BUG-12`.
_WELL_FORMED_REST = re.compile(r"\s*\((?P<path>[^).]*\.[^)]*)\).*\b[A-Z]{2,}-\d+\b")
# The context keys that little-loops sets itself. So it does any that starts with `_`.
_TRUSTED_CONTEXT = ("run_dir", "promoted_artifact")


class UnquotedValue(NamedTuple):
    """A variable that validation warns about. Its `quoting` is None unless it is sure to be in one shell argument."""

    variable: ScriptVariable
    is_in_python: bool
    quoting: Quoting | None = None


class LintComment(NamedTuple):
    """An `mr11-ok` comment from `start` to `end` of a script. `path` is what it excuses, or None if it is malformed."""

    start: int
    end: int
    path: str | None


class ScriptProblems(NamedTuple):
    """A script's unquoted `values`, and its `comments` that are malformed or excuse nothing."""

    values: list[UnquotedValue]
    comments: list[LintComment]


def script_problems(script: str) -> ScriptProblems | None:
    """What validation finds wrong with the quoting in a script, or None if it finds nothing."""
    if VARIABLE_START not in script and "mr11-ok" not in script:
        return None
    scan = _Scan(script)
    # A value in Python inside an unquoted heredoc is in both lists, and only the first is shown.
    values = [*scan.values_in_python(), *scan.values_among_shell_words()]
    comments = [comment for comment in scan.comment_by_line.values() if comment.path not in scan.excused]
    if not values and not comments:
        return None
    return ScriptProblems(values, comments)


class _Scan:
    """The search of one script. `excused` grows to the paths for which a comment was needed."""

    def __init__(self, script: str) -> None:
        self.script = script
        self.lines = script_lines(script)
        self.comment_by_line = dict(_lint_comments(self.lines))
        self.excused: set[str] = set()

    def values_in_python(self) -> Iterator[UnquotedValue]:
        """The first use of each value in Python. A comment anywhere in the script excuses those."""
        commented_paths = {comment.path for comment in self.comment_by_line.values()}
        reported = set()
        for variable in variables_in_python(self.lines):
            path = variable.body.path
            if _is_trusted(path):
                continue
            if path in commented_paths:
                self.excused.add(path)
            elif path not in reported and self._is_resolvable(variable):
                reported.add(path)
                yield UnquotedValue(variable, is_in_python=True)

    def values_among_shell_words(self) -> list[UnquotedValue]:
        """Each use of a value that the shell parses."""
        commented_paths = self._commented_paths_by_line()
        variables = []
        for variable in variables_among_shell_words(self.lines):
            path = variable.body.path
            if variable.body.is_shell_quoted or _is_trusted(path):
                continue
            if path in commented_paths[variable.line_number]:
                self.excused.add(path)
            elif self._is_resolvable(variable):
                variables.append(variable)
        quoting = variable_quoting(self.script) if variables else {}
        return [UnquotedValue(each, is_in_python=False, quoting=quoting.get(each.start)) for each in variables]

    def _commented_paths_by_line(self) -> list[set[str | None]]:
        """For each line of code, the paths that its own comment and the comment lines right above it excuse."""
        paths_by_line = []
        paths: set[str | None] = set()
        for line in self.lines:
            if line.number in self.comment_by_line:
                paths.add(self.comment_by_line[line.number].path)
            paths_by_line.append(paths)
            if not line.is_comment:
                paths = set()
        return paths_by_line

    def _is_resolvable(self, variable: ScriptVariable) -> bool:
        """Whether a variable puts a value in. An escaped one does not, and a malformed one has its own finding."""
        path = variable.body.path
        namespace, dot, _ = path.partition(".")
        is_escaped = self.script.endswith("$", 0, variable.start)
        is_malformed = not dot or namespace not in NAMESPACES or ":" in path or bool(variable.body.suffix_problem)
        return not is_escaped and not is_malformed


def _lint_comments(lines: list[Line]) -> Iterator[tuple[int, LintComment]]:
    """Each `mr11-ok` comment, after the number of its line."""
    for line in lines:
        comment = _COMMENT.search(line.text)
        if comment is None:
            continue
        rest = _WELL_FORMED_REST.match(comment["rest"])
        path = None
        if rest is not None and VARIABLE_START not in comment["rest"]:
            path = rest["path"].strip()
        yield line.number, LintComment(line.start + comment.start(), line.start + comment.end(), path)


def _is_trusted(path: str) -> bool:
    """Whether little-loops makes the value at a path itself, so that it holds nothing that needs quoting."""
    namespace, _, rest = path.partition(".")
    name = rest.partition(".")[0]
    if namespace == "context":
        return name in _TRUSTED_CONTEXT or name.startswith("_")
    if namespace == "prev":
        return name not in ("output", "stderr")
    return namespace == "loop"
