"""Scopes for the URLs of configs, prompts and tactics, and for the aliases inside them."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import WARNING, Finding, Related
from agent_config_ls.model.symbols import Reference, Scope, Symbol
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Scalar

from ..locate.packages import SECTIONS
from ..resolve.resources import KINDS, Library
from .url_advice import advice_for

_STAGES = {"configs": "Resolving this config", "prompts": "Building the agent", "tactics": "Building the tactic"}


class ResourceScope(Scope):
    def __init__(self, library: Library, section: str) -> None:
        self.library, self.section, self.kind = library, section, KINDS[section]
        self.rule = "unknown-base" if section == "configs" else f"unknown-{self.kind}"
        self.consequence = f"{_STAGES[section]} raises a KeyError."

    def find(self, name: str) -> Symbol | None:
        resource = self.library.find(name, self.section)
        return resource and self.library.symbol(resource, name)

    def candidates(self, typed: str) -> Iterator[Symbol]:
        """In their shortest spelling, unless another is being typed."""
        library = self.library
        prefix, colon, _ = typed.partition(":")
        address = library.address(typed, self.section) if colon else None
        typed_packages = library.registry.named.get(address.package, []) if address else []
        spell = library.full_url if "." in prefix and "/" not in prefix else library.short_url
        for resource in library.everything(self.section):
            name = f"{prefix}:{resource.key}" if resource.package in typed_packages else spell(resource)
            yield library.symbol(resource, name)

    def may_exist(self, name: str) -> bool:
        return self.library.is_open(name, self.section)

    def check(self, reference: Reference) -> Finding | None:
        return self._captured_by_root(reference) or super().check(reference)

    def unresolved_finding(self, reference: Reference) -> Finding:
        advice = advice_for(self.library, reference.name, self.section)
        return self.make_finding(
            reference, f"There is no {self.kind} {code(reference.name)}.", advice.meant, advice.reason
        )

    def _captured_by_root(self, reference: Reference) -> Finding | None:
        """A dependency's bare name that both it and the root package have."""
        library, name = self.library, reference.name
        holder = library.registry.owner(reference.scalar.source.path)
        if holder is None or holder is library.root or ":" in name:
            return None
        used, intended = self.find(name), library.discovery(holder).find(self.section, name)
        if used is None or intended is None:
            return None
        message = (
            f"The bare name {code(name)} is looked up in the root package, so {code(holder.name)} gets the root's "
            f"{self.kind} and not its own. It should say {code(f'{holder.name}:{name}')}."
        )
        related = (Related(used.span, "This one is used."),)
        return Finding("captured-by-root", WARNING, reference.span, message, related=related)


class AliasScope(Scope):
    kind = "alias"

    def __init__(self, library: Library, alias: str) -> None:
        self.library, self.alias = library, alias

    def find(self, name: str) -> Symbol | None:
        spans = (registry.aliases[name] for registry in self.library.registries if name in registry.aliases)
        return next((Symbol(self.kind, name, span) for span in spans), None)

    def new_name_refusal(self, name: str) -> str | None:
        if any(name in registry.named for registry in self.library.registries) or name in (*SECTIONS, *KINDS.values()):
            return f"{code(name)} already names a package or a section."
        endings = [":", *(f".{section}:" for section in SECTIONS)]
        if users := self.library.python_mentioning(*(quote + self.alias + end for quote in "\"'" for end in endings)):
            file = code(users[0].source.path.name)
            return f"{file} uses this alias too, and Python is not rewritten. Change it there first."
        return None


def alias_reference(library: Library, url: Scalar) -> Iterator[Reference]:
    prefix, colon, _ = url.value.partition(":")
    alias = prefix.rpartition(".")[0] or prefix
    if colon and any(alias in registry.aliases for registry in library.registries):
        yield Reference(url, AliasScope(library, alias), (0, len(alias)), is_secondary=True)
