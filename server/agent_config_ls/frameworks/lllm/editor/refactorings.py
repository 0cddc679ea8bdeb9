"""Vendoring: copying a dependency's config, with its bases merged in, into the root package."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.editing import set_text
from agent_config_ls.model.findings import Fix, NewFile
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.tree import Scalar

from ..locate.packages import listed_dependencies
from ..python.discovery import Resource
from ..resolve.inheritance import Chain
from ..resolve.resources import ResourceIndex


class _VendoredCopy(NamedTuple):
    """The key that a copy gets in the root package, and the fix that creates it."""

    key: str
    fix: Fix


def vendor_base_fixes(chain: Chain, offset: int) -> Iterator[Fix]:
    """On a `base` that names a dependency's config, a fix that vendors it and points the `base` at the copy."""
    entry = chain.own_document.root.entry("base")
    if entry is None or not entry.span.touches(offset):
        return
    url = entry.value
    if not isinstance(url, Scalar) or not url.string:
        return
    base = chain.resources.find(url.string, "configs")
    if base is None:
        return
    copy = _vendored_copy(chain.resources, base)
    if copy is not None:
        yield replace(copy.fix, edits=(set_text(url, copy.key),))


def vendor_dependency_fixes(resources: ResourceIndex, manifest: Document, offset: int) -> Iterator[Fix]:
    """On a dependency in a manifest, a fix for each of its configs that vendors it."""
    for path, package in listed_dependencies(resources.files, resources.registry, manifest):
        if not path.scalar.span.touches(offset):
            continue
        for config in resources.discovery(package).all_in("configs"):
            copy = _vendored_copy(resources, config)
            if copy is not None:
                yield copy.fix


def _vendored_copy(resources: ResourceIndex, config: Resource) -> _VendoredCopy | None:
    """The copy of a config, or None if it is the root package's own, cannot be merged, or its name is taken."""
    mounts = resources.root.mounts["configs"]
    if config.package is resources.root or not isinstance(config.value, Path) or not mounts:
        return None
    mount = mounts[0]
    stem = _vendored_stem(resources, config)
    path = mount.folder / "vendor" / f"{stem}.yaml"
    chain = Chain(resources, config.value)
    if not chain.is_complete or resources.files.exists(path):
        return None
    shown_path = f"{mount.folder.name}/vendor/{path.name}"
    title = f"Vendor {code(resources.short_url(config))} as {code(shown_path)}"
    fix = Fix(title, new_files=(NewFile(path, chain.merged),))
    return _VendoredCopy(f"{mount.key_prefix}vendor/{stem}", fix)


def _vendored_stem(resources: ResourceIndex, config: Resource) -> str:
    """The file name of a copy, without its extension: `K` for `K:default`, and `K-team-fast` for `K:team/fast`."""
    stem = resources.registry.alias_or_name(config.package)
    if config.key != "default":
        stem += f"-{config.key}"
    return stem.replace("/", "-").replace("\\", "-")
