"""Sparing what a project's own release of little-loops knows and ours does not."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import Finding
from agent_config_ls.model.releases import installed_package, installed_version

from ..catalog.constants import NAMESPACES, RELEASE
from ..catalog.schema import loop_schema

# The rules that report a key, a choice or a namespace as unknown.
_VOCABULARY_RULES = ("unknown-key", "invalid-value", "unknown-action-type", "bad-interpolation")
# The files of a release's `fsm` package that spell those out.
_VOCABULARY_FILES = ("fsm-loop-schema.json", "schema.py", "interpolation.py")


def is_explained_by_newer_release(files: Files, root: Path, finding: Finding) -> bool:
    """Whether the project has another release, and a finding is on that release's own loops or a word only it has."""
    package = installed_package(files, root, "little_loops")
    if package is None or installed_version(files, package) == RELEASE:
        return False
    if finding.span.path.is_relative_to(package):
        return finding.is_local
    if finding.rule not in _VOCABULARY_RULES or finding.unknown_name is None:
        return False
    quoted_word = json.dumps(finding.unknown_name)
    if quoted_word in _our_vocabulary():
        return False
    return any(quoted_word in files.text(package / "fsm" / name) for name in _VOCABULARY_FILES)


@cache
def _our_vocabulary() -> str:
    """A text that holds, in double quotes, every key, choice and namespace of the release that we know."""
    return json.dumps([loop_schema().raw, list(NAMESPACES)])
