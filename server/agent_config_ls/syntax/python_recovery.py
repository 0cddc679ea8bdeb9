"""Parsing Python that is half-typed: the broken lines are closed or left out, and every other line keeps its place."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from .brackets import closers
from .source import LINE_END

_MAX_REPAIRS = 10


class Recovered(NamedTuple):
    """A module's tree, and the ranges of lines, counted from 0, that had to be changed to get it."""

    tree: ast.Module
    repaired_lines: list[range]


class _Attempt(NamedTuple):
    """Some lines, with their tree or else the line of their first syntax error."""

    lines: list[str]
    tree: ast.Module | None
    error_line: int = 0


def parse_with_recovery(text: str) -> Recovered | None:
    """The tree of a module, as far as it can be understood. None if it is broken in too many places."""
    attempt = _try_to_parse(LINE_END.split(text))
    repaired_lines: list[range] = []
    while attempt.tree is None:
        repair = _first_repair_that_helps(attempt)
        if repair is None or len(repaired_lines) == _MAX_REPAIRS:
            return None
        attempt, lines = repair
        repaired_lines.append(lines)
    return Recovered(attempt.tree, repaired_lines)


def _try_to_parse(lines: list[str]) -> _Attempt:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _Attempt(lines, ast.parse("\n".join(lines)))
    except SyntaxError as error:
        line = min(max(error.lineno or 1, 1), len(lines))
        return _Attempt(lines, None, line - 1)
    except (ValueError, RecursionError, MemoryError):
        return _Attempt(lines, None)


def _first_repair_that_helps(broken: _Attempt) -> tuple[_Attempt, range] | None:
    """The smallest repair that makes a module parse, or else the smallest that gets the parser further."""
    partial_repair = None
    for changed, replacement in _repairs(broken.lines, broken.error_line):
        attempt = _try_to_parse([*broken.lines[: changed.start], *replacement, *broken.lines[changed.stop :]])
        if attempt.tree is not None:
            return attempt, changed
        is_further = attempt.error_line > max(changed.stop, broken.error_line)
        if is_further and partial_repair is None:
            partial_repair = (attempt, changed)
    return partial_repair


def _repairs(lines: list[str], error_line: int) -> Iterator[tuple[range, list[str]]]:
    """Ranges of lines with what to write instead, starting with those that lose the least."""
    # A decorator or a `def` with nothing under it is reported on the next line that holds code.
    suspects = [_code_line_at_or_above(lines, error_line), _code_line_at_or_above(lines, error_line - 1)]
    for number in dict.fromkeys(suspects):
        yield range(number, number + 1), [_finished(lines[number])]
    for number in dict.fromkeys(suspects):
        yield range(number, number + 1), [""]
        yield range(number, number + 1), [_indentation(lines[number]) + "pass"]
    for block in _blocks_around(lines, suspects[0]):
        yield block, [_indentation(lines[block.start]) + "pass"] + [""] * (len(block) - 1)


def _finished(line: str) -> str:
    """A line with what it most likely lacks at its end: a body, its closing quote and brackets, or a comma."""
    if line.rstrip().endswith(":"):
        return line + " pass"
    return line + (closers(line, "python") or ",")


def _blocks_around(lines: list[str], number: int) -> Iterator[range]:
    """The statements that hold a line, going by indentation, innermost first. Each includes its decorators."""
    depth = len(_indentation(lines[number])) + 1
    for start in range(number, -1, -1):
        line = lines[start]
        if not _holds_code(line) or len(_indentation(line)) >= depth or _closes_bracket(line):
            continue
        depth = len(_indentation(line))
        stop = start + 1
        while stop < len(lines) and _continues_block(lines[stop], depth):
            stop += 1
        first = start
        while first > 0 and lines[first - 1].lstrip().startswith("@"):
            first -= 1
        yield range(first, stop)


def _continues_block(line: str, depth: int) -> bool:
    if not _holds_code(line):
        return True
    own_depth = len(_indentation(line))
    return own_depth > depth or (own_depth == depth and _closes_bracket(line))


def _code_line_at_or_above(lines: list[str], number: int) -> int:
    while number > 0 and not _holds_code(lines[number]):
        number -= 1
    return max(number, 0)


def _holds_code(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def _closes_bracket(line: str) -> bool:
    return line.lstrip().startswith((")", "]", "}"))


def _indentation(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
