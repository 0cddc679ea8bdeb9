"""A loop as little-loops resolves it: parents, then `flow`, then imports and fragments."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cached_property
from pathlib import Path
from typing import Any

from agent_config_ls.model.merging import make_entry, mapping_of, with_entries, without_keys
from agent_config_ls.model.wording import nearest
from agent_config_ls.syntax.tree import Document, Entry, Mapping, Node, Scalar, Sequence, string_scalars

from ..locate.lookup import Lookup
from .flow import flow_states, is_well_formed
from .inheritance import Chain
from .state import State

REQUIRED_KEYS = ("name", "initial", "states")
_STRUCTURAL_KEY = re.compile(r"\b(?:from|import|flow|states|state_defs|fragments?)[\"']?\s*:")


class Loop:
    def __init__(self, lookup: Lookup, path: Path) -> None:
        self.lookup, self.path = lookup, path
        self.chain = Chain(lookup, path)
        self.document, self.top = self.chain.documents[0], self.chain.merged
        self.has_flow = self.top.entry("flow") is not None
        # Where the bodies of the states are written.
        self.section = "state_defs" if self.has_flow else "states"
        self._captures_meant: dict[str, str | None] = {}

    @cached_property
    def lacking(self) -> list[str]:
        return [key for key in REQUIRED_KEYS if not self.top.entry(key) and not (key == "states" and self.has_flow)]

    @cached_property
    def is_known(self) -> bool:
        """Whether no parent, and no line that could bring states or fragments, is out of sight."""
        return self.chain.is_whole and not any(
            _STRUCTURAL_KEY.search(span.text) for span in self.document.unparsed_spans
        )

    @cached_property
    def knows_states(self) -> bool:
        """Whether this is a runnable loop whose states are all named. A base may use those of its heirs."""
        top = self.top
        is_listed = is_well_formed(top.get("flow")) if self.has_flow else isinstance(top.get("states"), Mapping)
        return self.is_known and not self.lacking and is_listed

    @cached_property
    def is_whole(self) -> bool:
        """Whether all that is in the states is known too."""
        return self.knows_states and all(state.is_whole for state in self.states.values())

    @cached_property
    def libraries(self) -> dict[Scalar, Document | None]:
        """They are looked for beside the file being loaded, even when a parent lists them."""
        paths = {name: self.library_path(name.value) for name in string_scalars(self.top.get("import").elements())}
        return {
            name: None if path is None or self.lookup.is_folder(path) else self.lookup.document(path)
            for name, path in paths.items()
        }

    def library_path(self, name: str) -> Path | None:
        """A base is loaded through its heirs, which mostly lie at the top of the loops folder."""
        found = self.lookup.library(name, self.path.parent)
        return found or (self.lookup.library(name, self.lookup.home.folder) if self.lacking else None)

    @cached_property
    def fragments(self) -> dict[Any, Entry]:
        """For one name, a later import replaces an earlier one whole, and the loop's own replaces both."""
        holders = [*(library.root for library in self.libraries.values() if library), self.top]
        return {entry.name: entry for holder in holders for entry in holder.get("fragments").pairs()}

    @cached_property
    def knows_fragments(self) -> bool:
        imports, libraries = self.top.entry("import"), list(self.libraries.values())
        holders = [self.top, *(library.root for library in libraries if library)]
        return (
            self.knows_states
            and (
                imports is None or (isinstance(imports.value, Sequence) and len(imports.value.items) == len(libraries))
            )
            and all(library and not library.has_errors for library in libraries)
            and all(isinstance(one.get("fragments"), Mapping) for one in holders if one.entry("fragments"))
        )

    @cached_property
    def states(self) -> dict[Any, State]:
        written = self.top.get(self.section)
        entries = flow_states(self.top.get("flow"), written).values() if self.has_flow else written.pairs()
        fragments = self.fragments
        return {entry.key.value: State(entry, fragments) for entry in entries}

    @cached_property
    def captures(self) -> dict[str, list[State]]:
        """The states that capture under each name."""
        found = defaultdict(list)
        for state in self.states.values():
            if name := state.facts.capture.string:
                found[name].append(state)
        return dict(found)

    @cached_property
    def captured_names(self) -> list[str]:
        """All that validation lets follow `captured.`."""
        own = (name for name, state in self.states.items() if state.facts.has_own_captures)
        return [name for name in (*self.captures, *own) if isinstance(name, str) and re.fullmatch(r"\w+", name)]

    def capture_meant_by(self, name: str) -> str | None:
        if name not in self._captures_meant:
            self._captures_meant[name] = nearest(name, self.captured_names)
        return self._captures_meant[name]

    @cached_property
    def has_sub_loop(self) -> bool:
        return any(not state.facts.loop.is_null for state in self.states.values())

    @cached_property
    def switches(self) -> frozenset[str]:
        """The `*_ok` keys that turn a check off."""
        return frozenset(entry.name for entry in self.top.pairs() if str(entry.name).endswith("_ok") and entry.value)

    def sub_loop(self, state: State) -> Loop | None:
        name = state.facts.loop.string
        path = None if name is None or "${" in name else self.lookup.loop(name, self.path.parent)
        return None if path is None or self.lookup.is_folder(path) else Loop(self.lookup, path)

    def nearest_of(self, *entries: Entry) -> Entry:
        """Of keys that clash, the one to point at: in the nearest file of the chain, and there the last."""
        return min(entries, key=lambda entry: (self.distance(entry), -entry.key.start))

    def distance(self, entry: Entry) -> int:
        paths, path = self.chain.paths, entry.key.source.path
        return paths.index(path) if path in paths else len(paths)

    def effective(self) -> Node:
        top, written = self.top, self.top.entry("flow" if self.has_flow else "states")
        if written is None or not (self.has_flow or isinstance(written.value, Mapping)):
            return top
        states = mapping_of((Entry(one.entry.key, one.effective()) for one in self.states.values()), written.value)
        rest = without_keys(top, "flow", "state_defs") if self.has_flow else top
        return with_entries(rest, make_entry("states", states, like=written.key))
