"""The symbols that a loop file defines: the loop, and its states, fragments, inputs and captures."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from agent_config_ls.model.symbols import Symbol, file_symbol, key_symbol
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Entry, Scalar

from ..catalog.constants import FAILURE_NAMES
from ..locate.built_ins import ELIDED
from ..resolve.flow import FlowName
from ..resolve.loop import Loop
from ..resolve.state import State
from .blocks import Block, blocks_in, state_of_block
from .hovers import describe_capture, describe_fragment, describe_input, describe_state, state_summary


def all_symbols(loop: Loop) -> list[Symbol]:
    """Everything that the loop's own file defines."""
    symbols = [file_symbol("loop", loop.path.stem, loop.path)]
    symbols.extend(symbols_outside_blocks(loop))
    for block in blocks_in(loop.document):
        symbols.extend(symbols_in_block(loop, block))
    return symbols


def symbols_outside_blocks(loop: Loop) -> Iterator[Symbol]:
    """The file's context keys and parameters, and the states that only its `flow` defines."""
    own = loop.document.root
    for entry in own.get("context").pairs():
        yield input_symbol("variable", _merged_entry(loop, "context", entry))
    for entry in own.get("parameters").pairs():
        yield input_symbol("parameter", _merged_entry(loop, "parameters", entry))
    if own.entry("flow") is None:
        return
    for state in loop.states.values():
        if isinstance(state.entry.key, FlowName):
            yield state_symbol(loop, state)


def symbols_in_block(loop: Loop, block: Block) -> Iterator[Symbol]:
    """A state, or a fragment and its parameters, and then the block's capture."""
    entry = block.entry
    if not isinstance(entry.name, str):
        return
    if block.section == "fragments":
        yield fragment_symbol(_merged_entry(loop, "fragments", entry))
        for parameter in entry.value.get("parameters").pairs():
            yield input_symbol("parameter", parameter)
    else:
        state = state_of_block(loop, block) or State(entry, loop.fragments)
        symbol = state_symbol(loop, state)
        symbol.full_span = entry.span
        yield symbol
    capture_name = entry.value.get("capture")
    if isinstance(capture_name, Scalar) and capture_name.string is not None:
        yield capture_symbol(loop, capture_name)


def state_symbol(loop: Loop, state: State) -> Symbol:
    """The symbol of a state. It refuses a rename that would change what the loop does."""
    symbol = block_symbol("state", state.entry)
    symbol.describe = partial(describe_state, loop, state)
    symbol.summary = symbol.summary or state_summary(state)
    name_decides_failure = state.facts.is_terminal and state.node.entry("failure") is None
    if name_decides_failure:
        symbol.new_name_refusal = _failure_name_refusal
    if name_decides_failure and state.name in FAILURE_NAMES:
        symbol.rename_refusal = (
            f"{code(state.name)} counts as a failure only by its name. Give it `failure: true` first."
        )
    elif state.facts.captures_under_own_name and state.name in loop.capturing_states:
        symbol.rename_refusal = f"{code(state.name)} also names a capture, and `${{captured...}}` means both."
    return symbol


def fragment_symbol(entry: Entry) -> Symbol:
    """The symbol of a fragment."""
    symbol = block_symbol("fragment", entry)
    symbol.describe = partial(describe_fragment, entry)
    return symbol


def block_symbol(kind: str, entry: Entry) -> Symbol:
    """The symbol of a state or a fragment, with no hover. Its summary is its description, if we have that."""
    symbol = key_symbol(kind, entry)
    if symbol.summary == ELIDED:
        symbol.summary = ""
    return symbol


def input_symbol(kind: str, entry: Entry) -> Symbol:
    """The symbol of a context key, whose kind is `variable`, or of a `parameter`."""
    symbol = key_symbol(kind, entry, partial(describe_input, entry))
    symbol.rename_refusal = f"Other loops and the command line set a {kind} by its name, so it cannot be renamed."
    return symbol


def capture_symbol(loop: Loop, name: Scalar) -> Symbol:
    """The symbol for the value of a `capture` key."""
    describe = partial(describe_capture, loop.capturing_states.get(name.value, []))
    refusal = "A capture may be read by the loops that call this one, or that it calls, so it cannot be renamed."
    return Symbol("capture", name.value, name.inner_span, describe, rename_refusal=refusal)


def _merged_entry(loop: Loop, section: str, own_entry: Entry) -> Entry:
    """An entry of one of the file's top-level sections, with what it inherits merged in."""
    return loop.merged.get(section).entry(own_entry.name) or own_entry


def _failure_name_refusal(new_name: str) -> str | None:
    """Why a terminal state with no `failure` key cannot take a new name, or None if it can."""
    if new_name in FAILURE_NAMES:
        return f"A terminal state called {code(new_name)} counts as a failure. Give it a `failure` key first."
    return None
