"""The uses of a method."""

from __future__ import annotations

import ast

from agent_config_ls.syntax.python import Definition, last_name
from agent_config_ls.syntax.python_parser import PythonDocument
from agent_config_ls.syntax.python_variables import Variable
from agent_config_ls.syntax.source import Span

from ..wording import code
from .uses import Uses


class MethodUses(Uses):
    """The uses of a method. Only those through `self` in its own class are certain."""

    def __init__(self, definition: Span, owner: ast.ClassDef) -> None:
        super().__init__(definition)
        self.owner = owner
        self._add(definition)

    def read(self, document: PythonDocument) -> None:
        for attribute in document.variables.attributes.get(self.name, []):
            span = document.identifier(attribute).span
            if last_name(attribute.value) != "self" or self.owner not in document.variables.ancestors(attribute):
                raise self._uncertain(span)
            self._add(span)
        for class_ in document.variables.classes:
            member = document.variables.variable_in(class_, self.name) or Variable()
            for node in (*member.bindings, *member.reads):
                if not document.span(node).touches(self.definition.start) or class_ is not self.owner:
                    raise self._uncertain(document.span(node))
        if "getattr(" in document.source.text:
            for string in document.root.elements():
                if string.string == self.name:
                    raise self._uncertain(string.span)

    def clash(self, new_name: str) -> str | None:
        for node in ast.walk(self.owner):
            is_member = isinstance(node, Definition) and node.name == new_name
            if is_member or (isinstance(node, ast.Name | ast.Attribute) and last_name(node) == new_name):
                return f"{code(self.owner.name)} already uses the name {code(new_name)}."
        return None
