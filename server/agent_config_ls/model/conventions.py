"""What a framework tells the checks that every kind of file gets: what each key's text is for, and more."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Any

from agent_config_ls.syntax.tree import KeyPath, Node


class Role(IntEnum):
    """What a string is for, which decides the characters that are wrong in it."""

    PROSE = auto()  # Read by a model or a person, so any character is fine.
    COMMAND = auto()  # Run by a shell.
    NAME = auto()  # Matched letter for letter, as a model's name or a path is.
    OTHER = auto()


@dataclass(frozen=True, eq=False)
class Conventions:
    """How one kind of file is written. The items of a list have the role of the list's key.

    `secret_advice` returns a sentence on how the framework takes the secret that is written at a path.
    `is_command` says whether a shell runs a key of a mapping. `starter` is the content to offer for an empty file,
    in the protocol's snippet syntax, with `${1:text}` for what the user replaces.
    """

    secret_advice: Callable[[KeyPath], str]
    prose_keys: frozenset[str] = frozenset()
    name_keys: frozenset[str] = frozenset()
    is_command: Callable[[Any, Node], bool] | None = None
    starter: str = ""

    def role(self, key: Any, mapping: Node) -> Role:
        """The role of the value under a key of a mapping."""
        if self.is_command is not None and self.is_command(key, mapping):
            return Role.COMMAND
        if key in self.prose_keys:
            return Role.PROSE
        if key in self.name_keys:
            return Role.NAME
        return Role.OTHER


def keys(names: str) -> frozenset[str]:
    """The keys that a text lists, separated by white space."""
    return frozenset(names.split())
