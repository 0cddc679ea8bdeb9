"""Import paths that lead into the project's Python, but to something that orxhestra cannot use there."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from dataclasses import replace

from agent_config_ls.model.findings import ERROR, WARNING, Finding, Related
from agent_config_ls.model.import_scopes import MemberScope
from agent_config_ls.model.symbols import Reference, unresolved_findings
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Node

from ..catalog import LOADING_FAILS
from ..locate import Project
from ..python import ObjectKind, import_target, intended_package, object_kind, undecorated_function

_NOT_CALLABLE = (ObjectKind.NONE, ObjectKind.DATA, ObjectKind.MODULE, ObjectKind.INSTANCE)


def reference_findings(project: Project, references: Iterable[Reference]) -> Iterator[Finding]:
    """The findings for names that do not resolve, and for packages that are typos for one of the project's."""
    for reference in references:
        yield from unresolved_findings([reference])
        scope = reference.scope
        if isinstance(scope, MemberScope) and not scope.parent_name and not reference.is_unchecked:
            yield from _misspelt_package_findings(project, scope, reference)


def not_callable_findings(project: Project, import_path: Node, needed: str, consequence: str) -> Iterator[Finding]:
    """The error for an import path to something that cannot be called. `needed` says what the field takes."""
    kind = object_kind(project, import_path)
    if kind in _NOT_CALLABLE:
        message = f"{code(import_path.string)} is {kind.value}, which cannot be called. {consequence} Name {needed}."
        yield _with_definition(project, import_path, Finding("not-callable", ERROR, import_path.span, message))


def provider_class_findings(project: Project, model: Node) -> Iterator[Finding]:
    """The error for a model whose `provider` is the import path of something that cannot be called."""
    return not_callable_findings(project, model.get("provider"), "a chat model class", LOADING_FAILS)


def should_continue_findings(project: Project, import_path: Node) -> Iterator[Finding]:
    """The findings for a loop's `should_continue`. `None` there counts as not given."""
    if isinstance(undecorated_function(project, import_path), ast.AsyncFunctionDef):
        message = (
            f"{code(import_path.string)} is an `async def`. It is never awaited, so it never stops the loop. "
            "Make it a plain `def`."
        )
        yield wrong_function_kind(project, import_path, message)
    elif object_kind(project, import_path) is not ObjectKind.NONE:
        consequence = "The loop raises a TypeError after its first iteration."
        yield from not_callable_findings(project, import_path, "a function that takes the last event", consequence)


def output_schema_findings(project: Project, import_path: Node) -> Iterator[Finding]:
    """The error for an `output_schema` that is sure to be no Pydantic model. `None` there counts as not given."""
    kind = object_kind(project, import_path)
    if kind not in (ObjectKind.UNKNOWN, ObjectKind.NONE):
        message = (
            f"{code(import_path.string)} is {kind.value}, not a Pydantic model. The spec loads, and the agent raises "
            "an error each time it runs. Name a subclass of `pydantic.BaseModel`."
        )
        yield _with_definition(project, import_path, Finding("not-a-pydantic-model", ERROR, import_path.span, message))


def wrong_function_kind(project: Project, import_path: Node, message: str) -> Finding:
    """The finding for a `def` where orxhestra needs an `async def`, or the reverse."""
    return _with_definition(project, import_path, Finding("wrong-function-kind", WARNING, import_path.span, message))


def _misspelt_package_findings(project: Project, scope: MemberScope, reference: Reference) -> Iterator[Finding]:
    if scope.modules(reference.name):
        return
    suggestion = intended_package(project, reference.scalar.value)
    if suggestion is not None:
        yield scope.make_finding(reference, f"This project has no module {code(reference.name)}.", suggestion)


def _with_definition(project: Project, import_path: Node, finding: Finding) -> Finding:
    """A finding with a link to what its import path names."""
    target = import_target(project, import_path)
    if target is None:
        return finding
    return replace(finding, related=(Related(target.span, "It is defined here."),))
