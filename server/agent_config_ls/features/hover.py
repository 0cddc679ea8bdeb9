"""What a name or a key means, and what the framework makes of it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.description import Block, Description, Links, Note, Quote, Title, Values
from agent_config_ls.model.masking import is_secret, masked
from agent_config_ls.model.merging import make_entry, mapping_of
from agent_config_ls.model.schema import Schema
from agent_config_ls.model.symbols import Symbol, unresolved_findings
from agent_config_ls.model.violation_findings import expected_types
from agent_config_ls.model.wording import code, code_list, dotted_path, format_value
from agent_config_ls.syntax.document import LocatedScalar
from agent_config_ls.syntax.source import Source, Span
from agent_config_ls.syntax.tree import Anchor, Collection, Entry, KeyPath, Node, Scalar, Sequence, descendants

from .cursor import (
    Overrides,
    alias_at,
    model_options_at,
    model_use_at,
    overrides_among,
    references_at,
    symbol_at,
    targets_at,
)
from .llms.hover import describe_model

# A hover shows no larger value. `show` prints those.
_MAX_VALUES_SHOWN = 60


class Hover(NamedTuple):
    """What to show, and the text that it is about."""

    span: Span
    blocks: Description


def hover(analysis: Analysis, offset: int) -> Hover | None:
    """The hover for the alias, symbol, reference, key or value at an offset. None if there is nothing to say."""
    alias = alias_at(analysis, offset)
    if alias is not None:
        return Hover(alias.span, [Title("anchor", alias.anchor.name), _anchored_value(analysis, alias.anchor)])
    symbol = symbol_at(analysis, offset)
    if symbol is not None and symbol.describe:
        return Hover(symbol.span, _describe_symbol(analysis, symbol))
    for reference, target in targets_at(analysis, offset):
        return Hover(reference.span, _describe_symbol(analysis, target))

    located = analysis.document.scalar_at(offset)
    if located is None:
        return None
    use = model_use_at(analysis, located)
    facts = describe_model(analysis, use) if use else []
    # A string in Python has no key.
    if located.entry is None:
        return Hover(located.scalar.span, [Title("model", located.scalar.value), *facts]) if facts else None
    if not located.is_key:
        # Prose needs no hover, and a name that leads nowhere has its finding to speak for it.
        is_prose = "\n" in located.scalar.span.text
        if is_prose or (use is None and any(unresolved_findings(references_at(analysis, offset)))):
            return None
    blocks = [*_describe_setting(analysis, located, located.entry), *facts]
    if not blocks:
        return None
    return Hover(located.scalar.span, [Title("", dotted_path(located.path)), *blocks])


def key_docs(schema: Schema, source: Source) -> Iterator[Block]:
    """What the schema says of a key in a file: its description, its choices or type, and its default."""
    if schema.description:
        # `x-foreign` marks a description from an installed release, which must not be read as markup.
        is_ours = not schema.raw.get("x-foreign")
        yield Note(schema.description) if is_ours else Quote(schema.description)
    if "deprecationMessage" in schema.raw:
        yield Note(f"Deprecated. {schema.raw['deprecationMessage']}")

    facts = []
    choices = [choice for choice in schema.raw.get("enum", ()) if choice is not None]
    if choices:
        facts.append(f"One of {code_list(choices, 'or', most=20)}.")
    elif set(schema.types) - {"string", "null"}:
        facts.append(f"Takes {expected_types(schema, source)}.")
    if schema.raw.get("default") not in (None, {}):
        facts.append(f"Default: {code(schema.raw['default'])}.")
    if facts:
        yield Note(" ".join(facts))


def _anchored_value(analysis: Analysis, anchor: Anchor) -> Values:
    """An anchor's value. If a secret key holds it, it is shown under that key, so that it is masked."""
    for _, entry, node in descendants(analysis.root):
        if node is anchor.target and entry is not None and is_secret(entry.name):
            return Values(mapping_of([entry]))
    if isinstance(anchor.target, Collection):
        return Values(anchor.target)
    return Values(mapping_of([make_entry(anchor.name, anchor.target)]))


def _describe_symbol(analysis: Analysis, symbol: Symbol) -> Description:
    blocks: Description = [Title(symbol.kind, symbol.name)]
    if symbol.describe:
        blocks += symbol.describe()
    elif symbol.summary:
        blocks.append(Quote(symbol.summary))
    for use in analysis.model_uses_near(symbol.span.start):
        if isinstance(use.label, Scalar) and use.label.is_written and use.label.inner_span == symbol.span:
            blocks += describe_model(analysis, use)
    return blocks


def _describe_setting(analysis: Analysis, located: LocatedScalar, entry: Entry) -> Iterator[Block]:
    """A key's documentation, and the value that is in effect for it."""
    schema = _schema_at(analysis, located.path)
    if schema is None or not schema.description:
        schema = model_options_at(analysis, located).get(entry.name, schema)
    if schema is not None:
        yield from key_docs(schema, analysis.source)
    # The key of a reference says as much as the reference, so that `base` shows what it brings.
    if located.is_key and entry.value.string:
        yield from _describe_target_at(analysis, entry.value.start)

    in_effect = analysis.effective_entry(located.path)
    if in_effect is None:
        return
    others = overrides_among(in_effect, located)
    if schema or others.overridden_by or others.overrides or _is_passed_on(analysis, located.path):
        yield from _describe_value_in_effect(in_effect, others)


def _describe_target_at(analysis: Analysis, offset: int) -> Description:
    for _, target in targets_at(analysis, offset):
        return _describe_symbol(analysis, target) if target.describe else []
    return []


def _describe_value_in_effect(in_effect: Entry, others: Overrides) -> Iterator[Block]:
    if not isinstance(in_effect.value, Collection):
        label = "Overridden; in effect" if others.overridden_by else "In effect"
        yield Links(label, [_link_to_value(in_effect)])
    elif _is_small(in_effect.value):
        yield Values(mapping_of([in_effect]))
    # A mapping is merged, but a list is replaced.
    if others.overridden_by and isinstance(in_effect.value, Sequence):
        yield Links("Overridden by", [_link_to_value(others.overridden_by[0])])
    if others.overrides:
        yield Links("Overrides", [_link_to_value(entry) for entry in others.overrides])


def _schema_at(analysis: Analysis, path: KeyPath) -> Schema | None:
    if analysis.schema is None:
        return None
    return analysis.schema.at(path, analysis.root)


def _is_passed_on(analysis: Analysis, path: KeyPath) -> bool:
    """Whether a key lies in a nested mapping that takes any key, such as a model's arguments."""
    if len(path) < 2:
        return False
    parent = _schema_at(analysis, path[:-1])
    if parent is None:
        return False
    mapping_schema = parent.of_type("object") or parent
    return not mapping_schema.is_closed


def _is_small(node: Node) -> bool:
    first_values = list(islice(descendants(node), _MAX_VALUES_SHOWN + 1))
    return len(first_values) <= _MAX_VALUES_SHOWN


def _link_to_value(entry: Entry) -> tuple[str, Span]:
    return format_value(masked(entry.value, entry.name)), entry.key.span
