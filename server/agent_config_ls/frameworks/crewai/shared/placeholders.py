"""The placeholders in the texts of agents and tasks."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from agent_config_ls.model.symbols import Reference, Scope, Symbol
from agent_config_ls.syntax.format_string import braces_in
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Node, Scalar

from ..catalog import changes
from ..catalog.constants import TEXT_KEYS, ClassName
from ..catalog.release import Release

PLACEHOLDER_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*")
_PLACEHOLDER = re.compile(rf"\{{({PLACEHOLDER_NAME.pattern})\}}")
_PLACEHOLDER_WITHOUT_HYPHEN = re.compile(r"\{([A-Za-z_][A-Za-z0-9_]*)\}")
# `str.format` takes any key, such as `{first-name}` or `{first name}`.
_ODD_FIELD = re.compile(r"\{([^\W\d][\w -]*)\}")
_OPEN_BRACE = re.compile(r"\{([\w-]++)(?!\})")


class Text(NamedTuple):
    """A string in which a kickoff fills in placeholders, under its `key`."""

    key: str
    scalar: Scalar


class Placeholder(NamedTuple):
    """The name in a `{name}`, as the `part` of a string. One that `is_optional` stays as text if it has no input."""

    scalar: Scalar
    part: tuple[int, int]
    is_optional: bool = False

    @property
    def name(self) -> str:
        """The name of the input."""
        return str(self.scalar.value[self.part[0] : self.part[1]])

    @property
    def span(self) -> Span:
        """Where the name is written."""
        return self.scalar.span_of(*self.part)


def texts_in(class_name: ClassName, values: Node) -> list[Text]:
    """The texts among the values of an agent or a task."""
    texts = []
    for key in TEXT_KEYS[class_name]:
        value = values.get(key)
        if isinstance(value, Scalar) and value.string is not None:
            texts.append(Text(key, value))
    return texts


def uses_str_format(release: Release, key: str) -> bool:
    """Whether a release fills in a key's text with `str.format`."""
    if release.has(changes.OTHER_BRACES_ARE_TEXT) or key == "output_file":
        return False
    return key != "expected_output" or not release.has(changes.OUTPUT_FILE_IS_CHECKED)


def placeholders_in(release: Release, text: Text) -> Iterator[Placeholder]:
    """The placeholders that a release finds in a text."""
    value = text.scalar.value
    if "{" not in value or (text.key == "output_file" and not release.has(changes.OUTPUT_FILE_IS_CHECKED)):
        return
    if uses_str_format(release, text.key):
        yield from _format_fields(text.scalar)
        return
    pattern = _PLACEHOLDER if release.has(changes.PLACEHOLDERS_TAKE_HYPHENS) else _PLACEHOLDER_WITHOUT_HYPHEN
    is_optional = not release.has(changes.OTHER_BRACES_ARE_TEXT)
    for match in pattern.finditer(value):
        yield Placeholder(text.scalar, match.span(1), is_optional)


def is_odd_field(written: str) -> bool:
    """Whether braces hold a name that is no Python name, which `str.format` looks up all the same."""
    return _ODD_FIELD.fullmatch(written) is not None


def placeholder_references(release: Release, text: Text, inputs: Scope) -> Iterator[Reference]:
    """A reference to an input for each placeholder of a text, finished or not. None of them is checked."""
    for placeholder in placeholders_in(release, text):
        yield Reference(text.scalar, inputs, placeholder.part, is_unchecked=True)
    for match in _OPEN_BRACE.finditer(text.scalar.value):
        yield Reference(text.scalar, _OpenBraceScope(inputs), match.span(1), is_unchecked=True)


class _OpenBraceScope(Scope):
    """What may follow a `{` that is not closed yet. It is no placeholder so far, and leads nowhere."""

    def __init__(self, inputs_scope: Scope) -> None:
        self.inputs_scope = inputs_scope

    def candidates(self, typed: str) -> Iterable[Symbol]:
        return self.inputs_scope.candidates(typed)

    def find(self, name: str) -> None:
        return None


def _format_fields(scalar: Scalar) -> Iterator[Placeholder]:
    for braces in braces_in(scalar.value):
        start = braces.start + len("{")
        if braces.is_placeholder:
            yield Placeholder(scalar, (start, start + len(braces.name or "")))
        elif is_odd_field(scalar.value[braces.start : braces.end]):
            yield Placeholder(scalar, (start, braces.end - len("}")))
