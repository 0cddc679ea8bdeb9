"""The graph of a config's bases, and that of a manifest's dependencies."""

from __future__ import annotations

from itertools import pairwise

from agent_config_ls.model.analysis import Edge, Graph
from agent_config_ls.syntax.document import Document

from ..locate.packages import Registry
from ..resolve.inheritance import Chain

_MAX_CAPTION_LENGTH = 60


def base_graph(chain: Chain) -> Graph:
    """A config and its bases, each with the keys that it sets. A cycle or an unknown base is drawn too."""
    captions = {chain.name_of(document): _caption(document) for document in chain.documents}
    names = list(captions)
    last_base = chain.documents[-1].root.get("base").string
    if chain.cycle:
        names.append(chain.name_of(chain.cycle[0]))
    elif last_base:
        names.append(last_base)
        captions[last_base] = "not found"
    edges = [Edge(child, parent, "base") for child, parent in pairwise(names)]
    return Graph(captions, edges, start=names[0])


def dependency_graph(registry: Registry) -> Graph:
    """The loaded packages, with an edge to each dependency that shows its alias."""
    edges = []
    for package in registry.packages:
        for dependency, alias in package.dependencies:
            label = f"as {alias}" if alias else ""
            edges.append(Edge(package.name, dependency.name, label))
    captions = {package.name: "" for package in registry.packages}
    return Graph(captions, edges, start=registry.root.name)


def _caption(document: Document) -> str:
    keys = [str(entry.name) for entry in document.root.pairs() if entry.name != "base"]
    return ", ".join(keys)[:_MAX_CAPTION_LENGTH]
