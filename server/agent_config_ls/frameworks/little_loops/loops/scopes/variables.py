"""The scope of each name in `${namespace.name.field}`, and of the keys of `with`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import partial

from agent_config_ls.model.description import Description, Note
from agent_config_ls.model.symbols import Scope, Symbol, key_symbol
from agent_config_ls.syntax.tree import Entry, Node, Scalar

from ..catalog import constants as catalog
from ..resolve.loop import Loop
from ..resolve.state import State
from . import hovers as descriptions
from .states import state_symbol


def input_symbol(kind: str, entry: Entry) -> Symbol:
    """A context key or a parameter."""
    symbol = key_symbol(kind, entry, partial(descriptions.of_entry, entry))
    symbol.rename_refusal = f"Callers and the command line set a {kind} by its name, and not all of them can be seen."
    return symbol


def capture_symbol(loop: Loop, name: Scalar) -> Symbol:
    describe = partial(descriptions.of_capture, loop.captures.get(name.value, []))
    fixed = "A capture may be read by the loops that call this one, or that it calls."
    return Symbol("capture", name.value, name.inner_span, describe, rename_refusal=fixed)


class WordScope(Scope):
    """Names that little-loops itself provides, with what a hover says of each."""

    def __init__(self, kind: str, words: dict[str, str] | Iterable[str]) -> None:
        self.kind, self.words = kind, words if isinstance(words, dict) else dict.fromkeys(words, "")

    def candidates(self, typed: str) -> Iterator[Symbol]:
        return (Symbol(self.kind, word, describe=partial(_note, text)) for word, text in self.words.items())


class InputScope(Scope):
    """The keys of some mappings, the first that has a name winning, and then the names that a run adds."""

    def __init__(self, *holders: tuple[str, Node], provided: Iterable[str] = ()) -> None:
        self.holders = holders
        self.provided = WordScope("variable", dict.fromkeys(provided, "The runner sets this."))

    def find(self, name: str) -> Symbol | None:
        found = (input_symbol(kind, entry) for kind, holder in self.holders if (entry := holder.entry(name)))
        return next(found, None) or self.provided.find(name)

    def candidates(self, typed: str) -> Iterator[Symbol]:
        yield from self.provided.candidates(typed)
        for kind, holder in reversed(self.holders):
            yield from (input_symbol(kind, entry) for entry in holder.pairs() if isinstance(entry.name, str))


class CaptureScope(Scope):
    """A `loop` or `human_approval` state keeps its results under its own name."""

    kind = "capture"

    def __init__(self, loop: Loop, extras: Iterable[str] = ()) -> None:
        self.loop, self.extras = loop, WordScope("field", extras)

    def find(self, name: str) -> Symbol | None:
        loop = self.loop
        if name in loop.states and loop.states[name].facts.has_own_captures:
            return state_symbol(loop, loop.states[name])
        made = loop.captures[name][0].facts.capture if name in loop.captures else None
        return capture_symbol(loop, made) if isinstance(made, Scalar) else self.extras.find(name)

    def candidates(self, typed: str) -> Iterator[Symbol]:
        names = (name for name in (*self.loop.captures, *self.loop.states, *self.extras.words) if isinstance(name, str))
        return filter(None, map(self.find, names))

    def new_name_refusal(self, name: str) -> str | None:
        if not re.fullmatch(r"\w+", name):
            return "The name is read through `${captured...}`, where validation allows only letters, digits and `_`."
        return super().new_name_refusal(name)


def context_scope(loop: Loop) -> InputScope:
    top = loop.top
    provided = (top.get("input_key").string or "input", *catalog.INJECTED_CONTEXT)
    return InputScope(("variable", top.get("context")), ("parameter", top.get("parameters")), provided=provided)


def scope_after(loop: Loop, state: State | None, names: list[str]) -> Scope | None:
    """The scope of the name that follows these in a variable."""
    if not names:
        return WordScope("namespace", catalog.NAMESPACES)
    namespace, *path = names
    if namespace == "captured":
        return _captured_scope(loop, path)
    if namespace == "context":
        return InputScope(("variable", loop.top.get("context", *path))) if path else context_scope(loop)
    if namespace == "param" and state and not path:
        declared = state.parameters or state.node.get("parameters")
        return InputScope(("parameter", declared), ("parameter", state.fragment_bindings))
    return WordScope("field", catalog.FIELDS[namespace]) if namespace in catalog.FIELDS and not path else None


def _captured_scope(loop: Loop, path: list[str], extras: Iterable[str] = ()) -> Scope | None:
    if not path:
        return CaptureScope(loop, extras)
    name, *rest = path
    state = loop.states.get(name)
    if state and not state.facts.loop.is_null:
        child = loop.sub_loop(state)
        return _captured_scope(child, rest, catalog.SUB_LOOP_FIELDS) if child else None
    is_approval = state is not None and state.facts.has_own_captures
    return None if rest else WordScope("field", catalog.APPROVAL_FIELDS if is_approval else catalog.CAPTURE_FIELDS)


def _note(text: str) -> Description:
    return [Note(text)] if text else []
