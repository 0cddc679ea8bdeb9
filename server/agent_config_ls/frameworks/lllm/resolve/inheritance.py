"""A config with its bases merged in, and the agents that come out of that."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from pathlib import Path
from typing import Any

from agent_config_ls.model.files import Files
from agent_config_ls.model.merging import merge, without_keys
from agent_config_ls.syntax import limits
from agent_config_ls.syntax.tree import Document, Mapping, Node

from ..locate.packages import Registry
from ..python.values import Class
from .resources import Library

Heir = tuple[Registry, Path]


@dataclass(eq=False)
class Agent:
    """`entry` is the list item as written, and `merged` the same over `global`. LLLM parses only those in use."""

    name: Any
    entry: Mapping
    merged: Node
    is_used: bool


class Chain:
    """`documents` run from the config itself to its last base. `cycle` is the part of them that leads to itself."""

    def __init__(self, library: Library, path: Path) -> None:
        self.library, self.path = library, path
        self.cycle: list[Document] = []
        links: dict[Path, Document] = {}
        parent: Path | None = path
        while parent and parent not in links and len(links) <= limits.MAX_CHAIN_LENGTH:
            document = links[parent] = library.files.document(parent)
            parent = parent_of(library, document)
        self.documents = list(links.values())
        if parent in links:
            self.cycle = self.documents[list(links).index(parent) :]
        self.is_too_long = parent is not None and not self.cycle

    @property
    def own(self) -> Document:
        return self.documents[0]

    @property
    def bases(self) -> list[Document]:
        return self.documents[1:]

    @cached_property
    def is_whole(self) -> bool:
        """Whether every base is known, so that what the merged config lacks is really missing."""
        is_sound = all(isinstance(document.root, Mapping) and not document.has_errors for document in self.documents)
        return is_sound and self.documents[-1].root.get("base").is_null

    @cached_property
    def merged(self) -> Node:
        layers: list[Node] = [without_keys(document.root, "base") for document in reversed(self.documents)]
        return reduce(merge, layers)

    @cached_property
    def tactic(self) -> Class | None:
        name = self.merged.get("tactic_type").string
        resource = self.library.find(name, "tactics") if name else None
        return resource.value if resource and isinstance(resource.value, Class) else None

    @cached_property
    def group(self) -> list[str] | None:
        """The agents that the tactic reads; None if that cannot be told."""
        names = self.tactic.agent_group if self.tactic else None
        return None if names is None else [name.value for name in names]

    @property
    def reads_agents(self) -> bool:
        """A plain `Tactic` with no `agent_group` never looks at `global` or `agent_configs`."""
        return self.tactic is None or "NativeTactic" in self.tactic.kinds or self.group != []

    @cached_property
    def agents(self) -> list[Agent]:
        entries = [entry for entry in self.merged.get("agent_configs").elements() if isinstance(entry, Mapping)]
        last_entries = {_name_of(entry): entry for entry in entries}
        agents = []
        for entry in entries:
            name = _name_of(entry)
            is_wanted = name is not None and (self.group is None or name in self.group)
            is_used = is_wanted and last_entries[name] is entry
            agents.append(Agent(name, entry, merge(self.merged.get("global"), entry), is_used))
        return agents

    @property
    def own_agents(self) -> list[Agent]:
        """The agents, if it is the config itself that lists them."""
        return self.agents if self.own.root.entry("agent_configs") else []

    def inherited_names(self) -> Iterator[Node]:
        """The `name` of each agent that a base lists, nearest base first."""
        for document in self.bases:
            yield from (entry.get("name") for entry in document.root.get("agent_configs").elements())

    def layers_of(self, agent: Agent) -> list[Node]:
        """The blocks that an agent's settings come from, strongest first."""
        return [agent.entry, *(document.root.get("global") for document in self.documents)]

    def name_of(self, document: Document) -> str:
        """What the root package calls one of the documents."""
        path, library = document.source.path, self.library
        package = library.registry.owner(path) or library.root
        key = package.config_key(path) or path.stem
        return key if package is library.root else f"{library.registry.label(package)}:{key}"


def chain_for(files: Files, path: Path, registries: tuple[Registry, ...]) -> Chain:
    """Under the first root package that has all its bases: a dependency may count on one that only its user loads."""
    first = Chain(Library(files, registries), path)
    if first.is_whole or first.cycle:
        return first
    reordered = ((registry, *(other for other in registries if other is not registry)) for registry in registries[1:])
    chains = (Chain(Library(files, order), path) for order in reordered)
    return next((chain for chain in chains if chain.is_whole), first)


def parent_of(library: Library, document: Document) -> Path | None:
    base = document.root.get("base").string
    resource = library.find(base, "configs") if base else None
    return resource.value if resource and isinstance(resource.value, Path) else None


def descendants_of(library: Library, path: Path) -> Iterator[Heir]:
    """The configs that inherit from this one, each with the registry under which it does. It reads every config."""
    pending = [(registry, path) for registry in library.registries]
    seen = set(pending)
    while pending:
        registry, parent = pending.pop()
        for child in library.files.memo_allowing_stale(_children, registry).get(parent, ()):
            if (heir := (registry, child)) not in seen:
                seen.add(heir)
                pending.append(heir)
                yield heir


def _name_of(entry: Node) -> Any:
    name = entry.get("name").plain()
    return name if isinstance(name, Hashable) else None


def _children(files: Files, registry: Registry) -> dict[Path | None, list[Path]]:
    children: dict[Path | None, list[Path]] = {}
    configs = [config.value for config in Library(files, (registry,)).everything("configs")]
    for path in files.store.progress("Reading configs", configs):
        if isinstance(path, Path):
            children.setdefault(files.memo(_parent, registry, path), []).append(path)
    return children


def _parent(files: Files, registry: Registry, path: Path) -> Path | None:
    return parent_of(Library(files, (registry,)), files.document(path)) if "base" in files.text(path) else None
