"""The scope of the items in an agent's `tools`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from agent_config_ls.model.findings import ERROR, Finding
from agent_config_ls.model.symbols import FoundScope, Reference, Scope, Symbol
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.tree import Scalar

from ..catalog import TOOL_SECTIONS
from ..python.discovery import Resource
from ..python.values import Class, Tool
from ..resolve.resources import ResourceIndex
from ..resolve.tool_targets import (
    UNKNOWN_PACKAGE,
    ToolItem,
    ToolTarget,
    tool_origins,
    tool_targets,
    usable_tool_targets,
)
from .hovers import describe_tactic_tool
from .key_moves import url_after_move
from .key_names import key_name_reference, selector_advice, selector_reference
from .resources import resource_symbol
from .url_advice import Advice, advice_for


class _TacticOfToolScope(FoundScope):
    """The one tactic that an item of `tools` leads to."""

    def __init__(self, resources: ResourceIndex, tactic: Resource) -> None:
        super().__init__(resource_symbol(resources, tactic, tactic.key))
        self.resources = resources
        self.tactic = tactic

    def renamed_part(self, reference: Reference) -> Reference:
        return key_name_reference(self.resources, self.tactic, reference, reference.name)


class ToolScope(Scope):
    """The functions, tactic tools and proxies that one agent can list.

    `prompt_package` names the package of the agent's prompt. It is None for an inline prompt, and
    `UNKNOWN_PACKAGE` if it cannot be told.
    """

    kind = "tool"
    rule = "unknown-tool"
    consequence = "The agent's first turn fails."

    def __init__(self, resources: ResourceIndex, prompt_package: str | None) -> None:
        self.resources = resources
        self.prompt_package = prompt_package

    def find(self, name: str) -> Symbol | None:
        """What an item names, even if it cannot be used so."""
        targets = self._usable_targets(name) or self._targets(name)
        if not targets:
            return None
        return self._symbol(targets[0], name)

    def candidates(self, typed: str) -> Iterator[Symbol]:
        typed_prefix = ToolItem.parse(typed).prefix
        for section in TOOL_SECTIONS:
            for resource in self.resources.all_in(section):
                yield from self._usable_symbols(resource, self._url_to_offer(resource, typed_prefix))

    def may_exist(self, name: str) -> bool:
        item = ToolItem.parse(name)
        if item.is_relative and self.prompt_package == UNKNOWN_PACKAGE:
            return True
        # Where the item finds something, even something unusable, LLLM looks no further in that section.
        resolved_sections = [target.resource.section for target in self._targets(name)]
        for section, url in item.lookups(self.prompt_package):
            if section not in resolved_sections and self.resources.may_exist(url, section):
                return True
        return False

    def check(self, reference: Reference) -> Finding | None:
        usable_targets = self._usable_targets(reference.name)
        if len(usable_targets) > 1:
            return self._ambiguous_finding(reference, usable_targets)
        if usable_targets or self.may_exist(reference.name):
            return None
        targets = self._targets(reference.name)
        if targets:
            return self._unusable_finding(reference, targets[-1])
        return self.unresolved_finding(reference)

    def unresolved_finding(self, reference: Reference) -> Finding:
        item = ToolItem.parse(reference.name)
        reason, suggestion = self._advice(item, selector_suffix=reference.name.removeprefix(item.url))
        if item.names_only_a_section:
            reason = self._why_section_prefix_fails()
        return self.make_finding(reference, f"There is no tool {code(item.url)}.", suggestion, reason)

    def name_after_move(self, reference: Reference, moved: Callable[[Path], Path]) -> str | None:
        item = ToolItem.parse(reference.name)
        origins = tool_origins(self.resources, reference.name, self.prompt_package)
        if not origins:
            return None
        url = url_after_move(self.resources, item.url, origins[0].section, moved, origins[0])
        if url is None:
            return None
        return url + reference.name.removeprefix(item.url)

    def renamed_part(self, reference: Reference) -> Reference:
        """The name after the `#`, or else the name in the key."""
        targets = self._usable_targets(reference.name) or self._targets(reference.name)
        if not targets:
            return reference
        item = ToolItem.parse(reference.name)
        method = targets[0].method
        if item.selector and method is not None:
            return selector_reference(self.resources, targets[0].resource, method, reference)
        return key_name_reference(self.resources, targets[0].resource, reference, item.url)

    def tactic_references(self, item: Scalar) -> Iterator[Reference]:
        """The reference to a tactic that lies inside an item which names one of its tools."""
        parsed = ToolItem.parse(item.value)
        if "tactics" not in parsed.sections:
            return
        targets = self._usable_targets(item.value) or self._targets(item.value)
        if targets and targets[0].resource.section == "tactics":
            start = 0 if parsed.selector is not None else len(parsed.url) - len(parsed.key)
            scope = _TacticOfToolScope(self.resources, targets[0].resource)
            yield Reference(item, scope, (start, len(parsed.url)), is_secondary=True)

    def _targets(self, text: str) -> list[ToolTarget]:
        return tool_targets(self.resources, text, self.prompt_package)

    def _usable_targets(self, text: str) -> list[ToolTarget]:
        return usable_tool_targets(self.resources, text, self.prompt_package)

    def _advice(self, item: ToolItem, selector_suffix: str) -> Advice:
        """The advice for an item that finds nothing. It suggests a URL only if that works with the item's selector."""
        if "proxies" not in item.sections:
            for proxy in self.resources.all_in("proxies"):
                if proxy.key == item.key:
                    return Advice("A proxy is found only by its full URL.", self.resources.full_url(proxy))
        advices = [advice_for(self.resources, url, section) for section, url in item.lookups(self.prompt_package)]
        for advice in advices:
            if advice.suggestion and self._usable_targets(advice.suggestion + selector_suffix):
                return Advice(advice.reason, advice.suggestion + selector_suffix)
        for advice in advices:
            if advice.reason:
                return Advice(advice.reason)
        return Advice()

    def _why_section_prefix_fails(self) -> str:
        """Why an item such as `tools:search` finds nothing."""
        if self.prompt_package is None:
            return (
                "With no package name, it is looked up in the system prompt's package, and an inline prompt has none."
            )
        return f"With no package name, it is looked up only in the prompt's package, {code(self.prompt_package)}."

    def _ambiguous_finding(self, reference: Reference, targets: list[ToolTarget]) -> Finding:
        urls = [self.resources.full_url(target.resource) for target in targets]
        problem = f"{code(reference.name)} is both a regular tool and a tactic tool."
        message = f"{problem} {self.consequence} Write {code_list(urls, 'or')}."
        fixes = tuple(reference.change_to(url) for url in urls)
        return Finding("unusable-tool", ERROR, reference.span, message, fixes)

    def _unusable_finding(self, reference: Reference, target: ToolTarget) -> Finding:
        """The finding for a target's problem. It lies on the item's `#selector`, if there is one."""
        text = reference.name
        url = ToolItem.parse(text).url
        suggestion = None
        if target.suggested_selector is not None:
            suggestion = f"{url}#{target.suggested_selector}".removesuffix("#")
        span = reference.span
        if url != text:
            span = reference.scalar.span_of(len(url), len(text))
        finding = self.make_finding(reference, target.problem, suggestion)
        return replace(finding, rule="unusable-tool", span=span)

    def _url_to_offer(self, resource: Resource, typed_prefix: str | None) -> str:
        """The full URL, unless the prefix that is being typed leads to the resource too."""
        if typed_prefix is not None:
            url = f"{typed_prefix}:{resource.key}"
            if any(target.resource == resource for target in self._targets(url)):
                return url
        return self.resources.full_url(resource)

    def _usable_symbols(self, resource: Resource, url: str) -> Iterator[Symbol]:
        """A symbol for each tool that a resource provides: for a tactic, one for each method that can be called."""
        value = resource.value
        if resource.section == "tactics" and isinstance(value, Class):
            for method in value.tactic_tools():
                if method.name and method.has_config:
                    yield self._symbol(ToolTarget(resource, method), f"{url}#{method.name}")
        elif not isinstance(value, Tool) or value.is_callable:
            yield self._symbol(ToolTarget(resource), url)

    def _symbol(self, target: ToolTarget, name: str) -> Symbol:
        method = target.method
        if method is None:
            return resource_symbol(self.resources, target.resource, name)
        describe = partial(describe_tactic_tool, method)
        summary = method.description or ""
        return Symbol("tool", name, method.definition.span, describe, summary, rename_refusal=selector_advice(method))
