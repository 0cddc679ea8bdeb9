"""The analysis of a loop, a base or a fragment library."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.analysis import Analysis, Graph, InlayHint, Unavailable, require_no_parse_error
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import ERROR, Edit, Finding
from agent_config_ls.model.symbols import Reference, Symbol, file_symbol
from agent_config_ls.model.violations import Violation
from agent_config_ls.model.wording import code, code_list, format_value
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Entry, KeyPath, Mapping, Node, string_scalars

from .catalog.constants import BLOCK_SECTIONS, loop_schema
from .editor import file_moves as moves
from .editor.graph import graph_of
from .locate.lookup import Lookup
from .locate.loop_files import Home
from .resolve.flow import Step, is_well_formed
from .resolve.loop import Loop
from .resolve.state import State
from .rules import newer_release
from .rules import schema_violations as verdicts
from .rules.findings import Review
from .scopes.references import Names
from .scopes.states import fragment_symbol, state_symbol
from .scopes.variables import capture_symbol, input_symbol

_UNRESOLVED = (
    "unknown-loop",
    "circular-parents",
    "limit-exceeded",
    "unknown-library",
    "unknown-fragment",
    "wrong-type",
)


class LoopAnalysis(Analysis):
    title = "little-loops loop"

    def __init__(self, files: Files, path: Path, home: Home) -> None:
        super().__init__(files, files.document(path), loop_schema())
        self.lookup = Lookup(files, home)

    @cached_property
    def loop(self) -> Loop:
        return Loop(self.lookup, self.path)

    @cached_property
    def review(self) -> Review:
        return Review(self.loop)

    @cached_property
    def symbols(self) -> list[Symbol]:
        blocks = ((section, entry) for section in BLOCK_SECTIONS for entry in self.root.get(section).pairs())
        inside = [symbol for section, entry in blocks for symbol in self._symbols_in(section, entry)]
        return [file_symbol("loop", self.path.stem, self.path), *self._symbols_outside_blocks(), *inside]

    @cached_property
    def references(self) -> list[Reference]:
        return list(Names(self.loop).everything())

    def references_near(self, offset: int) -> Iterable[Reference]:
        block = self._block_around(offset)
        return Names(self.loop).in_block(*block) if block else self._outside_blocks(offset)

    def symbols_near(self, offset: int) -> Iterable[Symbol]:
        block = self._block_around(offset)
        return self._symbols_in(*block) if block else self._symbols_outside_blocks()

    def findings(self) -> Iterator[Finding]:
        root = self.lookup.home.root
        return (one for one in self.review.findings() if not newer_release.explains(self.files, root, one))

    def finding_for_violation(self, breach: Violation) -> Finding | None:
        return verdicts.judge(breach, self.loop.switches)

    def local_span_for(self, finding: Finding) -> Span | None:
        return self.review.doorway(finding)

    def effective(self, agent: str | None = None) -> Node:
        self._require_resolved()
        if agent is None:
            return self.loop.effective()
        named = {format_value(name): state for name, state in self.loop.states.items()}
        if agent not in named:
            raise Unavailable(f"There is no state {code(agent)}. The loop has {code_list(named) or 'none'}.")
        return named[agent].effective()

    def effective_entry(self, path: KeyPath) -> Entry | None:
        loop = self.loop
        if path[0] == loop.section and len(path) > 2 and path[1] in loop.states:
            return loop.states[path[1]].node.entry_at(path[2:])
        return loop.top.entry_at(path) or self.root.entry_at(path)

    def offers_key(self, path: KeyPath) -> bool:
        return path != ("states",) if self.loop.has_flow else path != ("state_defs",)

    def inlay_hints(self, start: int, end: int) -> Iterator[InlayHint]:
        """How a state is judged and where it goes, when that is written elsewhere."""
        for entry in self.root.get(self.loop.section).pairs():
            state = self.loop.states.get(entry.name) if start <= entry.key.start <= end else None
            if state and (label := _inherited(state, entry.value)):
                colon = self.source.text.find(":", entry.key.end)
                yield InlayHint(self.source.span(entry.key.start, max(colon + 1, entry.key.end)), label)

    def edits_after_move(self, moved: Callable[[Path], Path]) -> Iterator[Edit]:
        return moves.for_inherited_names(self.loop, moved)

    def graph(self) -> Graph:
        self._require_resolved()
        loop = self.loop
        if not loop.states:
            raise Unavailable(f"{self.path.name} has no states to draw.")
        return graph_of(loop)

    def _require_resolved(self) -> None:
        loop = self.loop
        for document in (*loop.chain.documents, *filter(None, loop.libraries.values())):
            require_no_parse_error(document)
        if not isinstance(self.root, Mapping):
            raise Unavailable("A loop must be a mapping with `name`, `initial` and `states`.")
        if loop.has_flow and not is_well_formed(loop.top.get("flow")):
            raise Unavailable("`flow` must list states, each as `name` or `name?yes:no`.")
        if not loop.chain.is_whole or not (loop.lacking or (loop.is_whole and loop.knows_fragments)):
            found = [one for one in self.review.validation.findings if one.rule in _UNRESOLVED]
            reasons = (one.message for one in sorted(found, key=lambda one: one.severity != ERROR))
            raise Unavailable(next(reasons, "A parent or a fragment of this loop cannot be read."))

    def _block_around(self, offset: int) -> tuple[str, Entry] | None:
        spot = self.document.scalar_at(offset)
        is_inside = spot and len(spot.path) > 1 and spot.path[0] in BLOCK_SECTIONS
        entry = self.root.entry_at(spot.path[:2]) if spot and is_inside else None
        return (spot.path[0], entry) if spot and entry else None

    def _outside_blocks(self, offset: int) -> Iterable[Reference]:
        """A value under an anchor may be part of any state."""
        is_shared = any(anchor.target.span.touches(offset) for anchor in self.document.anchors)
        return self.references if is_shared else Names(self.loop).outside_blocks()

    def _symbols_in(self, section: str, entry: Entry) -> Iterator[Symbol]:
        loop = self.loop
        if not isinstance(entry.name, str):
            return
        if section == "fragments":
            yield fragment_symbol(loop.top.get(section).entry(entry.name) or entry)
            yield from (input_symbol("parameter", one) for one in entry.value.get("parameters").pairs())
        else:
            state = loop.states.get(entry.name) if section == loop.section else None
            symbol = state_symbol(loop, state or State(entry, loop.fragments))
            symbol.full_span = entry.span
            yield symbol
        yield from (capture_symbol(loop, name) for name in string_scalars([entry.value.get("capture")]))

    def _symbols_outside_blocks(self) -> Iterator[Symbol]:
        loop = self.loop
        for kind, section in (("variable", "context"), ("parameter", "parameters")):
            for entry in self.root.get(section).pairs():
                yield input_symbol(kind, loop.top.get(section).entry(entry.name) or entry)
        for state in loop.states.values() if self.root.entry("flow") else ():
            if isinstance(state.entry.key, Step):
                yield state_symbol(loop, state)


def _inherited(state: State, own: Node) -> str:
    paths = {"evaluate": ("evaluate", "type"), "next": ("next",), "terminal": ("terminal",)}
    found = {label: state.node.get(*path) for label, path in paths.items() if own.entry_at(path) is None}
    labels = [f"{label}: {format_value(value.plain())}" for label, value in found.items() if value]
    return f"inherits {', '.join(labels)}" if labels else ""
