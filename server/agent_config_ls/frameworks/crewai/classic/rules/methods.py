"""Findings about a crew's methods: decorators that they lack, and methods that are lost or are not there."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import ERROR, WARNING, Finding, Fix, Related
from agent_config_ls.model.python_editing import write_code
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code, sentences
from agent_config_ls.syntax.python_variables import Function

from ...catalog import changes
from ...catalog.constants import DECORATORS
from ..python.classes import Member
from ..resolve.crew import Crew
from ..resolve.reachability import methods_called_by_crewai
from ..scopes.crew_scopes import CrewScopes
from ..scopes.new_code import add_decorator


def method_findings(scopes: CrewScopes) -> Iterator[Finding]:
    """All findings about the methods of a crew's class."""
    crew = scopes.crew
    yield from _task_left_out_findings(scopes)
    yield from _crew_decorator_findings(scopes)
    yield from _missing_crew_method_findings(crew)
    yield from _replaced_method_findings(crew)
    yield from _super_findings(crew)
    yield from _needed_argument_findings(crew)
    for method in crew.python_class.written_members:
        yield from _hidden_decorator_findings(crew, method)
        if method in scopes.methods_that_run:
            yield from _no_result_findings(method)


def _task_left_out_findings(scopes: CrewScopes) -> Iterator[Finding]:
    """A warning for each method that builds a task, has no `@task`, and is never called."""
    crew = scopes.crew
    if not crew.python.decorated("crew") or "getattr(" in crew.python_class.document.source.text:
        return
    # A `context` that names such a method has the error for it.
    named_in_yaml = {name.scalar.value for name in crew.tasks.names}
    for method in crew.python_class.own_members.values():
        is_undecorated = method.is_plain_method and method.decorator is None
        if not is_undecorated or method in scopes.methods_that_run or method.name in named_in_yaml:
            continue
        build = crew.built_by(method)
        is_used = method.name in crew.python_class.own_attributes
        if build is not None and build.class_name == "Task" and not is_used and not method.needs_arguments:
            message = (
                f"{code(method.name)} builds a task, but has no `@task` and is never called, so the task never runs."
            )
            fixes = tuple(add_decorator(crew, method, "task"))
            yield Finding("missing-decorator", WARNING, method.identifier.span, f"{message} Add `@task`.", fixes)


def _crew_decorator_findings(scopes: CrewScopes) -> Iterator[Finding]:
    """An error for a method that passes on `self.agents` or `self.tasks`, which only `@crew` sets."""
    crew = scopes.crew
    python_class = crew.python_class
    if crew.python.decorated("crew") or python_class.has_unseen_members:
        return
    for build in scopes.lineups:
        method = build.method
        if method is None or not method.is_plain_method or method.decorator is not None:
            continue
        for key in ("agents", "tasks"):
            expression = build.argument(key)
            is_set = key in python_class.members or python_class.assignments(key) or crew.python.is_changed_later(key)
            is_own = any(attribute is expression for _, attribute in python_class.own_attributes.get(key, []))
            if is_own and not is_set:
                problem = f"Only a `@crew` method sets {code('self.' + key)}, so {code(method.name)} raises."
                fixes = tuple(add_decorator(crew, method, "crew"))
                yield Finding("missing-decorator", ERROR, method.identifier.span, f"{problem} Add `@crew`.", fixes)
                break


def _missing_crew_method_findings(crew: Crew) -> Iterator[Finding]:
    """An error for each `Blog().crew().kickoff()` whose class has no such method."""
    python_class = crew.python_class
    if python_class.has_unseen_members or crew.python.unparsed_texts:
        return
    for kickoff in crew.python.kickoffs:
        call = kickoff.source.node
        if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Attribute) or call in crew.builds:
            continue
        name = kickoff.source.document.identifier(call.func)
        if name.value in python_class.members or python_class.assignments(name.value):
            continue
        methods = [method.name for method in crew.python.decorated("crew")]
        suggestion = nearest(name.value, methods) or next(iter(methods), None)
        problem = f"{code(crew.name)} has no method {code(name.value)}, so this raises an AttributeError."
        if suggestion is None:
            message = sentences(problem, "Add a `@crew` method of this name that returns the `Crew`.")
            yield Finding("missing-crew-method", ERROR, name.span, message)
        else:
            message = sentences(problem, f"Its `@crew` method is {code(suggestion)}.")
            yield Finding("missing-crew-method", ERROR, name.span, message, (change_to(name, suggestion),))


def _replaced_method_findings(crew: Crew) -> Iterator[Finding]:
    """A warning for an agent or a task that leaves the crew because a later method has the same name."""
    python_class = crew.python_class
    for method in python_class.written_members:
        later = python_class.own_members[method.name]
        if later is not method and method.decorator in ("agent", "task"):
            problem = f"The {method.decorator} that the earlier {code(method.name)} builds is not in the crew"
            message = f"{problem}, as this one replaces it. Give them different names."
            related = (Related(method.identifier.span, "This one is lost."),)
            yield Finding("duplicate-method", WARNING, later.identifier.span, message, related=related, is_local=True)


def _hidden_decorator_findings(crew: Crew, method: Member) -> Iterator[Finding]:
    """An error for a decorator whose name an earlier method of the class has taken, as `def crew` does."""
    if not isinstance(method.node, Function):
        return
    variables = method.document.variables
    for decorator in method.node.decorator_list:
        if not isinstance(decorator, ast.Name) or decorator.id not in DECORATORS:
            continue
        earlier = crew.python_class.own_members.get(decorator.id)
        is_hidden = variables.variable(decorator) is variables.variable_in(crew.python_class.node, decorator.id)
        if earlier is not None and is_hidden and earlier.decorator is not None:
            problem = f"Here {code(decorator.id)} is the method above, not CrewAI's decorator, so the import raises."
            message = f"{problem} Rename that method, or move it below this one."
            yield Finding("missing-decorator", ERROR, method.document.span(decorator), message, is_local=True)


def _no_result_findings(method: Member) -> Iterator[Finding]:
    """An error for an `@agent`, `@task` or `@crew` method that makes its object and has no `return`."""
    function = method.node
    if method.decorator not in ("agent", "task", "crew") or not isinstance(function, Function):
        return
    last = function.body[-1]
    makes_something = isinstance(last, ast.Expr | ast.Assign) and isinstance(last.value, ast.Call)
    if makes_something and not method.document.variables.returned_values(function):
        message = f"{code(method.name)} has no `return`, so CrewAI gets None for the {method.decorator}, and raises."
        yield Finding("unusable-method", ERROR, method.identifier.span, f"{message} Return what it builds.")


def _needed_argument_findings(crew: Crew) -> Iterator[Finding]:
    """An error for each method that needs arguments, and that CrewAI calls with none."""
    for method in methods_called_by_crewai(crew):
        is_hook_or_crew = method.decorator in ("crew", "before_kickoff", "after_kickoff")
        if method.is_plain_method and method.needs_arguments and not is_hook_or_crew:
            advice = "Remove its parameters, or give them defaults."
            if method.decorator == "callback":
                advice = "It must return the function that takes the arguments."
            message = f"CrewAI calls {code(method.name)} with no arguments, which raises a TypeError. {advice}"
            yield Finding("unusable-method", ERROR, method.identifier.span, message, is_local=True)


def _super_findings(crew: Crew) -> Iterator[Finding]:
    """An error for a bare `super()` in `__init__`: `@CrewBase` replaces the class that this stands for."""
    python_class = crew.python_class
    init = python_class.own_members.get("__init__")
    # Code like this has run only on an older release, so a project that names none is taken to use such a one.
    is_certain = crew.release.pin is not None and crew.release.has(changes.CREW_BASE_IS_A_METACLASS)
    if init is None or not python_class.is_decorated or not is_certain:
        return
    document = python_class.document
    for call in document.variables.calls:
        is_bare_super = getattr(call.func, "id", None) == "super" and not call.args
        if is_bare_super and document.variables.function_around(call) is init.node:
            problem = (
                f"In CrewAI {crew.release.version}, `@CrewBase` makes a new class, so `super()` raises a TypeError."
            )
            advice = f"Write {code(f'super({crew.name}, self)')}."
            fix = Fix("Name the class", (write_code(document.span(call), f"super({crew.name}, self)"),))
            yield Finding("bare-super", ERROR, document.span(call), f"{problem} {advice}", (fix,), is_local=True)
