"""Findings for arguments that should be an agent, a task, a tool or a text, and are some other object."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from agent_config_ls.model.findings import ERROR, WARNING, Finding, Fix
from agent_config_ls.model.python_editing import append_code, write_code
from agent_config_ls.model.python_values import Code, Installed
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.python_variables import Function

from ...catalog import changes
from ...catalog.schemas import constructor_schema
from ..python.classes import Member
from ..resolve.builds import Build
from ..resolve.crew import Crew
from ..resolve.lineup import items_of_list, part_at

# What each argument takes: one of a kind, or a list of them.
_TAKE_ONE = {
    "agent": "agent",
    "manager_agent": "agent",
    "llm": "llm",
    "function_calling_llm": "llm",
    "manager_llm": "llm",
}
_TAKE_A_LIST = {"agents": "agent", "tasks": "task", "context": "task", "tools": "tool"}
_WITH_ARTICLE = {"agent": "an agent", "task": "a task", "tool": "a tool", "llm": "a model"}


def argument_findings(crew: Crew, build: Build) -> Iterator[Finding]:
    """The findings for the keyword arguments of a call that take agents, tasks, tools, models or texts."""
    yield from _positional_findings(build)
    properties = constructor_schema(build.class_name, crew.release).properties
    for key in build.keywords.entries:
        expression = build.argument(key)
        if expression is None or key not in properties:
            continue
        if key in _TAKE_ONE:
            yield from _item_findings(crew, build, key, _TAKE_ONE[key], Code(build.document, expression))
        elif key in _TAKE_A_LIST:
            yield from _not_a_list_findings(crew, build, key, expression)
            for item in items_of_list(crew, build.document, expression) or []:
                yield from _item_findings(crew, build, key, _TAKE_A_LIST[key], item)
        elif set(properties[key].types) - {"null"} == {"string"} and crew.release.has_known_keys:
            yield from _tuple_findings(build, key, expression)


def _positional_findings(build: Build) -> Iterator[Finding]:
    """A finding for an entry that is passed without `config=`."""
    match build.call.args:
        case [ast.Subscript(ast.Attribute(_, "agents_config" | "tasks_config")) as entry] if not build.is_conditional:
            span = build.document.span(entry)
            message = (
                f"{code(build.class_name)} takes only keyword arguments, so this raises. Write `config=` before it."
            )
            fix = Fix("Add `config=`", (write_code(span._replace(end=span.start), "config="),))
            yield Finding("unknown-argument", ERROR, span.first_line, message, (fix,))


def _tuple_findings(build: Build, key: str, expression: ast.expr) -> Iterator[Finding]:
    """A finding for a text in parentheses that a comma has made a tuple."""
    match expression:
        case ast.Tuple([ast.Constant(str()) | ast.JoinedStr(), *_]):
            problem = f"{code(key)} must be a string, but a comma inside these parentheses makes a tuple."
            message = f"{problem} {code(build.class_name)} raises a ValidationError. Leave no comma after a string."
            yield Finding("wrong-type", ERROR, build.document.span(expression).first_line, message)


def _item_findings(crew: Crew, build: Build, key: str, kind: str, item: Code) -> Iterator[Finding]:
    span = item.document.span(item.node)
    raises = f"{code(build.class_name)} raises."
    value = crew.code.resolver.resolve(*item)
    member = crew.python.member_at(value.node) if isinstance(value, Code) else None
    if member is not None and member.is_plain_method:
        yield _uncalled_finding(crew, build, key, kind, item, member)
    elif kind == "tool" and crew.release.has(changes.TOOLS_ARE_CHECKED):
        if _is_tool_class(value):
            message = f"{code(span.text)} is a class, and a tool is an instance of one. {raises} Add `()`."
            yield Finding("not-called", ERROR, span, message, (Fix("Add `()`", (append_code(span, "()"),)),))
        elif isinstance(value, Code) and isinstance(value.node, Function) and not value.node.decorator_list:
            message = f"{code(span.text)} is a plain function, not a tool. {raises} Give it `@tool` of `crewai.tools`."
            yield Finding("wrong-type", ERROR, span, message)
    elif kind in ("agent", "task") and isinstance(item.node, ast.expr):
        given = part_at(crew, item.document, item.node).build
        if given is not None and given.class_name.lower() != kind:
            problem = f"{code(key)} needs {_WITH_ARTICLE[kind]} here, but this is a {code(given.class_name)}."
            yield Finding("wrong-type", ERROR, span.first_line, f"{problem} {raises}")


def _uncalled_finding(crew: Crew, build: Build, key: str, kind: str, item: Code, method: Member) -> Finding:
    span = item.document.span(item.node)
    raises = f"{code(build.class_name)} raises."
    if kind == "tool" and method.decorator != "tool" and method.needs_arguments:
        problem = f"{code(method.name)} is a method, not a tool."
        return Finding(
            "wrong-type", ERROR, span, f"{problem} {raises} Make it a function with `@tool` of `crewai.tools`."
        )
    severity = ERROR
    takes_anything = not constructor_schema(build.class_name, crew.release).properties[key].types
    if kind == "llm" and takes_anything:
        severity = WARNING
        raises = "CrewAI takes its description for the name of a model."
    message = f"{code(span.text)} is the method itself, not {_WITH_ARTICLE[kind]}. {raises} Add `()` to call it."
    return Finding("not-called", severity, span, message, (Fix("Add `()`", (append_code(span, "()"),)),))


def _not_a_list_findings(crew: Crew, build: Build, key: str, expression: ast.expr) -> Iterator[Finding]:
    """A finding for one agent, task or tool where a list of them belongs."""
    is_single = part_at(crew, build.document, expression).build is not None
    if isinstance(expression, ast.Call) and key == "tools":
        method = crew.python.member_at(expression.func)
        is_tool_method = method is not None and method.decorator == "tool" and _returns_one_tool(crew, method)
        is_single = is_tool_method or _is_tool_class(crew.code.resolver.resolve(build.document, expression.func))
    if is_single:
        span = build.document.span(expression)
        message = f"{code(key)} takes a list, even of one. {code(build.class_name)} raises."
        fix = Fix("Make it a list", (write_code(span, f"[{span.text}]"),))
        yield Finding("wrong-type", ERROR, span.first_line, message, (fix,))


def _returns_one_tool(crew: Crew, method: Member) -> bool:
    value = method.returned_value
    return isinstance(value, ast.Call) and _is_tool_class(crew.code.resolver.resolve(method.document, value.func))


def _is_tool_class(value: object) -> bool:
    match value:
        case Installed(name):
            return name.startswith("crewai_tools.") and name.endswith("Tool")
        case Code(_, ast.ClassDef() as definition):
            return any(ast.unparse(base).endswith("BaseTool") for base in definition.bases)
    return False
