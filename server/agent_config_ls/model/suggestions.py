"""Completions for a name that needs more than its own text to work."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from .findings import Edit
from .symbols import Scope, Symbol


class Suggestion(NamedTuple):
    """A symbol that is not in a scope yet.

    `mapping` is written in place of the name if it is given. `edits` are made elsewhere in the same file.
    """

    symbol: Symbol
    mapping: dict[str, Any] | None = None
    edits: tuple[Edit, ...] = ()


class SuggestingScope(Scope):
    """A scope that has suggestions, which completion lists after its candidates."""

    def suggestions(self) -> Iterable[Suggestion]:
        """The names from outside the scope that can be made to work here."""
        raise NotImplementedError
