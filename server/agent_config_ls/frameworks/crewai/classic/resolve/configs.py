"""One YAML file as one crew class reads it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from agent_config_ls.model.files import Files
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.tree import ABSENT, Entry, Mapping, Node, Scalar, Sequence, string_scalars

from ...catalog import changes
from ...catalog.constants import Section
from ...catalog.name_keys import NameKey, name_keys
from ...catalog.release import Release
from ..python.config_paths import config_path
from ..python.config_reads import ConfigReads, EntryRead, config_reads, reads_by_key
from ..python.crew_code import CrewCode


class WrittenName(NamedTuple):
    """The name of a method, written under `key` in a top-level `entry`."""

    entry: Entry
    key: str
    name_key: NameKey
    scalar: Scalar


class Config:
    """The agents or the tasks of a class. `document` is None if the file is missing, or its path is not known."""

    def __init__(self, files: Files, python: CrewCode, section: Section, release: Release) -> None:
        python_class = python.python_class
        self._python = python
        self.section = section
        self.release = release
        self.python_class = python_class
        self.location = python_class.cached(config_path, section)
        self.name_keys = name_keys(section, release)
        self.document: Document | None = None
        self.root: Node = ABSENT
        if self.location.path is not None and files.is_file(self.location.path):
            self.document = files.document(self.location.path)
            self.root = self.document.root

    @cached_property
    def reads(self) -> ConfigReads:
        """What the class's code does with the dict."""
        reads = self.python_class.cached(config_reads, self.section)
        return replace(reads, is_open=reads.is_open or self._python.is_used_outside(self.section.attribute))

    @cached_property
    def reads_by_key(self) -> dict[object, list[EntryRead]]:
        """The reads of each entry, by its key."""
        return self.python_class.cached(reads_by_key, self.section)

    @property
    def file_name(self) -> str:
        """What messages call the file."""
        if self.location.path is None:
            return self.section.attribute
        return self.location.path.name

    def is_changed_by_code(self, entry: Entry) -> bool:
        """Whether code may change an entry before it is used."""
        return self.reads.is_open or any(read.escapes for read in self.reads_by_key.get(entry.name, []))

    def is_broken_in(self, entry: Entry) -> bool:
        """Whether text that does not parse lies in an entry, or right below it."""
        if self.document is None:
            return False
        text = self.document.source.text
        for broken in self.document.unparsed_spans:
            if broken.end >= entry.key.start and not text[entry.end : broken.start].strip():
                return True
        return False

    def is_looked_up(self, key: object, value: Node) -> bool:
        """Whether making the class tries to replace a key's value with what the methods that it names return."""
        name_key = self.name_keys.get(str(key))
        if name_key is None or not value or not self.release.has(changes.NAMES_ARE_LOOKED_UP):
            return False
        if name_key.may_be_a_model and isinstance(value, Scalar):
            return value.string is not None
        if not name_key.skips_other_types:
            return True
        if not name_key.is_list:
            return value.string is not None
        return all(item.string is not None for item in value.elements())

    def names_in(self, entry: Entry) -> Iterator[WrittenName]:
        """The names in an entry, in the order in which CrewAI looks them up."""
        for key, name_key in self.name_keys.items():
            value = entry.value.get(key)
            nodes = [value]
            if name_key.is_list and isinstance(value, Mapping):
                nodes = [inner.key for inner in value.pairs()]
            elif name_key.is_list:
                nodes = value.items if isinstance(value, Sequence) else []
            for scalar in string_scalars(nodes):
                yield WrittenName(entry, key, name_key, scalar)

    @cached_property
    def names(self) -> list[WrittenName]:
        """The names in all entries, used or not."""
        return [name for entry in self.root.pairs() for name in self.names_in(entry)]
