"""Reading `${namespace.path}` as the interpolator does."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import KeyPath, Node, Scalar, descendants

_VARIABLE = re.compile(r"\$\{([^}]*)(\}?)")
_DOTTED_NAMES = re.compile(r"[\w.-]*")


class Variable(NamedTuple):
    """One `${...}`, from `start` to `end` of a text's value. `field` leads to the text from its state.

    `path` is what is looked up. A variable `is_covered` when a suffix stands in for a failed look-up.
    One that is not closed is plain text to little-loops, but is what a user has while typing.
    """

    field: KeyPath
    text: Scalar
    start: int
    end: int
    path: str
    is_covered: bool
    is_closed: bool
    bad_suffix: str

    @property
    def written(self) -> str:
        return str(self.text.value[self.start : self.end])

    @property
    def span(self) -> Span:
        return self.text.span_of(self.start, self.end).first_line

    @property
    def names(self) -> list[str]:
        found = _DOTTED_NAMES.match(self.path)
        return found[0].split(".") if found else []

    def part(self, index: int) -> tuple[int, int]:
        """Where one of `names` is in the text's value."""
        names = self.names
        start = self.start + len("${") + sum(len(name) + 1 for name in names[:index])
        return start, start + len(names[index])


def variables_under(node: Node, field: KeyPath = ()) -> Iterator[Variable]:
    for path, _, value in [(field, None, node), *descendants(node, field)]:
        if isinstance(value, Scalar) and "${" in (value.string or ""):
            yield from _variables_in(value, path)


def _variables_in(text: Scalar, field: KeyPath) -> Iterator[Variable]:
    for found in _VARIABLE.finditer(text.value.replace("$${", "\0\0\0")):
        path, is_covered, bad_suffix = _without_suffixes(found[1])
        yield Variable(field, text, *found.span(), path, is_covered, bool(found[1] and found[2]), bad_suffix)


def _without_suffixes(body: str) -> tuple[str, bool, str]:
    if ":shell:default=" in body:
        body = body.replace(":shell:default=", ":default=", 1)
    elif body.endswith(":shell?"):
        body = body.removesuffix(":shell?") + "?"
    else:
        body = body.removesuffix(":shell")
    path, has_default, default = body.partition(":default=")
    if not has_default:
        return body.removesuffix("?"), body.endswith("?"), ""
    if path.endswith("?"):
        return path[:-1], True, "has both `?` and `:default=`, but may have only one"
    return path, True, "has a brace in its default, but a variable ends at the first `}`" * ("{" in default)
