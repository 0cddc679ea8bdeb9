"""How each violation of the manifest schema is reported, going by what LLLM does about it."""

from __future__ import annotations

from dataclasses import replace

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import ERROR, WARNING, Finding
from agent_config_ls.model.violation_findings import nearest_known_key, violation_finding
from agent_config_ls.model.violations import Violation
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Entry, Mapping, Node, Scalar

from ..catalog import MANIFEST_TABLES, TABLES_OF_LATER_RELEASES

_SYNONYMS_OF_PATH_LIST = ("folders", "dirs", "paths", "packages")


def manifest_violation_finding(violation: Violation) -> Finding | None:
    """The finding for a violation, or None if it lies in something that is the user's own or a later release's."""
    table = violation.path[0]
    path_in_table = violation.path[1:]
    # LLLM ignores a table whose name starts with `_`, and an unknown top-level value that is no table.
    if table not in MANIFEST_TABLES and (table.startswith("_") or not path_in_table):
        return None
    if violation.kind == "unknown-key":
        return _unknown_key_finding(violation)
    if _passes_for_text(violation):
        return violation_finding(violation, WARNING, "LLLM does not check it.")
    if path_in_table in (("paths",), ("packages",)):
        consequence = _consequence_of_no_list(path_in_table[0], violation.node)
        if consequence is not None:
            return violation_finding(violation, WARNING, consequence)
    return violation_finding(violation, ERROR, "Loading the package fails.")


def _unknown_key_finding(violation: Violation) -> Finding | None:
    """The finding for an unknown key, or None if it is probably no mistake.

    Later releases add keys, and a custom section may hold its user's own.
    """
    table = violation.path[0]
    key = violation.path[-1]
    if violation.entry is None or violation.parent is None:
        return None
    if table in TABLES_OF_LATER_RELEASES and key != "folders":
        return None
    finding = violation_finding(violation, WARNING, "It is ignored.")
    is_directly_in_table = len(violation.path) == 2
    if is_directly_in_table and table != "package" and key in _SYNONYMS_OF_PATH_LIST:
        list_key = "packages" if table == "dependencies" else "paths"
        return _as_misnamed_list(finding, violation.parent, violation.entry, list_key)
    # Later releases add keys to `package`, and tables such as `[tactics.essay]` to the sections.
    has_fixed_keys = table in MANIFEST_TABLES and table != "package" and not isinstance(violation.node, Mapping)
    if has_fixed_keys or nearest_known_key(violation):
        return finding
    return None


def _as_misnamed_list(finding: Finding, table: Node, entry: Entry, list_key: str) -> Finding:
    """The finding for an unknown key, reworded for a list of paths that should be called `list_key`."""
    message = f"LLLM reads {code(list_key)} here, and ignores {code(entry.name)}."
    has_repeated_keys = isinstance(table, Mapping) and len(table.written) > len(table.entries)
    if table.entry(list_key) or has_repeated_keys:
        return replace(finding, message=message, fixes=())
    return replace(finding, message=message, fixes=(change_to(entry.key, list_key),))


def _passes_for_text(violation: Violation) -> bool:
    """Whether LLLM accepts a value that should be text, though it is not."""
    table = violation.path[0]
    key = violation.path[-1]
    node = violation.node
    if key in ("prefix", "under"):
        # The keys of prompts and tools are joined, which takes only text. The others are formatted.
        return not node or table not in ("prompts", "tools")
    if key in ("alias", "as"):
        return not node or isinstance(node, Scalar)
    if table != "package" or key == table:
        return False
    return key != "name" or isinstance(node, Scalar)


def _consequence_of_no_list(key: str, node: Node) -> str | None:
    """What comes of a `paths` or `packages` that is no list, or None if LLLM raises on it."""
    is_iterable = node.string is not None or isinstance(node, Mapping)
    if not node and (is_iterable or key == "paths"):
        return "LLLM ignores it."
    if node.string is not None:
        if key == "paths" and "/" in node.string:
            return "LLLM tries each letter as a path, and for the `/` it scans the whole file system."
        return "LLLM tries each letter as a path."
    if isinstance(node, Mapping):
        return "LLLM tries each key as a path."
    return None
