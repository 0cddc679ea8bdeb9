"""How each violation of the config schema is reported. little-loops never applies that schema itself."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import ERROR, HINT, WARNING, Finding
from agent_config_ls.model.masking import masked
from agent_config_ls.model.violation_findings import violation_finding, violation_span
from agent_config_ls.model.violations import Violation, find_violations
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import ABSENT, Mapping, Node

from ..catalog.constants import CATEGORIES_PATH, RAISES
from ..catalog.keywords import current_spelling, has_no_effect, raises_on_unknown_key, raises_on_violation
from ..resolve.conversions import ConversionError, converted
from ..resolve.settings import ProjectSettings

_IGNORED = "little-loops silently ignores it."
_OVERRIDDEN_LOCALLY = "Only the override in `.ll/ll.local.md` prevents that here."
_OVERRIDE_NOT_APPLIED = "That does no harm while this override is not applied."
_LISTS_THAT_SKIP_BAD_ITEMS = (("events", "transports"), ("extensions",))


def json_violation_findings(settings: ProjectSettings, layer: Node) -> Iterator[Finding]:
    """The findings for the violations in a JSON config."""
    for violation in find_violations(layer, settings.schema):
        if not _is_supplied_by_other_layer(violation, settings.merged):
            yield _layer_finding(violation, settings.merged, _OVERRIDDEN_LOCALLY)


def local_violation_findings(settings: ProjectSettings, layer: Node) -> Iterator[Finding]:
    """The findings for the violations in the front matter of the local file."""
    for violation in find_violations(layer, settings.schema):
        if _is_deleting_null(violation, settings.merged):
            continue
        if not _is_supplied_by_other_layer(violation, settings.merged):
            yield _layer_finding(violation, settings.merged, _OVERRIDE_NOT_APPLIED)


def _is_deleting_null(violation: Violation, merged: Node) -> bool:
    """Whether the bad value is a null that deletes its key, and so never reaches the merged config."""
    if violation.kind not in ("wrong-type", "invalid-value") or not violation.node.is_null:
        return False
    return merged.get(*violation.path) is not violation.node


def _is_supplied_by_other_layer(violation: Violation, merged: Node) -> bool:
    """Whether the violation is a missing key that the merged config has."""
    if violation.kind != "missing-key" or not isinstance(violation.parent, Mapping):
        return False
    return merged.get(*violation.path).entry(violation.detail) is not None


def _layer_finding(violation: Violation, merged: Node, why_harmless: str) -> Finding:
    """The finding for a violation in one file.

    The loader checks only the merged config. So an error that is not in effect there becomes a warning,
    with `why_harmless` as its last sentence.
    """
    finding = _finding_if_in_effect(violation, merged)
    if finding.severity == ERROR and not _raises_after_merging(violation, merged):
        return finding.downgraded(WARNING, why_harmless)
    return finding


def _finding_if_in_effect(violation: Violation, merged: Node) -> Finding:
    """The finding for a violation, supposing that no other file overrides it."""
    if violation.kind == "deprecated-key":
        return _deprecated_key_finding(violation, merged)
    if _loader_raises(violation):
        return violation_finding(violation, ERROR, RAISES)
    finding = violation_finding(violation, WARNING, _consequence(violation))
    if violation.kind == "unknown-key" and _is_dotted_path(violation):
        message = f"{code(violation.path[-1])} is one key, not a path. {_IGNORED} Nest each part under the one before."
        return replace(finding, message=message, fixes=())
    return finding


def _raises_after_merging(violation: Violation, merged: Node) -> bool:
    """Whether a violation that raises on its own still does in the merged config."""
    in_effect = merged.get(*violation.path)
    # A mapping lives on in the merged one. Any other value is either in effect or gone.
    if isinstance(violation.node, Mapping) and isinstance(in_effect, Mapping):
        return _loader_raises(violation._replace(node=in_effect))
    return violation.node is in_effect


def _loader_raises(violation: Violation) -> bool:
    """Whether the loader raises on a violation, either in its conversion or on the converted value."""
    schema = violation.schema
    if violation.kind == "unknown-key":
        return raises_on_unknown_key(schema)
    if violation.kind == "key-type":
        # A category's key is put in capitals for its default prefix, even when it has one of its own.
        return violation.path[:-1] == CATEGORIES_PATH
    try:
        value = converted(violation.node, schema)
    except ConversionError:
        return True
    if value is violation.node:
        return raises_on_violation(schema)
    if value is ABSENT:
        return False
    return any(_loader_raises(remaining) for remaining in find_violations(value, schema))


def _consequence(violation: Violation) -> str:
    """The sentence that says what little-loops does about a violation on which the loader does not raise."""
    if violation.path[:1] == ("next",):
        return "`ll-loop next-loop` refuses to run with it."
    if violation.kind in ("unknown-key", "key-type"):
        return _IGNORED
    if violation.kind == "missing-key":
        return "little-loops goes on without it."
    if violation.path[:-1] in _LISTS_THAT_SKIP_BAD_ITEMS:
        return "little-loops logs a warning and skips it."
    return _consequence_of_bad_value(violation)


def _consequence_of_bad_value(violation: Violation) -> str:
    node = violation.node
    types = violation.schema.types
    value = converted(node, violation.schema)
    if value is ABSENT:
        return "The default is used instead."
    if node.string and "array" in types and value:
        return "little-loops takes each character of the text for an item."
    if value is not node:
        key = violation.path[-1] if violation.path else None
        return f"little-loops reads it as {code(masked(value, key))}."
    if node.string and "boolean" in types:
        return "It stays text, and any text counts as true."
    if node.is_null:
        return "The null is kept, so the default does not apply."
    return "little-loops does not check it, and uses it as written."


def _is_dotted_path(violation: Violation) -> bool:
    """Whether an unknown key is a path that starts with a known one, such as `parallel.max_workers`."""
    name = violation.path[-1]
    if not isinstance(name, str) or "." not in name:
        return False
    first_segment = name.partition(".")[0]
    return first_segment in violation.schema.properties


def _deprecated_key_finding(violation: Violation, merged: Node) -> Finding:
    """The hint for a key with no effect, or for an old spelling, which gets a fix if the current one is free."""
    schema = violation.schema
    if has_no_effect(schema):
        message = f"{code(violation.path[-1])} has no effect. {schema.raw['deprecationMessage']}"
        return Finding("deprecated-key", HINT, violation_span(violation), message, is_local=True, is_unnecessary=True)
    finding = violation_finding(violation, HINT, "")
    current_name = current_spelling(schema)
    if current_name is None or violation.entry is None or violation.parent is None:
        return finding
    merged_section = merged.get(*violation.path[:-1])
    if violation.parent.entry(current_name) or merged_section.entry(current_name):
        return finding
    return replace(finding, fixes=(change_to(violation.entry.key, current_name),))
