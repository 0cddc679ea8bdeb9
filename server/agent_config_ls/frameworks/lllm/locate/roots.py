"""Which root packages would load a file."""

from __future__ import annotations

import os
import re
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.included_files import included_folder
from agent_config_ls.model.project_roots import project_root, workspace_folder
from agent_config_ls.model.steps import Steps, any_in_steps
from agent_config_ls.model.walk import every_file, walk_project

from ..catalog import CONFIG_SUFFIXES, MANIFEST_NAMES, PYTHON_SECTIONS
from .packages import Registry, load_bare_folder, load_registry, load_with_configs, manifest_in

# Top-level keys, quoted or not, such as `agent_configs:` and `"base" :`. A search for `\n` is far quicker than for `^`.
_AGENT_CONFIGS_KEY = re.compile(r"""\n["']?agent_configs["']?[ \t]*:""")
_OTHER_CONFIG_KEY = re.compile(r"""\n["']?(?:base|global|tactic_type)["']?[ \t]*:""")


def is_manifest(files: Files, path: Path) -> bool:
    """Whether a file has the name of a manifest, or is the one that `$LLLM_CONFIG` names."""
    return files.is_named(path, *MANIFEST_NAMES) or path == _manifest_from_environment(files, path)


def registries_for(files: Files, path: Path) -> tuple[Registry, ...]:
    """The registries that load a config, or none if the file is not LLLM's.

    The first is the one to check the config under. Those that have the config in their root package
    come before those that load it with a dependency.
    """
    manifests = _possible_root_manifests(files, path)
    registries = _registries_with_config(files, manifests, path)
    # A manifest may list a config folder that lies outside its own.
    if not registries and _has_config_keys(files, path):
        registries = _registries_with_config(files, files.search(_manifests_under, project_root(files, path)), path)
    if registries:
        return registries
    included = included_folder(files, path, "lllm")
    if included is not None:
        return (files.memo(load_with_configs, next(iter(manifests), None), included),)
    folder = _enclosing_configs_folder(files, path)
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
    root = project_root(files, path)
    for folder in path.parents:
        is_near = folder == path.parent or path.relative_to(folder).parts[0] in PYTHON_SECTIONS
        if is_near and folder.is_relative_to(root) and files.search(_some_file_lists_agents, folder / "configs"):
            return (files.memo(load_bare_folder, folder),)
    return ()


def _registries_with_config(files: Files, manifests: list[Path], path: Path) -> tuple[Registry, ...]:
    candidates = [files.memo(load_registry, manifest) for manifest in manifests]
    registries = [registry for registry in candidates if registry.package_of_config(path)]
    return tuple(sorted(registries, key=lambda registry: registry.package_of_config(path) is not registry.root))


def _manifests_under(files: Files, root: Path) -> Steps[list[Path]]:
    names_by_folder = yield from files.search_in_steps(walk_project, root)
    paths = (folder / name for folder, names in names_by_folder.items() for name in names if name.endswith(".toml"))
    return [path for path in paths if files.is_named(path, *MANIFEST_NAMES)]


def _possible_root_manifests(files: Files, path: Path) -> list[Path]:
    """The manifest in `$LLLM_CONFIG`, those above a file, and those of the workspace folders, each once."""
    manifests = [_manifest_from_environment(files, path), *files.memo(_manifests_above, path.parent)]
    manifests += [manifest_in(files, folder) for folder in files.roots]
    return [manifest for manifest in dict.fromkeys(manifests) if manifest is not None]


def _manifest_from_environment(files: Files, project_file: Path) -> Path | None:
    """The manifest that `$LLLM_CONFIG` names, or None if it is not set or names nothing."""
    setting = os.path.expanduser(os.environ.get("LLLM_CONFIG", ""))
    if not setting:
        return None
    # A relative path starts at the working folder, for which the workspace folder or the project's root stands in.
    for base in (workspace_folder(files, project_file), project_root(files, project_file), Path()):
        path = files.real_path(base / setting)
        if files.is_dir(path):
            path = files.spelling(path / "lllm.toml")
        if files.is_file(path):
            return path
    return None


def _manifests_above(files: Files, folder: Path) -> list[Path]:
    """The manifests of a folder and of all its parents, nearest first."""
    manifests = []
    own_manifest = manifest_in(files, folder) or manifest_in(files, files.spelling(folder / "template"))
    if own_manifest is not None:
        manifests.append(own_manifest)
    if folder.parent != folder:
        manifests.extend(files.memo(_manifests_above, folder.parent))
    return manifests


def _enclosing_configs_folder(files: Files, path: Path) -> Path | None:
    for parent in path.parents:
        if files.is_named(parent, "configs"):
            return parent
    return None


def _looks_like_lllm(files: Files, path: Path, configs_folder: Path) -> bool:
    """Whether a file with no manifest is LLLM's. Many tools keep a `configs` folder, so some file must list agents."""
    if _lists_agents(files, path):
        return True
    return _has_config_keys(files, path) and files.search(_some_file_lists_agents, configs_folder)


def _has_config_keys(files: Files, path: Path) -> bool:
    return _lists_agents(files, path) or _OTHER_CONFIG_KEY.search("\n" + files.text(path)) is not None


def _some_file_lists_agents(files: Files, folder: Path) -> Steps[bool]:
    return any_in_steps(files.fact(_lists_agents, path) for path in every_file(files, folder, CONFIG_SUFFIXES))


def _lists_agents(files: Files, path: Path) -> bool:
    return _AGENT_CONFIGS_KEY.search("\n" + files.text(path)) is not None
