"""The scope of the items in an agent's `tools`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from agent_config_ls.model.description import Description, Quote
from agent_config_ls.model.findings import ERROR, Finding
from agent_config_ls.model.python_imports import NAMED_IN_PYTHON
from agent_config_ls.model.symbols import Reference, Scope, Symbol
from agent_config_ls.model.wording import code, code_list

from ..python.discovery import Resource
from ..python.values import Class, Tool
from ..resolve.resources import Library
from ..resolve.tool_targets import TOOL_SECTIONS, UNKNOWN_HOME, Item, Reading, readings_of
from .url_advice import Advice, advice_for


class ToolScope(Scope):
    """`home` is the package of the agent's prompt: None for an inline one, or `UNKNOWN_HOME`."""

    kind, rule, consequence = "tool", "unknown-tool", "The agent's first turn fails."

    def __init__(self, library: Library, home: str | None) -> None:
        self.library, self.home = library, home

    def tool_name(self, text: str) -> str | None:
        return next((reading.tool_name for reading in self._usable(text)), None)

    def is_proxy(self, text: str) -> bool:
        return any(reading.resource.section == "proxies" for reading in self._usable(text))

    def find(self, name: str) -> Symbol | None:
        readings = self._usable(name) or self._readings(name)
        return self._symbol(readings[0], name) if readings else None

    def candidates(self, typed: str) -> Iterator[Symbol]:
        prefix = Item.parse(typed).prefix
        for section in TOOL_SECTIONS:
            for resource in self.library.everything(section):
                yield from self._offers(resource, self._url_for(resource, prefix))

    def may_exist(self, name: str) -> bool:
        item = Item.parse(name)
        if item.is_relative and self.home == UNKNOWN_HOME:
            return True
        settled = [reading.resource.section for reading in self._readings(name)]
        look_ups = ((section, url) for section, url in item.look_ups(self.home) if section not in settled)
        return any(self.library.is_open(url, section) for section, url in look_ups)

    def check(self, reference: Reference) -> Finding | None:
        usable = self._usable(reference.name)
        if len(usable) > 1:
            return self._ambiguous(reference, usable)
        if usable or self.may_exist(reference.name):
            return None
        readings = self._readings(reference.name)
        return self._unusable(reference, readings[-1]) if readings else self.unresolved_finding(reference)

    def unresolved_finding(self, reference: Reference) -> Finding:
        item = Item.parse(reference.name)
        reason, meant = self._advice(item, reference.name.removeprefix(item.url))
        if self.home is None and item.names_only_a_section:
            reason = "This form starts at the package of the agent's prompt, and an inline prompt has none."
        elif item.names_only_a_section:
            reason = f"This form is looked up only in {code(self.home)}, the package of the agent's prompt."
        return self.make_finding(reference, f"There is no tool {code(item.url)}.", meant, reason)

    def _advice(self, item: Item, ending: str) -> Advice:
        proxy = next((proxy for proxy in self.library.everything("proxies") if proxy.key == item.key), None)
        if proxy and "proxies" not in item.sections:
            return Advice("A proxy is found only by its full URL.", self.library.full_url(proxy))
        advices = [advice_for(self.library, url, section) for section, url in item.look_ups(self.home)]
        for reason, meant in advices:
            if meant and self._usable(meant + ending):
                return Advice(reason, meant + ending)
        return Advice(next((advice.reason for advice in advices if advice.reason), ""))

    def _ambiguous(self, reference: Reference, readings: list[Reading]) -> Finding:
        urls = [self.library.full_url(reading.resource) for reading in readings]
        fault = f"{code(reference.name)} is both a tool and a tactic's tool."
        message = f"{fault} {self.consequence} Write {code_list(urls, 'or')}."
        return Finding("unusable-tool", ERROR, reference.span, message, tuple(map(reference.change_to, urls)))

    def _unusable(self, reference: Reference, reading: Reading) -> Finding:
        text, url = reference.name, Item.parse(reference.name).url
        meant = None if reading.meant is None else f"{url}#{reading.meant}".removesuffix("#")
        span = reference.span if url == text else reference.scalar.span_of(len(url), len(text))
        return replace(self.make_finding(reference, reading.fault, meant), rule="unusable-tool", span=span)

    def _readings(self, text: str) -> list[Reading]:
        return readings_of(self.library, Item.parse(text), self.home)

    def _usable(self, text: str) -> list[Reading]:
        return [reading for reading in self._readings(text) if not reading.fault]

    def _url_for(self, resource: Resource, typed_prefix: str | None) -> str:
        """The full URL, unless the prefix that is being typed leads to the resource too."""
        if typed_prefix is not None:
            typed = f"{typed_prefix}:{resource.key}"
            if any(reading.resource == resource for reading in self._readings(typed)):
                return typed
        return self.library.full_url(resource)

    def _offers(self, resource: Resource, url: str) -> Iterator[Symbol]:
        value = resource.value
        if resource.section == "tactics" and isinstance(value, Class):
            for method in value.tactic_tools():
                if method.name and method.has_config:
                    yield self._symbol(Reading(resource, method), f"{url}#{method.name}")
        elif not isinstance(value, Tool) or value.is_callable:
            yield self._symbol(Reading(resource), url)

    def _symbol(self, reading: Reading, name: str) -> Symbol:
        method = reading.method
        if method is None:
            return self.library.symbol(reading.resource, name)
        text = method.description or ""

        def describe() -> Description:
            return [*([Quote(text)] if text else []), *method.defined.describe()]

        return Symbol("tool", name, method.defined.span, describe, text, rename_refusal=NAMED_IN_PYTHON)
