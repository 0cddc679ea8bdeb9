"""Working out the values of module-level names from the source, following imports inside the project."""

from __future__ import annotations

import ast
import builtins
import inspect
import sys
import textwrap
from collections.abc import Callable
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.python_imports import Module, PythonName, imported_module, python_module, submodule
from agent_config_ls.syntax.python import Binding, PythonModule, argument, last_name

from .classes import class_value
from .effects import allowing_for_changes, returns_only_text
from .lllm_calls import declared_tool, extended_prompt, function_tool, new_prompt, without_call
from .values import NO_RESOURCE, UNKNOWN, Class, FromLllm, Function, Prompt, Text, Tool, Value

# These can hand back any object, unlike the rest of the standard library.
_DYNAMIC_MODULES = {"copy", "importlib", "pickle", "runpy", "sys"}
_COMMON_LIBRARIES = {
    "aiohttp", "anthropic", "attrs", "bs4", "dateutil", "dotenv", "fastapi", "httpx", "jinja2", "litellm", "loguru",
    "numpy", "openai", "pandas", "pydantic", "requests", "rich", "structlog", "tqdm", "typing_extensions", "yaml",
}  # fmt: skip
_LIBRARIES_WITHOUT_RESOURCES = (sys.stdlib_module_names - _DYNAMIC_MODULES) | _COMMON_LIBRARIES
# Built-in and library functions that can return any object, such as one of those that they are given.
_PASS_THROUGH_FUNCTIONS = {"cast", "eval", "getattr", "max", "min", "next", "type", "__import__", "choice", "reduce"}
_PLAIN_RETURN_TYPES = {"str", "int", "float", "bool", "dict", "list", "None", "Path"}
_TRIMMING_FUNCTIONS: dict[str, Callable[[str], str]] = {"dedent": textwrap.dedent, "cleandoc": inspect.cleandoc}
_TRIMMING_METHODS: dict[str, Callable[[str], str]] = {"strip": str.strip, "lstrip": str.lstrip, "rstrip": str.rstrip}
_MAX_DEPTH = 60
_MAX_TEXT_LENGTH = 1_000_000


class Evaluator:
    """Gives the values of names, and remembers them. `import_roots` are the folders that project code is imported from.

    In its methods, `definition` is the name in whose statement an expression stands.
    """

    def __init__(self, files: Files, import_roots: tuple[Path, ...]) -> None:
        self.files = files
        self.import_roots = import_roots
        self._values: dict[Binding, Value] = {}
        self._depth = 0

    def binding_value(self, module: PythonModule, binding: Binding) -> Value:
        """The value that a statement of a module gives to a name."""
        if binding not in self._values:
            # While it is being worked out it is unknown, which ends cycles of imports.
            self._values[binding] = UNKNOWN
            self._values[binding] = self._definition_value(PythonName(module, binding))
        return self._values[binding]

    def _definition_value(self, definition: PythonName) -> Value:
        binding = definition.binding
        if binding.module is not None:
            return self._import_value(definition.module, binding.module, binding.attribute)
        node = binding.value
        if isinstance(node, ast.ClassDef):
            return class_value(self._evaluate, definition, node)
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            value: Value = Function(definition)
            for decorator in reversed(node.decorator_list):
                value = self._decorated_value(definition, decorator, value)
            return value
        return allowing_for_changes(definition, self._evaluate(definition, node))

    def _import_value(self, importer: PythonModule, module_name: str, name: str | None) -> Value:
        """What `from module_name import name` binds, or with no name, `import module_name`."""
        package = _top_package(module_name)
        if package == "lllm":
            return FromLllm(name or package)
        if package in _LIBRARIES_WITHOUT_RESOURCES:
            return NO_RESOURCE
        module = imported_module(self.files, self.import_roots, importer.source.path, module_name)
        if name is None:
            return module or Module(None)
        if module is None:
            return UNKNOWN
        return self._module_attribute(module, name)

    def _attribute_value(self, owner: Value, name: str) -> Value:
        if isinstance(owner, FromLllm):
            return FromLllm(name)
        if isinstance(owner, Class):
            return owner.attribute(name) or UNKNOWN
        if isinstance(owner, Module):
            return self._module_attribute(owner, name)
        if owner is NO_RESOURCE or isinstance(owner, Text):
            return NO_RESOURCE
        return UNKNOWN

    def _module_attribute(self, owner: Module, name: str) -> Value:
        """A name that a module defines, or else its submodule of that name."""
        if owner.file is not None:
            module = python_module(self.files, owner.file)
            binding = module.binding(name)
            if binding is not None:
                if binding.is_conditional:
                    return UNKNOWN
                return self.binding_value(module, binding)
        if owner.folder is None:
            return UNKNOWN
        return submodule(self.files, owner.folder, name) or UNKNOWN

    def _evaluate(self, definition: PythonName, node: ast.AST | None) -> Value:
        """The value of an expression. It is `UNKNOWN` if the expression is missing or nested too deep."""
        if node is None or self._depth > _MAX_DEPTH:
            return UNKNOWN
        self._depth += 1
        try:
            return self._expression_value(definition, node)
        finally:
            self._depth -= 1

    def _expression_value(self, definition: PythonName, node: ast.AST) -> Value:
        match node:
            case ast.Constant(value=str(text)):
                return Text(text, definition.module.span(node))
            case ast.Name(id=name):
                return _as_shared(self._name_value(definition.module, name, node.lineno))
            case ast.Attribute():
                return _as_shared(self._attribute_value(self._evaluate(definition, node.value), node.attr))
            case ast.Call():
                return self._call_value(definition, node)
            case ast.List(elts=items) | ast.Tuple(elts=items):
                return [self._evaluate(definition, item) for item in items]
            case ast.JoinedStr(values=parts):
                return _joined_text([self._evaluate(definition, part) for part in parts])
            case ast.FormattedValue(conversion=-1, format_spec=None):
                # A field of an f-string with neither a conversion, as in `{x!r}`, nor a format.
                return self._evaluate(definition, node.value)
            case ast.BinOp(op=ast.Add()):
                return _sum(self._evaluate(definition, node.left), self._evaluate(definition, node.right))
            case ast.Subscript() if self._evaluate(definition, node.value) is NO_RESOURCE:
                return NO_RESOURCE
            case ast.Dict(values=items) if items and self._are_all_text(definition, items):
                return NO_RESOURCE
            case ast.Dict() | ast.Set() | ast.ListComp() | ast.DictComp() | ast.Lambda():
                # No resource itself, but one may come out of it.
                return [UNKNOWN]
            case ast.Constant() | ast.BinOp() | ast.UnaryOp() | ast.Compare():
                return NO_RESOURCE
        return UNKNOWN

    def _are_all_text(self, definition: PythonName, nodes: list[ast.expr]) -> bool:
        return all(isinstance(self._evaluate(definition, node), Text) for node in nodes)

    def _name_value(self, module: PythonModule, name: str, line: int) -> Value:
        """What a name holds when a line of its module runs."""
        binding = module.binding(name, before_line=line)
        if binding is not None:
            is_one_of_several = binding.is_conditional and len(module.bindings[name]) > 1
            if is_one_of_several and binding.module is None:
                return UNKNOWN
            return self.binding_value(module, binding)
        if any(_top_package(module_name) == "lllm" for module_name in module.star_imports):
            return FromLllm(name)
        if hasattr(builtins, name) or name == "__file__":
            return NO_RESOURCE
        return UNKNOWN

    def _call_value(self, definition: PythonName, call: ast.Call) -> Value:
        if isinstance(call.func, ast.Call) and len(call.args) == 1:
            # A decorator that is applied by hand, as in `tool("Add.")(add)`.
            return self._decorated_value(definition, call.func, self._evaluate(definition, call.args[0]))
        if isinstance(call.func, ast.Attribute) and call.func.attr == "extend":
            parent = self._evaluate(definition, call.func.value)
            if isinstance(parent, Prompt):
                return extended_prompt(self._evaluate, definition, call, parent)
            return UNKNOWN
        name = last_name(call.func)
        if name in _TRIMMING_FUNCTIONS or name in _TRIMMING_METHODS:
            return self._trimmed_text(definition, call)
        callee = self._evaluate(definition, call.func)
        if callee == FromLllm("Prompt"):
            return new_prompt(self._evaluate, definition, call)
        if callee == FromLllm("Function"):
            return declared_tool(self._evaluate, definition, call)
        if callee == FromLllm("from_callable"):
            function = self._evaluate(definition, argument(call, 0, "fn"))
            return function_tool(self._evaluate, definition, call, function)
        # A library can hand back what it is given, or wrap it, as `partial(Prompt, ...)` does.
        if callee is NO_RESOURCE and self._passes_resource_or_factory(definition, call):
            return UNKNOWN
        return _call_result(callee, call)

    def _passes_resource_or_factory(self, definition: PythonName, call: ast.Call) -> bool:
        """Whether an argument of a call is a prompt or a tool, or something that could make one."""
        arguments = call.args + [keyword.value for keyword in call.keywords]
        values = (self._evaluate(definition, node) for node in arguments)
        return any(isinstance(value, FromLllm | Function | Prompt | Tool) for value in values)

    def _trimmed_text(self, definition: PythonName, call: ast.Call) -> Value:
        """The value of `dedent(text)`, `text.strip()` and the like, which long prompts are often wrapped in."""
        name = last_name(call.func)
        if name in _TRIMMING_FUNCTIONS and len(call.args) == 1:
            trim = _TRIMMING_FUNCTIONS[name]
            text = self._evaluate(definition, call.args[0])
        elif name in _TRIMMING_METHODS and isinstance(call.func, ast.Attribute) and not call.args:
            trim = _TRIMMING_METHODS[name]
            text = self._evaluate(definition, call.func.value)
        else:
            return NO_RESOURCE
        if isinstance(text, Text):
            return Text(trim(text.value))
        return NO_RESOURCE

    def _decorated_value(self, definition: PythonName, decorator: ast.expr, inner: Value) -> Value:
        """What a decorator makes of a value. A library's decorator is taken to leave a function as it is."""
        callee = self._evaluate(definition, without_call(decorator))
        if callee == FromLllm("tool"):
            if isinstance(decorator, ast.Call):
                return function_tool(self._evaluate, definition, decorator, inner)
            return Function(definition, has_bare_tool_decorator=True)
        if callee is NO_RESOURCE and isinstance(inner, Function):
            return inner
        return UNKNOWN


def _top_package(module_name: str) -> str:
    return module_name.partition(".")[0]


def _as_shared(value: Value) -> Value:
    if isinstance(value, Text):
        return value._replace(is_shared=True)
    return value


def _sum(left: Value, right: Value) -> Value:
    if isinstance(left, list) and isinstance(right, list):
        return left + right
    return _joined_text([left, right])


def _joined_text(parts: list[Value]) -> Value:
    """The parts as one string, or `NO_RESOURCE` if a part is no known string or the result is too long."""
    texts = [part.value for part in parts if isinstance(part, Text)]
    if len(texts) < len(parts) or sum(len(text) for text in texts) >= _MAX_TEXT_LENGTH:
        return NO_RESOURCE
    return Text("".join(texts))


def _call_result(callee: Value, call: ast.Call) -> Value:
    """The value of a call to anything but those that make LLLM's prompts and tools."""
    if isinstance(callee, Class):
        if callee.is_uncertain or callee.lllm_bases & {"Prompt", "Function"}:
            return UNKNOWN
        return [UNKNOWN]
    if isinstance(callee, FromLllm):
        is_class = callee.name[:1].isupper()
        return NO_RESOURCE if is_class else UNKNOWN
    if isinstance(callee, Function):
        return _function_result(callee)
    if callee is NO_RESOURCE and last_name(call) not in _PASS_THROUGH_FUNCTIONS:
        return NO_RESOURCE
    return UNKNOWN


def _function_result(function: Function) -> Value:
    """What a function of the project returns, going by its `return` statements and its annotation."""
    node = function.definition.binding.value
    if returns_only_text(node):
        return NO_RESOURCE
    annotation = getattr(node, "returns", None)
    if annotation is not None and ast.unparse(annotation) in _PLAIN_RETURN_TYPES:
        return [UNKNOWN]
    return UNKNOWN
