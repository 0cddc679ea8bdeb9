"""What is sure to go wrong when LLLM runs a Python file to find its resources."""

from __future__ import annotations

import ast
import builtins
import re
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.files import Files
from agent_config_ls.model.python_imports import imported_module, python_module
from agent_config_ls.syntax.python import PythonModule
from agent_config_ls.syntax.python_parser import PythonDocument
from agent_config_ls.syntax.python_versions import is_evaluated_on_use
from agent_config_ls.syntax.source import LINE_END, Source, Span

# Syntax that the Python which runs the server may not have yet, by the release that brought it.
_NEWER_SYNTAX = {
    (3, 12): re.compile(r"^\s*(?:type \w+\s*(?:\[.*\])?\s*=|(?:async )?(?:def|class) \w+\[)"),
    (3, 13): re.compile(r"^\s*(?:type|(?:async )?def|class) \w+\[[^(]*="),
    (3, 14): re.compile(r"""^\s*except\*? [\w.]+\s*,|\b[tT][rR]?["']"""),
    (3, 15): re.compile(r"^\s*lazy (?:import|from) "),
}
_F_STRING_START = re.compile(r"""\b[rR]?[fF][rR]?["']""")
# Code inside these may not run, or its failure may be handled.
_CONDITIONAL_NODES = (
    ast.If, ast.IfExp, ast.BoolOp, ast.Try, ast.TryStar, ast.With, ast.For, ast.While, ast.Match, ast.Lambda,
    ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp,
)  # fmt: skip


class SyntaxProblem(NamedTuple):
    """Python's own words for a syntax error, and where it is."""

    span: Span
    reason: str


def syntax_problem(source: Source) -> SyntaxProblem | None:
    """A file's first syntax error. None if it has none, or if a newer Python than ours may accept it."""
    try:
        # Only compiling finds such errors as a repeated keyword argument. It runs none of the code.
        with warnings.catch_warnings(action="ignore"):
            compile(LINE_END.sub("\n", source.text), "<unknown>", "exec", dont_inherit=True)
    except SyntaxError as error:
        number = min(max(error.lineno or 1, 1), len(source.line_starts))
        line = source.rest_of_line(source.line_starts[number - 1])
        if _may_be_newer_syntax(line.text, error.msg):
            return None
        start = min(line.start + max(error.offset or 1, 1) - 1, max(line.end - 1, line.start))
        return SyntaxProblem(line._replace(start=start), error.msg)
    except (ValueError, RecursionError, MemoryError):
        return None
    return None


def undefined_names(document: PythonDocument, module: PythonModule) -> Iterator[ast.Name]:
    """The first read of each name that a module needs while it loads, and neither defines nor imports."""
    if module.is_open:
        return
    seen = set()
    names = [node for node in ast.walk(document.tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)]
    for name in sorted(names, key=lambda name: (name.lineno, name.col_offset)):
        is_defined = document.variables.variable(name) or hasattr(builtins, name.id) or name.id.startswith("__")
        if not is_defined and name.id not in module.bindings and name.id not in seen and runs_on_load(document, name):
            seen.add(name.id)
            yield name


def runs_on_load(document: PythonDocument, node: ast.AST) -> bool:
    """Whether a node is sure to be evaluated when its module is loaded."""
    for outer in document.variables.ancestors(node):
        is_body = isinstance(outer, ast.FunctionDef | ast.AsyncFunctionDef) and isinstance(node, ast.stmt)
        # Annotations are evaluated late under `from __future__ import annotations`, and from Python 3.14 on.
        is_annotation = node is getattr(outer, "annotation", None) or node is getattr(outer, "returns", None)
        if is_body or is_annotation or isinstance(outer, _CONDITIONAL_NODES) or is_evaluated_on_use(outer):
            return False
        node = outer
    return True


def modules_loaded_with(files: Files, import_roots: tuple[Path, ...], path: Path) -> set[Path]:
    """A module, and those of the project that loading it is sure to import."""
    reached = {path}
    pending = [path]
    while pending:
        unseen = files.fact(_imported_files, import_roots, pending.pop()) - reached
        reached |= unseen
        pending += unseen
    return reached


def _imported_files(files: Files, import_roots: tuple[Path, ...], path: Path) -> set[Path]:
    tree = python_module(files, path).tree
    names = []
    for statement in [] if tree is None else tree.body:
        if is_evaluated_on_use(statement):
            continue
        if isinstance(statement, ast.Import):
            names += [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom):
            parent = "." * statement.level + (f"{statement.module}." if statement.module else "")
            names += [parent + alias.name for alias in statement.names]
    imported = set()
    for name in names:
        # Each package on the way is imported too.
        for step in re.finditer(r"\w+", name):
            module = imported_module(files, import_roots, path, name[: step.end()])
            if module is not None and module.file is not None:
                imported.add(module.file)
    return imported


def _may_be_newer_syntax(line: str, reason: str) -> bool:
    if any(sys.version_info < release and pattern.search(line) for release, pattern in _NEWER_SYNTAX.items()):
        return True
    # From 3.15 on, a comprehension may unpack its items.
    if "unpacking cannot be used in" in reason:
        return sys.version_info < (3, 15)
    # From 3.12 on, the braces of an f-string may hold its own quotes, a backslash or a line break.
    if sys.version_info >= (3, 12):
        return False
    is_balanced = line.count("{") == line.count("}")
    if reason.startswith("f-string"):
        return is_balanced or "backslash" in reason
    return bool(_F_STRING_START.search(line)) and line.rstrip().endswith(("{", "(", ",")) and not is_balanced
