"""LLLM 0.2.1 and 0.1.x: `lllm.toml`, agent YAML with `base` chains, and a package's Python."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.analysis import Analysis, Framework
from agent_config_ls.model.files import Files


def _recognise(files: Files, path: Path) -> Analysis | None:
    """The analysis of a manifest, of an agent config or of a package's Python, or None for any other file."""
    from .catalog import CONFIG_SUFFIXES
    from .locate.roots import is_manifest, registries_for

    if is_manifest(files, path):
        from .analysis.manifest import ManifestAnalysis

        return ManifestAnalysis(files, path)
    if path.suffix == ".py":
        return _recognise_python(files, path)
    if path.suffix not in CONFIG_SUFFIXES:
        return None
    registries = registries_for(files, path)
    if not registries:
        return None

    from .analysis.config import ConfigAnalysis

    return ConfigAnalysis(files, path, registries)


def _recognise_python(files: Files, path: Path) -> Analysis | None:
    from .locate.roots import registries_for_module

    if "site-packages" in path.parts:
        return None
    registries = registries_for_module(files, path)
    if not registries:
        return None
    from .analysis.python_file import python_analysis

    return python_analysis(files, path, registries)


FRAMEWORK = Framework(
    name="LLLM",
    rule_packages=(f"{__name__}.rules",),
    file_description="`lllm.toml`, YAML in a package's config folders, and the Python that LLLM loads or that calls it",
    recognise=_recognise,
)
