"""Scopes for the names that are no URLs: skills, active proxies, invokers and context managers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from agent_config_ls.model.findings import WARNING, Finding
from agent_config_ls.model.skill_files import SKILL_FILE, front_matter
from agent_config_ls.model.symbols import Reference, Scope, Symbol, file_symbol
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import ABSENT

from ..python.discovery import Resource
from ..python.values import Class, text_of
from ..resolve.resources import Library

_BUNDLED_PROXIES = ("exa", "fmp", "fred", "gt", "msd", "wa")


class SkillScope(Scope):
    kind, rule, severity = "skill", "unknown-skill", WARNING
    consequence = "LLLM looks in `.agents/skills` and `.claude/skills`, warns, and goes on without it."

    def __init__(self, library: Library) -> None:
        self.files = library.files
        folders = [registry.root.folder for registry in library.registries]
        self.homes = dict.fromkeys([*folders, self.files.project_root(folders[0]), Path.home()])

    def candidates(self, typed: str) -> Iterator[Symbol]:
        for shelf in (home / tool / "skills" for home in self.homes for tool in (".agents", ".claude")):
            listing = self.files.listing(shelf)
            paths = (shelf / name / SKILL_FILE for name in (*listing.folders, *listing.links))
            yield from (self._symbol(path) for path in paths if self.files.is_file(path))

    def may_exist(self, name: str) -> bool:
        return name.startswith(("skill_", "http://", "https://"))

    def unresolved_finding(self, reference: Reference) -> Finding | None:
        if reference.name == "*":
            advice = 'For every skill, write `skills: "*"`.'
            return self.make_finding(reference, "In a list, `*` is just a name.", advice=advice)
        for skill in self.candidates(reference.name):
            if skill.span.path.parent.name == reference.name:
                fault = f"A skill goes by the `name` in its {SKILL_FILE}, not by its folder {code(reference.name)}."
                return self.make_finding(reference, fault, skill.name)
        return super().unresolved_finding(reference)

    def _symbol(self, path: Path) -> Symbol:
        document = front_matter(self.files, path)
        head = document.root if document and not document.has_errors else ABSENT
        return replace(
            file_symbol("skill", head.get("name").string or path.parent.name, path),
            summary=head.get("description").string or "",
            rename_refusal=f"A skill is named in its {SKILL_FILE}, which other tools read too.",
        )


class ActiveProxyScope(Scope):
    """Matched against the proxies of all packages, by key, full URL or the decorator's path."""

    kind, rule, severity = "proxy", "unknown-proxy", WARNING
    consequence = "The agent goes without it, and nothing is said."

    def __init__(self, library: Library) -> None:
        self.library = library

    def find(self, name: str) -> Symbol | None:
        if ":" in name:
            found = self.library.find(name, "proxies")
        else:
            found = next((proxy for proxy in self.library.everything("proxies") if name in _names_of(proxy)), None)
        return found and self.library.symbol(found, name)

    def candidates(self, typed: str) -> Iterator[Symbol]:
        return (self.library.symbol(proxy, proxy.key) for proxy in self.library.everything("proxies"))

    def may_exist(self, name: str) -> bool:
        if name in _BUNDLED_PROXIES and self.library.python_mentioning("proxies.builtin"):
            return True
        key = name.rpartition(":")[2]
        packages = (package for registry in self.library.registries for package in registry.named)
        return any(self.library.is_open(f"{package}.proxies:{key}", "proxies") for package in packages)

    def unresolved_finding(self, reference: Reference) -> Finding | None:
        name, key = reference.name, reference.name.rpartition(":")[2]
        if key != name and self.find(key):
            return self.make_finding(reference, f"{code(name)} matches no proxy: only a key or a full URL does.", key)
        if name in _BUNDLED_PROXIES:
            fault = f"The bundled proxy {code(name)} exists only after `load_builtin_proxies()`."
            return self.make_finding(reference, fault)
        return super().unresolved_finding(reference)


class PluginScope(Scope):
    """A few built-in names, and any others if the project's code registers some."""

    def __init__(self, library: Library, kind: str, names: tuple[str, ...], ignores_case: bool = False) -> None:
        self.library, self.kind, self.names, self.ignores_case = library, kind, names, ignores_case
        self.rule, self.consequence = f"unknown-{kind.replace(' ', '-')}", "Building the agent fails."

    def candidates(self, typed: str) -> Iterator[Symbol]:
        return (Symbol(self.kind, name) for name in self.names)

    def may_exist(self, name: str) -> bool:
        is_built_in = name.lower() in self.names if self.ignores_case else name == "null"
        return is_built_in or self.library.is_extended(f"{self.kind}s")


def _names_of(proxy: Resource) -> tuple[str | None, ...]:
    decorator_path = text_of(proxy.value.attribute("_proxy_path")) if isinstance(proxy.value, Class) else None
    return proxy.key, decorator_path
