"""A config with its bases merged in, and the agents that come out of that."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from pathlib import Path
from typing import Any, NamedTuple

from agent_config_ls.model.files import Files
from agent_config_ls.model.merging import merge, without_keys
from agent_config_ls.model.steps import Steps
from agent_config_ls.syntax import limits
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Mapping, Node, Scalar

from ..locate.packages import Registry
from ..python.values import Class
from .resources import ResourceIndex


@dataclass(eq=False)
class Agent:
    """An item of `agent_configs`. `entry` is the item as written, and `shared` is the merged `global`.

    LLLM parses an agent only if it `is_used`: the tactic asks for it, and no later item has its name.
    `name` is None if it is missing, or is a list or a mapping.
    """

    name: Any
    entry: Mapping
    shared: Node
    is_used: bool

    @cached_property
    def merged(self) -> Node:
        """The item over `global`."""
        return merge(self.shared, self.entry)


class LoadedConfig(NamedTuple):
    """A config as one root package loads it."""

    registry: Registry
    path: Path


class Chain:
    """A config and its bases.

    `documents` run from the config itself to its last base. `cycle` is the part of them that leads
    back to itself, if any. A chain that `is_too_long` has more bases, which are not read.
    """

    def __init__(self, resources: ResourceIndex, path: Path) -> None:
        self.resources = resources
        self.path = path
        documents: dict[Path, Document] = {}
        next_path: Path | None = path
        while next_path is not None and next_path not in documents and len(documents) <= limits.MAX_CHAIN_LENGTH:
            document = resources.files.document(next_path)
            documents[next_path] = document
            next_path = _base_path(resources, document)
        self.documents = list(documents.values())
        self.cycle: list[Document] = []
        if next_path in documents:
            cycle_start = list(documents).index(next_path)
            self.cycle = self.documents[cycle_start:]
        self.is_too_long = next_path is not None and not self.cycle

    @property
    def own_document(self) -> Document:
        """The config itself."""
        return self.documents[0]

    @property
    def bases(self) -> list[Document]:
        """The configs that it inherits from, nearest first."""
        return self.documents[1:]

    @cached_property
    def is_complete(self) -> bool:
        """Whether every base is known and readable, so that what the merged config lacks is really missing."""
        for document in self.documents:
            if document.has_errors or not isinstance(document.root, Mapping):
                return False
        return self.documents[-1].root.get("base").is_null

    @cached_property
    def merged(self) -> Node:
        """The config merged over its bases, without `base`."""
        layers: list[Node] = [without_keys(document.root, "base") for document in reversed(self.documents)]
        return reduce(merge, layers)

    @cached_property
    def tactic(self) -> Class | None:
        """The class that `tactic_type` names, or None if there is no such key or it finds nothing."""
        url = self.merged.get("tactic_type").string
        if not url:
            return None
        resource = self.resources.find(url, "tactics")
        if resource is not None and isinstance(resource.value, Class):
            return resource.value
        return None

    @cached_property
    def agent_group(self) -> list[str] | None:
        """The names of the agents that the tactic reads, or None if they cannot be told."""
        if self.tactic is None:
            return None
        names = self.tactic.agent_group
        if names is None:
            return None
        return [name.value for name in names]

    @property
    def reads_agents(self) -> bool:
        """Whether the tactic may read `global` and `agent_configs`. A plain `Tactic` with no `agent_group` does not."""
        return self.tactic is None or "NativeTactic" in self.tactic.lllm_bases or self.agent_group != []

    @cached_property
    def agents(self) -> list[Agent]:
        """An agent for each mapping in the merged `agent_configs`."""
        entries = [entry for entry in self.merged.get("agent_configs").elements() if isinstance(entry, Mapping)]
        names = [_agent_name(entry) for entry in entries]
        last_entry_by_name = dict(zip(names, entries, strict=True))
        shared = self.merged.get("global")
        agents = []
        for name, entry in zip(names, entries, strict=True):
            is_asked_for = name is not None and (self.agent_group is None or name in self.agent_group)
            is_used = is_asked_for and last_entry_by_name[name] is entry
            agents.append(Agent(name, entry, shared, is_used))
        return agents

    @property
    def own_agents(self) -> list[Agent]:
        """The agents if the config itself lists them, and none if it inherits the list."""
        if self.own_document.root.entry("agent_configs"):
            return self.agents
        return []

    def agent_at(self, offset: int) -> Agent | None:
        """The only agent that the text at an offset concerns, or None if it may concern others or none."""
        if self.own_document.aliases:
            return None
        agents = [agent for agent in self.own_agents if agent.entry.start <= offset <= agent.entry.end]
        if len(agents) != 1:
            return None
        return agents[0]

    @cached_property
    def unused_agent_spans(self) -> list[Span]:
        """Where the config itself has an agent with a name that is not used, in the order of the text."""
        spans = [agent.entry.span for agent in self.own_agents if not agent.is_used and agent.name is not None]
        return sorted(spans, key=lambda span: span.start)

    def agent_names_in_bases(self) -> Iterator[Node]:
        """The `name` of each agent that a base lists, nearest base first."""
        for document in self.bases:
            for entry in document.root.get("agent_configs").elements():
                yield entry.get("name")

    def layers_of(self, agent: Agent) -> list[Node]:
        """The blocks that an agent's settings come from, strongest first."""
        global_blocks = [document.root.get("global") for document in self.documents]
        return [agent.entry, *global_blocks]

    def name_of(self, document: Document) -> str:
        """What the root package calls one of the documents."""
        path = document.source.path
        registry = self.resources.registry
        package = registry.package_of_config(path) or registry.root
        key = package.config_key(path) or path.stem
        if package is registry.root:
            return key
        return f"{registry.alias_or_name(package)}:{key}"


def chain_for(files: Files, path: Path, registries: tuple[Registry, ...]) -> Chain:
    """A config's chain under the first root package that has all its bases, or else under the first of all.

    A dependency may count on a base that only the package which depends on it loads.
    """
    first_chain = Chain(ResourceIndex(files, registries), path)
    if first_chain.is_complete or first_chain.cycle:
        return first_chain
    for registry in registries[1:]:
        others = [other for other in registries if other is not registry]
        chain = Chain(ResourceIndex(files, (registry, *others)), path)
        if chain.is_complete:
            return chain
    return first_chain


def descendants_of(resources: ResourceIndex, path: Path) -> Iterator[LoadedConfig]:
    """The configs that inherit from one, each with the registry under which it does. This reads every config."""
    pending = [LoadedConfig(registry, path) for registry in resources.registries]
    seen = set(pending)
    while pending:
        parent = pending.pop()
        children_by_base = resources.files.search(_children_by_base, parent.registry)
        for child_path in children_by_base.get(parent.path, ()):
            child = LoadedConfig(parent.registry, child_path)
            if child not in seen:
                seen.add(child)
                pending.append(child)
                yield child


def has_children(chain: Chain) -> bool:
    """Whether another config inherits from the chain's own."""
    return any(descendants_of(chain.resources, chain.path))


def _base_path(resources: ResourceIndex, document: Document) -> Path | None:
    """The file that a config's `base` names, or None if it has no `base` or that finds nothing."""
    url = document.root.get("base").string
    if not url:
        return None
    return resources.find_config(url)


def _agent_name(entry: Node) -> Any:
    name = entry.get("name")
    if isinstance(name, Scalar) and isinstance(name.value, Hashable):
        return name.value
    return None


def _children_by_base(files: Files, registry: Registry) -> Steps[dict[Path | None, list[Path]]]:
    children: dict[Path | None, list[Path]] = {}
    paths = [config.value for config in ResourceIndex(files, (registry,)).all_in("configs")]
    for path in paths:
        if isinstance(path, Path):
            base_path = files.fact(_base_path_of_file, registry, path)
            children.setdefault(base_path, []).append(path)
        yield None
    return children


def _base_path_of_file(files: Files, registry: Registry, path: Path) -> Path | None:
    """As `_base_path`, but a file that cannot have a `base` is not parsed."""
    if "base" not in files.text(path):
        return None
    return _base_path(ResourceIndex(files, (registry,)), files.document(path))
