"""A graph as Mermaid text."""

from __future__ import annotations

import re

from agent_config_ls.model.analysis import Graph
from agent_config_ls.model.wording import printable


def mermaid(graph: Graph) -> str:
    names = [*graph.nodes, *(name for edge in graph.edges for name in edge[:2])]
    # Names go only into quoted labels, so that none can be read as a keyword or as syntax.
    numbers = {name: f"n{number}" for number, name in enumerate(dict.fromkeys(names))}
    lines = ["flowchart TD"]
    for name, number in numbers.items():
        label = "<br/>".join(map(_escaped, filter(None, (name, graph.nodes.get(name))))) or " "
        lines.append(f'  {number}(["{label}"])' if name in graph.ends else f'  {number}["{label}"]')
    for source, target, label in dict.fromkeys(graph.edges):
        arrow = f'-->|"{_escaped(label)}"|' if label else "-->"
        lines.append(f"  {numbers[source]} {arrow} {numbers[target]}")
    if graph.start in numbers:
        lines.append(f"  style {numbers[graph.start]} stroke-width:3px")
    return "\n".join(lines) + "\n"


def _escaped(text: str) -> str:
    return re.sub(
        r"""["#&<>`%;\\$*|:]|(?<!\w)_|_(?!\w)|(?<=direction) """, lambda found: f"#{ord(found[0])};", printable(text)
    )
