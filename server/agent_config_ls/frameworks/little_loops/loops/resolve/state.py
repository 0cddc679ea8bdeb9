"""One state, with its fragment merged in, and what follows from its own lines."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from agent_config_ls.model.merging import make_entry, make_node, merge, with_entries, without_keys
from agent_config_ls.model.node_cache import cached_on
from agent_config_ls.syntax.tree import ABSENT, Entry, Mapping, Node, Scalar, string_scalars

from ..catalog.constants import ALIASES, CAPTURE_FIELDS, EVENT_ROUTES, KNOWN_ROUTES, PROMPT_TYPES, THIS_STATE
from .variables import Variable, variables_under

# Validation has its own reading of a capture: it stops a name at a hyphen, and knows no `$${`.
_CAPTURED = re.compile(r"\$\{captured\.(\w+)([^}]*)\}")
_HARNESS_FILE = re.compile(
    r"loops/[\w-]+\.yaml|skills/[\w-]+/SKILL\.md|(?:agents|commands)/[\w-]+\.md"
    r"|\.claude/(?:CLAUDE\.md|settings)|yaml_state_editor|replace_action"
)


class CaptureUse(NamedTuple):
    """A `${captured.NAME...}` that validation checks. `rest` is all that follows the name, suffixes too."""

    text: Scalar
    part: tuple[int, int]
    name: str
    rest: str


class Facts:
    """It is kept with a state's lines, and so outlives edits elsewhere.

    It holds only nodes as they are written, as those move with an edit and a merged mapping does not.
    """

    def __init__(self, node: Node) -> None:
        self.routes = list(_routes(node))
        self.targets = [target for target in dict.fromkeys(map(_target, self.routes)) if target != THIS_STATE]
        self.is_terminal = bool(node.get("terminal"))
        self.action, self.loop, self.capture = node.get("action"), node.get("loop"), node.get("capture")
        self.action_type: Any = node.get("action_type").plain()
        self.evaluator = node.get("evaluate", "type").string
        self.has_own_captures = not self.loop.is_null or self.action_type == "human_approval"
        self.variables = list(variables_under(node))
        self.context_names = {one.names[1] for one in self.variables if one.path.startswith("context.")}
        self.odd_captured = list(filter(_has_odd_field, self.variables))
        checked = string_scalars([self.action, node.get("evaluate", "source")]) if self.loop.is_null else []
        self.capture_uses = [use for text in checked for use in _capture_uses(text)]
        self.harness_mention = _HARNESS_FILE.search(self.action.string or "")
        # The lint switches under which these lines are known to have no finding of their own.
        self.quiet_under: frozenset[str] | None = None

    @property
    def is_prompt(self) -> bool:
        if self.action_type is None:
            return (self.action.string or "").startswith("/")
        return self.action_type in PROMPT_TYPES


class State:
    """`entry` is the state after inheritance and `flow`. `fragment` is the one that it names, if that is found."""

    def __init__(self, entry: Entry, fragments: dict[Any, Entry]) -> None:
        self.entry, self.name = entry, entry.key.value
        self.fragment_name = entry.value.get("fragment")
        self.fragment = fragments.get(self.fragment_name.value) if isinstance(self.fragment_name, Scalar) else None
        self.is_whole = isinstance(entry.value, Mapping) and (
            isinstance(self.fragment.value, Mapping) if self.fragment else self.fragment_name.is_null
        )

    @cached_property
    def node(self) -> Node:
        if self.fragment is None:
            return self.entry.value
        return merge(without_keys(self.fragment.value, "description", "parameters"), self.entry.value)

    @cached_property
    def facts(self) -> Facts:
        version = self.fragment and cached_on(self.fragment.value, _new_version)
        by_version = cached_on(self.entry.value, _new_facts_table)
        if version not in by_version:
            by_version.clear()
            by_version[version] = Facts(self.node)
        return by_version[version]

    @property
    def parameters(self) -> Node:
        """Those of its fragment."""
        return self.fragment.value.get("parameters") if self.fragment else self.node.get("fragment_parameters")

    @property
    def fragment_bindings(self) -> Node:
        return self.node.get("with" if self.fragment else "fragment_bindings")

    @property
    def loop_bindings(self) -> Node:
        """With a fragment, `with` goes to the fragment and never to the sub-loop."""
        return self.node.get("with") if self.fragment_name.is_null else ABSENT

    def effective(self) -> Node:
        """The state as `resolve_fragments` leaves it."""
        if self.fragment is None:
            return self.node
        bindings = self.node.get("with") if self.node.entry("with") else make_node({}, like=self.fragment_name)
        added = {"fragment_name": self.fragment_name, "fragment_bindings": bindings}
        added |= {"fragment_parameters": self.parameters} if self.parameters else {}
        entries = (make_entry(key, value, like=self.fragment_name) for key, value in added.items())
        return with_entries(without_keys(self.node, "fragment", "with"), *entries)


def verdict_routes(node: Node) -> list[Entry]:
    """The `on_*` keys in effect that answer a verdict. `on_error` is not one."""
    return [route for route in _own_routes(node) if route.name != "next" and route.name not in EVENT_ROUTES]


def _routes(node: Node) -> Iterator[Entry]:
    """The entries that validation takes for naming a state."""
    yield from _own_routes(node)
    for entry in node.get("route").pairs():
        is_fallback = entry.name in ("_", "_error") and not entry.value.is_null
        if is_fallback or not str(entry.name).startswith("_"):
            yield entry


def _own_routes(node: Node) -> Iterator[Entry]:
    hidden = {alias if node.get(key) else key for key, alias in ALIASES.items()}
    for entry in node.pairs():
        key, value = entry.name, entry.value
        if key == "next" or key in KNOWN_ROUTES:
            if key not in hidden and not value.is_null:
                yield entry
        elif isinstance(key, str) and key.startswith("on_") and value.string is not None:
            yield entry


def _target(route: Entry) -> Any:
    """A list or a mapping stands for itself, so that it is no state's name."""
    return route.value.value if isinstance(route.value, Scalar) else route.value


def _has_odd_field(variable: Variable) -> bool:
    """Whether it must resolve to a field that no action's capture has."""
    names = variable.names
    is_needed = variable.is_closed and not variable.is_covered
    return is_needed and names[0] == "captured" and len(names) > 2 and names[2] not in CAPTURE_FIELDS


def _capture_uses(text: Scalar) -> Iterator[CaptureUse]:
    for found in _CAPTURED.finditer(text.value):
        if ":default=" not in found[2] and not found[2].removesuffix(":shell").endswith("?"):
            yield CaptureUse(text, found.span(1), found[1], found[2])


def _new_facts_table(state: Node) -> dict[object, Facts]:
    """An empty table for a state's facts, by the version of its fragment."""
    return {}


def _new_version(fragment: Node) -> object:
    """A token that, once cached on a fragment, stays the same until the fragment's lines are edited."""
    return object()
