"""Facts from Python source, which is read with `ast` and never run."""

from __future__ import annotations

import ast
import keyword
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .source import Source, Span

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef

# Code that can add names to a module at run time.
_DYNAMIC_NAMES = re.compile(r"\b(?:globals|locals|vars)\(\)|\bexec\(|\bsys\.modules\b|^\s+global ", re.M)
_DEFINED_NAME = re.compile(r"(?:def|class)\s+(?P<name>[^\s(:\[]+)")
_QUOTE = re.compile("['\"]")


@dataclass(frozen=True, eq=False)
class Binding:
    """One statement's binding of a module-level name. `place` is the node in which the name is written.

    `value` is the definition or the assigned expression. It is None for an import, and for a target whose
    value cannot be told, such as a loop variable. An import has `module` (with leading dots if
    relative) and, for `from module import name`, `attribute`.
    """

    name: str
    place: ast.AST
    value: ast.AST | None = None
    module: str | None = None
    attribute: str | None = None
    is_conditional: bool = False


class PythonModule:
    """A module's top-level names. If the module does not parse, `tree` is None and it may hold any name."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.tree: ast.Module | None = None
        self.bindings: dict[str, list[Binding]] = {}
        self.star_imports: list[str] = []
        self._spans: dict[ast.AST, Span] = {}
        if source.read_error is not None:
            return
        try:
            with warnings.catch_warnings(action="ignore"):
                self.tree = ast.parse(source.text)
            for binding in self._bindings(self.tree.body, is_conditional=False):
                self.bindings.setdefault(binding.name, []).append(binding)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            self.tree = None

    @cached_property
    def is_open(self) -> bool:
        """Whether the module may have names that no statement shows."""
        return bool(self.star_imports) or self.may_make_names

    @cached_property
    def may_make_names(self) -> bool:
        """Whether the module's own code may give it names that no statement shows."""
        if self.tree is None or "__getattr__" in self.bindings:
            return True
        return _DYNAMIC_NAMES.search(self.source.text) is not None

    def binding(self, name: str, before_line: int | None = None) -> Binding | None:
        """The last binding of a name, or the last that ends above a line. None if there is none."""
        for binding in reversed(self.bindings.get(name, [])):
            last_line = getattr(binding.value or binding.place, "end_lineno", 0)
            if before_line is None or last_line < before_line:
                return binding
        return None

    def calls(self, *names: str) -> Iterator[ast.Call]:
        """Every call, at any depth, of a function or method with one of these names, even if imported as another."""
        if self.tree is None:
            return
        aliases = [alias for alias, bindings in self.bindings.items() if bindings[-1].attribute in names]
        spellings = {*names, *aliases}
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Call) and last_name(node.func) in spellings:
                yield node

    def span(self, node: ast.AST) -> Span:
        """The span of a definition's name, of the text inside a string's quotes, or else of the node."""
        if node not in self._spans:
            self._spans[node] = self._find_span(node)
        return self._spans[node]

    def _find_span(self, node: ast.AST) -> Span:
        _, start, end = node_span(self.source, node)
        if isinstance(node, Definition):
            match = _DEFINED_NAME.search(self.source.text, start, end)
            if match is not None:
                return self.source.span(*match.span("name"))
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            for quote in _QUOTE.finditer(self.source.text, start, end):
                if self.source.text.startswith(node.value, quote.end(), end):
                    return self.source.span(quote.end(), quote.end() + len(node.value))
        return self.source.span(start, end)

    def _bindings(self, nodes: Iterable[ast.AST], is_conditional: bool) -> Iterator[Binding]:
        """The module-level names that these statements, or parts of statements, bind."""
        for node in nodes:
            if isinstance(node, Definition):
                yield Binding(node.name, node, node, is_conditional=is_conditional)
            elif isinstance(node, ast.Import):
                yield from _import_bindings(node, is_conditional)
            elif isinstance(node, ast.ImportFrom):
                yield from self._from_import_bindings(node, is_conditional)
            elif isinstance(node, ast.Assign):
                yield from self._assignment_bindings(node.targets, node.value, is_conditional)
            elif isinstance(node, ast.AnnAssign):
                if node.value is not None:
                    yield from self._assignment_bindings([node.target], node.value, is_conditional)
            elif isinstance(node, ast.withitem) and last_name(node.context_expr) == "open":
                file = node.optional_vars
                if isinstance(file, ast.Name):
                    yield Binding(file.id, file, node.context_expr, is_conditional=is_conditional)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                yield Binding(node.id, node, is_conditional=is_conditional)
            elif isinstance(node, ast.If) and _is_main_guard(node.test):
                # A framework imports the module, so only the `else` branch runs.
                yield from self._bindings(node.orelse, is_conditional)
            elif not isinstance(node, ast.Lambda | ast.comprehension):
                yield from self._bindings(ast.iter_child_nodes(node), is_conditional=True)

    def _from_import_bindings(self, statement: ast.ImportFrom, is_conditional: bool) -> Iterator[Binding]:
        """The names that a `from` import binds. A `*` goes into `star_imports` instead."""
        module = "." * statement.level + (statement.module or "")
        for alias in statement.names:
            if alias.name == "*":
                self.star_imports.append(module)
            else:
                name = alias.asname or alias.name
                yield Binding(name, alias, module=module, attribute=alias.name, is_conditional=is_conditional)

    def _assignment_bindings(self, targets: list[ast.expr], value: ast.expr, is_conditional: bool) -> Iterator[Binding]:
        for target in targets:
            if isinstance(target, ast.Name):
                yield Binding(target.id, target, value, is_conditional=is_conditional)
            else:
                yield from self._bindings([target], is_conditional)


def node_span(source: Source, node: ast.AST) -> Span:
    """Where a node is written."""
    # Every node that we look at has a position, though the type `ast.AST` does not.
    position: Any = node
    start = _offset(source, position.lineno, position.col_offset)
    end = _offset(source, position.end_lineno, position.end_col_offset)
    return source.span(start, max(start, end))


def last_name(expression: ast.AST) -> str | None:
    """The name `c` in `c`, `a.b.c` and `a.b.c(...)`. None for any other expression."""
    if isinstance(expression, ast.Call):
        return last_name(expression.func)
    if isinstance(expression, ast.Name):
        return expression.id
    if isinstance(expression, ast.Attribute):
        return expression.attr
    return None


def argument(call: ast.Call, position: int | None, keyword: str) -> ast.expr | None:
    """A call's argument, passed by position or by keyword. None if it is not passed."""
    if position is not None and position < len(call.args):
        return call.args[position]
    for passed in call.keywords:
        if passed.arg == keyword:
            return passed.value
    return None


def is_identifier(name: str) -> bool:
    """Whether a method or a variable can have a name."""
    return name.isidentifier() and not keyword.iskeyword(name)


def literal_string(expression: ast.AST | None) -> str | None:
    """The value of a string literal, or None for any other expression."""
    if isinstance(expression, ast.Constant) and isinstance(expression.value, str):
        return expression.value
    return None


def signature(definition: Definition) -> str:
    """The header of a function or class on one line, without its decorators and its colon."""
    if isinstance(definition, ast.ClassDef):
        bases = ", ".join(ast.unparse(base) for base in definition.bases)
        return f"class {definition.name}({bases})"
    header = f"def {definition.name}({ast.unparse(definition.args)})"
    if isinstance(definition, ast.AsyncFunctionDef):
        header = f"async {header}"
    if definition.returns is not None:
        header += f" -> {ast.unparse(definition.returns)}"
    return header


def _offset(source: Source, line: int, byte_column: int) -> int:
    """The offset of a position from `ast`, which counts columns in UTF-8 bytes."""
    line_starts = source.line_starts
    line_start = line_starts[min(line, len(line_starts)) - 1]
    column = byte_column
    if not source.text.isascii():
        encoded = source.text[line_start : line_start + byte_column].encode(errors="replace")
        column = len(encoded[:byte_column].decode(errors="ignore"))
    # The repair of a half-typed line may have added to its end.
    line_end = len(source.text)
    if line < len(line_starts):
        line_end = source.line_end(max(line_starts[line] - len("\r\n"), line_start))
    return min(line_start + column, line_end)


def _import_bindings(statement: ast.Import, is_conditional: bool) -> Iterator[Binding]:
    for alias in statement.names:
        if alias.asname:
            yield Binding(alias.asname, alias, module=alias.name, is_conditional=is_conditional)
        else:
            # `import a.b` binds `a`.
            package = alias.name.partition(".")[0]
            yield Binding(package, alias, module=package, is_conditional=is_conditional)


def _is_main_guard(test: ast.expr) -> bool:
    match test:
        case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
            return True
    return False
