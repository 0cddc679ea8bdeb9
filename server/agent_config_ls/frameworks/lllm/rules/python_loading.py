"""Mistakes that keep LLLM from loading a Python file, other than its imports."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from agent_config_ls.model.findings import ERROR, WARNING, Finding, Fix, Severity
from agent_config_ls.model.python_editing import add_import, write_code
from agent_config_ls.model.python_imports import python_module
from agent_config_ls.model.wording import code, join_words, printable, sentences
from agent_config_ls.syntax.python_parser import PythonDocument

from ..catalog import KIND_BY_SECTION
from ..python.exports import possible_series
from ..python.load_failures import syntax_problem, undefined_names
from ..resolve.package_module import PackageModule


def load_failure(module: PackageModule) -> tuple[Severity, str]:
    """How severe it is that a file raises while it loads, and sentences on what comes of that."""
    if module.is_scanned:
        consequence = f"LLLM warns and skips this file, with its {join_words(list(module.mounts), 'and')}."
    else:
        consequence = "LLLM warns and skips each file that imports this one."
    if not module.needs:
        return WARNING, consequence
    need = module.needs[0]
    failure = f"{code(need.user.name)} then fails, as it needs the {KIND_BY_SECTION[need.section]} {code(need.key)}."
    return ERROR, f"{consequence} {failure}"


def syntax_error_finding(module: PackageModule) -> Finding | None:
    """The finding for the first syntax error of a file that LLLM loads, or None if it is not sure to have one."""
    if module.document.is_unread or not module.is_loaded:
        return None
    problem = syntax_problem(module.document.source)
    if problem is None:
        return None
    severity, consequence = load_failure(module)
    message = f"This is not valid Python: {printable(problem.reason).rstrip('.?')}. {consequence}"
    return Finding("syntax-error", severity, problem.span, message)


def undefined_name_findings(module: PackageModule) -> Iterator[Finding]:
    """A finding for each name that a file uses while it loads, and never imports or defines."""
    document = module.document
    for name in undefined_names(document, python_module(module.files, module.path)):
        severity, consequence = load_failure(module)
        series = possible_series(module.files, module.resources.root.project_folder)
        home = series[0].homes.get(name.id) if series else None
        problem = f"{code(name.id)} is never imported or defined, so Python raises a NameError."
        advice = "" if home is None else f"Import it from {code(home)}."
        fixes = () if home is None else (_import_fix(document, home, name.id),)
        message = sentences(problem, consequence, advice)
        yield Finding("missing-import", severity, document.span(name), message, fixes, unknown_name=name.id)


def _import_fix(document: PythonDocument, home: str, name: str) -> Fix:
    """The fix that imports a name, above the module's first statement that is no docstring and no import."""
    source = document.source
    statements = document.tree.body[1:] if ast.get_docstring(document.tree) is not None else document.tree.body
    edit = None
    if isinstance(statements[0], ast.Import | ast.ImportFrom):
        edit = add_import(document, home, name)
    if edit is None:
        first = [*getattr(statements[0], "decorator_list", []), statements[0]][0]
        start = source.line_start(document.span(first).start)
        edit = write_code(source.span(start, start), f"from {home} import {name}{source.newline * 2}")
    return Fix(f"Import {code(name)} from {code(home)}", (edit,))
