"""The configs that a `base` may name."""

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
from ..resolve.resources import Library
from .resources import ResourceScope
from .url_advice import NO_ADVICE, advice_for, as_key

_FIT_FOR_A_FILE = re.compile(r"\w[\w /.-]*\w")


class BaseScope(ResourceScope):
    """`describe` tells of the config that holds the `base`, whose merged result is what its reader wants to see."""

    def __init__(self, library: Library, holder: Path, describe: Callable[[], Description] | None = None) -> None:
        super().__init__(library, "configs")
        self.holder, self.describe = holder, describe

    def find(self, name: str) -> Symbol | None:
        symbol = super().find(name)
        return symbol and replace(symbol, describe=self.describe)

    def candidates(self, typed: str) -> Iterator[Symbol]:
        """None that would close a cycle."""
        excluded = {self.holder, *(path for _, path in descendants_of(self.library, self.holder))}
        return (symbol for symbol in super().candidates(typed) if symbol.span.path not in excluded)

    def unresolved_finding(self, reference: Reference) -> Finding:
        advice = advice_for(self.library, reference.name, "configs")
        if advice.meant and self._closes_cycle(advice.meant):
            advice = NO_ADVICE
        return self.make_finding(reference, f"There is no config {code(reference.name)}.", advice.meant, advice.reason)

    def extra_fixes(self, reference: Reference) -> Iterator[Fix]:
        root = self.library.root
        package, key = self.library.address(reference.name, "configs") or ("", "")
        if package != root.name or not _FIT_FOR_A_FILE.fullmatch(key) or as_key(key) != key:
            return
        if place := next(self.library.discovery(root).places("configs", key), None):
            mount, rest = place
            created = NewFile(mount.folder / f"{rest}.yaml", "global: {}" + reference.scalar.source.newline)
            yield Fix(f"Create the config {code(key)}", new_files=(created,))

    def name_after_move(self, reference: Reference, moved: Callable[[Path], Path]) -> str | None:
        resource = self.library.find(reference.name, "configs")
        if resource is None or not isinstance(resource.value, Path):
            return None
        new_path = moved(resource.value)
        if (key := resource.package.config_key(new_path, moved)) is not None:
            return reference.name.removesuffix(resource.key) + key
        for package in self.library.registry.packages:
            if (key := package.config_key(new_path, moved)) is not None:
                return self.library.short_url(resource._replace(package=package, key=key))
        return None

    def _closes_cycle(self, name: str) -> bool:
        symbol = self.find(name)
        documents = Chain(self.library, symbol.span.path).documents if symbol else []
        return any(document.source.path == self.holder for document in documents)
