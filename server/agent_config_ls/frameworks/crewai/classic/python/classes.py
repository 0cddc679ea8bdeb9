"""A project's classes as CrewAI sees them: their members, and which of CrewAI's decorators each has."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple, cast

from agent_config_ls.model.files import Files
from agent_config_ls.model.python_values import Code, Installed, ValueResolver
from agent_config_ls.syntax.python import Definition, last_name
from agent_config_ls.syntax.python_nodes import Identifier
from agent_config_ls.syntax.python_parser import PythonDocument
from agent_config_ls.syntax.python_variables import Function

from ...catalog.constants import CONSTRUCTORS, DECORATORS

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_CREWAI_NAMES = {"CrewBase", "LLM", *CONSTRUCTORS, *DECORATORS}
# Base classes from outside the project that bring no decorated method.
_EMPTY_BASES = ("object", "ABC", "Generic", "Protocol", "BaseModel")


@dataclass(eq=False)
class Member:
    """A method, a nested class or a class attribute. `decorator` is the one from `crewai.project` that it has.

    `may_be_decorated` says that the project's own code wraps it, and may apply such a decorator.
    """

    name: str
    document: PythonDocument
    node: Definition | ast.Name
    decorator: str | None = None
    may_be_decorated: bool = False

    @cached_property
    def identifier(self) -> Identifier:
        """Where the name is defined."""
        return self.document.identifier(self.node)

    @property
    def is_plain_method(self) -> bool:
        """Whether `self.name` is a method to call, which no other decorator has made into something else."""
        if not isinstance(self.node, Function):
            return False
        return len(self.node.decorator_list) == (self.decorator is not None)

    @property
    def needs_arguments(self) -> bool:
        """Whether it is a method that cannot be called with `self` alone."""
        if not isinstance(self.node, Function):
            return False
        parameters = self.node.args
        return len(parameters.args) - len(parameters.defaults) > 1

    @cached_property
    def own_attributes(self) -> list[ast.Attribute]:
        """Each `self.name` in a method."""
        if not isinstance(self.node, Function) or not self.node.args.args:
            return []
        variables = self.document.variables
        instance = variables.variable_in(self.node, self.node.args.args[0].arg)
        assert instance is not None
        parents = [variables.parent(read) for read in instance.reads]
        return [parent for parent in parents if isinstance(parent, ast.Attribute)]

    @property
    def returned_value(self) -> ast.expr | None:
        """The expression of a method's only `return`, or None if it has none or several."""
        if not isinstance(self.node, Function):
            return None
        values = self.document.variables.returned_values(self.node)
        if len(values) != 1:
            return None
        return values[0]


class PythonCode:
    """Answers questions about a project's Python. It reads no YAML, so its answers survive edits to that."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self.resolver = ValueResolver(files, installed=("crewai", "crewai_tools"))
        self._classes: dict[ast.ClassDef, PythonClass] = {}
        self._crewai_calls: dict[PythonDocument, dict[ast.Call, str]] = {}

    def crewai_name(self, document: PythonDocument, node: ast.AST) -> str | None:
        """The class or decorator of CrewAI that a name stands for, such as `Agent`. None for anything else."""
        # Following an import looks at many folders, and most names need not be followed.
        spellings = {node.name if isinstance(node, ast.alias) else last_name(node)}
        if isinstance(node, ast.Name):
            bindings = document.variables.reaching_bindings(node)
            spellings.update(binding.name for binding in bindings if isinstance(binding, ast.alias))
        if spellings.isdisjoint(_CREWAI_NAMES):
            return None
        path = self.resolver.installed_name(document, node).split(".")
        # `crewai.tools` has a `tool` of its own.
        if path[0] != "crewai" or "tools" in path or path[-1] not in _CREWAI_NAMES:
            return None
        return path[-1]

    def crewai_calls(self, document: PythonDocument) -> dict[ast.Call, str]:
        """Each call of something of CrewAI's in a file, with its `crewai_name`."""
        if document not in self._crewai_calls:
            names = {call: self.crewai_name(document, call.func) for call in document.variables.calls}
            self._crewai_calls[document] = {call: name for call, name in names.items() if name is not None}
        return self._crewai_calls[document]

    def class_named_by(self, document: PythonDocument, node: ast.AST) -> PythonClass | None:
        """The project's class that a definition or an expression stands for, or None."""
        value = self.resolver.resolve(document, node)
        if not isinstance(value, Code) or not isinstance(value.node, ast.ClassDef):
            return None
        if value.node not in self._classes:
            self._classes[value.node] = PythonClass(self, value.document, value.node)
        return self._classes[value.node]

    def classes_in(self, document: PythonDocument) -> list[PythonClass]:
        """The classes that a file defines, at any depth."""
        classes = [self.class_named_by(document, node) for node in document.variables.classes]
        return [python_class for python_class in classes if python_class is not None]


def python_code_for(files: Files, path: Path) -> PythonCode:
    """The Python as the analyses of one file see it, which is kept until some of that Python changes."""
    return files.memo(_new_python_code, path)


def _new_python_code(files: Files, path: Path) -> PythonCode:
    return PythonCode(files)


class PythonClass:
    """A class of the project, with what it inherits from the project's other classes."""

    def __init__(self, code: PythonCode, document: PythonDocument, node: ast.ClassDef) -> None:
        self.code = code
        self.document = document
        self.node = node
        self.name = node.name
        self.path: Path = document.source.path
        self._results: dict[Hashable, Any] = {}

    def cached(self, compute: Callable[[PythonClass, *Arguments], T], *arguments: *Arguments) -> T:
        """`compute(self, *arguments)`, which must depend on Python alone, and is kept for as long as the class."""
        key = (compute, arguments)
        if key not in self._results:
            self._results[key] = compute(self, *arguments)
        return cast(T, self._results[key])

    @cached_property
    def bases(self) -> list[PythonClass]:
        """The base classes that the project defines."""
        bases = [self.code.class_named_by(self.document, base) for base in self.node.bases]
        return [base for base in bases if base is not None]

    @cached_property
    def lineage(self) -> list[PythonClass]:
        """This class and those that it inherits from, in the order in which a member is looked for."""
        found: dict[PythonClass, None] = {}
        pending = [self]
        while pending:
            python_class = pending.pop()
            if python_class not in found:
                found[python_class] = None
                pending += reversed(python_class.bases)
        return list(found)

    @cached_property
    def is_decorated(self) -> bool:
        """Whether the class itself has `@CrewBase`."""
        return any(self.code.crewai_name(self.document, name) == "CrewBase" for name in self.node.decorator_list)

    @property
    def is_crew(self) -> bool:
        """Whether the class or one of its bases has `@CrewBase`."""
        return any(python_class.is_decorated for python_class in self.lineage)

    @cached_property
    def written_members(self) -> list[Member]:
        """Each member in the class's own body, even one that a later one of its name replaces."""
        members = []
        for statement in self.node.body:
            match statement:
                case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                    members.append(self._definition(statement))
                case ast.Assign([ast.Name() as target], value) | ast.AnnAssign(ast.Name() as target, _, value) if value:
                    members.append(self._attribute(target, value))
        return members

    @cached_property
    def own_members(self) -> dict[str, Member]:
        """The members of the class's own body. As in Python, the later of two stands in the place of the earlier."""
        return {member.name: member for member in self.written_members}

    @cached_property
    def members(self) -> dict[str, Member]:
        """The members by name, inherited ones first."""
        members: dict[str, Member] = {}
        for python_class in reversed(self.lineage):
            members |= python_class.own_members
        return members

    @cached_property
    def members_by_decorator(self) -> dict[str | None, list[Member]]:
        """The members that have each of CrewAI's decorators."""
        by_decorator = defaultdict(list)
        for member in self.members.values():
            by_decorator[member.decorator].append(member)
        return dict(by_decorator)

    @cached_property
    def own_attributes(self) -> dict[str, list[tuple[Member, ast.Attribute]]]:
        """Each `self.name` in the class and its bases, with its method, by that name."""
        by_name = defaultdict(list)
        for python_class in self.lineage:
            for member in python_class.own_members.values():
                for attribute in member.own_attributes:
                    by_name[attribute.attr].append((member, attribute))
        return dict(by_name)

    @property
    def documents(self) -> list[PythonDocument]:
        """The files of the class and of its bases."""
        return list(dict.fromkeys(python_class.document for python_class in self.lineage))

    @cached_property
    def has_unseen_members(self) -> bool:
        """Whether the class may have members that no plain statement of ours shows."""
        return any(python_class._adds_unseen_members() for python_class in self.lineage)

    def assignments(self, name: str) -> list[tuple[Member, ast.Attribute]]:
        """Each place where a method assigns or deletes `self.name`."""
        uses = self.own_attributes.get(name, [])
        return [(member, attribute) for member, attribute in uses if not isinstance(attribute.ctx, ast.Load)]

    def _adds_unseen_members(self) -> bool:
        for base in self.node.bases:
            generic = base.value if isinstance(base, ast.Subscript) else base
            if last_name(generic) not in _EMPTY_BASES and self.code.class_named_by(self.document, base) is None:
                return True
        if any(self._is_projects_own(decorator) for decorator in self.node.decorator_list) or self.node.keywords:
            return True
        if any(isinstance(statement, ast.If | ast.Try | ast.For) for statement in self.node.body):
            return True
        return "__getattr__" in self.own_members or "setattr(" in self.document.source.text

    def _definition(self, definition: Definition) -> Member:
        member = Member(definition.name, self.document, definition)
        for decorator in definition.decorator_list:
            name = self.code.crewai_name(self.document, decorator)
            if name in DECORATORS:
                member.decorator = name
            elif self._is_projects_own(decorator):
                member.may_be_decorated = True
        return member

    def _attribute(self, target: ast.Name, value: ast.expr) -> Member:
        member = Member(target.id, self.document, target)
        if isinstance(value, ast.Call):
            name = self.code.crewai_name(self.document, value.func)
            if name in DECORATORS:
                member.decorator = name
        # A function may return a decorated method, and a class, with its capital, does not.
        is_function_call = isinstance(value, ast.Call) and (last_name(value) or "a")[0].islower()
        member.may_be_decorated = is_function_call or isinstance(value, ast.Name | ast.Attribute)
        return member

    def _is_projects_own(self, decorator: ast.expr) -> bool:
        """Whether a decorator is neither built in nor installed, so that it may apply one of CrewAI's."""
        function = decorator.func if isinstance(decorator, ast.Call) else decorator
        if last_name(function) in ("property", "staticmethod", "classmethod"):
            return False
        return not isinstance(self.code.resolver.resolve(self.document, function), Installed)
