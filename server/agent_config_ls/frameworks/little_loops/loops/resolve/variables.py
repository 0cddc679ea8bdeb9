"""Reading `${namespace.path}` variables as the interpolator does."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import KeyPath, Node, Scalar, descendants

VARIABLE_START = "${"

# `${context.dir}`, or `${context.d` while it is being typed.
_VARIABLE = re.compile(r"\$\{(?P<body>[^}]*)(?P<closing_brace>\}?)")
_ESCAPED_START = "$${"
# It hides an escaped start from `_VARIABLE`, and has the same length so that offsets stay right.
_ESCAPE_FILLER = "\0" * len(_ESCAPED_START)
_END_OF_DOTTED_NAMES = re.compile(r"[^\w.-]")


class Variable(NamedTuple):
    """One `${...}`, from `start` to `end` of the value of `text`. `key_path` leads to that text from its state.

    `path` is what is looked up. A variable `has_fallback` when a suffix stands in for a failed look-up.
    One that is not closed is plain text to little-loops, but is what a user has while typing.
    `suffix_problem` completes a sentence about what is wrong with the suffixes, and is empty if nothing is.
    """

    key_path: KeyPath
    text: Scalar
    start: int
    end: int
    path: str
    has_fallback: bool
    is_closed: bool
    suffix_problem: str

    @property
    def written(self) -> str:
        """The variable as it is in the text, with its braces."""
        return str(self.text.value[self.start : self.end])

    @property
    def span(self) -> Span:
        """Where the variable is written, up to the end of its first line."""
        return self.text.span_of(self.start, self.end).first_line

    @property
    def segments(self) -> list[str]:
        """The dotted names that the path starts with. The first is the namespace, and is always there."""
        dotted_names = _END_OF_DOTTED_NAMES.split(self.path, maxsplit=1)[0]
        return dotted_names.split(".")

    def segment_range(self, index: int) -> tuple[int, int]:
        """The start and end of one of the `segments` in the text's value."""
        segments = self.segments
        start = self.start + len(VARIABLE_START)
        for segment in segments[:index]:
            start += len(segment) + len(".")
        return start, start + len(segments[index])

    def segment_span(self, index: int) -> Span:
        """Where one of the `segments` is written."""
        return self.text.span_of(*self.segment_range(index)).first_line


class VariableBody(NamedTuple):
    """What is between a variable's braces. It `is_shell_quoted` by `:shell`, and the rest is as in `Variable`."""

    path: str
    has_fallback: bool
    is_shell_quoted: bool
    suffix_problem: str = ""


def variables_under(node: Node) -> Iterator[Variable]:
    """The variables in a node, and in every text at any depth below it."""
    for key_path, _, value in [((), None, node), *descendants(node)]:
        if isinstance(value, Scalar) and holds_variable(value):
            yield from _variables_in(value, key_path)


def holds_variable(node: Node) -> bool:
    """Whether a node is a text with `${` in it, so that its value is known only in a run."""
    return VARIABLE_START in (node.string or "")


def parse_body(body: str) -> VariableBody:
    """The path and the suffixes in the text between a variable's braces."""
    unquoted = _without_shell_suffix(body)
    is_shell_quoted = unquoted != body
    path, has_default, default = unquoted.partition(":default=")
    has_fallback = bool(has_default) or path.endswith("?")
    problem = ""
    if has_default and path.endswith("?"):
        problem = "has both `?` and `:default=`, but may have only one"
    elif "{" in default:
        problem = "has a brace in its default, but a variable ends at the first `}`"
    return VariableBody(path.removesuffix("?"), has_fallback, is_shell_quoted, problem)


def _variables_in(text: Scalar, key_path: KeyPath) -> Iterator[Variable]:
    unescaped = text.value.replace(_ESCAPED_START, _ESCAPE_FILLER)
    for match in _VARIABLE.finditer(unescaped):
        body = parse_body(match["body"])
        yield Variable(
            key_path,
            text,
            match.start(),
            match.end(),
            body.path,
            has_fallback=body.has_fallback,
            is_closed=bool(match["body"] and match["closing_brace"]),
            suffix_problem=body.suffix_problem,
        )


def _without_shell_suffix(body: str) -> str:
    """A variable's body without `:shell`, which may stand before `:default=`, before `?`, or last."""
    if ":shell:default=" in body:
        return body.replace(":shell:default=", ":default=", 1)
    if body.endswith(":shell?"):
        return body.removesuffix(":shell?") + "?"
    return body.removesuffix(":shell")
