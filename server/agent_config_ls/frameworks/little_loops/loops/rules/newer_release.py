"""Sparing what a project's own release knows and ours does not."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import Finding
from agent_config_ls.model.releases import installed_package, installed_version

from ..catalog.constants import NAMESPACES, RELEASE, loop_schema

_VOCABULARY_RULES = ("unknown-key", "invalid-value", "unknown-action-type", "bad-interpolation")
# Where a release spells out its keys, its choices and its namespaces.
_VOCABULARY_FILES = ("fsm-loop-schema.json", "schema.py", "interpolation.py")


def explains(files: Files, root: Path, finding: Finding) -> bool:
    """Whether a finding is about the lines of that release's own loops, or about a word that only it has."""
    package = installed_package(files, root, "little_loops")
    if package is None or installed_version(files, package) == RELEASE:
        return False
    if finding.span.path.is_relative_to(package):
        return finding.is_local
    word = json.dumps(finding.unknown_name)
    if finding.rule not in _VOCABULARY_RULES or finding.unknown_name is None or word in _our_vocabulary():
        return False
    return any(word in files.text(package / "fsm" / name) for name in _VOCABULARY_FILES)


@cache
def _our_vocabulary() -> str:
    return json.dumps([loop_schema().raw, list(NAMESPACES)])
