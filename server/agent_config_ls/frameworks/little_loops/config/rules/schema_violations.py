"""What little-loops does about a breach of the schema, which it never applies itself."""

from __future__ import annotations

from dataclasses import replace

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import ERROR, HINT, WARNING, Finding
from agent_config_ls.model.schema import Schema
from agent_config_ls.model.violation_findings import violation_finding, violation_span
from agent_config_ls.model.violations import Violation, find_violations
from agent_config_ls.model.wording import code, masked
from agent_config_ls.syntax.tree import ABSENT, Node

from ..resolve.conversions import Refused, converted
from ..resolve.effective import CATEGORIES

RAISES = "little-loops raises an error on this config."
_IGNORED = "little-loops ignores it without a word."
_CONSEQUENCES = {
    ("events", "transports"): "little-loops logs a warning and skips it.",
    ("extensions",): "little-loops logs a warning and skips it.",
}


def verdict(breach: Violation, merged: Node) -> Finding:
    if breach.kind == "deprecated-key":
        return _outdated(breach, merged)
    if raises(breach):
        return violation_finding(breach, ERROR, RAISES)
    finding = violation_finding(breach, WARNING, _consequence(breach))
    if breach.kind == "unknown-key" and _is_dotted_path(breach):
        message = f"{code(breach.path[-1])} is one key, not a path. {_IGNORED} Nest each part under the one before."
        return replace(finding, message=message, fixes=())
    return finding


def raises(breach: Violation) -> bool:
    raw = breach.schema.raw
    if breach.kind == "unknown-key":
        return bool(raw.get("x-closed"))
    if breach.kind == "key-type":
        # A category's key is put in capitals for its default prefix, even when it has one of its own.
        return breach.path[:-1] == CATEGORIES
    try:
        value = converted(breach.node, breach.schema)
    except Refused:
        return True
    if value is breach.node:
        return raw.get("x-severity") == "error"
    return value is not ABSENT and any(map(raises, find_violations(value, breach.schema)))


def _consequence(breach: Violation) -> str:
    if breach.path[:1] == ("next",):
        return "`ll-loop next-loop` refuses to run with it."
    if breach.kind in ("unknown-key", "key-type"):
        return _IGNORED
    if breach.kind == "missing-key":
        return "little-loops goes on without it."
    return _CONSEQUENCES.get(breach.path[:-1]) or _use_of(breach.node, breach.schema, breach.path[-1:])


def _use_of(node: Node, schema: Schema, key: tuple[object, ...]) -> str:
    value = converted(node, schema)
    if value is ABSENT:
        return "The default is used instead."
    if node.string and "array" in schema.types and value:
        return "Code that goes through the list gets the text character by character."
    if value is not node:
        return f"little-loops reads it as {code(masked(value, *key))}."
    if node.string and "boolean" in schema.types:
        return "It stays text, and Python takes any text for true."
    if node.is_null:
        return "The null is kept, so the default does not apply."
    return "little-loops does not check it, and uses it as written."


def _is_dotted_path(breach: Violation) -> bool:
    name = breach.path[-1]
    return isinstance(name, str) and "." in name and name.partition(".")[0] in breach.schema.properties


def _outdated(breach: Violation, merged: Node) -> Finding:
    raw, name = breach.schema.raw, breach.path[-1]
    if raw.get("x-inert"):
        message = f"{code(name)} has no effect. {raw['deprecationMessage']}"
        return Finding("deprecated-key", HINT, violation_span(breach), message, is_local=True, is_unnecessary=True)
    finding, current = violation_finding(breach, HINT, ""), raw.get("x-renamed")
    holders = (breach.parent or ABSENT, merged.get(*breach.path[:-1]))
    if current and breach.entry and not any(holder.entry(current) for holder in holders):
        return replace(finding, fixes=(change_to(breach.entry.key, current),))
    return finding
