"""Why a URL finds nothing, and which one its author probably wanted."""

from __future__ import annotations

import re
from typing import NamedTuple

from agent_config_ls.model.files import Files
from agent_config_ls.model.typos import KnownNames, nearest
from agent_config_ls.model.wording import code, code_list

from ..catalog import KIND_BY_SECTION
from ..locate.packages import Mount, Package, Registry
from ..python.discovery import Resource
from ..resolve.resources import ResourceIndex

# The `../` and the `.yaml` of `../shared/parent.yaml`.
_FILE_PATH_PARTS = re.compile(r"^(?:\.{0,2}/)+|\.(?:ya?ml|py|md|txt)$")
_UNREGISTERED_SUFFIXES = (".md", ".txt", ".json", ".toml")

_HOW_KEYS_START = {
    "configs": "A config is named by its path from the configs folder, not from this file.",
    "prompts": "A prompt's key starts with the name of its Python file.",
    "tools": "A tool's key starts with the name of its Python file.",
}


class Advice(NamedTuple):
    """A sentence on why a name finds nothing, and a name that would work. Either may be missing."""

    reason: str = ""
    suggestion: str | None = None


class _KnownKeys:
    """The keys of some packages. `by_ending` has, shortest first, those that end in a slash and then some text."""

    def __init__(self, keys: list[str]) -> None:
        self.keys = set(keys)
        self.names = KnownNames(keys)
        self.by_first_step: dict[str, list[str]] = {}
        self.by_ending: dict[str, list[str]] = {}
        for key in sorted(keys, key=len):
            first_step, *steps = key.split("/")
            self.by_first_step.setdefault(first_step, []).append(key)
            for index in range(len(steps)):
                self.by_ending.setdefault("/".join(steps[index:]), []).append(key)


def advice_for(resources: ResourceIndex, url: str, section: str) -> Advice:
    """The advice for a URL that finds nothing in a section."""
    skip_reason = resources.skip_reason(url, section)
    if skip_reason:
        return Advice(skip_reason)
    address = resources.address(url, section)
    if address is None or address.package_name not in resources.registry.packages_by_name:
        return _advice_for_prefix(resources, url, section)
    return _advice_for_key(resources, url, section, resources.registry.packages_by_name[address.package_name])


def path_as_key(text: str) -> str:
    """The text without the leading `./` and the extension of a file's path."""
    return _FILE_PATH_PARTS.sub("", text)


def _advice_for_prefix(resources: ResourceIndex, url: str, section: str) -> Advice:
    """The advice for a URL whose part before the colon leads to no package."""
    prefix, _, key = url.rpartition(":")
    reason, intended_packages = _explain_prefix(resources, prefix, section)
    matches = _resources_with_key(resources, section, key)
    if not matches:
        return Advice(reason)
    intended_matches = [resource for resource in matches if resource.package in intended_packages]
    best_matches = intended_matches or matches
    return Advice(reason, _url_spelt_like(resources, prefix, best_matches[0]))


def _explain_prefix(resources: ResourceIndex, prefix: str, section: str) -> tuple[str, list[Package]]:
    """Why a prefix leads to no package, and the packages that its author may have had in mind."""
    packages_by_name = resources.registry.packages_by_name
    if prefix in packages_by_name:
        return "A package with a dot in its name is found only by a full URL.", packages_by_name[prefix]
    name = prefix.rpartition(".")[0] or prefix
    if name in packages_by_name:
        return f"The section for a {KIND_BY_SECTION[section]} is {code(section)}.", packages_by_name[name]
    if name in KIND_BY_SECTION:
        return f"{code(name + ':')} names a section, and needs a package in front.", [resources.root]
    packages_in_folder = [package for package in resources.registry.packages if package.folder.name == name]
    if packages_in_folder:
        return "A package is named by its `package.name` or an alias, not by its folder.", packages_in_folder
    nearest_name = nearest(name, packages_by_name) or ""
    reason = f"No package is called {code(name)}. The loaded packages are {code_list(packages_by_name)}."
    return reason, packages_by_name.get(nearest_name, [])


def _advice_for_key(resources: ResourceIndex, url: str, section: str, packages: list[Package]) -> Advice:
    """The advice for a URL that leads to `packages`, which do not have its key."""
    prefix, colon, key = url.rpartition(":")
    reason = _unregistered_file_reason(resources, packages, section, key)
    if reason is not None:
        return Advice(reason)
    known_keys = resources.files.memo(_known_keys, resources.registry, section, tuple(packages))
    plain_key = path_as_key(key).removeprefix(f"{section}/")
    advice = _advice_for_other_spelling(packages, section, plain_key, known_keys)
    if advice is None:
        matches_elsewhere = _resources_with_key(resources, section, key)
        if matches_elsewhere:
            return _advice_for_other_package(resources, url, matches_elsewhere[0])
        advice = _advice_for_typo(section, plain_key, known_keys)
    if not advice.suggestion:
        return advice
    return Advice(advice.reason, prefix + colon + advice.suggestion)


def _advice_for_other_spelling(
    packages: list[Package], section: str, key: str, known_keys: _KnownKeys
) -> Advice | None:
    """The advice for a key that was written as a file's path or lacks its start, or None if it is neither."""
    if key in known_keys.keys:
        return Advice(f"A key is the path inside the {section} folder, with no extension.", key)
    longer_keys = known_keys.by_ending.get(key)
    if not longer_keys:
        return None
    suggestion = longer_keys[0]
    for package in packages:
        if any(suggestion == mount.key_prefix + key for mount in package.mounts[section]):
            return Advice("Its key starts with the `under` prefix that `lllm.toml` gives its folder.", suggestion)
    return Advice(_HOW_KEYS_START.get(section, ""), suggestion)


def _advice_for_other_package(resources: ResourceIndex, url: str, match: Resource) -> Advice:
    """The advice for a URL whose key is that of `match`, in a package that the URL does not name."""
    prefix, colon, _ = url.rpartition(":")
    suggestion = _url_spelt_like(resources, prefix, match)
    if colon:
        return Advice(f"The package {code(match.package.name)} has one of that name.", suggestion)
    return Advice("A bare name is looked up in the root package only.", suggestion)


def _advice_for_typo(section: str, key: str, known_keys: _KnownKeys) -> Advice:
    """Advice that suggests a similar key, or else the only one that has the same first step."""
    suggestion = known_keys.names.nearest(key)
    if suggestion:
        return Advice(suggestion=suggestion)
    reason = ""
    if section == "prompts":
        reason = "A prompt's key is its file's name and then its `path` argument."
    first_step = key.partition("/")[0]
    siblings = known_keys.by_first_step.get(first_step, [])
    if len(siblings) == 1:
        return Advice(reason, siblings[0])
    return Advice(reason)


def _unregistered_file_reason(resources: ResourceIndex, packages: list[Package], section: str, key: str) -> str | None:
    """A sentence on the file that a key seems to name, of a type that LLLM does not read. None if there is none."""
    if section not in ("configs", "prompts"):
        return None
    for package in packages:
        for mount, relative_key in resources.discovery(package).key_locations(section, key):
            stem = path_as_key(relative_key)
            for suffix in _UNREGISTERED_SUFFIXES:
                if resources.files.is_file(mount.folder / f"{stem}{suffix}"):
                    return _why_not_registered(section, mount, stem, suffix)
    return None


def _why_not_registered(section: str, mount: Mount, stem: str, suffix: str) -> str:
    file_name = code(stem + suffix)
    if section == "configs":
        return f"{file_name} is not registered: only `.yaml` and `.yml` files are."
    module_name = code(f"{stem}.py")
    key = code(f"{mount.key_prefix}{stem}/system")
    return (
        f"{file_name} is not registered: LLLM loads only `Prompt` objects from Python, whatever its docs say. "
        f'Put `Prompt(path="system", prompt=...)` in {module_name} and write {key}, '
        "or give the text as `system_prompt`."
    )


def _resources_with_key(resources: ResourceIndex, section: str, key: str) -> list[Resource]:
    return resources.files.memo(_resources_by_key, resources.registry, section).get(key, [])


def _resources_by_key(files: Files, registry: Registry, section: str) -> dict[str, list[Resource]]:
    by_key: dict[str, list[Resource]] = {}
    for resource in ResourceIndex(files, (registry,)).all_in(section):
        by_key.setdefault(resource.key, []).append(resource)
    return by_key


def _known_keys(files: Files, registry: Registry, section: str, packages: tuple[Package, ...]) -> _KnownKeys:
    resources = ResourceIndex(files, (registry,)).all_in(section)
    return _KnownKeys([resource.key for resource in resources if resource.package in packages])


def _url_spelt_like(resources: ResourceIndex, prefix: str, resource: Resource) -> str:
    """A resource's full URL if the author wrote one or it is a tool or a proxy, and otherwise its shortest."""
    if "." in prefix or resource.section in ("tools", "proxies"):
        return resources.full_url(resource)
    return resources.short_url(resource)
