"""The scope of the configs that a `base` may name."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from agent_config_ls.model.description import Description
from agent_config_ls.model.findings import Finding, Fix, NewFile
from agent_config_ls.model.symbols import Reference, Symbol
from agent_config_ls.model.wording import code

from ..resolve.inheritance import Chain, descendants_of
from ..resolve.resources import ResourceIndex
from .resources import ResourceScope
from .url_advice import advice_for, path_as_key

# A key that makes a reasonable file name, such as `team/shared-v1.2`.
_KEY_FIT_FOR_A_FILE = re.compile(r"\w[\w /.-]*\w")


class BaseScope(ResourceScope):
    """The bases that the config at `config_path` may have.

    `describe` gives the hover of a base. It tells of the config that holds the `base`, since the
    merged result is what its reader wants to see.
    """

    def __init__(
        self, resources: ResourceIndex, config_path: Path, describe: Callable[[], Description] | None = None
    ) -> None:
        super().__init__(resources, "configs")
        self.rule = "unknown-base"
        self.config_path = config_path
        self.describe = describe

    def find(self, name: str) -> Symbol | None:
        symbol = super().find(name)
        if symbol is None:
            return None
        return replace(symbol, describe=self.describe)

    def candidates(self, typed: str) -> Iterator[Symbol]:
        """Every config but those that would close a cycle."""
        excluded = {descendant.path for descendant in descendants_of(self.resources, self.config_path)}
        excluded.add(self.config_path)
        return (symbol for symbol in super().candidates(typed) if symbol.span.path not in excluded)

    def unresolved_finding(self, reference: Reference) -> Finding:
        problem = f"There is no config {code(reference.name)}."
        advice = advice_for(self.resources, reference.name, "configs")
        if advice.suggestion and self._closes_cycle(advice.suggestion):
            return self.make_finding(reference, problem)
        return self.make_finding(reference, problem, advice.suggestion, advice.reason)

    def extra_fixes(self, reference: Reference) -> list[Fix]:
        """A fix that creates the missing config, if it belongs in the root package."""
        root = self.resources.root
        address = self.resources.address(reference.name, "configs")
        if address is None or address.package_name != root.name:
            return []
        key = address.key
        if not _KEY_FIT_FOR_A_FILE.fullmatch(key) or path_as_key(key) != key:
            return []
        locations = list(self.resources.discovery(root).key_locations("configs", key))
        if not locations:
            return []
        mount, relative_key = locations[0]
        new_file = NewFile(mount.folder / f"{relative_key}.yaml", "global: {}" + reference.scalar.source.newline)
        return [Fix(f"Create the config {code(key)}", new_files=(new_file,))]

    def _closes_cycle(self, url: str) -> bool:
        base_path = self.resources.find_config(url)
        if base_path is None:
            return False
        chain = Chain(self.resources, base_path)
        return any(document.source.path == self.config_path for document in chain.documents)
