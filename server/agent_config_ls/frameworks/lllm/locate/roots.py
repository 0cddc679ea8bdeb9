"""Which root packages would load a file."""

from __future__ import annotations

import os
import re
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.paths import real_path
from agent_config_ls.model.walk import every_file

from .packages import MANIFEST_NAMES, Registry, load_bare_folder, load_registry, manifest_in

_AGENT_LIST = re.compile(r"""^["']?agent_configs["']?[ \t]*:""", re.M)
_OTHER_KEYS = re.compile(r"""^["']?(?:base|global|tactic_type)["']?[ \t]*:""", re.M)


def is_manifest(files: Files, path: Path) -> bool:
    return path.name in MANIFEST_NAMES or path == _chosen_manifest(files, path)


def registries_for(files: Files, path: Path) -> tuple[Registry, ...]:
    """The one to judge a config by, then the others that load it, as a root package does its dependency's."""
    manifests = [_chosen_manifest(files, path), *files.memo(_manifests_above, path.parent)]
    manifests += [manifest_in(files, root) for root in files.store.roots]
    loaders = [files.memo(load_registry, manifest) for manifest in dict.fromkeys(manifests) if manifest]
    if found := [registry for registry in loaders if registry.owner(path)]:
        return tuple(sorted(found, key=lambda registry: registry.owner(path) is not registry.root))
    folder = next((parent for parent in path.parents if parent.name == "configs"), None)
    if folder and not manifest_in(files, folder.parent) and _looks_like_lllm(files, path, folder):
        return (files.memo(load_bare_folder, folder.parent),)
    return ()


def _chosen_manifest(files: Files, near: Path) -> Path | None:
    """`$LLLM_CONFIG`. A relative one starts at the working folder, for which the project's stands in."""
    given = os.path.expanduser(os.environ.get("LLLM_CONFIG", ""))
    for base in (files.project_root(near), Path()) if given else ():
        path = real_path(base / given)
        if files.is_file(path := path / "lllm.toml" if files.is_dir(path) else path):
            return path
    return None


def _manifests_above(files: Files, folder: Path) -> list[Path]:
    own = manifest_in(files, folder) or manifest_in(files, folder / "template")
    above = files.memo(_manifests_above, folder.parent) if folder.parent != folder else []
    return [own, *above] if own else above


def _looks_like_lllm(files: Files, path: Path, folder: Path) -> bool:
    """Many tools keep a `configs` folder, so one with no manifest must list agents somewhere."""
    text = files.text(path)
    return bool(
        _AGENT_LIST.search(text) or (_OTHER_KEYS.search(text) and files.memo_allowing_stale(_lists_agents, folder))
    )


def _lists_agents(files: Files, folder: Path) -> bool:
    return any(_AGENT_LIST.search(files.text(path)) for path in every_file(files, folder, (".yaml", ".yml")))
