"""The URL that finds a resource once its file has moved."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.wording import code

from ..catalog import KIND_BY_SECTION
from ..locate.packages import Mount, Package
from ..python.discovery import Origin, Resource
from ..python.module_scan import tool_key
from ..resolve.resources import ResourceIndex

Moved = Callable[[Path], Path]


def url_after_move(
    resources: ResourceIndex, url: str, section: str, moved: Moved, origin: Origin | None = None
) -> str | None:
    """A resource's new URL, or None if it finds nothing. It keeps its spelling while the file stays in its package.

    `origin` is where the URL leads, if that is known already. Raises `Unavailable` if LLLM would not load the file.
    """
    if section == "configs":
        return _config_url_after_move(resources, url, moved)
    origin = origin or resources.origin(url, section)
    if origin is None or moved(origin.path) == origin.path:
        return None
    new_path = moved(origin.path)
    if new_path.suffix == ".py" and not new_path.name.startswith("_"):
        for package in _packages_to_try(resources, origin.package):
            for mount in reversed(package.mounts[section]):
                new_mount = Mount(moved(mount.folder), mount.key_prefix)
                if new_path.is_relative_to(new_mount.folder):
                    key = _key_in(origin, origin._replace(mount=new_mount, path=new_path))
                    return _respelt(resources, url, origin.package, Resource(package, section, key, new_path))
    raise _not_loaded(url, section, new_path)


def _config_url_after_move(resources: ResourceIndex, url: str, moved: Moved) -> str | None:
    config = resources.find(url, "configs")
    if config is None or not isinstance(config.value, Path):
        return None
    new_path = moved(config.value)
    for package in _packages_to_try(resources, config.package):
        key = package.config_key(new_path, moved)
        if key is not None:
            return _respelt(resources, url, config.package, config._replace(package=package, key=key))
    raise _not_loaded(url, "configs", new_path)


def _key_in(old: Origin, new: Origin) -> str:
    """The key of a resource at its new origin."""
    relative_key = old.key.removeprefix(old.mount.key_prefix)
    name = relative_key.removeprefix(f"{old.stem}/")
    if old.section == "tools":
        # A tool that is named like its file has no name in its key.
        return new.mount.key_prefix + tool_key(new.stem, name.rpartition("/")[2])
    if old.section == "tactics" or name == relative_key:
        return new.mount.key_prefix + relative_key
    return f"{new.mount.key_prefix}{new.stem}/{name}"


def _packages_to_try(resources: ResourceIndex, own: Package) -> list[Package]:
    return list(dict.fromkeys([own, *resources.registry.packages]))


def _respelt(resources: ResourceIndex, url: str, old_package: Package, resource: Resource) -> str:
    """The URL of a resource at its new place, in the spelling of its old URL if that can be."""
    prefix, colon, _ = url.partition(":")
    if resource.package is old_package:
        return prefix + colon + resource.key if colon else resource.key
    if resource.section in ("tools", "proxies") or (colon and "." in prefix):
        return resources.full_url(resource)
    return resources.short_url(resource)


def _not_loaded(url: str, section: str, new_path: Path) -> Unavailable:
    kind = KIND_BY_SECTION[section]
    return Unavailable(
        f"LLLM does not load {code(new_path.name)} from its new place, so the {kind} {code(url)} is lost."
    )
