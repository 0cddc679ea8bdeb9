"""The references in a value that must be an import path."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agent_config_ls.model.findings import Finding
from agent_config_ls.model.import_scopes import ImportPaths
from agent_config_ls.model.symbols import Reference, Scope
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Node, Scalar

from ..catalog import COMPOSER_RAISES
from ..python import is_import_path


def import_path_references(imports: ImportPaths, value: Node, alternatives: str = "") -> Iterator[Reference]:
    """A reference for each segment of an import path. `alternatives` words what else the field takes.

    A malformed path gets one finding as a whole. Its segments stay unchecked, and serve completion.
    """
    if not isinstance(value, Scalar) or value.string is None:
        return
    is_malformed = not is_import_path(value.string)
    for reference in imports.references(value):
        reference.is_unchecked = is_malformed
        yield reference
    if is_malformed:
        yield Reference(value, MalformedPathScope(alternatives))


class MalformedPathScope(Scope):
    """A scope that holds no name, for text that cannot be an import path."""

    rule = "bad-import-path"
    consequence = COMPOSER_RAISES

    def __init__(self, alternatives: str) -> None:
        self.alternatives = alternatives

    def unresolved_finding(self, reference: Reference) -> Finding:
        text = reference.name
        problem = f"{code(text)} is not {self.alternatives}an import path of the form `module.name`."
        advice = "Variables are not expanded here." if "$" in text else ""
        return self.make_finding(reference, problem, _as_import_path(text), advice)


def _as_import_path(text: str) -> str | None:
    """The import path that text such as `shop/tools.py:find` stands for, or None if none is evident."""
    without_suffix = re.sub(r"\.py\b", "", text)
    dotted = re.sub(r"[:/\\]+", ".", without_suffix).strip(".")
    if "://" in text or not is_import_path(dotted):
        return None
    return dotted
