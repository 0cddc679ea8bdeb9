"""LLLM 0.2.1 and 0.1.x: `lllm.toml`, and agent YAML with `base` chains."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.analysis import Analysis, Framework
from agent_config_ls.model.files import Files

from .locate.roots import is_manifest, registries_for


def _recognise(files: Files, path: Path) -> Analysis | None:
    if is_manifest(files, path):
        from .analysis.manifest import ManifestAnalysis

        return ManifestAnalysis(files, path)
    if path.suffix in (".yaml", ".yml") and (registries := registries_for(files, path)):
        from .analysis.config import ConfigAnalysis

        return ConfigAnalysis(files, path, registries)
    return None


FRAMEWORK = Framework("LLLM", (f"{__name__}.rules",), "`lllm.toml`, and YAML in a package's config folders", _recognise)
