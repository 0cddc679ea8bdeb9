"""What a hover says of a loop, a state, a fragment, an input and a capture."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.description import Description, Links, Note, Quote, Values
from agent_config_ls.model.merging import mapping_of, without_keys
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.tree import Entry, Node, descendants

from ..catalog.constants import BLOCK_SECTIONS
from ..locate.built_ins import ELIDED, is_in_index
from ..locate.lookup import FileLookup
from ..resolve.loop import Loop
from ..resolve.state import State

_MAX_LISTED_NAMES = 40


def describe_loop(lookup: FileLookup, path: Path) -> Description:
    """The hover of a loop or a library: its description, parents and settings, and the names that it defines."""
    loop = Loop(lookup, path)
    hover = _quoted_description(loop.merged)
    if loop.chain.parents:
        links = [(document.source.path.stem, document.source.first_line) for document in loop.chain.documents]
        hover.append(Links("Inheritance", links, " → "))
    settings = without_keys(loop.merged, "description", "flow", *BLOCK_SECTIONS)
    if settings:
        hover.extend(_values(settings))
    if loop.states:
        hover.append(Note(f"States: {code_list(loop.states, most=_MAX_LISTED_NAMES)}."))
    fragment_names = [entry.name for entry in loop.merged.get("fragments").pairs()]
    if fragment_names:
        hover.append(Note(f"Fragments: {code_list(fragment_names, most=_MAX_LISTED_NAMES)}."))
    return hover


def describe_state(loop: Loop, state: State) -> Description:
    """The hover of a state: its merged values, under a note if some may be missing."""
    if loop.chain.is_complete and state.is_complete:
        return _values(state.node)
    return [Note("A parent or a fragment cannot be read, so this may be incomplete."), *_values(state.node)]


def describe_fragment(fragment: Entry) -> Description:
    """The hover of a fragment: its description, and then its other values."""
    return _quoted_description(fragment.value) + _values(without_keys(fragment.value, "description"))


def describe_input(entry: Entry) -> Description:
    """The hover of a context key or a parameter: the key with its value."""
    return _values(mapping_of([entry]))


def describe_capture(capturing_states: list[State]) -> Description:
    """The hover of a capture: links to the states that make it."""
    links = [(str(state.name), state.entry.key.span) for state in capturing_states]
    return [Links("Captured by", links)]


def describe_provided_name(explanation: str) -> Description:
    """The hover of a name that little-loops provides. It is empty if there is no explanation."""
    if not explanation:
        return []
    return [Note(explanation)]


def state_summary(state: State) -> str:
    """What a state does, for a list of completions. It is empty if the state has no action that we can show."""
    if state.node.get("terminal"):
        return "terminal state"
    sub_loop = state.node.get("loop").string
    if sub_loop:
        return f"runs the loop {sub_loop}"
    action = state.node.get("action").string
    if action is None or action == ELIDED:
        return ""
    return action


def _quoted_description(node: Node) -> Description:
    text = node.get("description").string
    if not text or text == ELIDED:
        return []
    return [Quote(text)]


def _values(node: Node) -> Description:
    """A node's values, with a note if the index of built-in loops has left out some of their text."""
    hover: Description = [Values(node)]
    if any(value.string == ELIDED and is_in_index(value.source.path) for _, _, value in descendants(node)):
        note = f"{code(ELIDED)} stands for built-in text. Install little-loops in the project's `.venv` to see it."
        hover.append(Note(note))
    return hover
