"""Where a shell action's variables stand, as validation sees it: among shell words, or inside embedded Python.

Validation goes by lines and a few patterns, and is no shell parser. We make the same guesses.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from .variables import VariableBody, parse_body

# An unclosed variable matches too, so that the rest of its line is read only once.
_ANY_VARIABLE = re.compile(r"\$\{(?P<body>[^}]*+)(?P<closing_brace>\}?)")
_INPUT_VARIABLE = re.compile(r"\$\{(?P<body>(?:context|captured|prev)\.[^}]*+)(?P<closing_brace>\}?)")
# `<<'END'` or `<<-"END"`
_QUOTED_HEREDOC = re.compile(r"""<<(?P<dash>-?)\s*["'](?P<word>\w+)["']""")
# The same or `<<END`, but not the here-string `<<<`.
_ANY_HEREDOC = re.compile(r"""(?<!<)<<(?P<dash>-?)\s*(?P<quote>["'])?(?P<word>\w+)(?(quote)["'])""")
_PYTHON_COMMAND = re.compile(r"\bpython3\b")
_PYTHON_ARGUMENT = re.compile(r"""python3\s+-c\s+(?P<quote>["'])""")


class Line(NamedTuple):
    """A line of a script, or a part of one. `number` counts from 0, and `start` is an index into the script."""

    number: int
    start: int
    text: str

    @property
    def is_comment(self) -> bool:
        """Whether the line holds nothing but a comment."""
        return self.text.lstrip().startswith("#")

    def part(self, start: int, end: int | None = None) -> Line:
        """The part between two indexes of this line's text."""
        return Line(self.number, self.start + start, self.text[start:end])


class ScriptVariable(NamedTuple):
    """A `${...}` from `start` to `end` of a script, on the line with `line_number`."""

    line_number: int
    start: int
    end: int
    body: VariableBody


def script_lines(script: str) -> list[Line]:
    """The lines of a script, without their line breaks."""
    lines = []
    start = 0
    for number, with_break in enumerate(script.splitlines(keepends=True)):
        lines.append(Line(number, start, with_break.splitlines()[0]))
        start += len(with_break)
    return lines


def variables_among_shell_words(lines: list[Line]) -> Iterator[ScriptVariable]:
    """The `context`, `captured` and `prev` variables that the shell parses, except those in single quotes."""
    for line in _shell_parts(lines):
        single_quotes = 0
        counted_until = line.start
        for variable in _variables_in(line, _INPUT_VARIABLE):
            single_quotes += line.text.count("'", counted_until - line.start, variable.start - line.start)
            counted_until = variable.start
            if single_quotes % 2 == 0:
                yield variable


def variables_in_python(lines: list[Line]) -> Iterator[ScriptVariable]:
    """The variables in a heredoc that `python3` reads, or in the argument of `python3 -c`."""
    for line, ranges in _python_ranges(lines):
        for variable in _variables_in(line, _ANY_VARIABLE):
            if any(variable.start - line.start in indexes for indexes in ranges):
                yield variable


def ends_heredoc(text: str, opening: re.Match[str]) -> bool:
    """Whether a line ends the heredoc whose `opening` has the groups `dash` and `word`."""
    if opening["dash"]:
        text = text.lstrip("\t")
    return text == opening["word"]


def _variables_in(line: Line, pattern: re.Pattern[str]) -> Iterator[ScriptVariable]:
    for match in pattern.finditer(line.text):
        if match["closing_brace"]:
            start = line.start + match.start()
            yield ScriptVariable(line.number, start, start + len(match[0]), parse_body(match["body"]))


def _shell_parts(lines: list[Line]) -> Iterator[Line]:
    """What is left of each line without comment lines, quoted heredocs and the arguments of `python3 -c`."""
    heredoc = None
    python_quote = None
    for line in lines:
        if heredoc is not None:
            if ends_heredoc(line.text, heredoc):
                heredoc = None
            continue
        part = line
        if python_quote is not None:
            if python_quote not in line.text:
                continue
            part = line.part(line.text.index(python_quote) + 1)
            python_quote = None
        if part.is_comment:
            continue
        heredoc = _QUOTED_HEREDOC.search(part.text)
        if heredoc is not None:
            part = part.part(0, heredoc.start())
        argument = _PYTHON_ARGUMENT.search(part.text)
        if argument is not None:
            # Validation looks for the closing quote only from the next line on.
            python_quote = argument["quote"]
            part = part.part(0, argument.start())
        yield part


def _python_ranges(lines: list[Line]) -> Iterator[tuple[Line, list[range]]]:
    """Each line that holds Python, with the indexes of its text that are Python."""
    heredoc = None
    is_python_heredoc = False
    open_quote = None
    for line in lines:
        if heredoc is None:
            heredoc = _ANY_HEREDOC.search(line.text)
            is_python_heredoc = heredoc is not None and bool(_PYTHON_COMMAND.search(line.text, 0, heredoc.start()))
        elif ends_heredoc(line.text, heredoc):
            heredoc = None
            continue
        elif is_python_heredoc:
            yield line, [range(len(line.text))]
            continue
        ranges, open_quote = _python_arguments(line.text, open_quote)
        if ranges:
            yield line, ranges


def _python_arguments(text: str, open_quote: str | None) -> tuple[list[range], str | None]:
    """The ranges of a line that lie in an argument of `python3 -c`, and the quote that is still open at its end."""
    ranges = []
    position = 0
    if open_quote is not None:
        position = text.find(open_quote)
        if position < 0:
            return [range(len(text))], open_quote
        ranges.append(range(position))
    argument = _PYTHON_ARGUMENT.search(text, position)
    if argument is None:
        return ranges, None
    end = text.find(argument["quote"], argument.end())
    if end < 0:
        return [*ranges, range(argument.end(), len(text))], argument["quote"]
    return [*ranges, range(argument.end(), end)], None
