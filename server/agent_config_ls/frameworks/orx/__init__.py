"""orxhestra 0.1.8: the composer's spec, `orx.yaml`."""

from __future__ import annotations

import re
from pathlib import Path

from agent_config_ls.model.analysis import Analysis, Framework
from agent_config_ls.model.files import Files

_KEYS = ("main_agent", "agents")


def _recognise(files: Files, path: Path) -> Analysis | None:
    if path.suffix in (".yaml", ".yml") and (path.stem == "orx" or _has_spec_keys(files, path)):
        from .analysis import SpecAnalysis

        return SpecAnalysis(files, path)
    return None


def _has_spec_keys(files: Files, path: Path) -> bool:
    if _KEYS[0] not in (text := files.text(path)):
        return False
    document = files.document(path)
    return all(
        document.root.entry(key) or (document.has_errors and re.search(rf"^{key} *:", text, re.M)) for key in _KEYS
    )


FRAMEWORK = Framework(
    "orxhestra", (f"{__name__}.rules",), "`orx.yaml`, or YAML with top-level `main_agent` and `agents`", _recognise
)
