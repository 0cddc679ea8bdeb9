"""Looking up a resource by any of its spellings, as LLLM's registry does."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.files import Files
from agent_config_ls.model.python_imports import modules_mentioning
from agent_config_ls.syntax.python import PythonModule

from ..catalog import KIND_BY_SECTION, REGISTERING_FUNCTIONS
from ..locate.packages import Package, Registry, load_registry
from ..python.discovery import Discovery, Origin, Resource
from ..python.project_code import may_register, may_register_tactic_on_import


class Address(NamedTuple):
    """What a URL asks for: a key in a package. `package_name` may be an alias."""

    package_name: str
    key: str


class ResourceIndex:
    """The resources that a file can refer to.

    URLs are looked up in the first of `registries`. The others also load the file, so a name that
    only they know is no mistake: it works under their root packages.
    """

    def __init__(self, files: Files, registries: tuple[Registry, ...]) -> None:
        self.files = files
        self.registries = registries
        self.registry = registries[0]
        self.root = self.registry.root

    def address(self, url: str, section: str) -> Address | None:
        """The package and key that a URL names, or None if it cannot mean this section."""
        prefix, colon, key = url.partition(":")
        if not colon:
            # A bare key is the root package's, whichever package writes it.
            return Address(self.root.name, url)
        if prefix.endswith(f".{section}"):
            return Address(prefix.removesuffix(f".{section}"), key)
        # LLLM makes the section by adding an `s` to the kind, so the short form never finds a `proxy`.
        if "." in prefix or section == "proxies":
            return None
        return Address(prefix, key)

    def find(self, url: str, section: str) -> Resource | None:
        """The resource that a URL finds in a section, or None if it finds none."""
        return self.files.memo(_find, self.registry, url, section)

    def find_config(self, url: str) -> Path | None:
        """The file of the config that a URL finds, or None if it finds none."""
        resource = self.find(url, "configs")
        if resource is not None and isinstance(resource.value, Path):
            return resource.value
        return None

    def origin(self, url: str, section: str) -> Origin | None:
        """The Python file that a URL leads to, even if it has a mistake, or None if there is none."""
        for discovery, key in self._searches(url, section):
            origin = discovery.origin(section, key)
            if origin is not None:
                return origin
        return None

    def may_exist(self, url: str, section: str) -> bool:
        """Whether a URL may work even if `find` gives nothing, through code or under another root package."""
        if self.registry.is_partial:
            return True
        if any(discovery.may_have(section, key) for discovery, key in self._searches(url, section)):
            return True
        if self._may_exist_under_other_roots(url, section):
            return True
        if self.code_may_register(KIND_BY_SECTION[section], url):
            return True
        return section == "tactics" and may_register_tactic_on_import(self.python_mentioning("Tactic"), url)

    def skip_reason(self, url: str, section: str) -> str | None:
        """Why LLLM does not register what the Python source has for a URL, or None if no module has it."""
        for discovery, key in self._searches(url, section):
            reason = discovery.skip_reason(section, key)
            if reason:
                return reason
        return None

    def code_may_register(self, kind: str, url: str = "") -> bool:
        """Whether the project's own code may register a name of this kind. For a config or a tool, this very URL."""
        functions = REGISTERING_FUNCTIONS[kind]
        modules = self.python_mentioning(*functions)
        if kind in ("config", "tool"):
            return may_register(modules, functions, url)
        return may_register(modules, functions, url="")

    def python_mentioning(self, *words: str) -> list[PythonModule]:
        """The Python modules, in the project of any root package, whose text holds one of the words."""
        modules = []
        for folder in dict.fromkeys(registry.root.project_folder for registry in self.registries):
            modules.extend(modules_mentioning(self.files, folder, *words))
        return modules

    def all_in(self, section: str) -> Iterator[Resource]:
        """Every resource of a section, in all loaded packages."""
        for package in self.registry.packages:
            yield from self.discovery(package).all_in(section)

    def discovery(self, package: Package) -> Discovery:
        """The discovery of one package, whose code can import from the root package's folder and from its own."""
        import_roots = tuple(dict.fromkeys((self.root.folder, package.folder)))
        return Discovery(self.files, package, import_roots)

    def short_url(self, resource: Resource) -> str:
        """The shortest spelling that finds a resource."""
        # A bare key would not do once another package is the root.
        is_only_root = all(registry.root.folder == self.root.folder for registry in self.registries)
        if resource.package is self.root and is_only_root and ":" not in resource.key:
            return resource.key
        package_name = self.registry.alias_or_name(resource.package)
        if "." in package_name:
            return self.full_url(resource)
        return f"{package_name}:{resource.key}"

    def full_url(self, resource: Resource) -> str:
        """The spelling `package.section:key` of a resource."""
        return f"{self.registry.alias_or_name(resource.package)}.{resource.section}:{resource.key}"

    def _searches(self, url: str, section: str) -> Iterator[tuple[Discovery, str]]:
        """The discovery of each package that a URL may mean, last loaded first, with the key to ask it for."""
        address = self.address(url, section)
        if address is None:
            return
        for package in reversed(self.registry.packages_by_name.get(address.package_name, [])):
            yield self.discovery(package), address.key

    def _may_exist_under_other_roots(self, url: str, section: str) -> bool:
        for registry in self.registries[1:]:
            other = ResourceIndex(self.files, (registry,))
            if other.find(url, section) or other.may_exist(url, section):
                return True
        return False


def _find(files: Files, registry: Registry, url: str, section: str) -> Resource | None:
    for discovery, key in ResourceIndex(files, (registry,))._searches(url, section):
        resource = discovery.find(section, key)
        if resource is not None:
            return resource
    return None


def manifest_resources(files: Files, manifest: Path) -> ResourceIndex:
    """The resources that are loaded when a manifest's package is the root."""
    registry = files.memo(load_registry, manifest)
    return ResourceIndex(files, (registry,))
