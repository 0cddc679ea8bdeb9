"""What an item of an agent's `tools` can mean: a function, a tactic's method or a proxy."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from agent_config_ls.model.wording import code, code_list, nearest

from ..python.discovery import Resource
from ..python.values import Class, TacticTool, Tool
from .resources import KINDS, Library

TOOL_SECTIONS = ("tools", "tactics", "proxies")
UNKNOWN_HOME = ""
_SECTION_WORDS = {word: section for section in TOOL_SECTIONS for word in (section, KINDS[section])}


class Item(NamedTuple):
    """`prefix:key#selector`, of which only the key is always there."""

    prefix: str | None
    key: str
    selector: str | None

    @classmethod
    def parse(cls, text: str) -> Item:
        url, mark, selector = text.partition("#")
        prefix, colon, key = url.partition(":")
        return cls(prefix if colon else None, key if colon else url, selector if mark else None)

    @property
    def url(self) -> str:
        return self.key if self.prefix is None else f"{self.prefix}:{self.key}"

    @property
    def sections(self) -> tuple[str, ...]:
        """Those that it is tried in. With none named, it is never a proxy."""
        section = _SECTION_WORDS.get((self.prefix or "").rpartition(".")[2])
        return (section,) if section else ("tools", "tactics")

    @property
    def names_only_a_section(self) -> bool:
        return self.prefix in _SECTION_WORDS

    @property
    def is_relative(self) -> bool:
        return self.prefix is None or self.names_only_a_section

    def look_ups(self, home: str | None) -> Iterator[tuple[str, str]]:
        """Each section with the URLs that are tried there, in order. `home` is the package of the agent's prompt."""
        for section in self.sections:
            if home and self.is_relative:
                # LLLM cuts the prompt's namespace at its first dot, even one inside the package's name.
                yield section, f"{home.partition('.')[0]}.{section}:{self.key}"
            yield section, self.url


class Reading(NamedTuple):
    """One way to take an item. `fault` says why it cannot be used so; `meant` is a selector that would work."""

    resource: Resource
    method: TacticTool | None = None
    fault: str = ""
    meant: str | None = None

    @property
    def tool_name(self) -> str | None:
        """The name that the model sees."""
        if self.method and self.method.name:
            return re.sub(r"[^a-zA-Z0-9_-]+", "_", self.method.name).strip("_")
        return self.resource.value.name if isinstance(self.resource.value, Tool) else None


def readings_of(library: Library, item: Item, home: str | None) -> list[Reading]:
    """At most one for each section."""
    found: dict[str, Resource] = {}
    for section, url in item.look_ups(home):
        if section not in found and (resource := library.find(url, section)):
            found[section] = resource
    return [_reading(resource, item.selector) for resource in found.values()]


def _reading(resource: Resource, selector: str | None) -> Reading:
    value, name = resource.value, code(resource.key)
    if resource.section == "tactics" and isinstance(value, Class):
        return _method_reading(resource, value, selector)
    if selector is not None:
        return Reading(resource, fault=f"{name} is not a tactic, so it takes no `#`.", meant="")
    if isinstance(value, Tool) and not value.is_callable:
        return Reading(resource, fault=f"{name} is a `Function` with no callable.")
    return Reading(resource)


def _method_reading(resource: Resource, tactic: Class, selector: str | None) -> Reading:
    methods, name = tactic.tactic_tools(), code(resource.key)
    if method := _selected(methods, selector):
        fault = f"The `@tactictool` on {code(method.method)} has no `config=`, so it cannot be called."
        return Reading(resource, method, "" if method.has_config else fault)
    tool_names = [method.name for method in methods if method.name]
    if tactic.is_uncertain or len(tool_names) < len(methods):
        return Reading(resource)
    if not methods:
        return Reading(resource, fault=f"The tactic {name} has no `@tactictool` method.")
    if not selector:
        choices = code_list((f"#{tool_name}" for tool_name in tool_names), "or")
        return Reading(resource, fault=f"Pick a tool of the tactic {name} with {choices}.")
    fault = f"The tactic {name} has no tool {code(selector)}, only {code_list(tool_names)}."
    return Reading(resource, fault=fault, meant=nearest(selector, [*tool_names, *(one.method for one in methods)]))


def _selected(methods: list[TacticTool], selector: str | None) -> TacticTool | None:
    if selector is None and len(methods) == 1:
        return methods[0]
    for method in methods:
        spellings = [method.name or method.method, method.method, *([None, "root"] if method.method == "call" else [])]
        if selector in spellings:
            return method
    return None
