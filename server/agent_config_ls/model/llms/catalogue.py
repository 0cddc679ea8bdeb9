"""Looking up models in our index, and in a newer catalogue that a project has installed."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..files import Files
from ..releases import distribution_version, metadata_folder, nearest_installed_package
from .index import Facts, Index, shipped_index
from .naming import Naming

# Completion lists these providers first, and the others by name.
_COMMON_PROVIDERS = ("openai", "anthropic", "gemini", "mistral", "xai", "deepseek", "groq", "cohere")


class Model(NamedTuple):
    """A chat model, and the `prefix` with which a config writes its `name`."""

    provider: str
    prefix: str
    name: str
    facts: Facts

    @property
    def written(self) -> str:
        """The name as the config has it."""
        return self.prefix + self.name


class Catalogue:
    """The models of an index, and the `date` by which they count as retired. `installed_release` has added to it."""

    def __init__(self, index: Index, installed_release: str = "") -> None:
        self.date = index.date
        self.release = index.releases[-1]
        self.installed_release = installed_release
        self.providers = list(index.providers)
        self._rows = index.providers
        self._spellings: dict[tuple[Naming, str], list[str]] = {}

    def lists(self, naming: Naming, written: str) -> bool:
        """Whether a name is valid, even if it is no chat model."""
        readings = naming.readings(written)
        return written in naming.aliases or any(name in self._rows.get(owner, ()) for owner, name in readings)

    def find(self, naming: Naming, written: str) -> Model | None:
        """The chat model of a name, or None if there is none."""
        for provider, name in naming.readings(written):
            row = self._rows.get(provider, {}).get(name)
            if row is not None:
                return Model(provider, written.removesuffix(name), name, Facts(*row))
        return None

    def is_retired(self, model: Model) -> bool:
        """Whether a model's retirement date is no later than the catalogue's. With no date, whether it was dropped."""
        if model.facts.retirement_date:
            return model.facts.retirement_date <= self.date
        return bool(model.facts.dropped_in)

    def successor(self, naming: Naming, model: Model) -> Model | None:
        """The first of a model's successors that is not retired, with the same prefix. None if there is none."""
        seen = {model.name}
        successor: Model | None = model
        while successor is not None and successor.facts.successor not in seen:
            seen.add(successor.facts.successor)
            successor = self.find(naming, model.prefix + successor.facts.successor)
            if successor is not None and not self.is_retired(successor):
                return successor
        return None

    def spellings(self, naming: Naming, providers: Iterable[str] | None = None) -> list[str]:
        """The naming's aliases, and every way to write the chat models of some providers, by default of all."""
        if providers is None:
            providers = [*_COMMON_PROVIDERS, *self.providers] if naming.takes_prefix else naming.bare
        spellings = list(naming.aliases)
        for provider in dict.fromkeys(providers):
            spellings += self._spellings_of(naming, provider)
        return spellings

    def _spellings_of(self, naming: Naming, provider: str) -> list[str]:
        """The ways to write one provider's chat models, newest first."""
        if (naming, provider) not in self._spellings:
            spellings = []
            for name, row in self._rows.get(provider, {}).items():
                if row is not None:
                    spellings += naming.spellings(provider, name)
            self._spellings[naming, provider] = spellings
        return self._spellings[naming, provider]


def catalogue_for(files: Files, path: Path) -> Catalogue:
    """The catalogue for a file: our index, with that of the nearest environment if it has a newer LiteLLM."""
    package = nearest_installed_package(files, path, "litellm")
    if package is None:
        return shipped_catalogue()
    return files.fact(_with_installed_catalogue, package)


@cache
def shipped_catalogue() -> Catalogue:
    """The catalogue of our index alone."""
    return Catalogue(shipped_index())


def _with_installed_catalogue(files: Files, package: Path) -> Catalogue:
    """Our catalogue under that of an installed LiteLLM. Ours alone if that is no newer, or cannot be read."""
    # Most projects have no LiteLLM, and need not pay for these imports.
    from packaging.version import Version

    from .litellm_file import FILE_NAME, read_providers

    shipped = shipped_index()
    metadata = metadata_folder(files, package)
    if metadata is None:
        return shipped_catalogue()
    release = distribution_version(metadata)
    try:
        if Version(release) <= Version(shipped.releases[-1]):
            return shipped_catalogue()
        installed = read_providers(files.uncached_bytes(package / FILE_NAME))
    except (OSError, ValueError):
        return shipped_catalogue()
    providers = dict(shipped.providers)
    for provider, rows in installed.items():
        known = providers.get(provider, {})
        added = {name: row for name, row in rows.items() if name not in known}
        providers[provider] = added | known | rows
    # The file has no date, and the time at which it was installed would let the clock in.
    return Catalogue(shipped._replace(providers=providers), release)
