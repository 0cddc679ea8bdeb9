"""What a crew's Python says by itself, whatever its YAML holds. It is worked out again only when Python changes."""

from __future__ import annotations

import ast
from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.python_values import Code, python_document
from agent_config_ls.syntax.python_parser import PythonDocument

from ...catalog.constants import SECTIONS
from .classes import Member, PythonClass
from .constructor_calls import ConstructorCall, constructor_calls
from .discovery import identity_of, is_a_base, users_of
from .kickoffs import Kickoff, class_of_instance, kickoffs_in, origin_of

_CHANGES_A_LIST = ("append", "extend", "insert", "remove", "pop", "clear", "sort", "reverse")


class CrewCode:
    """A crew class, and the code under `root` that uses it. `user` is a file that does, found by the search or not."""

    def __init__(self, python_class: PythonClass, root: Path, user: PythonDocument | None) -> None:
        self.python_class = python_class
        self.root = root
        self.user = user
        self.code = python_class.code
        self._changed_later: dict[str, bool] = {}
        self._returned_calls: dict[Member, ConstructorCall | None] = {}

    @cached_property
    def documents(self) -> list[PythonDocument]:
        """The files of the class, and those that use it."""
        users = users_of(self.code.files, self.root, identity_of(self.python_class))
        documents = [*self.python_class.documents, *(python_document(self.code.files, path) for path in users)]
        if self.user is not None:
            documents.append(self.user)
        return list(dict.fromkeys(documents))

    @cached_property
    def calls(self) -> dict[ast.AST, ConstructorCall]:
        """Each call of `Agent`, `Task` or `Crew` in the methods of the class and of its bases."""
        methods = {member.node: member for cls in self.python_class.lineage for member in cls.own_members.values()}
        calls: dict[ast.AST, ConstructorCall] = {}
        for document in self.python_class.documents:
            for found in constructor_calls(self.code, document):
                around = [methods[outer] for outer in document.variables.ancestors(found.call) if outer in methods]
                if around:
                    calls[found.call] = replace(found, method=around[0])
        return calls

    def call_returned_by(self, method: Member) -> ConstructorCall | None:
        """What a method returns, or None unless that is surely one call of `Agent`, `Task` or `Crew`."""
        if method not in self._returned_calls:
            self._returned_calls[method] = self._follow_return(method)
        return self._returned_calls[method]

    def member_at(self, node: ast.AST) -> Member | None:
        """The member that a `self.name` stands for, or None for any other node and for a name that is assigned."""
        if not isinstance(node, ast.Attribute) or node not in self._own_attributes:
            return None
        if node.attr in self._assigned_on_self:
            return None
        return self.python_class.members.get(node.attr)

    def method_called_by(self, code: Code) -> Member | None:
        """The method that a `self.name(...)` calls, or None for any other code."""
        if not isinstance(code.node, ast.Call):
            return None
        return self.member_at(code.node.func)

    def decorated(self, decorator: str) -> list[Member]:
        """The members that have one of CrewAI's decorators, inherited ones too."""
        return list(self.python_class.members_by_decorator.get(decorator, []))

    @cached_property
    def kickoffs(self) -> list[Kickoff]:
        """The calls that run this crew. One in a method of a base class counts too."""
        kickoffs = []
        for document in self.documents:
            for kickoff in kickoffs_in(self.code, document):
                is_inherited = kickoff.python_class in self.python_class.lineage and self.is_on_self(kickoff.source)
                if kickoff.python_class is self.python_class or is_inherited:
                    kickoffs.append(kickoff)
        return kickoffs

    @cached_property
    def outside_attributes(self) -> dict[str, list[tuple[PythonDocument, ast.Attribute]]]:
        """Each `instance.name` outside the class, by that name, if the class has such a member or such a config."""
        names = {*self.python_class.members, *(section.attribute for section in SECTIONS)}
        by_name = defaultdict(list)
        for document in self.documents:
            for name in names.intersection(document.variables.attributes):
                for attribute in document.variables.attributes[name]:
                    is_own = attribute in self._own_attributes
                    if not is_own and class_of_instance(self.code, document, attribute.value) is self.python_class:
                        by_name[name].append((document, attribute))
        return dict(by_name)

    def is_used_outside(self, name: str) -> bool:
        """Whether code outside the class uses an attribute of its instances."""
        return name in self.outside_attributes

    def is_on_self(self, source: Code) -> bool:
        """Whether the call that makes a kickoff's crew is `Crew(...)` or `self.method()` in the class itself."""
        return source.node in self.calls or getattr(source.node, "func", None) in self._own_attributes

    def is_changed_later(self, key: str) -> bool:
        """Whether code sets an attribute of this name on something that is built, as `task.agent = ...` does."""
        if key not in self._changed_later:
            self._changed_later[key] = any(self._changes_attribute(document, key) for document in self.documents)
        return self._changed_later[key]

    @cached_property
    def is_only_a_base(self) -> bool:
        """Whether other crews inherit from the class, and nothing is seen to run it."""
        has_subclasses = is_a_base(self.code.files, self.root, identity_of(self.python_class))
        return has_subclasses and not self.kickoffs

    @cached_property
    def strings(self) -> set[str | None]:
        """Every string in the files of the class by which code may read a key. The key of a new dict is none."""
        strings: set[str | None] = set()
        for document in self.python_class.documents:
            keys = {document.string(key) for display in document.variables.dicts for key in display.keys}
            strings.update(node.string for node in document.nodes if node not in keys)
        return strings

    @property
    def unparsed_texts(self) -> list[str]:
        """The parts of the class's files that do not parse."""
        return [span.text for document in self.python_class.documents for span in document.unparsed_spans]

    @cached_property
    def _own_attributes(self) -> set[ast.Attribute]:
        return {attribute for uses in self.python_class.own_attributes.values() for _, attribute in uses}

    @cached_property
    def _assigned_on_self(self) -> set[str]:
        return {attribute.attr for attribute in self._own_attributes if not isinstance(attribute.ctx, ast.Load)}

    def _follow_return(self, method: Member) -> ConstructorCall | None:
        seen = set()
        step: Member | None = method
        while step is not None and step not in seen and step.returned_value is not None:
            seen.add(step)
            origin = origin_of(self.code, step.document, step.returned_value)
            if origin is None or step.document.is_broken_in(step.node):
                return None
            if origin.node in self.calls:
                return self.calls[origin.node]
            step = self.method_called_by(origin)
        return None

    def _changes_attribute(self, document: PythonDocument, name: str) -> bool:
        for attribute in document.variables.attributes.get(name, []):
            if isinstance(attribute.value, ast.Name) and attribute.value.id == "self":
                continue
            match document.variables.parent(attribute):
                case ast.Attribute(_, method) if method in _CHANGES_A_LIST:
                    return True
                case ast.Subscript(_, _, ast.Store() | ast.Del()):
                    return True
            if not isinstance(attribute.ctx, ast.Load):
                return True
        return False
