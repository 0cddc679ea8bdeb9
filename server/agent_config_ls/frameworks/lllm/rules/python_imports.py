"""Imports from `lllm` that the project's release does not have, or that give another class than was meant."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from agent_config_ls.model.findings import ERROR, WARNING, Finding, Fix, Severity
from agent_config_ls.model.python_editing import indentation_of, write_code
from agent_config_ls.model.python_imports import find_module
from agent_config_ls.model.python_values import ValueResolver
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code, code_list, join_words, sentences
from agent_config_ls.syntax.python import last_name
from agent_config_ls.syntax.source import Span

from ..python.exports import NATIVE_RUNTIME, Series, declared_series, possible_series
from ..python.load_failures import runs_on_load
from ..python.values import Class
from ..resolve.package_module import PackageModule
from .python_loading import load_failure


class _Import(NamedTuple):
    """A name and the module to import it from."""

    module: str
    name: str


class ImportRules:
    """Checks one file's imports. One is wrong only if it is wrong in every release that the project may use."""

    def __init__(self, module: PackageModule) -> None:
        self.module = module
        self.document = module.document
        self.folder = module.resources.root.project_folder

    def findings(self) -> Iterator[Finding]:
        """A finding for each wrong import statement, and for each wrong name after an imported module."""
        # A project may bring its own copy of LLLM.
        own_copy = find_module(self.module.files, [self.folder, self.folder / "src"], "lllm")
        if "lllm" not in self.document.source.text or (own_copy is not None and own_copy.file is not None):
            return
        resolver = ValueResolver(self.module.files, ("lllm",))
        for node in ast.walk(self.document.tree):
            if isinstance(node, ast.ImportFrom) and not node.level and _is_lllm(node.module or ""):
                yield from self._from_import_findings(node)
            elif isinstance(node, ast.Import):
                for alias in node.names:
                    if _is_lllm(alias.name) and self._lacks(alias.name) and not self._is_guarded(node):
                        yield self._finding(node, self.document.imported_name(alias), self._no_module(alias.name))
            elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load) and self._starts_at_variable(node):
                yield from self._attribute_findings(node, resolver.installed_name(self.document, node.value))

    @cached_property
    def series(self) -> list[Series]:
        """The releases that the project may use."""
        return possible_series(self.module.files, self.folder)

    def _starts_at_variable(self, expression: ast.expr) -> bool:
        """Whether a dotted name starts with one that the file binds. An `import *` leaves the others in doubt."""
        while isinstance(expression, ast.Attribute):
            expression = expression.value
        return isinstance(expression, ast.Name) and self.document.variables.variable(expression) is not None

    def _lacks(self, module: str, name: str | None = None) -> bool:
        declared = declared_series(self.module.files, self.folder)
        # Most imports are right in the newest release, which saves a search of the project.
        if not declared or declared[0].has(module, name):
            return False
        return not any(series.has(module, name) for series in self.series)

    def _from_import_findings(self, statement: ast.ImportFrom) -> Iterator[Finding]:
        module = statement.module or ""
        missing = [alias for alias in statement.names if self._lacks(module, alias.name)]
        misleading = [alias for alias in statement.names if self._is_protocol_tactic(module, alias)]
        if not (missing or misleading) or self._is_guarded(statement):
            return
        fixes = [self._fix(statement, series, [*missing, *misleading]) for series in self.series]
        known_fixes = tuple(fix for fix in fixes if fix is not None)
        if not missing:
            yield replace(self._protocol_tactic_finding(misleading[0]), fixes=known_fixes)
            return
        span = self.document.imported_name(missing[0])
        problem = f"{code(module)} has no {code_list([alias.name for alias in missing], 'or')} in {self._releases}."
        if self._lacks(module):
            statement_span = self.document.span(statement)
            start = self.document.source.text.find(module, statement_span.start)
            span = self.document.source.span(start, start + len(module)) if start >= 0 else statement_span
            problem = self._no_module(module)
        yield replace(self._finding(statement, span, problem, self._advice(module, missing[0].name)), fixes=known_fixes)

    def _attribute_findings(self, attribute: ast.Attribute, owner: str) -> Iterator[Finding]:
        is_module = _is_lllm(owner) and any(
            series.has(owner) for series in declared_series(self.module.files, self.folder)
        )
        if not is_module or self._lacks(owner) or not self._lacks(owner, attribute.attr) or self._is_guarded(attribute):
            return
        problem = f"{code(owner)} has no {code(attribute.attr)} in {self._releases}."
        yield self._finding(
            attribute, self.document.identifier(attribute).span, problem, self._advice(owner, attribute.attr)
        )

    def _finding(self, node: ast.AST, span: Span, problem: str, advice: str = "") -> Finding:
        severity: Severity = ERROR
        consequence = "Python raises an error when this line runs."
        if self.module.is_loaded and runs_on_load(self.document, node):
            severity, consequence = load_failure(self.module)
        return Finding("wrong-import", severity, span, sentences(problem, consequence, advice))

    def _is_guarded(self, node: ast.AST) -> bool:
        """Whether code may be there for another release: under a `try`, or an `if` that is not the script's start."""
        for outer in self.document.variables.ancestors(node):
            if isinstance(outer, ast.If | ast.IfExp) and "__main__" not in ast.unparse(outer.test):
                return True
            if isinstance(outer, ast.Try) or (isinstance(outer, ast.With) and "Error" in ast.unparse(outer.items[0])):
                return True
        return False

    @property
    def _releases(self) -> str:
        return "LLLM " + join_words([series.name for series in self.series], "or")

    def _no_module(self, module: str) -> str:
        return f"There is no module {code(module)} in {self._releases}."

    def _advice(self, module: str, name: str) -> str:
        right = _right_import(self.series[0], module, name)
        if right is None:
            return ""
        return f"In {self.series[0].name}, import {code(right.name)} from {code(right.module)}."

    def _is_protocol_tactic(self, module: str, alias: ast.alias) -> bool:
        """Whether an import gives 0.2's `lllm.Tactic` to a class that is plainly meant to be found by its name."""
        if alias.name != "Tactic" or module not in ("lllm", "lllm.protocol") or not self.module.is_scanned:
            return False
        if not self.module.scan("tactics").values or not all(series.has_native_runtime for series in self.series):
            return False
        subclasses = self._subclasses(alias)
        return bool(self.series and subclasses) and (self._has_agents(alias) or bool(self._needed_keys(subclasses)))

    def _protocol_tactic_finding(self, alias: ast.alias) -> Finding:
        name = self._native_tactic(alias).name
        message = (
            f"In {self._releases}, this `Tactic` is not the class that packages use, so its subclasses are never "
            f"registered and `build_tactic` raises a KeyError. Import {code(name)} from {code(NATIVE_RUNTIME)}."
        )
        severity = ERROR if self._needed_keys(self._subclasses(alias)) else WARNING
        return Finding("wrong-import", severity, self.document.imported_name(alias), message)

    def _subclasses(self, alias: ast.alias) -> list[ast.ClassDef]:
        name = alias.asname or alias.name
        return [class_ for class_ in self.document.variables.classes if name in map(last_name, class_.bases)]

    def _has_agents(self, alias: ast.alias) -> bool:
        return any(self.document.variables.variable_in(class_, "agent_group") for class_ in self._subclasses(alias))

    def _needed_keys(self, classes: list[ast.ClassDef]) -> list[str]:
        """The keys of those of the classes, and of their subclasses, that a config or Python asks for."""
        names = {class_.name for class_ in classes}
        keys = []
        for key, tactic in self.module.scan("tactics").values.items():
            if isinstance(tactic, Class) and any(ancestor.node.name in names for ancestor in tactic.ancestors):
                keys += [need.key for need in self.module.needs if need.key == key and need.section == "tactics"]
        return keys

    def _native_tactic(self, alias: ast.alias) -> _Import:
        """In 0.2 only a `NativeTactic` has agents."""
        return _Import(NATIVE_RUNTIME, "NativeTactic" if self._has_agents(alias) else "Tactic")

    def _fix(self, statement: ast.ImportFrom, series: Series, wrong: list[ast.alias]) -> Fix | None:
        """The fix that rewrites a statement for one series. None if a name has no home, or a comment would be lost."""
        document = self.document
        span = document.span(statement)
        if "#" in span.text:
            return None
        edits = []
        names_by_module: dict[str, list[str]] = {}
        for alias in statement.names:
            right: _Import | None = _Import(statement.module or "", alias.name)
            if alias in wrong and alias.name == "Tactic" and series.has_native_runtime:
                right = self._native_tactic(alias)
            elif alias in wrong:
                right = _right_import(series, statement.module or "", alias.name)
            if right is None:
                return None
            written = right.name if alias.asname is None else f"{right.name} as {alias.asname}"
            names_by_module.setdefault(right.module, []).append(written)
            variable = document.variables.variable_bound_by(alias, alias.name)
            if right.name != alias.name and variable is not None:
                edits += [write_code(document.span(read), right.name) for read in variable.reads]

        lines = [f"from {module} import {', '.join(names)}" for module, names in names_by_module.items()]
        separator = document.source.newline + indentation_of(document, statement)
        title = (
            f"Change to {code(lines[0])}" if len(lines) == 1 else f"Import these names as LLLM {series.name} has them"
        )
        return Fix(title, (write_code(span, separator.join(lines)), *edits))


def _is_lllm(module: str) -> bool:
    return module.partition(".")[0] == "lllm"


def _right_import(series: Series, module: str, name: str) -> _Import | None:
    """Where a series has a name, or the name that it is a typo for. None if it has neither."""
    right_name = name if name in series.homes else nearest(name, series.homes)
    if right_name is None:
        return None
    if right_name != name and series.has(module, right_name):
        return _Import(module, right_name)
    return _Import(series.homes[right_name], right_name)
