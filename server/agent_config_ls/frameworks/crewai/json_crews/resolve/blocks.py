"""The JSON objects from which CrewAI builds an agent, a task or a crew."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path

from agent_config_ls.model.merging import mapping_of, overriding
from agent_config_ls.model.pydantic_coercion import coerce_like_pydantic
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Entry, Mapping, Node, Scalar

from ...catalog.constants import ClassName
from ...shared.placeholders import Placeholder, Text, placeholders_in, texts_in
from ..catalog.constants import CONDITIONAL_TYPES, LOADER_KEYS
from ..catalog.python_keys import REFERENCE_KEY
from ..catalog.schemas import block_schema
from ..python.objects import Lineage, lineage_of
from .folder import CrewFolder
from .python_references import PythonReference, dotted_name, is_reference, references_in, value_named


class Block:
    """The object `node`, whose keys become the arguments of a class."""

    def __init__(self, folder: CrewFolder, class_name: ClassName, node: Node) -> None:
        self.folder = folder
        self.release = folder.release
        self.class_name = class_name
        self.node = node
        self.schema = block_schema(class_name, folder.release)

    @property
    def layers(self) -> list[Node]:
        """The objects that hold its keys. A key of a later one replaces that of an earlier one."""
        return [self.node]

    @cached_property
    def values(self) -> Mapping:
        """The entry in effect for each key, as it is written."""
        entries = {entry.name: entry for entry in self.node.pairs()}
        for layer in self.layers[1:]:
            for entry in layer.pairs():
                if entry.name not in LOADER_KEYS[self.class_name]:
                    entries[entry.name] = overriding(entry, entries.get(entry.name))
        if self.class_name != "Crew" and "config" in entries:
            self._fill_from_config(entries)
        return mapping_of(entries.values(), like=self.node)

    @cached_property
    def python_references(self) -> list[PythonReference]:
        """The references that CrewAI resolves."""
        return list(references_in(self.class_name, self.values))

    @cached_property
    def own_class(self) -> Lineage | None:
        """The project's class that `type` refers to, or None if the class is CrewAI's own."""
        written = self.node.get("type")
        if self.class_name == "Crew" or not is_reference(written):
            return None
        return lineage_of(self.folder.resolver, value_named(self.folder, dotted_name(written.get(REFERENCE_KEY))))

    def may_have_own_field(self, name: str) -> bool:
        """Whether the class that `type` refers to has a field of a name, or may have."""
        lineage = self.own_class
        if lineage is None:
            return False
        is_understood = lineage.is_complete and lineage.extends("BaseAgent" if self.class_name == "Agent" else "Task")
        return not is_understood or name in lineage.members

    @property
    def texts(self) -> list[Text]:
        """The texts in which a kickoff fills in placeholders."""
        return texts_in(self.class_name, self.values)

    @cached_property
    def placeholders_in_texts(self) -> list[Placeholder]:
        """The placeholders in those texts."""
        return [placeholder for text in self.texts for placeholder in placeholders_in(self.release, text)]

    @property
    def span(self) -> Span:
        """Where to show a finding about the whole object: on its name, or else on its opening brace."""
        name = self.node.get("name")
        if isinstance(name, Scalar) and name.string and self.class_name != "Agent":
            return name.inner_span
        return self.node.source.span(self.node.start, self.node.start + len("{"))

    def is_on(self, key: str) -> bool:
        """Whether a boolean key is true, once pydantic has read it."""
        return coerce_like_pydantic(self.values.get(key).plain(), ("boolean",)) is True

    def _fill_from_config(self, entries: dict[str, Entry]) -> None:
        """Add the single values under `config`, which count where the key itself is absent or null."""
        for entry in entries["config"].value.pairs():
            is_unset = entry.name not in entries or entries[entry.name].value.is_null
            is_field = entry.name in self.schema.properties and entry.name not in LOADER_KEYS[self.class_name]
            if is_unset and is_field and isinstance(entry.value, Scalar):
                entries[entry.name] = entry


class Agent(Block):
    """The agent of the file at `path`."""

    def __init__(self, folder: CrewFolder, path: Path) -> None:
        self.path = path
        self.document = folder.files.document(path, "jsonc")
        super().__init__(folder, "Agent", self.document.root)

    @property
    def layers(self) -> list[Node]:
        return [self.node, self.node.get("settings")]


class Task(Block):
    """The task at an `index` of a crew's `tasks`."""

    def __init__(self, folder: CrewFolder, node: Node, index: int) -> None:
        super().__init__(folder, "Task", node)
        self.index = index
        self.name = node.get("name").string or None
        self.label = self.name or f"tasks[{index}]"

    @property
    def is_conditional(self) -> bool:
        """Whether it is known to be a `ConditionalTask`."""
        if self.own_class is not None:
            return self.own_class.extends("ConditionalTask")
        return self.node.get("type").string in CONDITIONAL_TYPES
