"""What an item of an agent's `tools` can mean: a function, a tactic's method or a proxy.

Throughout, `prompt_package` names the package of the agent's prompt, where a relative item is tried
first. It is None for an inline prompt, and `UNKNOWN_PACKAGE` if the prompt cannot be told.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code, code_list

from ..python.discovery import Origin, Resource
from ..python.values import Class, TacticTool, Tool
from .resources import ResourceIndex

UNKNOWN_PACKAGE = ""

# In a tool's URL, LLLM takes a section's name in the singular too.
_SECTION_BY_WORD = {
    "tools": "tools",
    "tool": "tools",
    "tactics": "tactics",
    "tactic": "tactics",
    "proxies": "proxies",
    "proxy": "proxies",
}
_NOT_ALLOWED_IN_TOOL_NAME = re.compile(r"[^a-zA-Z0-9_-]+")


class Lookup(NamedTuple):
    """A URL to try in a section."""

    section: str
    url: str


class ToolItem(NamedTuple):
    """An item of `tools`: `prefix:key#selector`, of which only the key is always there."""

    prefix: str | None
    key: str
    selector: str | None

    @classmethod
    def parse(cls, text: str) -> ToolItem:
        """Split an item as it is written into its parts."""
        url = text
        selector = None
        if "#" in text:
            url, selector = text.split("#", maxsplit=1)
        if ":" not in url:
            return cls(None, url, selector)
        prefix, key = url.split(":", maxsplit=1)
        return cls(prefix, key, selector)

    @property
    def url(self) -> str:
        """The item without its selector."""
        if self.prefix is None:
            return self.key
        return f"{self.prefix}:{self.key}"

    @property
    def sections(self) -> tuple[str, ...]:
        """The sections that the item is tried in. One that names no section is never a proxy."""
        last_word = (self.prefix or "").rpartition(".")[2]
        if last_word in _SECTION_BY_WORD:
            return (_SECTION_BY_WORD[last_word],)
        return ("tools", "tactics")

    @property
    def names_only_a_section(self) -> bool:
        """Whether the prefix is a section with no package, as in `tools:search`."""
        return self.prefix in _SECTION_BY_WORD

    @property
    def is_relative(self) -> bool:
        """Whether the item names no package."""
        return self.prefix is None or self.names_only_a_section

    def lookups(self, prompt_package: str | None) -> Iterator[Lookup]:
        """The URLs that LLLM tries for the item, in order."""
        for section in self.sections:
            if prompt_package and self.is_relative:
                # LLLM cuts the prompt's namespace at its first dot, even one inside the package's name.
                package_name = prompt_package.partition(".")[0]
                yield Lookup(section, f"{package_name}.{section}:{self.key}")
            yield Lookup(section, self.url)


class ToolTarget(NamedTuple):
    """A resource that an item finds, with the selected `method` if it is a tactic.

    If it cannot be used as a tool, `problem` says why. `suggested_selector` is then a selector that
    would work, if one is known: the empty string means that the item should have none.
    """

    resource: Resource
    method: TacticTool | None = None
    problem: str = ""
    suggested_selector: str | None = None

    @property
    def tool_name(self) -> str | None:
        """The name that the model sees, or None for a proxy and for a name that cannot be told."""
        if self.method is not None and self.method.name:
            return _NOT_ALLOWED_IN_TOOL_NAME.sub("_", self.method.name).strip("_")
        if isinstance(self.resource.value, Tool):
            return self.resource.value.name
        return None


def tool_targets(resources: ResourceIndex, text: str, prompt_package: str | None) -> list[ToolTarget]:
    """What an item of `tools` finds, usable or not: at most one target in each section."""
    item = ToolItem.parse(text)
    targets: dict[str, ToolTarget] = {}
    for section, url in item.lookups(prompt_package):
        if section in targets:
            continue
        resource = resources.find(url, section)
        if resource is not None:
            targets[section] = _target(resource, item.selector)
    return list(targets.values())


def usable_tool_targets(resources: ResourceIndex, text: str, prompt_package: str | None) -> list[ToolTarget]:
    """The targets of an item that have no problem. LLLM needs exactly one."""
    return [target for target in tool_targets(resources, text, prompt_package) if not target.problem]


def tool_origins(resources: ResourceIndex, text: str, prompt_package: str | None) -> list[Origin]:
    """The Python files that an item leads to, even if they have mistakes. That of a usable target comes first."""
    usable_sections = [target.resource.section for target in usable_tool_targets(resources, text, prompt_package)]
    origins = []
    for section, url in ToolItem.parse(text).lookups(prompt_package):
        origin = resources.origin(url, section)
        if origin is not None and (section in usable_sections or not usable_sections):
            origins.append(origin)
    return origins


def _target(resource: Resource, selector: str | None) -> ToolTarget:
    value = resource.value
    if resource.section == "tactics" and isinstance(value, Class):
        return _tactic_target(resource, value, selector)
    if selector is not None:
        problem = f"{code(resource.key)} is not a tactic, so it takes no `#`."
        return ToolTarget(resource, problem=problem, suggested_selector="")
    if isinstance(value, Tool) and not value.is_callable:
        return ToolTarget(resource, problem=f"{code(resource.key)} is a `Function` with no implementation.")
    return ToolTarget(resource)


def _tactic_target(resource: Resource, tactic: Class, selector: str | None) -> ToolTarget:
    methods = tactic.tactic_tools()
    selected = _selected_method(methods, selector)
    if selected is not None:
        if selected.has_config:
            return ToolTarget(resource, selected)
        problem = f"The `@tactictool` on {code(selected.method_name)} has no `config=`, so it cannot be called."
        return ToolTarget(resource, selected, problem)

    tool_names = [method.name for method in methods if method.name]
    has_unknown_tools = tactic.is_uncertain or len(tool_names) < len(methods)
    if has_unknown_tools:
        return ToolTarget(resource)
    tactic_name = code(resource.key)
    if not methods:
        return ToolTarget(resource, problem=f"The tactic {tactic_name} has no `@tactictool` method.")
    if not selector:
        choices = code_list([f"#{tool_name}" for tool_name in tool_names], "or")
        return ToolTarget(resource, problem=f"Pick a tool of the tactic {tactic_name} with {choices}.")
    problem = f"The tactic {tactic_name} has no tool {code(selector)}, only {code_list(tool_names)}."
    method_names = [method.method_name for method in methods]
    return ToolTarget(resource, problem=problem, suggested_selector=nearest(selector, tool_names + method_names))


def _selected_method(methods: list[TacticTool], selector: str | None) -> TacticTool | None:
    """The method that a selector picks, by its tool's name or its own, or None if it picks none."""
    if selector is None and len(methods) == 1:
        return methods[0]
    for method in methods:
        if selector in (method.name or method.method_name, method.method_name):
            return method
        # A decorated `call` is the default tool, and is also known as `root`.
        if method.method_name == "call" and selector in (None, "root"):
            return method
    return None
