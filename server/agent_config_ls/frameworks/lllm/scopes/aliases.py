"""The scope of the aliases that manifests give to their dependencies."""

from __future__ import annotations

from agent_config_ls.model.symbols import Scope, Symbol
from agent_config_ls.model.wording import code

from ..catalog import KIND_BY_SECTION, SECTIONS
from ..resolve.resources import ResourceIndex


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
        modules = self.resources.python_mentioning(*_url_literal_starts(self.alias))
        if modules:
            file_name = modules[0].source.path.name
            return f"{code(file_name)} uses this alias too, and Python is not rewritten. Change it there first."
        return None


def _url_literal_starts(alias: str) -> list[str]:
    """Every way in which a Python string that holds a URL with this alias can start, such as `"K.prompts:`."""
    starts = []
    for quote in ('"', "'"):
        starts.append(f"{quote}{alias}:")
        starts.extend(f"{quote}{alias}.{section}:" for section in SECTIONS)
    return starts
