"""The states that a `flow:` list stands for. Each item of the list is `state` or `state?yes:no`."""

from __future__ import annotations

from typing import Any

from agent_config_ls.model.merging import make_entry, mapping_of, merge
from agent_config_ls.syntax.tree import Entry, Mapping, Node, Scalar, ScalarPart, string_scalars


class FlowName(ScalarPart):
    """One name inside a flow item, with the span where it is written. The item itself holds the reference."""

    __slots__ = ()


def flow_states(flow: Node, definitions: Node) -> dict[Any, Entry]:
    """The states of a flow by name, each with its body from `definitions`, the loop's `state_defs`, merged in.

    A state's key is its key in `state_defs`, or its name in the flow if it has no definition.
    """
    items = [_names_in(item) for item in string_scalars(flow.elements())]
    states = {}
    for index, (name, *branches) in enumerate(items):
        following = None
        if index + 1 < len(items):
            following = items[index + 1][0]
        routes = _implied_routes(name, branches, following)
        definition = definitions.entry(name.value)
        if definition is None:
            states[name.value] = Entry(name, routes)
        else:
            states[name.value] = Entry(definition.key, merge(routes, definition.value), definition.overridden)
    return states


def name_ranges(item: str) -> list[tuple[int, int]]:
    """The start and end of each name in a flow item, which may be half typed."""
    question_mark = item.find("?")
    if question_mark < 0:
        return [(0, len(item))]
    colon = item.find(":", question_mark)
    if colon < 0:
        return [(0, question_mark), (question_mark + 1, len(item))]
    return [(0, question_mark), (question_mark + 1, colon), (colon + 1, len(item))]


def is_well_formed_flow(flow: Node) -> bool:
    """Whether a flow is a list with at least one item, and little-loops accepts every item."""
    items = flow.elements()
    return bool(items) and all(_is_well_formed_item(item.string) for item in items)


def _is_well_formed_item(item: str | None) -> bool:
    if item is None:
        return False
    _, question_mark, branches = item.partition("?")
    if not question_mark:
        return True
    return ":" in branches and not branches.startswith(":") and not branches.endswith(":")


def _names_in(item: Scalar) -> list[FlowName]:
    return [FlowName(item, part) for part in name_ranges(item.value)]


def _implied_routes(name: FlowName, branches: list[FlowName], following: FlowName | None) -> Mapping:
    """The keys that a flow gives a state: its branches or else `next`, and `terminal` if no state follows it."""
    entries = []
    for key, target in zip(("on_yes", "on_no"), branches, strict=False):
        entries.append(make_entry(key, target, like=target))
    if following is None:
        entries.append(make_entry("terminal", value=True, like=name))
    elif not branches:
        entries.append(make_entry("next", following, like=following))
    return mapping_of(entries, like=name)
