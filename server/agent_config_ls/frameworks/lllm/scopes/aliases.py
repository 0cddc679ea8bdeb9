"""The scope of the aliases that manifests give to their dependencies."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from agent_config_ls.model.rename_refusals import may_also_use
from agent_config_ls.model.symbols import Reference, Scope, Symbol
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Scalar

from ..catalog import KIND_BY_SECTION, SECTIONS
from ..resolve.resources import ResourceIndex
from .unfollowed import unfollowed_strings, unparsable_module_refusal


class AliasScope(Scope):
    """The aliases of every root package that loads a file. `alias` is the one that the reference names."""

    kind = "alias"

    def __init__(self, resources: ResourceIndex, alias: str) -> None:
        self.resources = resources
        self.alias = alias

    def find(self, name: str) -> Symbol | None:
        for registry in self.resources.registries:
            if name in registry.aliases:
                return Symbol(self.kind, name, registry.aliases[name])
        return None

    def new_name_refusal(self, name: str) -> str | None:
        names_a_package = any(name in registry.packages_by_name for registry in self.resources.registries)
        names_a_section = name in SECTIONS or name in KIND_BY_SECTION.values()
        if names_a_package or names_a_section:
            return f"{code(name)} already names a package or a section."
        for string in unfollowed_strings(self.resources, self.alias):
            if ":" in string.value and _package_name(string.value) == self.alias:
                return may_also_use(string.span, self.alias)
        return unparsable_module_refusal(self.resources, self.alias, f"{self.alias}:", f"{self.alias}.")


def alias_references(resources: ResourceIndex, urls: Iterable[Scalar]) -> Iterator[Reference]:
    """A reference to the alias at the start of each URL that has one."""
    for url in urls:
        alias = _package_name(url.value)
        if ":" in url.value and any(alias in registry.aliases for registry in resources.registries):
            yield Reference(url, AliasScope(resources, alias), (0, len(alias)), is_secondary=True)


def _package_name(url: str) -> str:
    """`K` for both `K:key` and `K.prompts:key`."""
    prefix = url.partition(":")[0]
    return prefix.rpartition(".")[0] or prefix
