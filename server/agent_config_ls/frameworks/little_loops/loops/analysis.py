"""The analysis of a loop, a base or a fragment library."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.analysis import Analysis, Graph, InlayHint
from agent_config_ls.model.effective_parts import EffectiveParts
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import Edit, Finding
from agent_config_ls.model.llms.uses import ModelUse
from agent_config_ls.model.symbols import Reference, Symbol
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Entry, KeyPath, Node

from .catalog.schema import loop_schema
from .conventions import LOOP_CONVENTIONS
from .editor.completion import is_key_useful
from .editor.file_moves import inherited_name_edits
from .editor.graph import loop_graph
from .editor.inlay_hints import inherited_value_hints
from .locate.lookup import FileLookup
from .locate.project import Project
from .resolve.effective import effective_entry_at, effective_loop, effective_state_named, loop_parts
from .resolve.loop import Loop
from .resolve.models import model_uses
from .rules.findings import file_findings, local_span_for
from .rules.unresolved import require_resolved
from .rules.validation import Validation
from .scopes.blocks import block_at, is_under_anchor
from .scopes.references import LoopReferences
from .scopes.symbols import all_symbols, symbols_in_block, symbols_outside_blocks


class LoopAnalysis(Analysis):
    """A `.yaml` file in a project's loops folder."""

    title = "little-loops loop"
    conventions = LOOP_CONVENTIONS

    def __init__(self, files: Files, path: Path, project: Project) -> None:
        super().__init__(files, files.document(path), loop_schema())
        self.lookup = FileLookup(files, project)

    @cached_property
    def loop(self) -> Loop:
        """The file with its parents, flow and fragments resolved."""
        return Loop(self.lookup, self.path)

    @cached_property
    def validation(self) -> Validation:
        """What goes wrong when the loop is loaded and run."""
        return Validation(self.loop)

    @cached_property
    def symbols(self) -> list[Symbol]:
        return all_symbols(self.loop)

    def symbols_near(self, offset: int) -> Iterable[Symbol]:
        block = block_at(self.document, offset)
        if block is None:
            return symbols_outside_blocks(self.loop)
        return symbols_in_block(self.loop, block)

    @cached_property
    def references(self) -> list[Reference]:
        return LoopReferences(self.loop).everywhere()

    def references_near(self, offset: int) -> Iterable[Reference]:
        block = block_at(self.document, offset)
        if block is not None:
            return LoopReferences(self.loop).in_block(block)
        if is_under_anchor(self.document, offset):
            return self.references
        return LoopReferences(self.loop).outside_blocks()

    @cached_property
    def model_uses(self) -> list[ModelUse]:
        return model_uses(self.files, self.lookup.project, self.root)

    def findings(self) -> Iterator[Finding]:
        return file_findings(self.validation)

    def local_span_for(self, finding: Finding) -> Span | None:
        return local_span_for(self.validation, finding)

    def effective(self, agent: str | None = None) -> Node:
        """The resolved loop, or the state that `agent` names."""
        require_resolved(self.validation)
        if agent is None:
            return effective_loop(self.loop)
        return effective_state_named(self.loop, agent)

    def effective_parts(self) -> EffectiveParts:
        self.require_parsable()
        require_resolved(self.validation)
        return loop_parts(self.loop)

    def effective_entry(self, path: KeyPath) -> Entry | None:
        return effective_entry_at(self.loop, path)

    def offers_key(self, path: KeyPath) -> bool:
        return is_key_useful(self.loop, path)

    def inlay_hints(self, start: int, end: int) -> Iterator[InlayHint]:
        return inherited_value_hints(self.loop, start, end)

    def edits_after_move(self, moved: Callable[[Path], Path]) -> Iterator[Edit]:
        return inherited_name_edits(self.loop, moved)

    def graph(self) -> Graph:
        require_resolved(self.validation)
        return loop_graph(self.loop)
