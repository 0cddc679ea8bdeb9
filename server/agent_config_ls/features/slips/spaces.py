"""YAML that parses though a space is missing after a colon or a dash, or is one that only looks like a space."""

from __future__ import annotations

import re

from agent_config_ls.model.conventions import Role
from agent_config_ls.model.editing import repair_fix
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.document import Document, Repair, Replacement
from agent_config_ls.syntax.lookalikes import INVISIBLE, ODD_SPACES
from agent_config_ls.syntax.repairs.causes import repaired
from agent_config_ls.syntax.tree import Scalar

from .written import Slip, Written

# An odd space as indentation or after a dash or a key, or an invisible character that ends the indentation early.
_ODD_LAYOUT_SPACE = re.compile(rf"(?:-|[\w.-]+:)?[{ODD_SPACES}]|[{INVISIBLE}]+ ")
# `key:value` with a plain or a fullwidth colon, but not a URL, and `-item`, but not a number or an option.
_NO_SPACE = re.compile(r"(?P<key>[A-Za-z_][\w-]*)(?::(?=[^\s:])(?!//)|\uff1a ?)|-(?=[A-Za-z_])")


def has_odd_layout_space(scalar: Scalar, role: Role) -> bool:
    """Whether a line starts with a key or a value in which an odd space stands for one of YAML's own."""
    text = scalar.string
    if text is None or text.isascii() or scalar.quote or role is Role.PROSE:
        return False
    return _ODD_LAYOUT_SPACE.match(text) is not None and _starts_line(scalar)


def odd_space_slip(document: Document) -> Slip | None:
    """One slip for all such spaces in the file. None if the file would not parse with plain ones."""
    # Imported on first use, which keeps its patterns out of most starts.
    from agent_config_ls.syntax.repairs.yaml_characters import odd_space_errors

    for error in odd_space_errors(document):
        if error.repair is not None and not repaired(document, error.repair).has_errors:
            consequence = "The file's nesting is not what it seems."
            fixes = (repair_fix(error.repair),)
            slip = Slip("lookalike-character", error.span, error.message, consequence, "", fixes, lambda finding: True)
            return slip._replace(reach=document.parsed_span)
    return None


def may_lack_space(scalar: Scalar, role: Role) -> bool:
    """Whether a key or a value without quotes reads like `key:value` or `-item`."""
    text = scalar.string
    return text is not None and not scalar.quote and role is not Role.PROSE and _NO_SPACE.match(text) is not None


def missing_space_slip(written: Written) -> Slip | None:
    """The slip in such a text, if it stands where the key or the list item could. None if not."""
    scalar = written.scalar
    match = _NO_SPACE.match(scalar.value)
    document = written.analysis.document
    if match is None or document.language != "yaml" or not _is_misread(written, match["key"]):
        return None
    separator_start = scalar.start + len(match["key"] or "")
    separator = scalar.source.span(separator_start, scalar.start + match.end())
    wanted = ": " if match["key"] else "- "
    before_space = code(f"{match['key'] or ''}{wanted.strip()}")
    repair = Repair(f"Add a space after {before_space}", (Replacement(separator, wanted),))
    problem = f"A space is missing after {before_space}."
    advice = "Add the space."
    if not separator.text.isascii():
        repair = repair._replace(title="Replace the fullwidth colon (U+FF1A)")
        problem = "This fullwidth colon (U+FF1A) only looks like a plain one."
        advice = "Type a plain `: `."
    consequence = f"YAML reads all of this as one {'key' if written.is_key else 'text'}."
    fixes = (repair_fix(repair),)
    return Slip("missing-space", scalar.span.first_line, problem, consequence, advice, fixes, written.is_rejected_by)


def _is_misread(written: Written, key: str | None) -> bool:
    """Whether text that starts with a key, or with a dash if that is None, was meant as a mapping or a list."""
    scalar = written.scalar
    if written.is_key:
        # `{a:1}` has a key with no value, and `-name: a` is no item.
        if key is None:
            return _starts_line(scalar) and _takes(written, written.path[:-1], "array")
        return written.entry is not None and written.entry.value.start == written.entry.value.end
    if not _starts_line(scalar) and written.entry is not None:
        return False
    if key is None:
        return written.entry is not None and _takes(written, written.path, "array")
    if key in written.known_keys(written.path):
        return True
    return _takes(written, written.path, "object") and not _takes(written, written.path, "string")


def _takes(written: Written, path: tuple[object, ...], json_type: str) -> bool:
    schema = written.schema_at(path)
    return schema is not None and json_type in schema.types


def _starts_line(scalar: Scalar) -> bool:
    return not scalar.source.line_before(scalar.start).strip(" -")
