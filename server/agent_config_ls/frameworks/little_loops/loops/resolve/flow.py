"""The states that a `flow:` list stands for."""

from __future__ import annotations

from typing import Any

from agent_config_ls.model.merging import make_entry, mapping_of, merge
from agent_config_ls.syntax.tree import Entry, Node, Scalar, string_scalars

Part = tuple[int, int]


class Step(Scalar):
    """A name inside a flow entry, placed where it is written. The entry itself holds the reference."""

    __slots__ = ()


def parts_of(entry: str) -> list[Part]:
    """Where the names are in `state` or `state?yes:no`, which may be half typed."""
    mark = entry.find("?")
    if mark < 0:
        return [(0, len(entry))]
    colon = entry.find(":", mark)
    return [(0, mark), *([(mark + 1, len(entry))] if colon < 0 else [(mark + 1, colon), (colon + 1, len(entry))])]


def is_well_formed(flow: Node) -> bool:
    return bool(flow.elements()) and all(
        entry.string is not None and _is_whole(entry.string) for entry in flow.elements()
    )


def flow_states(flow: Node, definitions: Node) -> dict[Any, Entry]:
    """Each state goes by its key in `state_defs`, or by its flow entry if it has none."""
    steps = [[_step(entry, part) for part in parts_of(entry.value)] for entry in string_scalars(flow.elements())]
    states = {}
    for index, (name, *branches) in enumerate(steps, 1):
        following = steps[index][0] if index < len(steps) else None
        onward = {} if following is None else {"next": following}
        routes = dict(zip(("on_yes", "on_no"), branches, strict=False)) or onward
        keys = [make_entry(key, target, like=target) for key, target in routes.items()]
        skeleton = mapping_of([*keys, *([make_entry("terminal", True, like=name)] if following is None else [])], name)
        own = definitions.entry(name.value)
        states[name.value] = (
            Entry(name, skeleton) if own is None else Entry(own.key, merge(skeleton, own.value), own.overridden)
        )
    return states


def _is_whole(entry: str) -> bool:
    _, mark, branches = entry.partition("?")
    return not mark or (":" in branches and not branches.startswith(":") and not branches.endswith(":"))


def _step(entry: Scalar, part: Part) -> Step:
    span = entry.span_of(*part)
    return Step(span.source, span.start, span.end, entry.value[part[0] : part[1]])
