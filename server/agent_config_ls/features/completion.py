"""What can be written at the cursor: names from a scope, and keys and values from the schema."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.description import Description
from agent_config_ls.model.schema import Schema
from agent_config_ls.model.symbols import Reference
from agent_config_ls.model.violation_findings import expected_types
from agent_config_ls.model.wording import format_value, printable
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.tree import KeyPath, LocatedScalar, Mapping, Node

from .cursor import alias_at, references_at
from .hover import key_docs
from .insertion import Insertion, Site
from .probe import DUMMY, probes


@dataclass(frozen=True)
class Item:
    """`kind` is `key`, `value` or the kind of a symbol."""

    label: str
    kind: str
    insertion: Insertion
    detail: str = ""
    docs: Description = field(default_factory=list)
    is_deprecated: bool = False


def complete(
    workspace: Workspace, path: Path, offset: int, may_span_lines: bool = True, is_after_space: bool = False
) -> list[Item]:
    """When a typed space alone asks, keys and new lists are left out, since the next Enter would accept one."""
    real = workspace.analysis(path)
    if real is None:
        return []
    source, language = workspace.files.source(path) or real.source, real.document.language
    candidates = probes(source, language, offset, may_open_list=not is_after_space)
    last_resort = next((probe for probe in reversed(candidates) if not probe.is_guess), None)
    for probe in candidates:
        with workspace.temporary_text(path, probe.text):
            analysis = workspace.analysis(path)
            if analysis is None:
                continue
            is_sound = not any(span.touches(probe.cursor) for span in analysis.document.unparsed_spans)
            if is_sound or probe is last_resort:
                items = _items(analysis, Site(source, language, probe, may_span_lines))
                if distinct := {(item.label, item.kind == "key"): item for item in items if DUMMY not in item.label}:
                    return [item for item in distinct.values() if not (is_after_space and item.kind == "key")]
    return []


def _items(analysis: Analysis, site: Site) -> Iterator[Item]:
    cursor = site.probe.cursor
    if alias := alias_at(analysis, cursor):
        anchors = (anchor.name for anchor in analysis.document.anchors if anchor.start < cursor)
        yield from (
            Item(name, "anchor", site.part(alias.span._replace(start=alias.start + 1), name)) for name in anchors
        )
        return
    spot = analysis.document.scalar_at(cursor)
    references = [found for found in references_at(analysis, cursor) if DUMMY in found.name and not found.is_secondary]
    for reference in references[:1]:
        yield from _names(reference, spot, site)
    if spot is None or analysis.schema is None or DUMMY not in str(spot.scalar.value) or spot.scalar.is_block:
        return
    if spot.is_key:
        yield from _keys(analysis, spot.path[:-1], spot.parent, spot, site)
        return
    schema = analysis.schema.at(spot.path, analysis.root)
    for choice in schema.choices if schema else ():
        if choice is not None and all(item.plain() != choice for item in spot.parent.elements()):
            detail = "default" if schema and schema.raw.get("default") == choice else ""
            yield Item(format_value(choice), "value", site.value(spot, choice), detail)
    if spot.entry is None and site.can_start_mapping(spot):
        yield from _keys(analysis, spot.path, spot.scalar, spot, site)


def _names(reference: Reference, spot: LocatedScalar | None, site: Site) -> Iterator[Item]:
    siblings = (
        []
        if spot is None
        else [entry.name for entry in spot.parent.pairs()]
        if spot.is_key
        else [item.string for item in spot.parent.elements()]
    )
    taken = set(siblings) if reference.part is None else set()
    for symbol in reference.scope.candidates(reference.name.partition(DUMMY)[0]):
        if symbol.name not in taken:
            detail = printable(symbol.summary.strip().partition("\n")[0][:100]) or symbol.kind
            yield Item(symbol.name, symbol.kind, site.name(reference, spot, symbol.name), detail)


def _keys(analysis: Analysis, path: KeyPath, present: Node, spot: LocatedScalar, site: Site) -> Iterator[Item]:
    holder: Schema | None = analysis.schema and analysis.schema.at(path, analysis.root)
    holder = holder and holder.of_type("object")
    own = {entry.name for entry in present.written} if isinstance(present, Mapping) else set()
    for name, schema in holder.properties.items() if holder else ():
        if name not in own and not schema.raw.get("doNotSuggest") and analysis.offers_key((*path, name)):
            detail = expected_types(schema) if schema.types else ""
            is_deprecated = "deprecationMessage" in schema.raw
            yield Item(name, "key", site.key(spot, name, schema), detail, list(key_docs(schema)), is_deprecated)
