"""What LLLM does about a manifest that departs from its schema, and the slips that it takes for custom sections."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import ERROR, INFO, WARNING, Finding
from agent_config_ls.model.violation_findings import nearest_known_key, violation_finding
from agent_config_ls.model.violations import Violation
from agent_config_ls.model.walk import every_file
from agent_config_ls.model.wording import code, nearest
from agent_config_ls.syntax.tree import Document, Entry, Mapping, Node, Scalar

from ..locate.packages import SECTIONS, mounts_of

_TABLES = ("package", "dependencies", *SECTIONS)
# Documented for a release after 0.2.1, which ignores them.
_LATER_TABLES = ("card", "docs", "examples", "schemas", "channels", "snapshots", "runs", "config", "requirements")
_SINGULARS = {"proxy": "proxies", "dependency": "dependencies"}
_WORDS_FOR_A_PATH_LIST = ("folders", "dirs", "paths", "packages")


def sections_of(root: Node) -> list[Entry]:
    """The tables that list folders, built-in and custom alike."""
    tables = (entry for entry in root.pairs() if isinstance(entry.value, Mapping))
    return [entry for entry in tables if entry.name not in ("package", "dependencies") and entry.name[:1] != "_"]


def judge(breach: Violation) -> Finding | None:
    table, *inner = breach.path
    if table not in _TABLES and (table.startswith("_") or not inner):
        return None
    if breach.kind == "unknown-key":
        return _unknown_key(breach)
    if _is_used_as_it_is(breach):
        return violation_finding(breach, WARNING, "LLLM does not check it.")
    if inner in (["paths"], ["packages"]) and (consequence := _fate_of_no_list(inner[0], breach.node)):
        return violation_finding(breach, WARNING, consequence)
    return violation_finding(breach, ERROR, "Loading the package raises.")


def section_findings(files: Files, document: Document) -> Iterator[Finding]:
    custom = [entry for entry in sections_of(document.root) if entry.name not in _TABLES]
    for entry in custom:
        if entry.name not in _LATER_TABLES or entry.value.entry("paths"):
            yield from _misspelt_section(document.root, entry)
    for name in ("services", *(entry.name for entry in custom)):
        yield from _python_in_section(files, document, name)


def _is_used_as_it_is(breach: Violation) -> bool:
    """Whether a value that should be text passes though it is not."""
    table, key, node = breach.path[0], breach.path[-1], breach.node
    if key in ("prefix", "under"):
        # The keys of prompts and tools are joined, which takes only text. The others are formatted.
        return not node or table not in ("prompts", "tools")
    if key in ("alias", "as"):
        return not node or isinstance(node, Scalar)
    return table == "package" and key != table and (key != "name" or isinstance(node, Scalar))


def _fate_of_no_list(key: str, node: Node) -> str | None:
    """For a `paths` or `packages` that is no list; None if LLLM raises on it."""
    is_iterable = node.string is not None or isinstance(node, Mapping)
    if not node and (is_iterable or key == "paths"):
        return "It counts as not given."
    if key == "paths" and "/" in (node.string or ""):
        return "LLLM tries each letter as a path, and for the `/` it scans the whole file system."
    return f"LLLM tries each {'letter' if node.string else 'key'} as a path." if is_iterable else None


def _unknown_key(breach: Violation) -> Finding | None:
    """Later releases add keys, and a custom section may hold its user's own, so only likely slips are reported."""
    table, name, entry, holder = breach.path[0], breach.path[-1], breach.entry, breach.parent
    if entry is None or holder is None or (table in _LATER_TABLES and name != "folders"):
        return None
    finding = violation_finding(breach, WARNING, "It is ignored.")
    if len(breach.path) == 2 and table != "package" and name in _WORDS_FOR_A_PATH_LIST:
        wanted = "packages" if table == "dependencies" else "paths"
        is_repeated = isinstance(holder, Mapping) and len(holder.written) > len(holder.entries)
        fixes = () if holder.entry(wanted) or is_repeated else (change_to(entry.key, wanted),)
        return replace(finding, message=f"LLLM reads {code(wanted)} here, and ignores {code(name)}.", fixes=fixes)
    has_fixed_keys = table in _TABLES and table != "package" and not isinstance(breach.node, Mapping)
    return finding if has_fixed_keys or nearest_known_key(breach) else None


def _misspelt_section(root: Node, entry: Entry) -> Iterator[Finding]:
    if meant := nearest(entry.name, _TABLES) or _SINGULARS.get(entry.name):
        message = f"LLLM takes {code(entry.name)} for a custom section, and says nothing. Did you mean {code(meant)}?"
        fixes = () if root.entry(meant) else (change_to(entry.key, meant),)
        yield Finding("unknown-key", WARNING, entry.key.span, message, fixes, unknown_name=entry.name)


def _python_in_section(files: Files, document: Document, name: str) -> Iterator[Finding]:
    mounts = mounts_of(document.source.path.parent, name, document.root.get(name))
    modules: Iterator[Path] = (path for mount in mounts for path in every_file(files, mount.folder, (".py",)))
    if found := next((path for path in modules if not path.name.startswith("_")), None):
        message = (
            f"LLLM 0.2.1 fails to load a package with Python in {code(name)}, such as {code(found.name)}. "
            "0.1.x loads it."
        )
        entry = document.root.entry(name)
        yield Finding("python-in-section", INFO, entry.key.span if entry else document.source.first_line, message)
