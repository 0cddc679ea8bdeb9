"""An effective config in the parts that `diff` compares."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import ABSENT, KeyPath, Node


class NamedPart(NamedTuple):
    """An agent, a task or the like, with its effective `values`. `kind` is the framework's word for it.

    `used` has what its values' code rests on, such as a variable. Each counts only if both sides use it.
    """

    kind: str
    name: str
    span: Span
    values: Node
    used: Mapping[KeyPath, Node] = MappingProxyType({})


class EffectiveParts(NamedTuple):
    """A config's `own` settings, and its `named` parts, whose order does not count.

    `handed_down` holds what takes effect only through those. It is compared in a file that has none, such as a base.
    A config `is_secondary` if another may show the same values, as a crew shows those of its agent files.
    """

    own: Node = ABSENT
    named: Sequence[NamedPart] = ()
    handed_down: Node = ABSENT
    is_secondary: bool = False
