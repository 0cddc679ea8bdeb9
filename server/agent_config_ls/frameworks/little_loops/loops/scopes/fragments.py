"""The scope of the name in a state's `fragment`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from agent_config_ls.model.additions import add_entries, add_items
from agent_config_ls.model.findings import Finding, Fix
from agent_config_ls.model.symbols import Reference, Scope, Symbol
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Mapping, Sequence, string_scalars

from ..catalog.constants import REFUSED
from ..resolve.loop import Loop
from .files import LibraryScope
from .symbols import fragment_symbol


class FragmentScope(Scope):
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

    def unresolved_finding(self, reference: Reference) -> Finding | None:
        name = reference.name
        if name in self._parents_library_by_fragment:
            return self._hidden_import_finding(reference, self._parents_library_by_fragment[name])
        is_typo = self.known_names.nearest(name)
        if not is_typo and name in self._any_library_by_fragment:
            return self._import_finding(reference, self._any_library_by_fragment[name], "that is not imported")
        return super().unresolved_finding(reference)

    @cached_property
    def _parents_library_by_fragment(self) -> dict[Any, str]:
        """The library of each fragment that the loop's parents import."""
        imports = string_scalars(self.loop.chain.inherited.get("import").elements())
        return _library_by_fragment(self.loop, [name.value for name in imports])

    @cached_property
    def _any_library_by_fragment(self) -> dict[Any, str]:
        """The library of each fragment that the loop could import."""
        libraries = LibraryScope(self.loop.lookup, self.loop.path).candidates("")
        return _library_by_fragment(self.loop, [library.name for library in libraries])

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
        finding = self.make_finding(reference, problem)
        return replace(finding, fixes=_import_fixes(self.loop, library))


def _library_by_fragment(loop: Loop, libraries: list[str]) -> dict[Any, str]:
    """For each fragment in these libraries, the last of them that has it."""
    library_by_fragment = {}
    for library in dict.fromkeys(libraries):
        path = loop.library_path(library)
        if path is None:
            continue
        for entry in loop.lookup.document(path).root.get("fragments").pairs():
            library_by_fragment[entry.name] = library
    return library_by_fragment


def _import_fixes(loop: Loop, library: str) -> tuple[Fix, ...]:
    """A fix that imports a library. A new `import` repeats the inherited names, as it replaces their list."""
    own = loop.document.root
    own_imports = own.get("import")
    if isinstance(own_imports, Sequence):
        edit = add_items(own_imports, [library])
    elif isinstance(own, Mapping):
        inherited = [name.value for name in loop.libraries]
        edit = add_entries(own, {"import": [*inherited, library]})
    else:
        return ()
    return (Fix(f"Import {code(library)}", (edit,)),)
