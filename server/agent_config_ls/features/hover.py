"""What a name or a key means, and what the framework makes of it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.description import Block, Description, Links, Note, Quote, Title, Values
from agent_config_ls.model.merging import make_entry, mapping_of
from agent_config_ls.model.schema import Schema
from agent_config_ls.model.symbols import Symbol, unresolved_findings
from agent_config_ls.model.violation_findings import expected_types
from agent_config_ls.model.wording import code, code_list, dotted_path, format_value, is_secret, masked
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Anchor, Collection, Entry, LocatedScalar, Mapping, descendants

from .cursor import alias_at, layers_of, references_at, symbol_at, targets_at

# A hover is for reading; `show` prints the rest.
_MOST_VALUES = 60


class Hover(NamedTuple):
    span: Span
    blocks: Description


def hover(analysis: Analysis, offset: int) -> Hover | None:
    if alias := alias_at(analysis, offset):
        return Hover(alias.span, [Title("anchor", alias.anchor.name), _anchored(analysis, alias.anchor)])
    spot = analysis.document.scalar_at(offset)
    if (symbol := symbol_at(analysis, offset)) and symbol.describe:
        return Hover(symbol.span, _describe(symbol))
    for reference, target in targets_at(analysis, offset):
        return Hover(reference.span, _describe(target))
    if spot is None or spot.entry is None:
        return None
    # Prose needs no hover, and a name that leads nowhere has its finding to speak for it.
    if not spot.is_key and ("\n" in spot.scalar.span.text or any(unresolved_findings(references_at(analysis, offset)))):
        return None
    blocks = list(_describe_key(analysis, spot, spot.entry))
    return Hover(spot.scalar.span, [Title("", dotted_path(spot.path)), *blocks]) if blocks else None


def key_docs(schema: Schema) -> Iterator[Block]:
    if schema.description:
        yield Quote(schema.description) if schema.raw.get("x-foreign") else Note(schema.description)
    if "deprecationMessage" in schema.raw:
        yield Note(f"Deprecated. {schema.raw['deprecationMessage']}")
    choices = [choice for choice in schema.raw.get("enum", ()) if choice is not None]
    facts = [f"One of {code_list(choices, 'or', most=20)}."] if choices else []
    if set(schema.types) - {"string", "null"} and not choices:
        facts.append(f"Takes {expected_types(schema)}.")
    if schema.raw.get("default") not in (None, {}):
        facts.append(f"Default: {code(schema.raw['default'])}.")
    if facts:
        yield Note(" ".join(facts))


def _anchored(analysis: Analysis, anchor: Anchor) -> Values:
    """Under a key that holds the value, where that is what gets it masked."""
    holders = (entry for _, entry, node in descendants(analysis.root) if entry and node is anchor.target)
    if secret := next((entry for entry in holders if is_secret(entry.name)), None):
        return Values(mapping_of([secret]))
    is_collection = isinstance(anchor.target, Collection)
    return Values(anchor.target if is_collection else mapping_of([make_entry(anchor.name, anchor.target)]))


def _describe(symbol: Symbol) -> Description:
    details = symbol.describe() if symbol.describe else [Quote(symbol.summary)] if symbol.summary else []
    return [Title(symbol.kind, symbol.name), *details]


def _describe_key(analysis: Analysis, spot: LocatedScalar, entry: Entry) -> Iterator[Block]:
    schema = analysis.schema and analysis.schema.at(spot.path, analysis.root)
    if schema:
        yield from key_docs(schema)
    # The key of a reference says as much as the reference, so that `base` shows what it brings.
    for _, target in targets_at(analysis, entry.value.start) if spot.is_key and entry.value.string else ():
        yield from target.describe() if target.describe else ()
        break
    winners, hidden = layers_of(analysis, spot)
    setting = analysis.effective_entry(spot.path)
    holder = analysis.schema and analysis.schema.at(spot.path[:-1], analysis.root)
    is_passed_on = len(spot.path) > 1 and holder and not (holder.of_type("object") or holder).is_closed
    if setting is None or not (schema or winners or hidden or is_passed_on):
        return
    is_collection = isinstance(setting.value, Collection)
    if not is_collection:
        yield Links("Overridden; in effect" if winners else "In effect", [_value_and_place(setting)])
    elif len(list(islice(descendants(setting.value), _MOST_VALUES + 1))) <= _MOST_VALUES:
        yield Values(mapping_of([setting]))
    if winners and is_collection and not isinstance(setting.value, Mapping):
        yield Links("Overridden by", [_value_and_place(winners[0])])
    if hidden:
        yield Links("Overrides", [_value_and_place(layer) for layer in hidden])


def _value_and_place(entry: Entry) -> tuple[str, Span]:
    return format_value(masked(entry.value, entry.name)), entry.key.span
