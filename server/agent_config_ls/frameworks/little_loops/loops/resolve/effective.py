"""A loop and its states as little-loops holds them after loading."""

from __future__ import annotations

from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.effective_parts import EffectiveParts, NamedPart
from agent_config_ls.model.merging import make_entry, make_node, mapping_of, only_keys, with_entries, without_keys
from agent_config_ls.model.wording import code, code_list, format_value
from agent_config_ls.syntax.tree import Entry, KeyPath, Mapping, Node

from .loop import Loop
from .state import State


def effective_loop(loop: Loop) -> Node:
    """The merged loop, with its `flow` turned into `states` and each state's fragment merged in."""
    state_list = loop.state_list
    if state_list is None:
        return loop.merged
    if loop.has_flow:
        settings: Node = without_keys(loop.merged, "flow", "state_defs")
    elif isinstance(state_list.value, Mapping):
        settings = loop.merged
    else:
        return loop.merged
    entries = [Entry(state.entry.key, _effective_state(state)) for state in loop.states.values()]
    states = mapping_of(entries, like=state_list.value)
    return with_entries(settings, make_entry("states", states, like=state_list.key))


def loop_parts(loop: Loop) -> EffectiveParts:
    """A loop and each of its states."""
    whole = effective_loop(loop)
    entries = whole.get("states").pairs()
    states = [NamedPart("state", format_value(entry.name), entry.key.span, entry.value) for entry in entries]
    own = without_keys(whole, "states", "fragments", "import")
    return EffectiveParts(own, states, only_keys(whole, "fragments", "import"))


def effective_state_named(loop: Loop, name: str) -> Node:
    """One state, with its fragment merged in. Raises `Unavailable` if the loop has no such state."""
    states = {format_value(key): state for key, state in loop.states.items()}
    if name not in states:
        raise Unavailable(f"There is no state {code(name)}. The loop has {code_list(states) or 'none'}.")
    return _effective_state(states[name])


def effective_entry_at(loop: Loop, path: KeyPath) -> Entry | None:
    """The entry in effect for the key that the loop's file has at a path, or None if there is no such key."""
    is_inside_state = path[0] == loop.states_section and len(path) > 2 and path[1] in loop.states
    if is_inside_state:
        return loop.states[path[1]].node.entry_at(path[2:])
    return loop.merged.entry_at(path) or loop.document.root.entry_at(path)


def _effective_state(state: State) -> Node:
    """A state as little-loops' `resolve_fragments` leaves it: `fragment` and `with` give way to `fragment_*` keys."""
    if state.fragment is None:
        return state.node
    name = state.fragment_name
    bindings = state.node.get("with")
    if state.node.entry("with") is None:
        bindings = make_node({}, like=name)
    added = [make_entry("fragment_name", name, like=name), make_entry("fragment_bindings", bindings, like=name)]
    if state.fragment_parameters:
        added.append(make_entry("fragment_parameters", state.fragment_parameters, like=name))
    return with_entries(without_keys(state.node, "fragment", "with"), *added)
