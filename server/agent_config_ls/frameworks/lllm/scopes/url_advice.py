"""Why a URL finds nothing, and which one was probably meant."""

from __future__ import annotations

import re
from typing import NamedTuple

from agent_config_ls.model.wording import code, code_list, nearest

from ..locate.packages import Package
from ..python.discovery import Resource
from ..resolve.resources import KINDS, Library

_FILE_PATH_PARTS = re.compile(r"^(?:\.{0,2}/)+|\.(?:ya?ml|py|md|txt)$")

_HOW_KEYS_START = {
    "configs": "A key starts at the configs folder, not beside this file.",
    "prompts": "A key starts with the name of its Python file.",
    "tools": "A key starts with the name of its Python file.",
}


class Advice(NamedTuple):
    reason: str = ""
    meant: str | None = None


NO_ADVICE = Advice()


def as_key(written: str) -> str:
    """Without the `./` and the extension of a file's path."""
    return _FILE_PATH_PARTS.sub("", written)


def advice_for(library: Library, url: str, section: str) -> Advice:
    if mishap := library.mishap(url, section):
        return Advice(mishap)
    address = library.address(url, section)
    if address is None or address.package not in library.registry.named:
        return _for_package(library, url, section)
    prefix, colon, key = url.rpartition(":")
    if reason := _unregistered_file(library, address.package, section, key):
        return Advice(reason)
    packages = library.registry.named[address.package]
    keys = [resource.key for resource in library.everything(section) if resource.package in packages]
    advice = _for_other_spelling(packages, section, key, keys)
    if advice is None and (namesakes := _with_key(library, section, key)):
        elsewhere = f"The package {code(namesakes[0].package.name)} has one of that name."
        reason = elsewhere if colon else "A bare name is looked up in the root package only."
        return Advice(reason, _spelt_like(library, prefix, namesakes[0]))
    reason, meant = advice or _for_near_miss(section, key, keys)
    return Advice(reason, meant and prefix + colon + meant)


def _for_package(library: Library, url: str, section: str) -> Advice:
    """For a URL whose part before the colon leads nowhere."""
    named, (prefix, _, key) = library.registry.named, url.rpartition(":")
    name = prefix if prefix in named else prefix.rpartition(".")[0] or prefix
    namesakes = _with_key(library, section, key)
    if prefix in named:
        reason, packages = "A package with a dot in its name is found only by a full URL.", named[name]
    elif name in named:
        reason, packages = f"The section for a {KINDS[section]} is {code(section)}.", named[name]
    elif name in KINDS:
        reason, packages = f"{code(f'{name}:')} names a section, and needs a package in front.", [library.root]
    elif packages := [package for package in library.registry.packages if package.folder.name == name]:
        reason = "A package goes by its `package.name` or an alias, not by its folder."
    else:
        reason = f"No package is called {code(name)}; known: {code_list(named)}."
        packages = named.get(nearest(name, named) or "", [])
    namesakes.sort(key=lambda resource: resource.package not in packages)
    return Advice(reason, _spelt_like(library, prefix, namesakes[0]) if namesakes else None)


def _for_other_spelling(packages: list[Package], section: str, key: str, keys: list[str]) -> Advice | None:
    """For a key that is written as a file's path, or that lacks its start."""
    bare = as_key(key).removeprefix(f"{section}/")
    if bare in keys:
        return Advice(f"A key is the path inside the {section} folder, with no extension.", bare)
    meant = min((known for known in keys if known.endswith(f"/{bare}")), key=len, default=None)
    if meant is None:
        return None
    if any(meant == mount.lead + bare for package in packages for mount in package.mounts[section]):
        return Advice("A key starts with the prefix that the manifest gives its folder.", meant)
    return Advice(_HOW_KEYS_START.get(section, ""), meant)


def _for_near_miss(section: str, key: str, keys: list[str]) -> Advice:
    bare = as_key(key).removeprefix(f"{section}/")
    if meant := nearest(bare, keys):
        return Advice(meant=meant)
    siblings = [known for known in keys if known.partition("/")[0] == bare.partition("/")[0]]
    reason = "A prompt's key is its file's name and then its `path` argument." if section == "prompts" else ""
    return Advice(reason, siblings[0] if len(siblings) == 1 else None)


def _unregistered_file(library: Library, package_name: str, section: str, key: str) -> str | None:
    """A file that the key seems to name, of a type that LLLM does not read."""
    for package in library.registry.named[package_name]:
        for mount, rest in library.discovery(package).places(section, key):
            stem = as_key(rest)
            names = (f"{stem}{suffix}" for suffix in (".md", ".txt", ".json", ".toml"))
            name = next((name for name in names if library.files.is_file(mount.folder / name)), None)
            if name and section == "configs":
                return f"{code(name)} is not registered: only `.yaml` and `.yml` files are."
            if name and section == "prompts":
                return (
                    f"{code(name)} is not registered: despite the guide, prompts come only from Python. "
                    f'Put `Prompt(path="system", prompt=...)` in {code(f"{stem}.py")} and write '
                    f"{code(f'{mount.lead}{stem}/system')}, or give the text as `system_prompt`."
                )
    return None


def _with_key(library: Library, section: str, key: str) -> list[Resource]:
    return [resource for resource in library.everything(section) if resource.key == key]


def _spelt_like(library: Library, prefix: str, resource: Resource) -> str:
    is_full = "." in prefix or resource.section in ("tools", "proxies")
    return library.full_url(resource) if is_full else library.short_url(resource)
