"""The nodes that `ast` gained after Python 3.11. Each constant is for `isinstance`, and empty before its release."""

from __future__ import annotations

import ast


def _node_classes(name: str) -> tuple[type[ast.AST], ...]:
    if hasattr(ast, name):
        return (getattr(ast, name),)
    return ()


TYPE_PARAMETER = _node_classes("type_param")
TEMPLATE_STRING = _node_classes("TemplateStr")
_TYPE_ALIAS = _node_classes("TypeAlias")


def is_evaluated_on_use(node: ast.AST) -> bool:
    """Whether Python puts off what a node holds: a `type` statement, a type parameter or a `lazy` import."""
    return isinstance(node, _TYPE_ALIAS + TYPE_PARAMETER) or bool(getattr(node, "is_lazy", False))
