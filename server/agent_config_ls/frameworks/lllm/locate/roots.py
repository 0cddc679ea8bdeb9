"""Which root packages would load a file."""

from __future__ import annotations

import os
import re
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.paths import real_path
from agent_config_ls.model.steps import Steps, any_in_steps
from agent_config_ls.model.walk import every_file

from ..catalog import CONFIG_SUFFIXES, MANIFEST_NAMES, PYTHON_SECTIONS
from .packages import Registry, load_bare_folder, load_registry, manifest_in

# Top-level keys, quoted or not, such as `agent_configs:` and `"base" :`.
_AGENT_CONFIGS_KEY = re.compile(r"""^["']?agent_configs["']?[ \t]*:""", re.M)
_OTHER_CONFIG_KEY = re.compile(r"""^["']?(?:base|global|tactic_type)["']?[ \t]*:""", re.M)


def is_manifest(files: Files, path: Path) -> bool:
    """Whether a file has the name of a manifest, or is the one that `$LLLM_CONFIG` names."""
    return path.name in MANIFEST_NAMES or path == _manifest_from_environment(files, path)


def registries_for(files: Files, path: Path) -> tuple[Registry, ...]:
    """The registries that load a config, or none if the file is not LLLM's.

    The first is the one to check the config under. Those that have the config in their root package
    come before those that load it with a dependency.
    """
    candidates = [files.memo(load_registry, manifest) for manifest in _possible_root_manifests(files, path)]
    registries = [registry for registry in candidates if registry.package_of_config(path)]
    if registries:
        registries.sort(key=lambda registry: registry.package_of_config(path) is not registry.root)
        return tuple(registries)
    folder = _enclosing_configs_folder(path)
    if folder is None or manifest_in(files, folder.parent) or not _looks_like_lllm(files, path, folder):
        return ()
    return (files.memo(load_bare_folder, folder.parent),)


def registries_for_module(files: Files, path: Path) -> tuple[Registry, ...]:
    """The registries that a Python file belongs to, in the same order, or none if it is in no LLLM project."""
    candidates = [files.memo(load_registry, manifest) for manifest in _possible_root_manifests(files, path)]
    registries = [registry for registry in candidates if registry.package_of_module(path)]
    if registries:
        registries.sort(key=lambda registry: registry.package_of_module(path) is not registry.root)
        return tuple(registries)
    # With no manifest, a `tools` folder or the like says nothing. The file must speak of LLLM itself.
    if "lllm" not in files.text(path):
        return ()
    root = files.project_root(path)
    for folder in path.parents:
        is_near = folder == path.parent or path.relative_to(folder).parts[0] in PYTHON_SECTIONS
        if is_near and folder.is_relative_to(root) and files.search(_some_file_lists_agents, folder / "configs"):
            return (files.memo(load_bare_folder, folder),)
    return ()


def _possible_root_manifests(files: Files, path: Path) -> list[Path]:
    """The manifest in `$LLLM_CONFIG`, those above a file, and those of the workspace folders, each once."""
    manifests = [_manifest_from_environment(files, path), *files.memo(_manifests_above, path.parent)]
    for workspace_folder in files.roots:
        manifests.append(manifest_in(files, workspace_folder))
    return [manifest for manifest in dict.fromkeys(manifests) if manifest is not None]


def _manifest_from_environment(files: Files, project_file: Path) -> Path | None:
    """The manifest that `$LLLM_CONFIG` names, or None if it is not set or names nothing."""
    setting = os.path.expanduser(os.environ.get("LLLM_CONFIG", ""))
    if not setting:
        return None
    # A relative path starts at the working folder, for which the project's folder stands in.
    for base in (files.project_root(project_file), Path()):
        path = real_path(base / setting)
        if files.is_dir(path):
            path = path / "lllm.toml"
        if files.is_file(path):
            return path
    return None


def _manifests_above(files: Files, folder: Path) -> list[Path]:
    """The manifests of a folder and of all its parents, nearest first."""
    manifests = []
    own_manifest = manifest_in(files, folder) or manifest_in(files, folder / "template")
    if own_manifest is not None:
        manifests.append(own_manifest)
    if folder.parent != folder:
        manifests.extend(files.memo(_manifests_above, folder.parent))
    return manifests


def _enclosing_configs_folder(path: Path) -> Path | None:
    for parent in path.parents:
        if parent.name == "configs":
            return parent
    return None


def _looks_like_lllm(files: Files, path: Path, configs_folder: Path) -> bool:
    """Whether a file with no manifest is LLLM's. Many tools keep a `configs` folder, so some file must list agents."""
    if _lists_agents(files, path):
        return True
    if not _OTHER_CONFIG_KEY.search(files.text(path)):
        return False
    return files.search(_some_file_lists_agents, configs_folder)


def _some_file_lists_agents(files: Files, folder: Path) -> Steps[bool]:
    return any_in_steps(files.fact(_lists_agents, path) for path in every_file(files, folder, CONFIG_SUFFIXES))


def _lists_agents(files: Files, path: Path) -> bool:
    return _AGENT_CONFIGS_KEY.search(files.text(path)) is not None
