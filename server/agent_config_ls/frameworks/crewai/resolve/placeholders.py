"""The placeholders in a crew's texts, and the inputs that a kickoff has for them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from agent_config_ls.syntax.format_string import braces_in
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Scalar

from ..catalog import changes
from ..catalog.constants import TEXT_KEYS
from ..catalog.release import Release
from ..python.inputs import Hook, Input, Inputs
from .lineup import Lineup, Part

_PLACEHOLDER = re.compile(r"\{([A-Za-z_][A-Za-z0-9_-]*)\}")
_PLACEHOLDER_WITHOUT_HYPHEN = re.compile(r"\{([A-Za-z_][A-Za-z0-9_]*)\}")
# `str.format` takes any key, such as `{first-name}` or `{first name}`.
_ODD_FIELD = re.compile(r"\{([^\W\d][\w -]*)\}")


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


@dataclass
class Supply:
    """The inputs that are there once the hooks have run. `lost_in` is the hook that returned none, if one did."""

    inputs: dict[str, Input] = field(default_factory=dict)
    is_open: bool = False
    lost_in: Hook | None = None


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


def texts_of(part: Part) -> Iterator[Text]:
    """The known texts of an agent or a task."""
    if part.build is None:
        return
    for key in TEXT_KEYS[part.build.class_name]:
        value = part.build.known(key)
        if isinstance(value, Scalar) and value.string is not None:
            yield Text(key, value)


def texts_filled_in(lineup: Lineup) -> list[Text]:
    """The texts that a kickoff surely fills in: those of the crew's tasks and agents, but not its manager's."""
    crew = lineup.crew
    parts = []
    if not crew.is_changed_later("tasks"):
        parts += lineup.tasks or []
    if not crew.is_changed_later("agents"):
        parts += lineup.agents or []
    texts = [text for part in parts for text in texts_of(part) if not crew.is_changed_later(text.key)]
    return list(dict.fromkeys(texts))


def supply_for(lineup: Lineup, inputs: Inputs) -> Supply:
    """What a run with some inputs has to fill in placeholders with."""
    crew = lineup.crew
    supply = Supply({given.name: given for given in inputs.given}, inputs.is_open)
    method = lineup.build.method
    if method is not None and method.decorator == "crew":
        for hook in crew.hooks:
            if not hook.keeps_inputs:
                supply = Supply()
            if hook.returns_nothing:
                supply.lost_in = hook
                continue
            supply.inputs |= {given.name: given for given in hook.inputs.given}
            supply.is_open = supply.is_open or hook.inputs.is_open
    elif crew.hooks:
        # The crew may still pass through a `@crew` method, which adds the hooks to it.
        supply.is_open = supply.is_open or any(crew.built_by(other) is lineup.build for other in crew.decorated("crew"))

    callbacks = lineup.build.known("before_kickoff_callbacks")
    if callbacks is None or crew.is_changed_later("before_kickoff_callbacks"):
        return Supply(is_open=True)
    return supply


def _format_fields(scalar: Scalar) -> Iterator[Placeholder]:
    for braces in braces_in(scalar.value):
        start = braces.start + len("{")
        if braces.is_placeholder:
            yield Placeholder(scalar, (start, start + len(braces.name or "")))
        elif is_odd_field(scalar.value[braces.start : braces.end]):
            yield Placeholder(scalar, (start, braces.end - len("}")))
