"""Importing pygls and lsprotocol without the set-up that the server has no use for yet.

lsprotocol has attrs generate the methods of over 500 classes as it is imported, and then resolves all of their
annotations. That takes longer than all the rest of the server's start, which needs about a tenth of them. Here each
class is handed to attrs when it is first used, and is from then on what lsprotocol would have made, less `__slots__`.
"""

from __future__ import annotations

import importlib
import sys
from typing import Any

import attrs

_define = attrs.define


def import_protocol() -> None:
    """Import lsprotocol with its classes deferred. This must come before any other import of it or of asyncio."""
    # asyncio loads OpenSSL if it can, which costs several megabytes. The server never uses the network.
    sys.modules.setdefault("ssl", None)  # type: ignore[arg-type]
    attrs.define = _defer  # type: ignore[assignment]
    try:
        importlib.import_module("lsprotocol.types")
    finally:
        attrs.define = _define
    from lsprotocol import _hooks

    # Or the first converter would resolve the annotations of every class, and so complete them all.
    _hooks._resolved_forward_references = True


class _DeferredFields:
    """Stands in for the fields of a class, which is where attrs and cattrs first look when they meet it."""

    def __get__(self, instance: object, owner: Any) -> Any:
        _complete(owner)
        return owner.__attrs_attrs__


def _defer(cls: Any) -> Any:
    """The same class, which completes itself at its first instance or at the first look at its fields."""
    cls.__init__ = _first_init
    cls.__attrs_attrs__ = _DeferredFields()
    return cls


def _first_init(self: Any, *arguments: Any, **keywords: Any) -> None:
    _complete(type(self))
    self.__init__(*arguments, **keywords)


def _complete(cls: Any) -> None:
    from lsprotocol.types import ALL_TYPES_MAP

    del cls.__init__
    del cls.__attrs_attrs__
    # With slots, attrs would return a new class, while other modules hold this one.
    _define(cls, slots=False)
    attrs.resolve_types(cls, ALL_TYPES_MAP, {})
