"""The strings in a project's Python that name a config, a prompt, a tool, a tactic or a proxy."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.files import Files
from agent_config_ls.model.python_values import Code, ValueResolver, python_document
from agent_config_ls.syntax.python import argument, last_name, literal_string
from agent_config_ls.syntax.python_parser import PythonDocument
from agent_config_ls.syntax.tree import Scalar

from .possible_strings import PossibleStrings, list_items

# The kinds of name, beside those of one section, which go by the section's name.
ANY_RESOURCE = "any resource"
TOOL_ITEM = "tool item"
FUNCTION_LIST_ITEM = "function_list item"
DECLARED_TOOL = "declared tool"
TACTIC_TOOL_CONFIG = "tactic tool config"
ACTIVE_PROXY = "active proxy"


class _Parameter(NamedTuple):
    """A parameter that takes a name of some kind, or with `is_list`, a list of them."""

    kind: str
    position: int | None
    keyword: str
    is_list: bool = False


_FUNCTION_LIST = _Parameter(FUNCTION_LIST_ITEM, None, "function_list", is_list=True)
_PARAMETERS_BY_FUNCTION = {
    "resolve_config": [_Parameter("configs", 0, "name")],
    "vendor_config": [_Parameter("configs", 0, "source")],
    "load_config": [_Parameter("configs", 0, "path")],
    "load_prompt": [_Parameter("prompts", 0, "path")],
    "load_tool": [_Parameter("tools", 0, "path")],
    "load_tactic": [_Parameter("tactics", 0, "path")],
    "load_proxy": [_Parameter("proxies", 0, "path")],
    "load_resource": [_Parameter(ANY_RESOURCE, 0, "path")],
    "get_tactic_class": [_Parameter("tactics", 0, "name")],
    "build_tactic": [_Parameter("tactics", 1, "name")],
    "tactictool": [_Parameter(TACTIC_TOOL_CONFIG, None, "config")],
    "Prompt": [_FUNCTION_LIST],
    "ProxyManager": [_Parameter(ACTIVE_PROXY, 0, "activate_proxies", is_list=True)],
    "AgentSpec": [
        _Parameter("prompts", None, "system_prompt_path"),
        _Parameter(TOOL_ITEM, None, "tools", is_list=True),
    ],
    "build_registered_function": [_Parameter(TOOL_ITEM, 0, "tool_ref")],
    "build_prompt_function_ref": [_Parameter(TOOL_ITEM, 0, "tool_ref")],
    "build_tactic_function": [_Parameter(TOOL_ITEM, 0, "tactic_ref"), _Parameter("configs", None, "config")],
    "call_tactic_tool": [_Parameter(TOOL_ITEM, 0, "tactic_ref"), _Parameter("configs", None, "config")],
    "get_tactic_tool_spec": [_Parameter(TOOL_ITEM, 0, "tactic_ref")],
}
_PARAMETER_BY_RUNTIME_METHOD = {
    "get_config": _Parameter("configs", 0, "path"),
    "get_prompt": _Parameter("prompts", 0, "path"),
    "get_tool": _Parameter("tools", 0, "path"),
    "get_tactic": _Parameter("tactics", 0, "name"),
    "get_proxy": _Parameter("proxies", 0, "path"),
}
# A dialog's and an agent's, which no other library is likely to have.
_PROMPT_METHODS = ("put_prompt", "receive_prompt")
# The keys of a config that is written or changed in Python.
_KIND_BY_CONFIG_KEY = {"tactic_type": "tactics", "system_prompt_path": "prompts"}
_RUNTIME_NAME = re.compile(r"_?(?:rt|runtime|registry)")
_RUNTIME_FUNCTION = re.compile(r"lllm\..*(?:runtime|registry)", re.I)
# A file that has none of these words names no resource. It may get LLLM's functions from another of the project's.
SIGNS_OF_NAME_USES = ("lllm", "function_list", *sorted({*_PARAMETERS_BY_FUNCTION, *_PROMPT_METHODS} - {"Prompt"}))
_BUILDERS = ("build_tactic", "parse_agent_configs")
_EXPECTING = ("raises", "assertRaises", "suppress")


class NameUse(NamedTuple):
    """A `string` that is looked up as a name of some `kind`, by the function `taker` in the node `holder`.

    It `is_certain` if that is sure to happen, and to fail if there is no such name.
    """

    kind: str
    string: Scalar
    taker: str
    holder: ast.AST
    is_certain: bool


@dataclass
class NameUses:
    """The `uses` in one file. `open_kinds` are those of which it also looks up names that cannot be told."""

    uses: list[NameUse] = field(default_factory=list)
    open_kinds: set[str] = field(default_factory=set)


def name_uses(files: Files, path: Path) -> NameUses:
    """The names that a Python file looks up. A constant among them may be written in another file."""
    return files.memo(_read_name_uses, path)


def is_built_unchanged(files: Files, document: PythonDocument, use: NameUse) -> bool:
    """Whether the config that a call returns goes into a tactic, and no other code may change it first."""
    if use.taker not in ("resolve_config", "load_config") or not isinstance(use.holder, ast.Call):
        return False
    resolver = ValueResolver(files, ("lllm",))
    places = [place for place in document.variables.uses_of_value(use.holder) if not _only_reads(document, place)]
    return bool(places) and all(_is_config_of_tactic(resolver, document, place) for place in places)


def _read_name_uses(files: Files, path: Path) -> NameUses:
    if not any(sign in files.text(path) for sign in SIGNS_OF_NAME_USES):
        return NameUses()
    reader = _Reader(ValueResolver(files, ("lllm",)), python_document(files, path))
    for call in reader.document.variables.calls:
        reader.read_call(call)
    if "lllm" in reader.document.source.text:
        reader.read_config_keys()
    return reader.result


class _Reader:
    """Collects the name uses of one file."""

    def __init__(self, resolver: ValueResolver, document: PythonDocument) -> None:
        self.resolver = resolver
        self.document = document
        self.result = NameUses()
        aliases = [alias.asname for alias in document.variables.imports if alias.name in _PARAMETERS_BY_FUNCTION]
        self._spellings = {*_PARAMETERS_BY_FUNCTION, *filter(None, aliases)}

    def read_call(self, call: ast.Call) -> None:
        """Add the names among a call's arguments."""
        for taker, parameter, is_lllm in self._parameters(call):
            given = argument(call, parameter.position, parameter.keyword)
            if given is None:
                continue
            items = (
                list_items(self.resolver, self.document, given) if parameter.is_list else [Code(self.document, given)]
            )
            is_certain = is_lllm and not self._expects_failure(call)
            for item in items:
                self._add(parameter.kind, item, taker, call, is_certain)

    def read_config_keys(self) -> None:
        """Add the names in `{"tactic_type": ...}` and in `config["tactic_type"] = ...`."""
        for node in ast.walk(self.document.tree):
            pairs: list[tuple[ast.expr | None, ast.expr]] = []
            match node:
                case ast.Dict(keys, values):
                    pairs = list(zip(keys, values, strict=True))
                case ast.Assign([ast.Subscript(slice=key)], value):
                    pairs = [(key, value)]
            for written_key, written_value in pairs:
                name = literal_string(written_key) or ""
                if name in _KIND_BY_CONFIG_KEY:
                    self._add(
                        _KIND_BY_CONFIG_KEY[name], Code(self.document, written_value), name, node, is_certain=False
                    )

    def _parameters(self, call: ast.Call) -> Iterator[tuple[str, _Parameter, bool]]:
        """The callee's name, each of its parameters that takes a name, and whether the callee is surely LLLM's."""
        # Following a callee parses the modules that it is imported from, so most calls are ruled out by their name.
        dotted_name = ""
        if last_name(call.func) in self._spellings:
            dotted_name = self.resolver.installed_name(self.document, call.func)
        name = dotted_name.rpartition(".")[2]
        if dotted_name.startswith("lllm.") and name in _PARAMETERS_BY_FUNCTION:
            for parameter in _PARAMETERS_BY_FUNCTION[name]:
                # In 0.1.x, the second argument of `build_tactic` is not the name.
                is_other_signature = name == "build_tactic" and not dotted_name.startswith("lllm.runtimes.")
                yield name, parameter._replace(position=None) if is_other_signature else parameter, True
        elif isinstance(call.func, ast.Attribute):
            yield from self._method_parameters(call.func)

    def _method_parameters(self, method: ast.Attribute) -> Iterator[tuple[str, _Parameter, bool]]:
        name = method.attr
        imports_lllm = "lllm" in self.document.source.text
        if name == "extend":
            yield name, _FUNCTION_LIST, imports_lllm
        elif name in _PROMPT_METHODS:
            yield name, _Parameter("prompts", 0, "prompt"), imports_lllm
        elif name in _PARAMETER_BY_RUNTIME_METHOD:
            is_runtime = self._is_runtime(method.value)
            if is_runtime or (imports_lllm and _RUNTIME_NAME.fullmatch(last_name(method.value) or "")):
                yield name, _PARAMETER_BY_RUNTIME_METHOD[name], is_runtime

    def _is_runtime(self, expression: ast.expr) -> bool:
        """Whether an expression is what `load_runtime()` or the like returned, or a tactic's own runtime."""
        match self.resolver.resolve(self.document, expression):
            case Code(document, ast.Call(function)):
                return _RUNTIME_FUNCTION.fullmatch(self.resolver.installed_name(document, function)) is not None
            case Code(document, ast.Attribute(ast.Name("self"), "_runtime")):
                return "agent_group" in document.source.text
        return False

    def _add(self, kind: str, expression: Code, taker: str, holder: ast.AST, is_certain: bool) -> None:
        value = self.resolver.resolve(*expression)
        if kind == FUNCTION_LIST_ITEM and isinstance(value, Code) and isinstance(value.node, ast.Call | ast.stmt):
            self._add_declared_tool(value, holder, is_certain)
            return
        possible = PossibleStrings(self.resolver, *expression)
        if possible.is_open:
            self.result.open_kinds.add(kind)
        # One of several may be a mere marker, such as `"none"`, that other code keeps from being looked up.
        is_only_value = len(possible.strings) == 1 and not possible.is_open
        for string in possible.strings:
            is_here = string.source.path == self.document.source.path
            self.result.uses.append(NameUse(kind, string, taker, holder, is_certain and is_only_value and is_here))

    def _add_declared_tool(self, item: Code, holder: ast.AST, is_certain: bool) -> None:
        """Add the name of a `Function(...)` with no callable, which LLLM binds to the tool that has it as its key."""
        document, call = item
        if not isinstance(call, ast.Call) or any(keyword.arg in ("function", None) for keyword in call.keywords):
            return
        callee = self.resolver.installed_name(document, call.func)
        name = argument(call, None, "name")
        if name is not None and callee.startswith("lllm.") and callee.endswith(".Function"):
            self._add(DECLARED_TOOL, Code(document, name), "Function", holder, is_certain)

    def _expects_failure(self, call: ast.Call) -> bool:
        """Whether the code around a call is ready for a `KeyError`."""
        for outer in self.document.variables.ancestors(call):
            if isinstance(outer, ast.With) and any(last_name(item.context_expr) in _EXPECTING for item in outer.items):
                return True
            if isinstance(outer, ast.Try):
                caught = [ast.unparse(handler.type) for handler in outer.handlers if handler.type]
                if any("KeyError" in names or "LookupError" in names for names in caught):
                    return True
        return False


def _only_reads(document: PythonDocument, use: ast.expr) -> bool:
    """Whether a use of a config only prints it, or a value in it."""
    outer = document.variables.parent(use)
    while isinstance(outer, ast.Subscript) and isinstance(outer.ctx, ast.Load):
        outer = document.variables.parent(outer)
    return isinstance(outer, ast.FormattedValue) or (isinstance(outer, ast.Call) and last_name(outer.func) == "print")


def _is_config_of_tactic(resolver: ValueResolver, document: PythonDocument, use: ast.expr) -> bool:
    """Whether an expression is the config that is passed to `build_tactic`, or to the class of a native tactic."""
    call = document.variables.parent(use)
    if isinstance(call, ast.keyword):
        call = document.variables.parent(call)
    if not isinstance(call, ast.Call) or argument(call, 0, "config") is not use:
        return False
    callee = resolver.resolve(document, call.func)
    if isinstance(callee, Code) and isinstance(callee.node, ast.ClassDef):
        variables = callee.document.variables
        has_own_constructor = variables.variable_in(callee.node, "__init__") is not None
        return variables.variable_in(callee.node, "agent_group") is not None and not has_own_constructor
    name = resolver.installed_name(document, call.func)
    return name.startswith("lllm.") and name.rpartition(".")[2] in _BUILDERS
