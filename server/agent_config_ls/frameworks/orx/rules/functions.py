"""The finding for a `def` where orxhestra needs an `async def`, or the reverse."""

from __future__ import annotations

from agent_config_ls.model.findings import WARNING, Finding, Related
from agent_config_ls.syntax.tree import Node

from ..locate import Project
from ..python import import_target


def wrong_function_kind(project: Project, import_path: Node, message: str) -> Finding:
    """A finding on an import path, which links to the function that it names."""
    related: tuple[Related, ...] = ()
    function = import_target(project, import_path)
    if function is not None:
        related = (Related(function.span, "It is defined here."),)
    return Finding("wrong-function-kind", WARNING, import_path.span, message, related=related)
