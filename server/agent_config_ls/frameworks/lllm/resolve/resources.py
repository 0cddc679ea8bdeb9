"""Looking up a resource by any of its spellings, as LLLM's registry does."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.description import Description, Note, Quote
from agent_config_ls.model.files import Files
from agent_config_ls.model.python_imports import NAMED_IN_PYTHON, modules_mentioning
from agent_config_ls.model.symbols import Symbol, file_symbol
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.python import PythonModule

from ..locate.packages import Package, Registry
from ..python.discovery import Discovery, Resource
from ..python.project_code import REGISTERING_CALLS, defines_early_tactic, may_register
from ..python.values import Class, Prompt, Tool, text_of

KINDS = {"configs": "config", "prompts": "prompt", "tools": "tool", "tactics": "tactic", "proxies": "proxy"}


class Address(NamedTuple):
    """`package` is a name or an alias."""

    package: str
    key: str


class Library:
    """The first registry is the one in force. A name that only the others know works under those roots."""

    def __init__(self, files: Files, registries: tuple[Registry, ...]) -> None:
        self.files, self.registries, self.registry = files, registries, registries[0]
        self.root = self.registry.root

    def address(self, url: str, section: str) -> Address | None:
        """None for a URL that cannot mean this section. A bare key is the root package's, whoever writes it."""
        prefix, colon, key = url.partition(":")
        if not colon:
            return Address(self.root.name, url)
        if prefix.endswith(f".{section}"):
            return Address(prefix.removesuffix(f".{section}"), key)
        # LLLM makes the section by adding an `s` to the kind, so the short form never finds a `proxy`.
        return Address(prefix, key) if "." not in prefix and section != "proxies" else None

    def find(self, url: str, section: str) -> Resource | None:
        return next(filter(None, (place.find(section, key) for place, key in self._places(url, section))), None)

    def is_open(self, url: str, section: str) -> bool:
        return (
            self.registry.is_partial
            or any(place.is_open(section, key) for place, key in self._places(url, section))
            or self._others_may_have(url, section)
            or self.is_extended(section, url)
            or (section == "tactics" and defines_early_tactic(self.python_mentioning("Tactic"), url))
        )

    def mishap(self, url: str, section: str) -> str | None:
        return next(filter(None, (place.mishap(section, key) for place, key in self._places(url, section))), None)

    def is_extended(self, section: str, url: str = "") -> bool:
        """Whether the project's own code may register this URL, or without one, anything of this kind."""
        calls = REGISTERING_CALLS[section]
        return may_register(self.python_mentioning(*calls), calls, url if section in ("configs", "tools") else "")

    def python_mentioning(self, *words: str) -> list[PythonModule]:
        folders = dict.fromkeys(registry.root.folder for registry in self.registries)
        homes = (folder.parent if folder.name == "template" else folder for folder in folders)
        return [module for folder in homes for module in modules_mentioning(self.files, folder, *words)]

    def everything(self, section: str) -> Iterator[Resource]:
        for package in self.registry.packages:
            yield from self.discovery(package).everything(section)

    def discovery(self, package: Package) -> Discovery:
        return Discovery(self.files, package, tuple(dict.fromkeys((self.root.folder, package.folder))))

    def short_url(self, resource: Resource) -> str:
        """The shortest spelling that finds a resource. A bare one would not do once another package is the root."""
        label = self.registry.label(resource.package)
        is_only_root = all(registry.root.folder == self.root.folder for registry in self.registries)
        if resource.package is self.root and is_only_root and ":" not in resource.key:
            return resource.key
        return self.full_url(resource) if "." in label else f"{label}:{resource.key}"

    def full_url(self, resource: Resource) -> str:
        return f"{self.registry.label(resource.package)}.{resource.section}:{resource.key}"

    def symbol(self, resource: Resource, name: str) -> Symbol:
        kind, value = KINDS[resource.section], resource.value
        if isinstance(value, Path):
            return file_symbol(kind, name, value)
        summary = _summary(value) or ""
        return Symbol(
            kind, name, value.defined.span, lambda: self._describe(resource), summary, rename_refusal=NAMED_IN_PYTHON
        )

    def _describe(self, resource: Resource) -> Description:
        value, blocks = resource.value, Description([Note(code(self.full_url(resource)))])
        if isinstance(value, Path):
            return blocks
        if summary := _summary(value):
            blocks.append(Quote(summary))
        if isinstance(value, Class) and (group := value.agent_group):
            blocks.append(Note(f"Needs the agents {code_list((name.value for name in group), most=20)}."))
        return blocks if isinstance(value, Prompt) and summary else [*blocks, *value.defined.describe()]

    def _places(self, url: str, section: str) -> Iterator[tuple[Discovery, str]]:
        if address := self.address(url, section):
            for package in reversed(self.registry.named.get(address.package, [])):
                yield self.discovery(package), address.key

    def _others_may_have(self, url: str, section: str) -> bool:
        others = [Library(self.files, (registry,)) for registry in self.registries[1:]]
        return any(other.find(url, section) or other.is_open(url, section) for other in others)


def _summary(value: Prompt | Tool | Class) -> str | None:
    if isinstance(value, Class):
        return text_of(value.attribute("_proxy_description"))
    return value.text if isinstance(value, Prompt) else value.description
