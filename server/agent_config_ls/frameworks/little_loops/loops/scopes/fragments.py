"""The scope of the name in a state's `fragment`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from agent_config_ls.model.additions import add_entries, add_items
from agent_config_ls.model.editing import set_value
from agent_config_ls.model.findings import Edit, Finding, Fix
from agent_config_ls.model.suggestions import SuggestingScope, Suggestion
from agent_config_ls.model.symbols import Reference, Symbol
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Entry, Mapping, Sequence, string_scalars

from ..catalog.constants import REFUSED
from ..resolve.loop import Loop
from .files import LibraryScope
from .symbols import fragment_symbol


class FragmentScope(SuggestingScope):
    """The fragments that a loop defines or imports. For any other, it offers to import the library that has it."""

    kind = "fragment"
    rule = "unknown-fragment"
    consequence = REFUSED

    def __init__(self, loop: Loop) -> None:
        self.loop = loop

    def find(self, name: str) -> Symbol | None:
        entry = self.loop.fragments.get(name)
        if entry is None:
            return None
        return fragment_symbol(entry)

    def candidates(self, typed: str) -> Iterator[Symbol]:
        for name, entry in self.loop.fragments.items():
            if isinstance(name, str):
                yield fragment_symbol(entry)

    def suggestions(self) -> Iterator[Suggestion]:
        """The fragments of the libraries that are not imported, each with the edit that imports its library."""
        library_by_fragment = self._any_library_by_fragment
        for library in self._importable_libraries:
            fragments = _fragments_in(self.loop, library)
            edits = _import_edits(self.loop, library)
            if not edits or any(self._is_imported(entry.name) for entry in fragments):
                # A later import would replace a fragment that states may be using.
                continue
            for entry in fragments:
                is_new = isinstance(entry.name, str) and entry.name not in self.loop.fragments
                if is_new and library_by_fragment[entry.name] == library:
                    yield Suggestion(Symbol(self.kind, entry.name, summary=f"imports {library}"), edits=edits)

    def unresolved_finding(self, reference: Reference) -> Finding | None:
        name = reference.name
        if name in self._parents_library_by_fragment:
            return self._hidden_import_finding(reference, self._parents_library_by_fragment[name])
        is_typo = self.known_names.nearest(name)
        if not is_typo and name in self._any_library_by_fragment:
            return self._import_finding(reference, self._any_library_by_fragment[name], "that library is not imported")
        return super().unresolved_finding(reference)

    @cached_property
    def _parents_library_by_fragment(self) -> dict[Any, str]:
        """The library of each fragment that the loop's parents import."""
        imports = string_scalars(self.loop.chain.inherited.get("import").elements())
        return _library_by_fragment(self.loop, [name.value for name in imports])

    @cached_property
    def _any_library_by_fragment(self) -> dict[Any, str]:
        """The library of each fragment that the loop could import. One of the project wins over a built-in one."""
        return _library_by_fragment(self.loop, self._importable_libraries[::-1])

    @cached_property
    def _importable_libraries(self) -> list[str]:
        return [library.name for library in LibraryScope(self.loop.lookup, self.loop.path).candidates("")]

    def _is_imported(self, name: object) -> bool:
        """Whether the loop has a fragment of this name from a library."""
        return name in self.loop.fragments and self.loop.merged.get("fragments").entry(name) is None

    def _hidden_import_finding(self, reference: Reference, library: str) -> Finding:
        """The finding for a fragment that a parent imports, but the loop's own `import` does not."""
        finding = self._import_finding(reference, library, "this loop's `import` replaces its parent's list")
        own_imports = self.loop.document.root.entry("import")
        if own_imports is None:
            return finding
        # With the state in a parent, the list that hides the library is the line to fix.
        return replace(finding, span=own_imports.key.span)

    def _import_finding(self, reference: Reference, library: str, reason: str) -> Finding:
        problem = f"The fragment {code(reference.name)} is in {code(library)}, but {reason}."
        finding = self.make_finding(reference, problem, advice="Add the library to `import`.")
        edits = _import_edits(self.loop, library)
        return replace(finding, fixes=(Fix(f"Import {code(library)}", edits),) if edits else ())


def _library_by_fragment(loop: Loop, libraries: list[str]) -> dict[Any, str]:
    """For each fragment in these libraries, the last of them that has it."""
    library_by_fragment = {}
    for library in dict.fromkeys(libraries):
        for entry in _fragments_in(loop, library):
            library_by_fragment[entry.name] = library
    return library_by_fragment


def _fragments_in(loop: Loop, library: str) -> list[Entry]:
    path = loop.library_path(library)
    if path is None:
        return []
    return list(loop.lookup.document(path).root.get("fragments").pairs())


def _import_edits(loop: Loop, library: str) -> tuple[Edit, ...]:
    """The edit that imports a library, if one can. A new `import` repeats the inherited list, which it replaces."""
    own = loop.document.root
    own_imports = own.get("import")
    if isinstance(own_imports, Sequence):
        return (add_items(own_imports, [library]),)
    if not isinstance(own, Mapping) or not own_imports.is_null:
        return ()
    if own_imports.is_written:
        return (set_value(own_imports, [library]),)
    inherited = [name.value for name in loop.libraries]
    return (add_entries(own, {"import": [*inherited, library]}, first=True),)
