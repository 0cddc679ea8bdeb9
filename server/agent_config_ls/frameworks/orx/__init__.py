"""orxhestra 0.1.8: the composer's spec, `orx.yaml`."""

from __future__ import annotations

import re
from pathlib import Path

from agent_config_ls.model.analysis import Analysis, Framework
from agent_config_ls.model.files import Files
from agent_config_ls.model.included_files import included_folder
from agent_config_ls.syntax.document import Document


def _recognise(files: Files, path: Path) -> Analysis | None:
    if path.suffix not in (".yaml", ".yml"):
        return None
    has_usual_name = files.is_named(path, "orx.yaml", "orx.yml")
    if not has_usual_name and not _has_spec_keys(files, path) and not included_folder(files, path, "orxhestra"):
        return None
    from .analysis import SpecAnalysis

    return SpecAnalysis(files, path)


def _has_spec_keys(files: Files, path: Path) -> bool:
    # Most YAML files are ruled out without being parsed.
    if "main_agent" not in files.text(path):
        return False
    document = files.document(path)
    return _has_top_level_key(document, "main_agent") and _has_top_level_key(document, "agents")


def _has_top_level_key(document: Document, key: str) -> bool:
    if document.root.entry(key):
        return True
    return document.has_errors and re.search(rf"^{key} *:", document.source.text, re.M) is not None


FRAMEWORK = Framework(
    name="orxhestra",
    rule_packages=(f"{__name__}.rules",),
    file_description="`orx.yaml`, or YAML with top-level `main_agent` and `agents`",
    recognise=_recognise,
)
