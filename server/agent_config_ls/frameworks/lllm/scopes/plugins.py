"""Scopes for invokers and context managers, of which LLLM has a few and a project's code may register more."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.symbols import Scope, Symbol

from ..resolve.resources import ResourceIndex


class _PluginScope(Scope):
    """The `built_in_names`, and any other name if the project's code registers some of this kind."""

    consequence = "Building the agent fails."
    built_in_names: tuple[str, ...] = ()

    def __init__(self, resources: ResourceIndex) -> None:
        self.resources = resources

    def candidates(self, typed: str) -> Iterator[Symbol]:
        return (Symbol(self.kind, name) for name in self.built_in_names)

    def may_exist(self, name: str) -> bool:
        return self.resources.code_may_register(self.kind)


class InvokerScope(_PluginScope):
    """The values of `invoker`, which LLLM takes in any case."""

    kind = "invoker"
    rule = "unknown-invoker"
    built_in_names = ("litellm",)

    def may_exist(self, name: str) -> bool:
        return name.lower() in self.built_in_names or super().may_exist(name)


class ContextManagerScope(_PluginScope):
    """The values of `context_manager.type`. LLLM also takes the text `null`, as it does `none`."""

    kind = "context manager"
    rule = "unknown-context-manager"
    built_in_names = ("default", "none")

    def may_exist(self, name: str) -> bool:
        return name == "null" or super().may_exist(name)
