"""LLLM 0.2.1 and 0.1.x: `lllm.toml`, and agent YAML with `base` chains."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.analysis import Analysis, Framework
from agent_config_ls.model.files import Files

from .catalog import CONFIG_SUFFIXES
from .locate.roots import is_manifest, registries_for


def _recognise(files: Files, path: Path) -> Analysis | None:
    """The analysis of a manifest or an agent config, or None for any other file."""
    if is_manifest(files, path):
        from .analysis.manifest import ManifestAnalysis

        return ManifestAnalysis(files, path)
    if path.suffix not in CONFIG_SUFFIXES:
        return None
    registries = registries_for(files, path)
    if not registries:
        return None

    from .analysis.config import ConfigAnalysis

    return ConfigAnalysis(files, path, registries)


FRAMEWORK = Framework(
    name="LLLM",
    rule_packages=(f"{__name__}.rules",),
    file_description="`lllm.toml`, and YAML in a package's config folders",
    recognise=_recognise,
)
