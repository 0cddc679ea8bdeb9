"""A graph as Mermaid text."""

from __future__ import annotations

import re

from agent_config_ls.model.analysis import Graph
from agent_config_ls.model.wording import printable

# What Mermaid reads as syntax, HTML or Markdown even in a quoted label, such as the space in `direction LR`.
_SPECIAL_IN_LABEL = re.compile(r"""["#&<>`%;\\$*|:]|(?<!\w)_|_(?!\w)|(?<=direction) """)


def mermaid(graph: Graph) -> str:
    """A graph as a Mermaid flowchart."""
    names = list(graph.nodes)
    for edge in graph.edges:
        names += [edge.source, edge.target]
    # Names go only into quoted labels, so that none can be read as a keyword or as syntax.
    ids = {name: f"n{number}" for number, name in enumerate(dict.fromkeys(names))}

    lines = ["flowchart TD"]
    for name, node_id in ids.items():
        label_lines = [_escaped(line) for line in (name, graph.nodes.get(name)) if line]
        label = "<br/>".join(label_lines) or " "
        if name in graph.ends:
            lines.append(f'  {node_id}(["{label}"])')
        else:
            lines.append(f'  {node_id}["{label}"]')
    for edge in dict.fromkeys(graph.edges):
        arrow = "-->"
        if edge.label:
            arrow += f'|"{_escaped(edge.label)}"|'
        lines.append(f"  {ids[edge.source]} {arrow} {ids[edge.target]}")
    if graph.start in ids:
        lines.append(f"  style {ids[graph.start]} stroke-width:3px")
    return "\n".join(lines) + "\n"


def _escaped(text: str) -> str:
    return _SPECIAL_IN_LABEL.sub(lambda match: f"#{ord(match[0])};", printable(text))
