"""Renaming a resource: which part of its key is its own name, and where Python writes that name."""

from __future__ import annotations

import re
from functools import partial
from pathlib import Path

from agent_config_ls.model.editing import set_text
from agent_config_ls.model.findings import Edit
from agent_config_ls.model.rename_refusals import may_also_use
from agent_config_ls.model.symbols import FoundScope, Reference, Symbol, file_symbol
from agent_config_ls.model.wording import code

from ..catalog import KIND_BY_SECTION
from ..python.discovery import Resource
from ..python.module_scan import tool_key
from ..python.name_uses import ACTIVE_PROXY, ANY_RESOURCE, TACTIC_TOOL_CONFIG, TOOL_ITEM
from ..python.values import Class, Prompt, TacticTool, Text, Tool, as_text
from ..resolve.resources import ResourceIndex
from .unfollowed import looks_up_computed_names, unfollowed_strings, unparsable_module_refusal

_PATH_LIKE_NAME = re.compile(r"\w[\w.-]*(?:/\w[\w.-]*)*")
_PLAIN_NAME = re.compile(r"\w[\w-]*")
_WHERE_NAMED_BY_SECTION = {
    "prompts": "its `path` argument",
    "tools": "its `name` argument",
    "tactics": "its `name` attribute",
    "proxies": "the `path` of its `@ProxyRegistrator`",
}
# The kinds of lookup in Python that may find a resource of a section, beside the section's own.
_OTHER_KINDS_BY_SECTION = {
    "configs": (TACTIC_TOOL_CONFIG,),
    "tools": (TOOL_ITEM,),
    "tactics": (TOOL_ITEM,),
    "proxies": (ACTIVE_PROXY,),
}


def key_name_reference(resources: ResourceIndex, resource: Resource, reference: Reference, url: str) -> Reference:
    """The reference to a resource's own name, at the end of the `url` with which a reference starts.

    It is the reference itself if that name cannot be renamed.
    """
    symbol = _own_name(resource)
    if symbol is None or not url.endswith(symbol.name):
        return reference
    end = (reference.part or (0, 0))[0] + len(url)
    return Reference(reference.scalar, _KeyNameScope(resources, resource, symbol), (end - len(symbol.name), end))


def selector_reference(resources: ResourceIndex, tactic: Resource, method: TacticTool, item: Reference) -> Reference:
    """The reference to the tool's name or the method's after the `#` of an item, or else the item itself."""
    selector = item.name.partition("#")[2]
    symbol = None
    if selector == method.name:
        symbol = _literal_symbol("tool", method.name_argument)
    elif selector == method.method_name and selector != "call":
        symbol = method.definition.symbol(selector)
    if symbol is None:
        return item
    end = len(item.scalar.value)
    return Reference(item.scalar, _SelectorScope(resources, tactic, symbol), (end - len(selector), end))


def rename_advice(resource: Resource) -> str:
    """Why a rename cannot start at a resource's variable, function or class, and what to do instead."""
    kind = KIND_BY_SECTION[resource.section]
    where = _WHERE_NAMED_BY_SECTION[resource.section]
    if _own_name(resource) is None:
        return f"This {kind} is named by {where}, which is computed or comes from a variable. Change it by hand."
    return f"Configs name this {kind} by {where}. Start the rename there, or in a config."


def selector_advice(method: TacticTool) -> str:
    """The same as `rename_advice`, for a tactic's tool."""
    if _literal_symbol("tool", method.name_argument) is None:
        return "This tool is named by its `@tactictool`, where the name is computed. Change it by hand."
    return "This tool is named by its `@tactictool`. Start the rename at that name, or after a `#` that has it."


class _KeyNameScope(FoundScope):
    """The own name of one resource."""

    def __init__(self, resources: ResourceIndex, resource: Resource, symbol: Symbol) -> None:
        super().__init__(symbol)
        self.resources = resources
        self.resource = resource

    def edit_for_rename(self, reference: Reference, name: str) -> Edit | None:
        assert reference.part is not None
        start, end = reference.part
        text = name
        if self.resource.section == "tools":
            start = end - len(self.resource.key)
            text = self._new_key(name)
        is_all_of_it = (start, end) == (0, len(reference.scalar.value))
        return set_text(reference.scalar, text, None if is_all_of_it else (start, end))

    def new_name_refusal(self, name: str) -> str | None:
        section = self.resource.section
        kind = KIND_BY_SECTION[section]
        if section in ("configs", "prompts"):
            if not _PATH_LIKE_NAME.fullmatch(name):
                return f"{code(name)} cannot be part of a {kind}'s key. Use letters, digits, `_`, `-`, `.` and `/`."
        elif not _PLAIN_NAME.fullmatch(name):
            return f"{code(name)} cannot be part of a {kind}'s key. Use letters, digits, `_` and `-`."
        key = self._new_key(name)
        if self.resources.discovery(self.resource.package).find(section, key) is not None:
            return f"The {kind} {code(key)} already exists."
        return self._unfollowed_use_refusal()

    def _new_key(self, name: str) -> str:
        resource = self.resource
        origin = None
        if resource.section == "tools":
            origin = self.resources.discovery(resource.package).origin("tools", resource.key)
        if origin is not None:
            return origin.mount.key_prefix + tool_key(origin.stem, name)
        return resource.key.removesuffix(self.symbol.name) + name

    def _unfollowed_use_refusal(self) -> str | None:
        """The refusal for a string in Python that may be this resource's key or URL, or None if there is none."""
        name = self.symbol.name
        section = self.resource.section
        kinds = (section, ANY_RESOURCE, *_OTHER_KINDS_BY_SECTION.get(section, ()))
        # A plain word is taken for the name only where some lookup may be handed anything.
        takes_plain_words = looks_up_computed_names(self.resources, kinds)
        file_name = self.resource.value.name if isinstance(self.resource.value, Path) else None
        for string in unfollowed_strings(self.resources, name.rpartition("/")[2]):
            if string.inner_span.identity == self.symbol.span.identity:
                continue
            url = string.value.partition("#")[0]
            is_url = url.rpartition(":")[2] == self.resource.key and not _PLAIN_NAME.fullmatch(string.value)
            is_file = string.value.rpartition("/")[2] == file_name
            if is_url or is_file or (takes_plain_words and string.value in (name, self.resource.key)):
                return may_also_use(string.span, name)
        return unparsable_module_refusal(self.resources, name, self.resource.key)


class _SelectorScope(FoundScope):
    """The name of one tool of a tactic, or of its method."""

    def __init__(self, resources: ResourceIndex, tactic: Resource, symbol: Symbol) -> None:
        super().__init__(symbol)
        self.resources = resources
        self.tactic = tactic

    def new_name_refusal(self, name: str) -> str | None:
        assert isinstance(self.tactic.value, Class)
        taken = ["root"]
        for method in self.tactic.value.tactic_tools():
            if self.symbol.name not in (method.name, method.method_name):
                taken += [method.name or "", method.method_name]
        if name in taken:
            return f"{code('#' + name)} already selects a tool of the tactic {code(self.tactic.key)}."
        selector = f"#{self.symbol.name}"
        for string in unfollowed_strings(self.resources, selector):
            if string.value.endswith(selector):
                return may_also_use(string.span, self.symbol.name)
        return unparsable_module_refusal(self.resources, self.symbol.name, selector)


def _own_name(resource: Resource) -> Symbol | None:
    """The symbol for the end of a resource's key, where that is written. None unless it is written just for that."""
    kind = KIND_BY_SECTION[resource.section]
    value = resource.value
    if isinstance(value, Path):
        return _config_name(resource, value)
    if isinstance(value, Prompt):
        return _literal_symbol(kind, value.path)
    if isinstance(value, Tool):
        if value.name_argument is None:
            return value.definition.symbol(value.definition.binding.name)
        return _literal_symbol(kind, value.name_argument)
    declared_key = value.attribute("name" if resource.section == "tactics" else "_proxy_path")
    if declared_key is None:
        return value.definition.symbol(value.node.name)
    return _literal_symbol(kind, as_text(declared_key))


def _literal_symbol(kind: str, text: Text | None) -> Symbol | None:
    if text is None or text.span is None or text.is_shared:
        return None
    return Symbol(kind, text.value, text.span)


def _config_name(config: Resource, path: Path) -> Symbol | None:
    """The symbol for a config's path in its folder, which is renamed by moving the file."""
    for mount in reversed(config.package.mounts["configs"]):
        if path.is_relative_to(mount.folder) and config.key.startswith(mount.key_prefix):
            symbol = file_symbol("config", config.key.removeprefix(mount.key_prefix), path)
            symbol.rename_refusal = ""
            symbol.path_for_name = partial(_config_path, mount.folder, path.suffix)
            return symbol
    return None


def _config_path(folder: Path, suffix: str, name: str) -> Path:
    return folder / f"{name.removesuffix(suffix)}{suffix}"
