"""The scope of a `{placeholder}` in an agent's instructions."""

from __future__ import annotations

from functools import cached_property

from agent_config_ls.model.symbols import Scope, Symbol
from agent_config_ls.syntax.tree import string_scalars

from ..resolve.spec import Spec


class OutputKeyScope(Scope):
    """The `output_key` of each agent, under which its answer is stored in session state."""

    kind = "output key"

    def __init__(self, spec: Spec) -> None:
        self.spec = spec

    @cached_property
    def symbols(self) -> list[Symbol]:
        """A symbol for each `output_key`. Several agents may store the same one."""
        symbols = []
        for name, agent in self.spec.agents.items():
            for key in string_scalars([agent.node.get("output_key")]):
                symbols.append(Symbol(self.kind, key.value, key.inner_span, summary=f"The answer of the agent {name}."))
        return symbols

    @cached_property
    def writer_by_key(self) -> dict[str | None, object]:
        """For each key, the first agent that stores it. One whose type ignores its `output_key` does not."""
        return {agent.read("output_key").string: name for name, agent in reversed(self.spec.agents.items())}

    def find(self, name: str) -> Symbol | None:
        return self._first_by_name.get(name)

    def candidates(self, typed: str) -> list[Symbol]:
        return self.symbols

    def may_exist(self, name: str) -> bool:
        # Session state also holds whatever the caller put there.
        return True

    def new_name_refusal(self, name: str) -> str | None:
        if not name.isidentifier():
            return "An output key can have only letters, digits and `_`, so that `{key}` finds it."
        return super().new_name_refusal(name)

    @cached_property
    def _first_by_name(self) -> dict[str, Symbol]:
        return {symbol.name: symbol for symbol in reversed(self.symbols)}
