"""Syntax that came after Python 3.11. A server that cannot parse it must stay as quiet as one that can."""

import ast
import sys
from pathlib import Path

import pytest

from agent_config_ls.frameworks.lllm.python.load_failures import runs_on_load, syntax_problem, undefined_names
from agent_config_ls.syntax.python import PythonModule
from agent_config_ls.syntax.python_parser import parse_python
from agent_config_ls.syntax.source import Source


def source_of(text):
    return Source(Path("a.py"), text)


def needs(*release):
    return pytest.mark.skipif(sys.version_info < release, reason="this Python cannot parse it")


@pytest.mark.parametrize(
    "text",
    [
        "class Box[T](list[T]):\n    empty = list[T]()\n",
        "class Box[T: Later, *Ts, **P](tuple[*Ts]): ...\n",
        "class Box[T = Later]: ...\n",
        "type Pair[T] = tuple[T, Later]\n",
        'text = f"{"a" + "b"}"\n',
        'text = t"{len} and {len!r:>{9}}"\n',
        "try: ...\nexcept KeyError, OSError: ...\n",
        "lazy import json\nlazy from os import path\nboth = json, path\n",
        "flat = [*row for row in ()]\n",
        "merged = {**row for row in ()}\n",
    ],
)
def test_newer_syntax_is_no_error_and_leaves_no_name_undefined(text):
    source = source_of(text)
    assert syntax_problem(source) is None
    assert list(undefined_names(parse_python(source), PythonModule(source))) == []


@needs(3, 12)
def test_a_type_parameter_hides_a_variable_only_in_its_definition():
    document = parse_python(source_of("T = 1\nclass Box[T](list[T]):\n    def get(self): return T\nprint(T)\n"))
    assert [read.lineno for read in document.variables.variable_in(document.tree, "T").reads] == [4]


@pytest.mark.parametrize("prefix", ["f", pytest.param("t", marks=needs(3, 14))])
def test_a_string_with_fields_is_one_string(prefix):
    document = parse_python(source_of(f"""x = {prefix}"é 'a' {{d['key']}} b"\ny = "last"\n"""))
    assert [string.inner_span.text for string in document.nodes] == ["é 'a' {d['key']} b", "last"]


@needs(3, 15)
def test_a_lazy_import_does_not_run_on_load():
    document = parse_python(source_of("lazy from a import b\nfrom a import c\n"))
    aliases = [node for node in ast.walk(document.tree) if isinstance(node, ast.alias)]
    assert [alias.name for alias in aliases if runs_on_load(document, alias)] == ["c"]
