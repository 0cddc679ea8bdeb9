"""What a hover says of a loop, a state and a fragment."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from agent_config_ls.model.description import Block, Description, Links, Note, Quote, Values
from agent_config_ls.model.merging import mapping_of, without_keys
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.tree import Entry, Node, descendants

from ..catalog.constants import BLOCK_SECTIONS
from ..locate.built_ins import ELIDED, is_indexed
from ..locate.lookup import Lookup
from ..resolve.loop import Loop
from ..resolve.state import State

_MOST_NAMES = 40


def of_loop(lookup: Lookup, path: Path) -> Description:
    loop = Loop(lookup, path)
    blocks: Description = list(_purpose(loop.top))
    if len(loop.chain.documents) > 1:
        blocks.append(
            Links("Chain", [(one.source.path.stem, one.source.first_line) for one in loop.chain.documents], " → ")
        )
    if settings := without_keys(loop.top, "description", "flow", *BLOCK_SECTIONS):
        blocks += _values(settings)
    names = {"States": list(loop.states), "Fragments": [entry.name for entry in loop.top.get("fragments").pairs()]}
    return blocks + [Note(f"{label}: {code_list(found, most=_MOST_NAMES)}.") for label, found in names.items() if found]


def of_state(loop: Loop, state: State) -> Description:
    is_sure = loop.chain.is_whole and state.is_whole
    notes = [] if is_sure else [Note("A parent or a fragment cannot be read, so this may be incomplete.")]
    return [*notes, *_values(state.node)]


def in_a_line(state: State) -> str:
    node = state.node
    if node.get("terminal"):
        return "terminal state"
    if sub_loop := node.get("loop").string:
        return f"runs the loop {sub_loop}"
    return "" if (action := node.get("action").string) == ELIDED else action or ""


def of_fragment(entry: Entry) -> Description:
    return [*_purpose(entry.value), *_values(without_keys(entry.value, "description"))]


def of_entry(entry: Entry) -> Description:
    return list(_values(mapping_of([entry])))


def of_capture(makers: list[State]) -> Description:
    return [Links("Captured by", [(str(state.name), state.entry.key.span) for state in makers])]


def _purpose(node: Node) -> Iterator[Block]:
    if (text := node.get("description").string) and text != ELIDED:
        yield Quote(text)


def _values(node: Node) -> Iterator[Block]:
    yield Values(node)
    if any(value.string == ELIDED and is_indexed(value.source.path) for _, _, value in descendants(node)):
        yield Note(f"{code(ELIDED)} stands for built-in text. Install little-loops in the project's `.venv` to see it.")
