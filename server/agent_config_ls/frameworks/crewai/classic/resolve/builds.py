"""A call of `Agent`, `Task` or `Crew`, with the values that it ends up with."""

from __future__ import annotations

import ast
from functools import cached_property

from agent_config_ls.model.merging import mapping_of, overriding
from agent_config_ls.syntax.python import argument
from agent_config_ls.syntax.python_nodes import Expression
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import ABSENT, Entry, Mapping, Node

from ..python.config_reads import EntryRead
from ..python.constructor_calls import ConstructorCall
from .configs import Config


class Build:
    """A call that builds an agent, a task or a crew, with the `entry` that it gets from YAML, if it gets one.

    `read` is the subscript that gives that entry, in the file of `config`. `texts_from_yaml` are the
    arguments that pass on one text of an entry, as `description=entry["description"]` does.
    """

    def __init__(self, written: ConstructorCall) -> None:
        self.written = written
        self.class_name = written.class_name
        self.document = written.document
        self.call = written.call
        self.is_conditional = written.is_conditional
        self.method = written.method
        self.read: EntryRead | None = None
        self.config: Config | None = None
        self.entry: Entry | None = None
        self.texts_from_yaml: dict[str | None, Node] = {}

    @property
    def keywords(self) -> Mapping:
        """The keyword arguments other than `config`."""
        return self.written.keywords

    @cached_property
    def is_open(self) -> bool:
        """Whether it may get other values than those that we see."""
        sources = [keyword for keyword in self.call.keywords if keyword.arg in ("config", None)]
        if self.call.args or len(sources) > (self.entry is not None):
            return True
        if self.document.is_broken_in(self.call):
            return True
        if self.config is None or self.entry is None:
            return False
        if self.config.is_changed_by_code(self.entry) or self.config.is_broken_in(self.entry):
            return True
        is_misplaced = self.config.section.class_name != self.class_name
        return is_misplaced or not isinstance(self.entry.value, Mapping)

    @cached_property
    def values(self) -> Mapping:
        """The entry under the keyword arguments. One of those beats the entry's value unless it is `None`."""
        entries = {}
        if self.entry is not None:
            if isinstance(self.entry.value, Mapping) and not self.keywords:
                return self.entry.value
            entries = {entry.name: entry for entry in self.entry.value.pairs()}
        for keyword in self.keywords.pairs():
            beaten = entries.get(keyword.name)
            if beaten is None or not keyword.value.is_null:
                entries[keyword.name] = overriding(keyword, beaten, self.texts_from_yaml.get(keyword.name))
        return mapping_of(entries.values())

    @property
    def name_span(self) -> Span:
        """Where to show a finding about the whole: on the key of its entry, or else on the name that is called."""
        if self.entry is not None:
            return self.entry.key.span
        return self.document.span(self.call.func).first_line

    @property
    def label(self) -> str:
        """What messages call it: by its entry, or else by its method."""
        if self.entry is not None:
            return str(self.entry.name)
        if self.method is not None:
            return self.method.name
        return self.class_name

    def is_keyword(self, entry: Entry) -> bool:
        """Whether one of the `values` is a keyword argument, and so not from YAML."""
        return entry.key.source is self.document.source

    def argument(self, key: str) -> ast.expr | None:
        """The expression of a keyword argument that is in effect, or None."""
        if key not in self.keywords.entries or not self.is_keyword(self.values.entries[key]):
            return None
        return argument(self.call, None, key)

    def known(self, key: str) -> Node | None:
        """A key's value as it is written, which is `ABSENT` if it is not set. None if only running would tell."""
        entry = self.values.entries.get(key)
        value = ABSENT if entry is None else entry.value
        is_certain = not self.is_open or (entry is not None and self.is_keyword(entry) and not value.is_null)
        if not is_certain or isinstance(value, Expression):
            return None
        return value
