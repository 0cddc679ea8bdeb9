"""The scopes of providers, built-in tools and custom tool types: what orxhestra ships, and what Python registers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from agent_config_ls.model.description import Note
from agent_config_ls.model.findings import WARNING, Finding
from agent_config_ls.model.python_imports import NAMED_IN_PYTHON
from agent_config_ls.model.symbols import Reference, Scope, Symbol
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code, code_list

from ..catalog import BUILT_IN_TOOLS, COMPOSER_RAISES, PROVIDERS
from ..locate import Project
from ..python import Registrations, find_registrations


class RegistryScope(Scope):
    """The `shipped` names, and those that the project's Python passes to the `register_function`."""

    consequence = COMPOSER_RAISES
    shipped: tuple[str, ...] = ()
    register_function = ""

    def __init__(self, project: Project) -> None:
        self.project = project

    def find(self, name: str) -> Symbol | None:
        if name in self.shipped:
            return self.shipped_symbol(name)
        if name in self._registrations.names:
            return self._registered_symbol(name)
        return None

    def candidates(self, typed: str) -> Iterator[Symbol]:
        for name in self.shipped:
            yield self.shipped_symbol(name)
        for name in self._registrations.names:
            yield self._registered_symbol(name)

    def may_exist(self, name: str) -> bool:
        return self._registrations.has_unknown_names

    def unresolved_finding(self, reference: Reference) -> Finding:
        """An error for what looks like a typo, and a warning for a name that an installed package may register."""
        name = reference.name
        problem = f"orxhestra has no {self.kind} {code(name)}."
        suggestion = nearest(name, self.shipped, most_edits=2)
        if suggestion or not name:
            return self.make_finding(reference, problem, suggestion)
        if "$" in name:
            return self.make_finding(reference, problem, advice="Variables are not expanded here.")
        suggestion = nearest(name, self._registrations.names)
        advice = (
            f"Nothing in this project calls {code(self.register_function)} for it, though an installed package may."
        )
        return replace(self.make_finding(reference, problem, suggestion, advice), severity=WARNING)

    def shipped_symbol(self, name: str) -> Symbol:
        """The symbol for a name that orxhestra ships."""
        return Symbol(self.kind, name, describe=lambda: [Note("Built into orxhestra.")])

    def _registered_symbol(self, name: str) -> Symbol:
        span = self._registrations.names[name]
        return Symbol(self.kind, name, span, summary=f"registered in {span.path.name}", rename_refusal=NAMED_IN_PYTHON)

    @cached_property
    def _registrations(self) -> Registrations:
        return find_registrations(self.project, self.register_function)


class ProviderScope(RegistryScope):
    """A model's `provider`."""

    kind = "provider"
    rule = "unknown-provider"
    shipped = PROVIDERS
    register_function = "register_provider"


class BuiltInToolScope(RegistryScope):
    """A tool's `builtin`."""

    kind = "built-in tool"
    rule = "unknown-builtin"
    shipped = tuple(BUILT_IN_TOOLS)
    register_function = "register_builtin_tool"

    def shipped_symbol(self, name: str) -> Symbol:
        tools = BUILT_IN_TOOLS[name]
        note = Note(f"Gives the model {code_list(tools)}.")
        return Symbol(self.kind, name, describe=lambda: [note], summary=", ".join(tools))


class CustomTypeScope(RegistryScope):
    """The `type` of a `custom` tool."""

    kind = "custom tool type"
    rule = "unknown-custom-type"
    register_function = "register_tool_resolver"
