"""The CrewAI release that a project is checked against. `scripts/sync_crewai.py` writes the table of releases."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib import resources
from typing import Any

from packaging.version import Version

from agent_config_ls.model.pinned_releases import Pin

# What a project that names no release is taken to use.
DEFAULT_VERSION = Version("1.15.30")


@dataclass(frozen=True)
class Release:
    """The `version` that is assumed, because of a `pin` if there is one.

    The project may have one as new as `newest_possible`, so a key of that release is not called unknown.
    """

    version: Version
    newest_possible: Version
    pin: Pin | None = None

    def has(self, change: Version) -> bool:
        """Whether one of the `changes` has happened by this release."""
        return self._numbers >= change.release

    @cached_property
    def _numbers(self) -> tuple[int, ...]:
        # A pre-release counts as the release that it leads to, and `1.0` as `1.0.0`.
        return (*self.version.release, 0, 0)

    @cached_property
    def is_known(self) -> bool:
        """Whether we can tell how the release loads a crew."""
        known = known_versions()
        return known[0] <= self.version and self.version.major <= known[-1].major

    @cached_property
    def has_known_keys(self) -> bool:
        """Whether the table has the release's keys."""
        return self.is_known and self.version <= known_versions()[-1]

    @property
    def default_model(self) -> str | None:
        """The model of an agent that names none, or None if the table does not say."""
        model: str | None = as_of(release_table()["default_models"], self.version)
        return model


@lru_cache
def release_for(pin: Pin | None) -> Release:
    """The release that a pin stands for: the one that it names, or else the newest that it allows.

    The default release wins over newer ones that the pin allows too, as its behaviour is the best known.
    """
    known = known_versions()
    if pin is None:
        return Release(DEFAULT_VERSION, known[-1])
    exact = pin.exact
    if exact is not None:
        # A release that was withdrawn is not in the table, and may have the keys of the next one.
        following = next((version for version in known if version >= exact), exact)
        return Release(exact, following, pin)
    allowed = [version for version in known if pin.allows(version)]
    if not allowed:
        beyond_the_table = Version(str(known[-1].major + 1))
        return Release(beyond_the_table, beyond_the_table, pin)
    if DEFAULT_VERSION in allowed:
        return Release(DEFAULT_VERSION, allowed[-1], pin)
    return Release(allowed[-1], allowed[-1], pin)


def as_of(history: dict[str, Any], version: Version) -> Any:
    """What the table says for a release, given what it says from each release on. None before the first."""
    value = None
    for since, later_value in history.items():
        if Version(since) <= version:
            value = later_value
    return value


@cache
def release_table() -> dict[str, Any]:
    """The content of `releases.json`."""
    table: dict[str, Any] = json.loads(resources.files(__package__).joinpath("releases.json").read_bytes())
    return table


@cache
def known_versions() -> list[Version]:
    """The releases in the table, oldest first."""
    return [Version(text) for text in release_table()["releases"]]
