"""What can be written at the cursor: names from a scope, keys and values from the schema, and models."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from agent_config_ls.model.analysis import Analysis, Unavailable
from agent_config_ls.model.description import Description, Quote
from agent_config_ls.model.findings import Edit
from agent_config_ls.model.schema import Schema
from agent_config_ls.model.suggestions import SuggestingScope
from agent_config_ls.model.symbols import Reference, Symbol
from agent_config_ls.model.violation_findings import expected_types
from agent_config_ls.model.wording import format_value, printable
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.document import Language, LocatedScalar
from agent_config_ls.syntax.source import Source
from agent_config_ls.syntax.tree import Alias, KeyPath, Mapping, Node

from .cursor import alias_at, model_options_at, model_use_at, references_at
from .guard.guard import Guard
from .hover import key_docs
from .insertion import Inserter, Insertion
from .key_values import key_slot, keys_with_values
from .llms.names import offered_names
from .probe import DUMMY, probes
from .starters import starter_insertion, starter_label

# An editor is sent no more than this, and asks again as the user types on.
MAX_ITEMS = 200
_MAX_DETAIL_LENGTH = 100


@dataclass(frozen=True)
class Item:
    """One completion. `kind` is `key`, `value`, `starter` or the kind of a symbol.

    A key has its `schema`. It `opens_values` if the editor should ask for completions again once it is accepted.
    """

    label: str
    kind: str
    insertion: Insertion
    detail: str = ""
    docs: Description = field(default_factory=list)
    is_deprecated: bool = False
    schema: Schema | None = None
    opens_values: bool = False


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
    starters = [] if is_after_space else list(_starter_items(original, source, offset))
    language = original.document.language
    return starters + _probed_items(workspace, source, language, offset, may_span_lines, is_after_space)


def _starter_items(analysis: Analysis, source: Source, offset: int) -> Iterator[Item]:
    insertion = starter_insertion(analysis, source, offset)
    if insertion is not None:
        yield Item(starter_label(analysis), "starter", insertion, "a small file to start from", [Quote(insertion.text)])


def _probed_items(
    workspace: Workspace, source: Source, language: Language, offset: int, may_span_lines: bool, is_after_space: bool
) -> list[Item]:
    """The completions of the first probe that has any."""
    path = source.path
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
            inserter = Inserter(source, language, probe, may_span_lines)
            items = _distinct(_items(workspace, analysis, inserter))
            if items and is_after_space:
                return [item for item in items if item.kind != "key"]
            if items:
                return _with_values_opened(workspace, analysis, inserter, items)
    return []


def _with_values_opened(workspace: Workspace, analysis: Analysis, inserter: Inserter, items: list[Item]) -> list[Item]:
    """The items, with `opens_values` set on each key whose value can be completed. This outdates the analysis."""
    schemas = {item.label: item.schema for item in items if item.schema and item.insertion.awaits_value}
    located = analysis.document.scalar_at(inserter.probe.cursor)
    if not schemas or located is None:
        return items
    keys = keys_with_values(workspace, analysis.path, inserter, key_slot(inserter, located), schemas)
    return [replace(item, opens_values=item.kind == "key" and item.label in keys) for item in items]


def _distinct(items: Iterable[Item]) -> list[Item]:
    """The items without repeats, and without a name that only the dummy word defines."""
    by_label = {}
    for item in items:
        if DUMMY not in item.label:
            by_label[item.label, item.kind == "key"] = item
    return list(by_label.values())


def _items(workspace: Workspace, analysis: Analysis, inserter: Inserter) -> Iterator[Item]:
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
            if isinstance(reference.scope, SuggestingScope) and located is not None:
                yield from _suggested_items(Guard(workspace), reference.scope, located, inserter)
            break

    if located is None or located.scalar.is_block or DUMMY not in str(located.scalar.value):
        return
    if not located.is_key:
        yield from _model_items(workspace, analysis, located, inserter)
    schema_items = list(_schema_items(analysis, located, inserter))
    yield from schema_items
    # The framework's own schema says more of an option than our general list does.
    described = {item.label for item in schema_items}
    yield from (item for item in _model_option_items(analysis, located, inserter) if item.label not in described)


def _schema_items(analysis: Analysis, located: LocatedScalar, inserter: Inserter) -> Iterator[Item]:
    """The keys or the values that the file's schema has for the dummy word."""
    schema = analysis.schema
    if schema is None:
        return
    if located.is_key:
        yield from _key_items(analysis, schema, located.path[:-1], located, inserter)
        return
    value_schema = schema.at(located.path, analysis.root)
    if value_schema is not None:
        yield from _value_items(value_schema, located, inserter)
    if located.entry is None and inserter.can_start_mapping(located):
        yield from _key_items(analysis, schema, located.path, located, inserter)


def _model_items(
    workspace: Workspace, analysis: Analysis, located: LocatedScalar, inserter: Inserter
) -> Iterator[Item]:
    """The names of models. Of thousands there is one more than `MAX_ITEMS`, which shows that the list is cut."""
    use = model_use_at(analysis, located)
    if use is None:
        return
    typed = str(located.scalar.value).partition(DUMMY)[0]
    for name, detail in islice(offered_names(workspace, analysis, use.naming, typed), MAX_ITEMS + 1):
        yield Item(name, "model", inserter.value(located, name), printable(detail))


def _model_option_items(analysis: Analysis, located: LocatedScalar, inserter: Inserter) -> Iterator[Item]:
    """A model's options that its mapping does not have yet, or the choices for one of them."""
    options = model_options_at(analysis, located)
    if not located.is_key:
        if located.path[-1] in options:
            yield from _value_items(options[located.path[-1]], located, inserter)
        return
    written_keys = _written_keys(located.parent)
    for name, schema in options.items():
        if name not in written_keys:
            yield _key_item(name, schema, located, inserter)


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
            yield Item(symbol.name, symbol.kind, inserter.name(reference, located, symbol.name), _detail(symbol))


def _suggested_items(guard: Guard, scope: SuggestingScope, located: LocatedScalar, inserter: Inserter) -> list[Item]:
    """The names from outside a scope, except those whose edits cannot be made safely."""
    suggestions = list(scope.suggestions())
    # Several names may share their edits, such as the import of one library.
    distinct_edits = {id(suggestion.edits): suggestion.edits for suggestion in suggestions}
    safe_edits = {identity: _safe_edits(guard, inserter, edits) for identity, edits in distinct_edits.items()}
    items = []
    for symbol, mapping, edits in suggestions:
        other_edits = safe_edits[id(edits)]
        if other_edits is None:
            continue
        if mapping is None:
            insertion = inserter.value(located, symbol.name)
        else:
            insertion = inserter.mapping(located, symbol.name, mapping)
        items.append(Item(symbol.name, symbol.kind, insertion._replace(other_edits=other_edits), _detail(symbol)))
    return items


def _safe_edits(guard: Guard, inserter: Inserter, edits: tuple[Edit, ...]) -> tuple[Edit, ...] | None:
    """Edits of the probe as edits of the original text. None if the guard refuses them, or one is in the way."""
    try:
        guard.require_no_other_change(edits)
    except Unavailable:
        return None
    original_edits = []
    for edit in edits:
        original = inserter.original_edit(edit)
        if original is None:
            return None
        original_edits.append(original)
    return tuple(original_edits)


def _detail(symbol: Symbol) -> str:
    first_line = symbol.summary.strip().partition("\n")[0]
    return printable(first_line[:_MAX_DETAIL_LENGTH]) or symbol.kind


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
        yield _key_item(name, key_schema, located, inserter)


def _key_item(name: str, schema: Schema, located: LocatedScalar, inserter: Inserter) -> Item:
    detail = expected_types(schema, inserter.source) if schema.types else ""
    docs = list(key_docs(schema, inserter.source))
    is_deprecated = "deprecationMessage" in schema.raw
    return Item(name, "key", inserter.key(located, name, schema), detail, docs, is_deprecated, schema)


def _written_keys(node: Node) -> set[object]:
    """A mapping's own keys. One that `<<` brings is still offered, since it may be overridden."""
    if not isinstance(node, Mapping):
        return set()
    return {entry.name for entry in node.written}
