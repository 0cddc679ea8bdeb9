"""The scope of the URLs of configs, prompts and tactics."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from agent_config_ls.model.findings import WARNING, Finding, Fix, Related
from agent_config_ls.model.symbols import Reference, Scope, Symbol, file_symbol
from agent_config_ls.model.wording import code

from ..catalog import KIND_BY_SECTION
from ..locate.packages import Package
from ..python.discovery import Resource
from ..resolve.resources import ResourceIndex
from .hovers import describe_resource, summary_of
from .key_moves import url_after_move
from .key_names import key_name_reference, rename_advice
from .new_prompts import prompt_fixes
from .url_advice import advice_for

_RULE_BY_SECTION = {
    "configs": "unknown-config",
    "prompts": "unknown-prompt",
    "tactics": "unknown-tactic",
    "tools": "unknown-tool",
    "proxies": "unknown-proxy",
}
_CONSEQUENCE_BY_SECTION = {
    "configs": "`resolve_config` raises a KeyError.",
    "prompts": "Building the agent raises a KeyError.",
    "tactics": "Building the tactic raises a KeyError.",
}


class ResourceScope(Scope):
    """The resources of one section, by any of their spellings. `consequence` is for a name outside a config."""

    def __init__(self, resources: ResourceIndex, section: str, consequence: str = "") -> None:
        self.resources = resources
        self.section = section
        self.kind = KIND_BY_SECTION[section]
        self.rule = _RULE_BY_SECTION[section]
        self.consequence = consequence or _CONSEQUENCE_BY_SECTION[section]

    def find(self, name: str) -> Symbol | None:
        resource = self.resources.find(name, self.section)
        if resource is None:
            return None
        return resource_symbol(self.resources, resource, name)

    def candidates(self, typed: str) -> Iterator[Symbol]:
        """Every resource of the section, in its shortest spelling unless another is being typed."""
        prefix = typed.partition(":")[0]
        typed_packages = self._packages_named_in(typed)
        is_typing_full_url = "." in prefix and "/" not in prefix
        for resource in self.resources.all_in(self.section):
            if resource.package in typed_packages:
                name = f"{prefix}:{resource.key}"
            elif is_typing_full_url or (self.section == "proxies" and resource.package is not self.resources.root):
                name = self.resources.full_url(resource)
            else:
                name = self.resources.short_url(resource)
            yield resource_symbol(self.resources, resource, name)

    def may_exist(self, name: str) -> bool:
        return self.resources.may_exist(name, self.section)

    def check(self, reference: Reference) -> Finding | None:
        return self._captured_by_root_finding(reference) or super().check(reference)

    def unresolved_finding(self, reference: Reference) -> Finding:
        advice = advice_for(self.resources, reference.name, self.section)
        problem = f"There is no {self.kind} {code(reference.name)}."
        return self.make_finding(reference, problem, advice.suggestion, advice.reason)

    def extra_fixes(self, reference: Reference) -> list[Fix]:
        if self.section != "prompts":
            return []
        return prompt_fixes(self.resources, reference)

    def name_after_move(self, reference: Reference, moved: Callable[[Path], Path]) -> str | None:
        return url_after_move(self.resources, reference.name, self.section, moved)

    def renamed_part(self, reference: Reference) -> Reference:
        resource = self.resources.find(reference.name, self.section)
        if resource is None:
            return reference
        return key_name_reference(self.resources, resource, reference, reference.name)

    def _packages_named_in(self, url: str) -> list[Package]:
        """The packages that the part of a URL before its colon names. A bare key names none."""
        if ":" not in url:
            return []
        address = self.resources.address(url, self.section)
        if address is None:
            return []
        return self.resources.registry.packages_by_name.get(address.package_name, [])

    def _captured_by_root_finding(self, reference: Reference) -> Finding | None:
        """A finding for a dependency's bare name that both it and the root package have, or None for any other."""
        name = reference.name
        package = self.resources.registry.package_of_config(reference.scalar.source.path)
        if package is None or package is self.resources.root or ":" in name:
            return None
        used = self.find(name)
        intended = self.resources.discovery(package).find(self.section, name)
        if used is None or intended is None:
            return None
        qualified_name = f"{package.name}:{name}"
        message = (
            f"The bare name {code(name)} is looked up in the root package, so {code(package.name)} gets the root's "
            f"{self.kind} and not its own. Write {code(qualified_name)}."
        )
        related = (Related(used.span, "This one is used."),)
        return Finding("captured-by-root", WARNING, reference.span, message, related=related)


def resource_symbol(resources: ResourceIndex, resource: Resource, name: str) -> Symbol:
    """The symbol of a resource, under one of its spellings."""
    kind = KIND_BY_SECTION[resource.section]
    value = resource.value
    if isinstance(value, Path):
        return file_symbol(kind, name, value)
    describe = partial(describe_resource, resources, resource)
    summary = summary_of(value) or ""
    return Symbol(kind, name, value.definition.span, describe, summary, rename_refusal=rename_advice(resource))
