"""Following a call such as `kickoff` back to the crew class that it runs."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from functools import cached_property

from agent_config_ls.model.python_values import Code
from agent_config_ls.syntax.python import argument
from agent_config_ls.syntax.python_parser import PythonDocument
from agent_config_ls.syntax.python_variables import Function
from agent_config_ls.syntax.source import Span

from ...catalog.constants import KICKOFF_METHODS, SIDE_ENTRY_POINTS
from .classes import PythonClass, PythonCode
from .inputs import Inputs, inputs_in_list, inputs_passed

_MAX_STEPS = 20


@dataclass(eq=False)
class Kickoff:
    """A `call` of the `method` of a crew. `source` is the call that makes the crew: `Blog().crew()` or `Crew(...)`."""

    code: PythonCode
    document: PythonDocument
    call: ast.Call
    method: ast.Attribute
    source: Code
    python_class: PythonClass

    @property
    def span(self) -> Span:
        """The name of the method that is called."""
        return self.document.identifier(self.method).span

    @property
    def is_for_each(self) -> bool:
        """Whether the call takes a list of inputs, and runs a copy of the crew for each."""
        return "for_each" in self.method.attr

    @property
    def is_on_the_side(self) -> bool:
        """Whether the call is for training or testing, rather than the way that the crew is run."""
        function = self.document.variables.function_around(self.call)
        if function is not None and (function.name in SIDE_ENTRY_POINTS or function.name.startswith("test_")):
            return True
        return self.method.attr in SIDE_ENTRY_POINTS

    @cached_property
    def runs(self) -> list[Inputs]:
        """The inputs of each run that the call starts."""
        expression = argument(self.call, KICKOFF_METHODS[self.method.attr], "inputs")
        is_spread = any(isinstance(given, ast.Starred) for given in self.call.args)
        is_spread = is_spread or any(keyword.arg is None for keyword in self.call.keywords)
        if expression is None or is_spread:
            return [Inputs(self.span, is_open=is_spread or self.document.is_broken_in(self.call))]
        if self.is_for_each:
            return inputs_in_list(self.code, self.document, expression)
        return inputs_passed(self.code, self.document, expression)


def kickoffs_in(code: PythonCode, document: PythonDocument) -> list[Kickoff]:
    """The calls in a file that run a crew which a class of the project makes."""
    kickoffs = []
    for call in document.variables.calls:
        if not isinstance(call.func, ast.Attribute) or call.func.attr not in KICKOFF_METHODS:
            continue
        source = origin_of(code, document, call.func.value)
        if source is None:
            continue
        python_class = _class_that_makes(code, source)
        if python_class is not None:
            kickoffs.append(Kickoff(code, document, call, call.func, source, python_class))
    return kickoffs


def class_of_instance(code: PythonCode, document: PythonDocument, expression: ast.expr) -> PythonClass | None:
    """The class of the object that an expression gives, or None if that cannot be told."""
    origin = origin_of(code, document, expression)
    if origin is None:
        return None
    if isinstance(origin.node, ast.Call):
        return code.class_named_by(origin.document, origin.node.func)
    if isinstance(origin.node, ast.arg) and origin.node.annotation is not None:
        return code.class_named_by(origin.document, origin.node.annotation)
    return _class_of_self(code, origin)


def origin_of(code: PythonCode, document: PythonDocument, expression: ast.AST) -> Code | None:
    """The code that makes an expression's value, through variables, attributes of `self` and plain functions."""
    step: Code | None = Code(document, expression)
    for _ in range(_MAX_STEPS):
        if step is None:
            break
        value = code.resolver.resolve(*step)
        if not isinstance(value, Code):
            break
        step = _step_back(code, value)
        if step == value:
            return value
    return None


def _step_back(code: PythonCode, value: Code) -> Code | None:
    """The expression that gives a value, the value itself if none does, or None if several may."""
    match value.node:
        case ast.Await(awaited):
            return Code(value.document, awaited)
        case ast.Attribute(ast.Name() as owner, name):
            parameter = value.document.variables.only_binding(owner) or owner
            python_class = _class_of_self(code, Code(value.document, parameter))
            if python_class is not None and python_class.assignments(name):
                return _assigned_once(python_class, name)
        case ast.Call(ast.Name() as name):
            function = code.resolver.resolve(value.document, name)
            if isinstance(function, Code) and isinstance(function.node, Function):
                return _returned_once(function.document, function.node)
    return value


def _assigned_once(python_class: PythonClass, name: str) -> Code | None:
    assignments = python_class.assignments(name)
    method, attribute = assignments[0]
    value = method.document.variables.assigned_value(attribute)
    if len(assignments) > 1 or value is None:
        return None
    return Code(method.document, value)


def _returned_once(document: PythonDocument, function: Function) -> Code | None:
    match document.variables.returned_values(function):
        case [ast.expr() as value]:
            return Code(document, value)
    return None


def _class_that_makes(code: PythonCode, source: Code) -> PythonClass | None:
    """The class whose method a call calls, or in whose method a `Crew(...)` stands."""
    if not isinstance(source.node, ast.Call):
        return None
    function = source.node.func
    if code.crewai_name(source.document, function) == "Crew":
        classes = [outer for outer in source.document.variables.ancestors(function) if isinstance(outer, ast.ClassDef)]
        return code.class_named_by(source.document, classes[0]) if classes else None
    if isinstance(function, ast.Attribute):
        return class_of_instance(code, source.document, function.value)
    return None


def _class_of_self(code: PythonCode, parameter: Code) -> PythonClass | None:
    """The class of a method whose first parameter this is, or None for any other node."""
    if not isinstance(parameter.node, ast.arg):
        return None
    match list(parameter.document.variables.ancestors(parameter.node)):
        case [ast.arguments(_, [first, *_]), _, ast.ClassDef() as definition, *_] if first is parameter.node:
            return code.class_named_by(parameter.document, definition)
    return None
