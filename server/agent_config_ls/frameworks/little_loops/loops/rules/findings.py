"""The findings of one file: what its loop meets, and what is wrong in its lines though nothing meets it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import ERROR, WARNING, Finding
from agent_config_ls.model.wording import code_list
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Mapping

from ..catalog.constants import BLOCK_SECTIONS, loop_schema
from ..locate.lookup import Lookup
from ..locate.loop_files import Home, home_of
from ..resolve.dependents import users_of
from ..resolve.loop import Loop
from ..resolve.state import State
from . import variables as text_rules
from .lacking import lacking
from .validation import Mark, Validation, mark_of, shape_findings

# Keys that data is unlikely to have, unlike `name` or `description`.
_LOOP_KEYS = ("initial", "from", "flow", "import", "max_steps", "max_iterations", "on_handoff", *BLOCK_SECTIONS)
_PARSER_RULES = ("syntax-error", "unreadable-file", "limit-exceeded")


class Review:
    def __init__(self, loop: Loop) -> None:
        self.loop, self.validation = loop, Validation(loop)
        self.files, self.home, self.root = loop.lookup.files, loop.lookup.home, loop.document.root

    def findings(self) -> Iterator[Finding]:
        """Other YAML in the loops folder, such as data for a loop, gets none."""
        if not any(map(self.root.entry, _LOOP_KEYS)):
            return
        live = [*self.validation.findings, *self._incomplete()]
        written = {_place(finding): finding for finding in self._written()}
        for finding in live:
            # Only a finding on the lines as written can edit the mapping around them.
            twin = written.get(_place(finding))
            yield replace(finding, fixes=twin.fixes) if twin and twin.severity == finding.severity else finding
        met = set(map(_place, live))
        yield from (self._dormant(finding) for place, finding in written.items() if place not in met)

    def doorway(self, finding: Finding) -> Span | None:
        """A file of the project reports its own mistakes, and what merely warns in a built-in is not the user's."""
        path, own = finding.span.path, self.root
        if finding.severity > WARNING or (finding.severity > ERROR and self.loop.lookup.built_ins.holds(path)):
            return None
        home = self.files.memo(home_of, path.parent) if self.files.is_file(path) and path.suffix == ".yaml" else None
        if home and (finding.rule in _PARSER_RULES or mark_of(finding) in self.files.memo(_reported, home, path)):
            return None
        imports = (
            name.span for name, library in self.loop.libraries.items() if library and library.source.path == path
        )
        doors = (self.validation.doors.get(mark_of(finding)), *imports, own.get("from").span)
        return next((door for door in doors if door and door.path == self.loop.path), None)

    def _written(self) -> Iterator[Finding]:
        loop = self.loop
        yield from shape_findings(loop, self.root, loop_schema())
        for section in ("fragments",) if loop.knows_states else BLOCK_SECTIONS:
            for entry in self.root.get(section).pairs():
                if isinstance(entry.value, Mapping):
                    yield from text_rules.findings(State(entry, {}), loop.switches, is_merged=False)

    def _dormant(self, finding: Finding) -> Finding:
        """A mistake that this file's own loop does not meet. It stays an error if a loop built from it does."""
        loop = self.loop
        if finding.severity > ERROR:
            return finding
        is_hidden = not loop.is_known or not (loop.lacking or loop.is_whole)
        if is_hidden and not self._is_in_fragments(finding.span):
            return finding
        users = users_of(self.files, self.home, loop.path)
        if any(mark_of(finding) in self.files.memo(_met, self.home, user) for user in users):
            return finding
        return finding.downgraded(WARNING, "For now no loop uses this value.")

    def _is_in_fragments(self, span: Span) -> bool:
        return any(entry.key.start <= span.start <= entry.end for entry in self.root.get("fragments").pairs())

    def _incomplete(self) -> Iterator[Finding]:
        """A file that cannot be run is a library or a base if it looks like one, or if a loop is built from it."""
        loop = self.loop
        if not loop.lacking or not loop.is_known:
            return
        is_library = self.root.entry("fragments") and {"initial", "states"} <= set(loop.lacking)
        in_lib = "lib" in loop.path.relative_to(self.home.folder).parts
        if is_library or in_lib or any(users_of(self.files, self.home, loop.path)):
            return
        fault = f"A loop needs {code_list(loop.lacking)}, and no other loop is built from this file."
        yield lacking(self.root, loop_schema(), [*loop.lacking, "from", "flow"], loop.document.source.first_line, fault)


def _place(finding: Finding) -> tuple[object, ...]:
    return finding.rule, *finding.span.identity


def _met(files: Files, home: Home, path: Path) -> set[Mark]:
    return set(map(mark_of, Validation(Loop(Lookup(files, home), path)).findings))


def _reported(files: Files, home: Home, path: Path) -> set[Mark]:
    return set(map(mark_of, Review(Loop(Lookup(files, home), path)).findings()))
