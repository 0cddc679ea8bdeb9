"""Saying a breach of the schema in the user's words, with a fix where one is evident."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import ABSENT, Mapping, Scalar
from agent_config_ls.syntax.yaml_scalars import Unconstructable, plain_value

from .editing import change_to, quote_fix, remove_entry, set_value
from .findings import Edit, Finding, Fix, Severity
from .merging import make_node
from .missing_keys import misspelt_key_finding
from .schema import Schema
from .violations import Violation, find_violations
from .wording import code, code_list, describe_value, dotted_path, is_secret, nearest

_TYPE_WORDS = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a mapping",
}
_DEMANDS = {
    "minimum": "be at least {}",
    "maximum": "be at most {}",
    "exclusiveMinimum": "be more than {}",
    "exclusiveMaximum": "be less than {}",
    "minLength": "have a length of at least {}",
    "pattern": "match `{}`",
    "minItems": "list at least {}",
    "maxItems": "list at most {}",
    "uniqueItems": "list each item once",
}


def violation_finding(breach: Violation, severity: Severity, consequence: str, own_advice: str = "") -> Finding:
    """`consequence` is a sentence that says what the framework does about it. `own_advice` replaces the schema's."""
    if breach.kind == "missing-key" and (
        typo := misspelt_key_finding(breach.node, breach.schema, [breach.detail], severity, consequence)
    ):
        return typo
    describe = {
        "unknown-key": _unknown_key,
        "missing-key": _missing_key,
        "key-type": _key_type,
        "wrong-type": _wrong_type,
        "invalid-value": _invalid_value,
        "deprecated-key": _deprecated_key,
    }[breach.kind]
    fault, advice, fixes = describe(breach)
    subject = (
        breach.path[-1] if breach.kind == "unknown-key" else breach.node.string if breach.detail == "enum" else None
    )
    return Finding(
        "wrong-type" if breach.kind == "key-type" else breach.kind,
        severity,
        violation_span(breach),
        " ".join(filter(None, (fault, consequence, own_advice or advice))),
        fixes,
        unknown_name=None if subject is None else str(subject),
        is_local=breach.kind != "missing-key" and not breach.node.is_null and bool(breach.path),
    )


def violation_span(breach: Violation) -> Span:
    if breach.entry is not None:
        return breach.entry.value_span if breach.kind in ("wrong-type", "invalid-value") else breach.entry.key.span
    node = breach.node
    # An empty list item has no text of its own, so its dash stands for it.
    return node.span.first_line if node.end > node.start else node.source.span(max(node.start - 1, 0), node.end)


def nearest_known_key(breach: Violation) -> str | None:
    """The known key that an unknown one is close to."""
    return nearest(str(breach.path[-1]), breach.schema.properties)


def expected_types(schema: Schema) -> str:
    words = [_TYPE_WORDS[kind] for kind in dict.fromkeys(schema.types) if kind in _TYPE_WORDS]
    return f"{', '.join(words[:-1])} or {words[-1]}" if len(words) > 1 else "".join(words) or "null"


_Said = tuple[str, str, tuple[Fix, ...]]


def _subject(breach: Violation) -> str:
    names = [step for step in breach.path if type(step) is not int]
    if not names:
        return "Each item" if breach.path else "The file"
    return code(breach.path[-1]) if breach.entry is not None else f"Each item of {code(names[-1])}"


def _unknown_key(breach: Violation) -> _Said:
    assert breach.entry is not None and breach.parent is not None
    name, holder = breach.entry.name, breach.schema.raw.get("title") if breach.path[:-1] else None
    where = (
        f"of {holder}"
        if holder
        else f"of {code(dotted_path(breach.path[:-1]))}"
        if breach.path[:-1]
        else "at this level"
    )
    fault = f"{code(name if isinstance(name, str) else breach.entry.key.span.text)} is not a key {where}."
    homes = [*breach.schema.paths_with_key(name)] or [*breach.schema.root.paths_with_key(name)]
    meant = nearest_known_key(breach)
    if meant and (not homes or _is_slip_for(breach, meant)):
        fixes = () if breach.parent.entry(meant) else (change_to(breach.entry.key, meant),)
        return fault, f"Did you mean {code(meant)}?", fixes
    if () in homes:
        return fault, "It belongs at the top level.", ()
    return fault, f"It belongs under {code_list(map(dotted_path, homes), 'or', most=4)}." if homes else "", ()


def _is_slip_for(breach: Violation, meant: str) -> bool:
    """A key that is right elsewhere counts as a slip only if it is one edit away, and its value would then fit."""
    is_close = nearest(str(breach.path[-1]), [meant], most_edits=1) is not None
    return is_close and all(
        one.kind != "wrong-type" for one in find_violations(breach.node, breach.schema.properties[meant])
    )


def _missing_key(breach: Violation) -> _Said:
    subject = code(breach.path[-1]) if breach.entry else "This item" if breach.path else "The file"
    return f"{subject} has no {code(breach.detail)}.", "", ()


def _key_type(breach: Violation) -> _Said:
    assert breach.entry is not None
    key = breach.entry.key
    return (
        f"YAML reads the key {code(key.span.text)} as {describe_value(key)}, not as text.",
        "Quote it.",
        (quote_fix(key),),
    )


def _wrong_type(breach: Violation) -> _Said:
    node, schema, key = breach.node, breach.schema, breach.entry and breach.entry.name
    fault = f"{_subject(breach)} must be {expected_types(schema)}, but this is {describe_value(node, key)}."
    if not isinstance(node, Scalar) or not node.is_written or (breach.entry and breach.entry.alias):
        return fault, "", ()
    if node.is_null:
        removal = (
            remove_entry(breach.parent, breach.entry) if isinstance(breach.parent, Mapping) and breach.entry else ()
        )
        return fault, "Give it a value or remove it.", removal
    if node.string is None and _takes(schema, node.span.text):
        # `false` and `0` may mean "none", which text would not.
        quoting = replace(quote_fix(node), is_safe=bool(node.value) and node.value is not True)
        fixes = (replace(quoting, title="Quote the value") if is_secret(key) else quoting,)
        if node.value is False and _takes(schema, None) and "null" in schema.types:
            return fault, "Quote it, or write `null` for none.", (*fixes, Fix("Write `null`", (set_value(node, None),)))
        return fault, "Quote it.", fixes
    if node.quote and not node.is_block and (bare := _unquoted(node.value)) is not ABSENT and _takes(schema, bare):
        return fault, "Remove the quotes.", (Fix("Remove the quotes", (set_value(node, bare),)),)
    if not node.is_block and _takes(schema, items := re.split(r", *", node.string or "")) and len(items) > 1:
        return fault, "", (Fix("Make it a list", (set_value(node, items),)),)
    if not node.is_block and _takes(schema, [node.value]):
        listed = (
            Edit(node.span, f"[{node.span.text}]")
            if node.quote or node.string is None
            else set_value(node, [node.value])
        )
        return fault, "", (Fix("Make it a list", (listed,)),)
    return fault, "", ()


def _takes(schema: Schema, value: Any) -> bool:
    return not find_violations(make_node(value), schema)


def _unquoted(text: Any) -> Any:
    try:
        value = plain_value(text)
    except (Unconstructable, TypeError):
        return ABSENT
    return value if isinstance(value, int | float) else ABSENT


def _invalid_value(breach: Violation) -> _Said:
    node, raw = breach.node, breach.schema.raw
    if breach.detail != "enum":
        actual = f", but is {code(node.plain())}" if isinstance(node, Scalar) and node.string is None else ""
        return f"{_subject(breach)} must {_DEMANDS[breach.detail].format(raw[breach.detail])}{actual}.", "", ()
    allowed = [choice for choice in raw["enum"] if choice is not None]
    fault = f"{_subject(breach)} must be {code_list(allowed, 'or', most=10)}, not {code(node.plain())}."
    meant = nearest(str(node.plain()), [choice for choice in allowed if isinstance(choice, str)])
    if meant is None or not isinstance(node, Scalar):
        return fault, "", ()
    return fault, f"Did you mean {code(meant)}?", (change_to(node, meant),)


def _deprecated_key(breach: Violation) -> _Said:
    return f"{code(breach.path[-1])} is deprecated.", breach.schema.raw["deprecationMessage"], ()
