"""Copying a dependency's config, with its bases merged in, into the root package."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.findings import Fix, NewFile
from agent_config_ls.model.wording import code

from ..python.discovery import Resource
from ..resolve.inheritance import Chain
from ..resolve.resources import Library


class Copy(NamedTuple):
    key: str
    fix: Fix


def vendored(library: Library, config: Resource) -> Copy | None:
    """None if there is nothing to copy, or the name is taken."""
    mounts = library.root.mounts["configs"]
    if config.package is library.root or not isinstance(config.value, Path) or not mounts:
        return None
    label, (folder, lead) = library.registry.label(config.package), mounts[0]
    name = re.sub(r"[/\\]", "-", label if config.key == "default" else f"{label}-{config.key}")
    path, chain = folder / "vendor" / f"{name}.yaml", Chain(library, config.value)
    if not chain.is_whole or library.files.exists(path):
        return None
    title = f"Vendor {code(library.short_url(config))} as {code(f'{folder.name}/vendor/{path.name}')}"
    return Copy(f"{lead}vendor/{name}", Fix(title, new_files=(NewFile(path, chain.merged),)))
