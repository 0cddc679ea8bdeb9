"""What can be written at the cursor: names from a scope, and keys and values from the schema."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.description import Description
from agent_config_ls.model.schema import Schema
from agent_config_ls.model.symbols import Reference
from agent_config_ls.model.violation_findings import expected_types
from agent_config_ls.model.wording import format_value, printable
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.document import LocatedScalar
from agent_config_ls.syntax.tree import Alias, KeyPath, Mapping, Node

from .cursor import alias_at, references_at
from .hover import key_docs
from .insertion import Inserter, Insertion
from .probe import DUMMY, probes

_MAX_DETAIL_LENGTH = 100


@dataclass(frozen=True)
class Item:
    """One completion. `kind` is `key`, `value` or the kind of a symbol."""

    label: str
    kind: str
    insertion: Insertion
    detail: str = ""
    docs: Description = field(default_factory=list)
    is_deprecated: bool = False


def complete(
    workspace: Workspace, path: Path, offset: int, may_span_lines: bool = True, is_after_space: bool = False
) -> list[Item]:
    """The completions at an offset. `may_span_lines` says whether the editor can take an insertion of several lines.

    `is_after_space` says that a typed space opened the list. Keys and new lists are then left out,
    since the next Enter would accept one.
    """
    original = workspace.analysis(path)
    if original is None:
        return []
    source = workspace.files.source(path) or original.source
    language = original.document.language
    attempts = probes(source, language, offset, may_open_list=not is_after_space)
    if not attempts:
        return []
    # This one is used even if the text around the cursor does not parse.
    last_resort = [probe for probe in attempts if not probe.is_guess][-1]

    for probe in attempts:
        with workspace.temporary_text(path, probe.text):
            analysis = workspace.analysis(path)
            if analysis is None:
                continue
            is_broken_here = any(span.touches(probe.cursor) for span in analysis.document.unparsed_spans)
            # A line of Python that had to be closed is still understood, and one that was left out offers nothing.
            if is_broken_here and probe is not last_resort and language != "python":
                continue
            items = _distinct(_items(analysis, Inserter(source, language, probe, may_span_lines)))
            if items:
                return [item for item in items if not (is_after_space and item.kind == "key")]
    return []


def _distinct(items: Iterable[Item]) -> list[Item]:
    """The items without repeats, and without a name that only the dummy word defines."""
    by_label = {}
    for item in items:
        if DUMMY not in item.label:
            by_label[item.label, item.kind == "key"] = item
    return list(by_label.values())


def _items(analysis: Analysis, inserter: Inserter) -> Iterator[Item]:
    """The completions for whatever the dummy word is in the probe's analysis."""
    cursor = inserter.probe.cursor
    alias = alias_at(analysis, cursor)
    if alias is not None:
        yield from _anchor_items(analysis, alias, inserter)
        return

    located = analysis.document.scalar_at(cursor)
    for reference in references_at(analysis, cursor):
        if DUMMY in reference.name and not reference.is_secondary:
            yield from _name_items(reference, located, inserter)
            break

    schema = analysis.schema
    if schema is None or located is None or located.scalar.is_block or DUMMY not in str(located.scalar.value):
        return
    if located.is_key:
        yield from _key_items(analysis, schema, located.path[:-1], located, inserter)
        return
    value_schema = schema.at(located.path, analysis.root)
    if value_schema is not None:
        yield from _value_items(value_schema, located, inserter)
    if located.entry is None and inserter.can_start_mapping(located):
        yield from _key_items(analysis, schema, located.path, located, inserter)


def _anchor_items(analysis: Analysis, alias: Alias, inserter: Inserter) -> Iterator[Item]:
    name_span = alias.source.span(alias.start + len("*"), alias.end)
    for anchor in analysis.document.anchors:
        if anchor.start < inserter.probe.cursor:
            yield Item(anchor.name, "anchor", inserter.raw_text(name_span, anchor.name))


def _name_items(reference: Reference, located: LocatedScalar | None, inserter: Inserter) -> Iterator[Item]:
    """The names in a reference's scope, except those that its list or mapping already has."""
    taken: set[object] = set()
    # The strings of a Python file are all listed side by side, whatever holds them.
    if located is not None and reference.part is None and inserter.language != "python":
        taken = _sibling_names(located)
    typed = reference.name.partition(DUMMY)[0]
    for symbol in reference.scope.candidates(typed):
        if symbol.name not in taken:
            first_line = symbol.summary.strip().partition("\n")[0]
            detail = printable(first_line[:_MAX_DETAIL_LENGTH]) or symbol.kind
            yield Item(symbol.name, symbol.kind, inserter.name(reference, located, symbol.name), detail)


def _sibling_names(located: LocatedScalar) -> set[object]:
    if located.is_key:
        return {entry.name for entry in located.parent.pairs()}
    return {item.string for item in located.parent.elements()}


def _value_items(schema: Schema, located: LocatedScalar, inserter: Inserter) -> Iterator[Item]:
    """The schema's choices, except those that the list around the cursor already has."""
    for choice in schema.choices:
        if choice is None or any(item.plain() == choice for item in located.parent.elements()):
            continue
        detail = "default" if schema.raw.get("default") == choice else ""
        yield Item(format_value(choice), "value", inserter.value(located, choice), detail)


def _key_items(
    analysis: Analysis, root_schema: Schema, path: KeyPath, located: LocatedScalar, inserter: Inserter
) -> Iterator[Item]:
    """The keys that the mapping at a path allows and does not have yet."""
    schema = root_schema.at(path, analysis.root)
    if schema is None:
        return
    mapping_schema = schema.of_type("object")
    if mapping_schema is None:
        return
    written_keys = _written_keys(located.parent)
    for name, key_schema in mapping_schema.properties.items():
        if name in written_keys or key_schema.raw.get("doNotSuggest") or not analysis.offers_key((*path, name)):
            continue
        detail = expected_types(key_schema) if key_schema.types else ""
        insertion = inserter.key(located, name, key_schema)
        is_deprecated = "deprecationMessage" in key_schema.raw
        yield Item(name, "key", insertion, detail, list(key_docs(key_schema)), is_deprecated)


def _written_keys(node: Node) -> set[object]:
    """A mapping's own keys. One that `<<` brings is still offered, since it may be overridden."""
    if not isinstance(node, Mapping):
        return set()
    return {entry.name for entry in node.written}
