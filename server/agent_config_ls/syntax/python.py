"""Facts from Python source, read with `ast` and never run."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from .source import Source, Span

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


@dataclass(frozen=True, eq=False)
class Binding:
    """One statement's binding of a module-level name.

    `value` is the definition or the assigned expression; None for an import and for a target whose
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
    """A module's top-level names. A module that does not parse has `tree` None and may hold any name."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.tree: ast.Module | None = None
        self.bindings: dict[str, list[Binding]] = {}
        self.star_imports: list[str] = []
        try:
            with warnings.catch_warnings(action="ignore"):
                self.tree = None if source.read_error else ast.parse(source.text)
            for binding in self._bindings(self.tree.body if self.tree else [], is_conditional=False):
                self.bindings.setdefault(binding.name, []).append(binding)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            self.tree = None

    @cached_property
    def is_open(self) -> bool:
        """Whether the module may have names that no statement shows."""
        if self.tree is None or self.star_imports or "__getattr__" in self.bindings:
            return True
        return (
            re.search(r"\b(?:globals|locals|vars)\(\)|\bexec\(|\bsys\.modules\b|^\s+global ", self.source.text, re.M)
            is not None
        )

    def binding(self, name: str, before_line: int | None = None) -> Binding | None:
        """The last binding of a name, or the last that ends above a line."""
        for binding in reversed(self.bindings.get(name, [])):
            last_line = getattr(binding.value or binding.place, "end_lineno", 0)
            if before_line is None or last_line < before_line:
                return binding
        return None

    def calls(self, *names: str) -> Iterator[ast.Call]:
        """Every call, at any depth, of a function or method with one of these names."""
        renamed = {name for name, bound in self.bindings.items() if bound[-1].attribute in names}
        for node in ast.walk(self.tree) if self.tree else ():
            if isinstance(node, ast.Call) and last_name(node.func) in (*names, *renamed):
                yield node

    def span(self, node: ast.AST) -> Span:
        """The name of a definition, the text inside a string's quotes, or else the whole node."""
        line, column, end_line, end_column = (
            getattr(node, field) for field in ("lineno", "col_offset", "end_lineno", "end_col_offset")
        )
        start, end = self._offset(line, column), self._offset(end_line, end_column)
        name = node.name if isinstance(node, Definition) else node.value if isinstance(node, ast.Constant) else None
        if isinstance(name, str):
            lead = r"(?:def|class)\s+" if isinstance(node, Definition) else "['\"]"
            if found := re.compile(f"{lead}({re.escape(name)})").search(self.source.text, start, end):
                return self.source.span(*found.span(1))
        return self.source.span(start, end)

    def _offset(self, line: int, byte_column: int) -> int:
        start = self.source.line_starts[line - 1]
        return start + len(self.source.text[start : start + byte_column].encode()[:byte_column].decode())

    def _bindings(self, statements: Iterable[ast.AST], is_conditional: bool) -> Iterator[Binding]:
        for statement in statements:
            if isinstance(statement, Definition):
                yield Binding(statement.name, statement, statement, is_conditional=is_conditional)
            elif isinstance(statement, ast.Import):
                for alias in statement.names:
                    module = alias.name if alias.asname else alias.name.partition(".")[0]
                    yield Binding(alias.asname or module, alias, module=module, is_conditional=is_conditional)
            elif isinstance(statement, ast.ImportFrom):
                module = "." * statement.level + (statement.module or "")
                for alias in statement.names:
                    if alias.name == "*":
                        self.star_imports.append(module)
                    else:
                        yield Binding(alias.asname or alias.name, alias, None, module, alias.name, is_conditional)
            elif isinstance(statement, ast.Assign | ast.AnnAssign):
                targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
                for target in targets if statement.value else ():
                    if isinstance(target, ast.Name):
                        yield Binding(target.id, target, statement.value, is_conditional=is_conditional)
                    else:
                        yield from self._bindings([target], is_conditional)
            elif isinstance(statement, ast.withitem) and last_name(statement.context_expr) == "open":
                if isinstance(file := statement.optional_vars, ast.Name):
                    yield Binding(file.id, file, statement.context_expr, is_conditional=is_conditional)
            elif isinstance(statement, ast.Name) and isinstance(statement.ctx, ast.Store):
                yield Binding(statement.id, statement, is_conditional=is_conditional)
            elif isinstance(statement, ast.If) and _is_main_guard(statement.test):
                yield from self._bindings(statement.orelse, is_conditional)
            elif not isinstance(statement, ast.Lambda | ast.comprehension):
                yield from self._bindings(ast.iter_child_nodes(statement), is_conditional=True)


def _is_main_guard(test: ast.expr) -> bool:
    match test:
        case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
            return True
    return False


def last_name(expression: ast.AST) -> str | None:
    """`c` for `c`, `a.b.c` and `a.b.c(...)`."""
    if isinstance(expression, ast.Call):
        return last_name(expression.func)
    return expression.id if isinstance(expression, ast.Name) else getattr(expression, "attr", None)


def argument(call: ast.Call, position: int | None, keyword: str) -> ast.expr | None:
    """A call's argument, given by position or by keyword."""
    if position is not None and position < len(call.args):
        return call.args[position]
    return next((given.value for given in call.keywords if given.arg == keyword), None)


def literal_string(expression: ast.AST | None) -> str | None:
    return expression.value if isinstance(expression, ast.Constant) and isinstance(expression.value, str) else None


def signature(definition: Definition) -> str:
    if isinstance(definition, ast.ClassDef):
        return f"class {definition.name}({', '.join(map(ast.unparse, definition.bases))})"
    keyword = "async def" if isinstance(definition, ast.AsyncFunctionDef) else "def"
    returns = f" -> {ast.unparse(definition.returns)}" if definition.returns else ""
    return f"{keyword} {definition.name}({ast.unparse(definition.args)}){returns}"
