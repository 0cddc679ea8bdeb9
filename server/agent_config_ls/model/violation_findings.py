"""The finding for a violation of a schema: in the user's words, and with a fix where one is evident."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any, NamedTuple

from agent_config_ls.syntax.source import Source, Span
from agent_config_ls.syntax.tree import Mapping, Scalar
from agent_config_ls.syntax.yaml_scalars import Unconstructable, plain_value

from .editing import change_to, quote_fix, remove_entry, set_value
from .findings import Edit, Finding, Fix, Severity
from .masking import is_secret
from .merging import make_node
from .missing_keys import misspelt_key_finding
from .schema import Schema
from .typos import nearest
from .violations import Violation, find_violations
from .wording import code, code_list, describe_value, dotted_path, join_words, mapping_words, sentences

_TYPE_WORDS = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
}
# What a value "must" do under each keyword.
_REQUIREMENTS = {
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


class _Explanation(NamedTuple):
    """A sentence on what is wrong, one on what to do, and the fixes."""

    problem: str
    advice: str = ""
    fixes: tuple[Fix, ...] = ()


def violation_finding(violation: Violation, severity: Severity, consequence: str, own_advice: str = "") -> Finding:
    """The finding for a violation.

    `consequence` is a sentence that says what the framework does about it. `own_advice` replaces the usual advice.
    """
    if violation.kind == "missing-key":
        misspelt = misspelt_key_finding(violation.node, violation.schema, [violation.detail], severity, consequence)
        if misspelt is not None:
            return misspelt
    explanation = _EXPLAINERS[violation.kind](violation)
    rule = "wrong-type" if violation.kind == "key-type" else violation.kind
    # While a file does not parse, a key or a value that seems missing may be in the broken part.
    is_local = violation.kind != "missing-key" and not violation.node.is_null and bool(violation.path)
    return Finding(
        rule,
        severity,
        violation_span(violation),
        sentences(explanation.problem, consequence, own_advice or explanation.advice),
        explanation.fixes,
        unknown_name=_unknown_name(violation),
        is_local=is_local,
        names=(violation.detail,) if violation.kind == "missing-key" else (),
    )


def violation_span(violation: Violation) -> Span:
    """Where to show a violation: on the value if that is wrong, and otherwise on its key."""
    if violation.entry is not None:
        if violation.kind in ("wrong-type", "invalid-value"):
            return violation.entry.value_span
        return violation.entry.key.span
    node = violation.node
    if node.end > node.start:
        return node.span.first_line
    # An empty list item has no text of its own, so its dash stands for it.
    return node.source.span(max(node.start - 1, 0), node.end)


def nearest_known_key(violation: Violation) -> str | None:
    """The known key that an unknown one is likely a typo for, or None."""
    return nearest(str(violation.path[-1]), violation.schema.properties)


def expected_types(schema: Schema, source: Source) -> str:
    """The types that a schema takes, in the words of a file's language, such as `text or a list`."""
    type_words = _TYPE_WORDS | {"object": mapping_words(source)}
    words = [type_words[json_type] for json_type in dict.fromkeys(schema.types) if json_type in type_words]
    return join_words(words, "or") or "null"


def _unknown_name(violation: Violation) -> str | None:
    """The unknown key or enum value, which the `known-names` setting may list."""
    if violation.kind == "unknown-key" and violation.path[-1] is not None:
        return str(violation.path[-1])
    if violation.detail == "enum":
        return violation.node.string
    return None


def _subject(violation: Violation) -> str:
    """What a message calls the wrong value, at the start of a sentence."""
    if not violation.path:
        return "The file"
    keys = [step for step in violation.path if type(step) is not int]
    if not keys:
        return "Each item"
    if violation.entry is None:
        return f"Each item of {code(keys[-1])}"
    return code(violation.path[-1])


def _explain_unknown_key(violation: Violation) -> _Explanation:
    entry = violation.entry
    assert entry is not None and violation.parent is not None
    written = entry.name if isinstance(entry.name, str) else entry.key.span.text
    problem = f"{code(written)} is not a key {_describe_parent(violation)}."

    schema = violation.schema
    right_paths = list(schema.paths_with_key(entry.name)) or list(schema.root.paths_with_key(entry.name))
    suggestion = nearest_known_key(violation)
    if suggestion and (not right_paths or _is_typo_rather_than_misplaced(violation, suggestion)):
        advice = f"Did you mean {code(suggestion)}?"
        if violation.parent.entry(suggestion):
            return _Explanation(problem, advice)
        return _Explanation(problem, advice, (change_to(entry.key, suggestion),))
    if () in right_paths:
        return _Explanation(problem, "It belongs at the top level.")
    if right_paths:
        parents = [dotted_path(path) for path in right_paths]
        return _Explanation(problem, f"It belongs under {code_list(parents, 'or', most=4)}.")
    return _Explanation(problem, "Correct or remove it.")


def _describe_parent(violation: Violation) -> str:
    parent_path = violation.path[:-1]
    if not parent_path:
        return "at this level"
    title = violation.schema.raw.get("title")
    return f"of {title or code(dotted_path(parent_path))}"


def _is_typo_rather_than_misplaced(violation: Violation, suggestion: str) -> bool:
    """Whether a key that is valid elsewhere is one edit from the suggested key, and its value would fit that."""
    if nearest(str(violation.path[-1]), [suggestion], most_edits=1) is None:
        return False
    violations = find_violations(violation.node, violation.schema.properties[suggestion])
    return all(other.kind != "wrong-type" for other in violations)


def _explain_missing_key(violation: Violation) -> _Explanation:
    if violation.entry is not None:
        subject = code(violation.path[-1])
    elif violation.path:
        subject = "This item"
    else:
        subject = "The file"
    return _Explanation(f"{subject} has no {code(violation.detail)}.", "Add it.")


def _explain_key_type(violation: Violation) -> _Explanation:
    assert violation.entry is not None
    key = violation.entry.key
    problem = f"YAML reads the key {code(key.span.text)} as {describe_value(key)}, not as text."
    return _Explanation(problem, "Quote it.", (quote_fix(key),))


def _explain_wrong_type(violation: Violation) -> _Explanation:
    node = violation.node
    schema = violation.schema
    entry = violation.entry
    key = entry.name if entry else None
    expected = expected_types(schema, node.source)
    problem = f"{_subject(violation)} must be {expected}, but this is {describe_value(node, key)}."

    is_alias = entry is not None and entry.alias is not None
    if not isinstance(node, Scalar) or not node.is_written or is_alias:
        return _Explanation(problem)
    if node.is_null:
        removal: tuple[Fix, ...] = ()
        if isinstance(violation.parent, Mapping) and entry is not None:
            removal = remove_entry(violation.parent, entry)
        return _Explanation(problem, "Give it a value or remove it.", removal)
    if node.string is None and _accepts(schema, node.span.text):
        return _explain_missing_quotes(problem, node, key, schema)
    if node.is_block:
        return _Explanation(problem)
    if node.quote:
        unquoted = _number_or_boolean(node.value)
        if unquoted is not None and _accepts(schema, unquoted):
            fix = Fix("Remove the quotes", (set_value(node, unquoted),))
            return _Explanation(problem, "Remove the quotes.", (fix,))
    edit = _edit_into_list(node, schema)
    if edit is None:
        return _Explanation(problem)
    return _Explanation(problem, "Put it in `[` and `]`.", (Fix("Make it a list", (edit,)),))


def _explain_missing_quotes(problem: str, scalar: Scalar, key: Any, schema: Schema) -> _Explanation:
    # `false` and `0` may mean "none", and `true` "the default", which text would not.
    is_safe = bool(scalar.value) and scalar.value is not True
    add_quotes = replace(quote_fix(scalar), is_safe=is_safe)
    if is_secret(key):
        add_quotes = replace(add_quotes, title="Quote the value")
    if scalar.value is False and _accepts(schema, None) and "null" in schema.types:
        write_null = Fix("Write `null`", (set_value(scalar, None),))
        return _Explanation(problem, "Quote it, or write `null` for none.", (add_quotes, write_null))
    return _Explanation(problem, "Quote it.", (add_quotes,))


def _edit_into_list(scalar: Scalar, schema: Schema) -> Edit | None:
    """An edit that turns `a, b` or a single value into a list, or None if the schema would not accept that."""
    items = re.split(r", *", scalar.string or "")
    if len(items) > 1 and _accepts(schema, items):
        return set_value(scalar, items)
    if not _accepts(schema, [scalar.value]):
        return None
    if scalar.quote or scalar.string is None:
        return set_value(scalar, [scalar.value], f"[{scalar.span.text}]")
    # Text without quotes may need them inside brackets.
    return set_value(scalar, [scalar.value])


def _accepts(schema: Schema, value: Any) -> bool:
    return not find_violations(make_node(value), schema)


def _number_or_boolean(text: Any) -> int | float | None:
    """What YAML would read a text as without its quotes, or None if that is no number or boolean."""
    try:
        value = plain_value(text)
    except (Unconstructable, TypeError):
        return None
    if not isinstance(value, int | float):
        return None
    return value


def _explain_invalid_value(violation: Violation) -> _Explanation:
    keyword = violation.detail
    if keyword == "enum":
        return _explain_invalid_choice(violation)
    requirement = _REQUIREMENTS[keyword].format(violation.schema.raw[keyword])
    problem = f"{_subject(violation)} must {requirement}"
    if isinstance(violation.node, Scalar) and violation.node.string is None:
        problem += f", but is {code(violation.node.value)}"
    return _Explanation(f"{problem}.")


def _explain_invalid_choice(violation: Violation) -> _Explanation:
    node = violation.node
    choices = [choice for choice in violation.schema.raw["enum"] if choice is not None]
    problem = f"{_subject(violation)} must be {code_list(choices, 'or', most=10)}, not {code(node.plain())}."
    suggestion = nearest(str(node.plain()), [choice for choice in choices if isinstance(choice, str)])
    if suggestion is None or not isinstance(node, Scalar):
        return _Explanation(problem)
    return _Explanation(problem, f"Did you mean {code(suggestion)}?", (change_to(node, suggestion),))


def _explain_deprecated_key(violation: Violation) -> _Explanation:
    return _Explanation(f"{code(violation.path[-1])} is deprecated.", violation.schema.raw["deprecationMessage"])


_EXPLAINERS = {
    "unknown-key": _explain_unknown_key,
    "missing-key": _explain_missing_key,
    "key-type": _explain_key_type,
    "wrong-type": _explain_wrong_type,
    "invalid-value": _explain_invalid_value,
    "deprecated-key": _explain_deprecated_key,
}
