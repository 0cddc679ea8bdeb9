"""Keys that are indented like the `|` or `>` text above them, and so become its last lines."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from agent_config_ls.model.conventions import Role
from agent_config_ls.model.editing import repair_fix
from agent_config_ls.model.findings import Finding
from agent_config_ls.model.violations import find_violations
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.document import Repair, Replacement
from agent_config_ls.syntax.parsing import parse_document
from agent_config_ls.syntax.source import Source, Span
from agent_config_ls.syntax.tree import Entry, KeyPath, Mapping, Scalar

from .written import Slip, Written

_LINE = re.compile(r"^(?P<indentation> *)(?:(?P<key>[a-z_][a-z0-9_]*):(?!\S))?(?P<rest>[^\r\n]*)", re.M)
_ANY_KEY = re.compile(r"\n *[a-z_][a-z0-9_]*:(?!\S)")
# What a prompt has where it shows the model the form of its answer.
_BLANK_TO_FILL = re.compile(r"<[^<>]*>|\.\.\.|\u2026")


class _KeyLine(NamedTuple):
    name: str
    span: Span


def ends_like_a_key(scalar: Scalar, role: Role) -> bool:
    """Whether the text of a `|` or `>` block ends in lines like `key: value`, which no line above introduces."""
    if not scalar.is_block or not _ANY_KEY.search(scalar.source.text, scalar.start, scalar.end):
        return False
    return bool(_last_keys(scalar))


def swallowed_key_slip(written: Written) -> Slip | None:
    """The slip in such a text, if a mapping around it could take all those keys. None if none could."""
    scalar = written.scalar
    keys = _last_keys(scalar)
    source = scalar.source
    lines = source.span(source.line_start(keys[0].span.start), scalar.end)
    values = parse_document(Source(source.path, textwrap.dedent(lines.text.replace("\r", ""))), "yaml")
    if values.has_errors:
        return None
    for path, mapping in _mappings_around(written):
        if all(_fits(written, path, mapping, entry) for entry in values.root.pairs()):
            return _slip(written, keys, lines, path, mapping)
    return None


def _last_keys(scalar: Scalar) -> list[_KeyLine]:
    """The keys that a block's last lines start with: in line with its text, or else with its last line."""
    inner = scalar.inner_span
    lines = [line for line in _LINE.finditer(inner.source.text, inner.start, inner.end) if line[0].strip()]
    if not lines:
        return []
    keys = _last_keys_in_column(lines, _column(lines[0])) or _last_keys_in_column(lines, _column(lines[-1]))
    if not keys or keys[0] is lines[0]:
        return []
    line_above = lines[lines.index(keys[0]) - 1][0].strip()
    is_introduced = line_above.endswith((":", "\uff1a")) or line_above.startswith(("```", "---"))
    is_in_list_item = line_above.startswith("- ") and _column(keys[0]) > _column(lines[0])
    if is_introduced or is_in_list_item:
        return []
    return [_KeyLine(line["key"], inner.source.span(line.start("key"), line.end())) for line in keys]


def _last_keys_in_column(lines: list[re.Match[str]], column: int) -> list[re.Match[str]]:
    """Those of the last lines that start a key in a column. Deeper lines and list items may be their values."""
    keys: list[re.Match[str]] = []
    for line in reversed(lines):
        if _column(line) == column and line["key"]:
            keys.insert(0, line)
        elif _column(line) < column or (_column(line) == column and not line["rest"].startswith("- ")):
            break
    return keys


def _column(line: re.Match[str]) -> int:
    return len(line["indentation"])


def _mappings_around(written: Written) -> Iterator[tuple[KeyPath, Mapping]]:
    """The mapping that holds a text, and each further out in whose last line the text ends."""
    for length in reversed(range(len(written.path))):
        path = written.path[:length]
        node = written.analysis.root.get(*path)
        # A mapping that gets the text by `<<` is written elsewhere.
        if not node.span.touches(written.scalar.start):
            return
        if isinstance(node, Mapping):
            yield path, node
        if node.end > written.scalar.end:
            return


def _fits(written: Written, path: KeyPath, mapping: Mapping, entry: Entry) -> bool:
    """Whether an entry would be right in the mapping at a path, and is no part of a form for the model to fill in."""
    analysis = written.analysis
    schema = written.known_keys(path).get(entry.name)
    if schema is None or mapping.entry(entry.name) or not analysis.offers_key((*path, entry.name)):
        return False
    if entry.value.is_null or find_violations(entry.value, schema):
        return False
    text = entry.value.string
    if text is None or analysis.conventions is None:
        return True
    if analysis.conventions.role(entry.name, mapping) in (Role.PROSE, Role.COMMAND):
        return _BLANK_TO_FILL.match(text) is None
    return len(text.split()) == 1 and _BLANK_TO_FILL.search(text) is None


def _slip(written: Written, keys: list[_KeyLine], lines: Span, path: KeyPath, mapping: Mapping) -> Slip:
    source = lines.source
    names = [key.name for key in keys]
    sibling = mapping.written[0].key
    surplus = source.column_of(keys[0].span.start) - source.column_of(sibling.start)
    starts = [line.start() for line in _LINE.finditer(source.text, lines.start, lines.end) if line[0].strip()]
    outdents = tuple(Replacement(source.span(start, start + surplus), "") for start in starts)
    fix = repair_fix(Repair(f"Move {code_list(names)} out of {code(written.key)}", outdents))

    is_plural = len(names) > 1
    problem = f"{code_list(names)} {'are' if is_plural else 'is'} indented like the text of {code(written.key)}."
    consequence = f"YAML reads {'them' if is_plural else 'it'} as more of that text, so nothing is set."
    # Prompts often end in `url: https://…`.
    if "://" in lines.text:
        consequence = ""
    advice = f"Line {'them' if is_plural else 'it'} up with {code(sibling.value)}."
    holder = written.analysis.root.entry_at(path)
    reach = source.span(holder.key.start if holder else mapping.start, mapping.end)

    def explains(finding: Finding) -> bool:
        return any(code(name) in finding.message for name in names)

    return Slip("key-inside-text", keys[0].span, problem, consequence, advice, (fix,), explains, reach)
