"""A loop as little-loops resolves it: parents, then `flow`, then imports and fragments."""

from __future__ import annotations

import re
from functools import cached_property
from pathlib import Path
from typing import Any

from agent_config_ls.model.typos import KnownNames
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.tree import Entry, Mapping, Scalar, Sequence, string_scalars

from ..catalog.constants import REQUIRED_KEYS
from ..locate.lookup import FileLookup
from .flow import flow_states, is_well_formed_flow
from .inheritance import ParentChain
from .state import State
from .variables import holds_variable

# A key that could bring states or fragments, such as `from:` or `"states" :`.
_STRUCTURAL_KEY = re.compile(r"\b(?:from|import|flow|states|state_defs|fragments?)[\"']?\s*:")


class Loop:
    """A file in the loops folder, resolved as a loop. It may also be a base or a library, which has `missing_keys`.

    `document` is the file itself, and `merged` is its content merged over its parents. The bodies of the states
    are under the key `states_section`, while little-loops ignores the key `ignored_section`.
    """

    def __init__(self, lookup: FileLookup, path: Path) -> None:
        self.lookup = lookup
        self.path = path
        self.chain = ParentChain(lookup, path)
        self.document = self.chain.documents[0]
        self.merged = self.chain.merged
        self.has_flow = self.merged.entry("flow") is not None
        if self.has_flow:
            self.states_section = "state_defs"
            self.ignored_section = "states"
        else:
            self.states_section = "states"
            self.ignored_section = "state_defs"

    @property
    def state_list(self) -> Entry | None:
        """The entry that says which states there are: `flow`, or else `states`. None if the loop has neither."""
        return self.merged.entry("flow") or self.merged.entry("states")

    @cached_property
    def missing_keys(self) -> list[str]:
        """The required keys that the loop neither has nor inherits. A `flow` stands in for `states`."""
        missing = [key for key in REQUIRED_KEYS if self.merged.entry(key) is None]
        if self.has_flow and "states" in missing:
            missing.remove("states")
        return missing

    @cached_property
    def knows_structure(self) -> bool:
        """Whether every parent is known, and no line that fails to parse could bring states or fragments."""
        if not self.chain.is_complete:
            return False
        return not any(_STRUCTURAL_KEY.search(span.text) for span in self.document.unparsed_spans)

    @cached_property
    def knows_states(self) -> bool:
        """Whether this is a runnable loop, and the names of all its states are known. A base may use its children's."""
        if not self.knows_structure or self.missing_keys:
            return False
        if self.has_flow:
            return is_well_formed_flow(self.merged.get("flow"))
        return isinstance(self.merged.get("states"), Mapping)

    @cached_property
    def is_complete(self) -> bool:
        """Whether the content of every state is known, as well as its name."""
        return self.knows_states and all(state.is_complete for state in self.states.values())

    @cached_property
    def knows_fragments(self) -> bool:
        """Whether the states are known and every library is readable, so that a fragment not found does not exist."""
        if not self.knows_states or not self._imports_only_names():
            return False
        roots = [self.merged]
        for library in self.libraries.values():
            if library is None or library.has_errors:
                return False
            roots.append(library.root)
        return all(isinstance(root.get("fragments"), Mapping) for root in roots if root.entry("fragments"))

    @cached_property
    def libraries(self) -> dict[Scalar, Document | None]:
        """The library for each name in `import`, or None for a name that leads to no file."""
        libraries: dict[Scalar, Document | None] = {}
        for name in string_scalars(self.merged.get("import").elements()):
            path = self.library_path(name.value)
            if path is None or self.lookup.is_folder(path):
                libraries[name] = None
            else:
                libraries[name] = self.lookup.document(path)
        return libraries

    @property
    def library_documents(self) -> list[Document]:
        """The imported libraries that are found, in order."""
        return [library for library in self.libraries.values() if library is not None]

    def library_path(self, name: str) -> Path | None:
        """The path that an imported name leads to, or None.

        It is looked for beside the file being loaded, even when a parent lists it. A base is loaded through
        its children, which mostly lie at the top of the loops folder, so for a base it is looked for there too.
        """
        path = self.lookup.find_library(name, self.path.parent)
        if path is None and self.missing_keys:
            return self.lookup.find_library(name, self.lookup.project.loops_folder)
        return path

    @cached_property
    def fragments(self) -> dict[Any, Entry]:
        """The fragments by name. A later import's replaces an earlier one's, and the loop's own replaces both."""
        roots = [library.root for library in self.library_documents]
        fragments = {}
        for root in (*roots, self.merged):
            for entry in root.get("fragments").pairs():
                fragments[entry.name] = entry
        return fragments

    @cached_property
    def states(self) -> dict[Any, State]:
        """The states by name, which is not always text."""
        bodies = self.merged.get(self.states_section)
        entries = bodies.pairs()
        if self.has_flow:
            entries = flow_states(self.merged.get("flow"), bodies).values()
        fragments = self.fragments
        return {entry.key.value: State(entry, fragments) for entry in entries}

    @cached_property
    def capturing_states(self) -> dict[str, list[State]]:
        """For each name that a `capture` key gives, the states that have it."""
        capturing: dict[str, list[State]] = {}
        for state in self.states.values():
            name = state.facts.capture_name.string
            if name:
                capturing.setdefault(name, []).append(state)
        return capturing

    @cached_property
    def capturing_callers(self) -> dict[str, State]:
        """For each name that the `capture` key of a `loop` state gives, the first such state."""
        callers = {}
        for name, states in self.capturing_states.items():
            caller = next((state for state in states if state.facts.calls_sub_loop), None)
            if caller is not None:
                callers[name] = caller
        return callers

    def captures_under_state_name(self, name: str) -> bool:
        """Whether `name` is a state that keeps its results in `captured` under that name."""
        state = self.states.get(name)
        return state is not None and state.facts.captures_under_own_name

    def suggested_capture(self, name: str) -> str | None:
        """The capture that an unknown name is most likely a typo for, or None if none is close."""
        return self._readable_captures.nearest(name)

    @cached_property
    def has_sub_loop(self) -> bool:
        """Whether any state calls another loop."""
        return any(state.facts.calls_sub_loop for state in self.states.values())

    def sub_loop(self, state: State) -> Loop | None:
        """The loop that a state calls. None if it calls none, names it through a variable, or it is not found."""
        name = state.facts.sub_loop_name
        if name.string is None or holds_variable(name):
            return None
        path = self.lookup.find_loop(name.string, self.path.parent)
        if path is None or self.lookup.is_folder(path):
            return None
        return Loop(self.lookup, path)

    @cached_property
    def lint_switches(self) -> frozenset[str]:
        """The `*_ok` keys that are set, each of which turns a check off."""
        return frozenset(entry.name for entry in self.merged.pairs() if str(entry.name).endswith("_ok") and entry.value)

    def inheritance_distance(self, entry: Entry) -> int:
        """How far away an entry is written: 0 in this file, 1 in its parent, and so on. A library is the farthest."""
        path = entry.key.source.path
        if path in self.chain.paths:
            return self.chain.paths.index(path)
        return len(self.chain.paths)

    def nearest_entry(self, *entries: Entry) -> Entry:
        """Of keys that conflict, the one to point at: the last of those in the nearest file."""
        return min(entries, key=lambda entry: (self.inheritance_distance(entry), -entry.key.start))

    @cached_property
    def _readable_captures(self) -> KnownNames:
        """Every name that validation lets follow `captured.`."""
        names = list(self.capturing_states)
        names.extend(name for name, state in self.states.items() if state.facts.captures_under_own_name)
        return KnownNames(name for name in names if isinstance(name, str) and re.fullmatch(r"\w+", name))

    def _imports_only_names(self) -> bool:
        """Whether `import` is absent, or is a list in which every item has its entry in `libraries`."""
        imports = self.merged.entry("import")
        if imports is None:
            return True
        return isinstance(imports.value, Sequence) and len(imports.value.items) == len(self.libraries)
