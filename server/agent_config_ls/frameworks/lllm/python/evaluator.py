"""Working out the values of module-level names from the source, following imports inside the project."""

from __future__ import annotations

import ast
import builtins
import inspect
import string
import sys
import textwrap
from collections.abc import Callable
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.python_imports import Module, PythonName, imported_module, python_module, submodule
from agent_config_ls.syntax.python import Binding, PythonModule, argument, last_name

from .effects import is_set_elsewhere, may_add_agents, names_in, returns_only_text, unless_changed
from .values import OTHER, UNKNOWN, Class, FromLllm, Function, Prompt, TacticTool, Text, Tool, Value, text_of

# Libraries whose objects are never resources. The excepted ones can hand back anything.
_BYSTANDERS = (sys.stdlib_module_names - {"copy", "importlib", "pickle", "runpy", "sys"}) | {
    *("aiohttp", "anthropic", "attrs", "bs4", "dateutil", "dotenv", "fastapi", "httpx", "jinja2", "litellm", "loguru"),
    *("numpy", "openai", "pandas", "pydantic", "requests", "rich", "structlog", "tqdm", "typing_extensions", "yaml"),
}
_PASSING_THROUGH = frozenset(
    {"cast", "eval", "getattr", "max", "min", "next", "type", "__import__", "choice", "reduce"}
)
_PLAIN_TYPES = frozenset({"str", "int", "float", "bool", "dict", "list", "None", "Path"})
_TIDYING_FUNCTIONS: dict[str, Callable[[str], str]] = {"dedent": textwrap.dedent, "cleandoc": inspect.cleandoc}
_TIDYING_METHODS: dict[str, Callable[[str], str]] = {"strip": str.strip, "lstrip": str.lstrip, "rstrip": str.rstrip}
_DEEPEST = 60
_LONGEST_TEXT = 1_000_000


class Evaluator:
    def __init__(self, files: Files, roots: tuple[Path, ...]) -> None:
        self.files, self.roots = files, roots
        self._values: dict[Binding, Value] = {}
        self._depth = 0

    def bound(self, module: PythonModule, binding: Binding) -> Value:
        if binding not in self._values:
            # While it is being worked out it is unknown, which ends cycles of imports.
            self._values[binding] = UNKNOWN
            self._values[binding] = self._bound(PythonName(module, binding))
        return self._values[binding]

    def _bound(self, defined: PythonName) -> Value:
        binding, node = defined.binding, defined.binding.value
        if binding.module is not None:
            return self._imported(defined.module, binding.module, binding.attribute)
        if isinstance(node, ast.ClassDef):
            return self._class(defined, node)
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            value: Value = Function(defined)
            for decorator in reversed(node.decorator_list):
                value = self._decorated(defined, decorator, value)
            return value
        return unless_changed(defined, self._expression(defined, node))

    def _imported(self, importer: PythonModule, written: str, name: str | None) -> Value:
        top = written.partition(".")[0]
        if top == "lllm":
            return FromLllm(name or top)
        if top in _BYSTANDERS:
            return OTHER
        module = imported_module(self.files, self.roots, importer.source.path, written)
        if name is None:
            return module or Module(None)
        return self._attribute(module, name) if module else UNKNOWN

    def _attribute(self, holder: Value, name: str) -> Value:
        if isinstance(holder, FromLllm):
            return FromLllm(name)
        if isinstance(holder, Class):
            return holder.attribute(name) or UNKNOWN
        if isinstance(holder, Module):
            module = holder.file and python_module(self.files, holder.file)
            if module and (binding := module.binding(name)):
                return UNKNOWN if binding.is_conditional else self.bound(module, binding)
            return (holder.folder and submodule(self.files, holder.folder, name)) or UNKNOWN
        return OTHER if holder is OTHER or isinstance(holder, Text) else UNKNOWN

    def _expression(self, at: PythonName, node: ast.AST | None) -> Value:
        if node is None or self._depth > _DEEPEST:
            return UNKNOWN
        self._depth += 1
        try:
            return self._evaluated(at, node)
        finally:
            self._depth -= 1

    def _evaluated(self, at: PythonName, node: ast.AST) -> Value:
        match node:
            case ast.Constant(value=str(text)):
                return Text(text, at.module.span(node))
            case ast.Name(id=name):
                return self._name(at.module, name, node.lineno)
            case ast.Attribute():
                return self._attribute(self._expression(at, node.value), node.attr)
            case ast.Call():
                return self._call(at, node)
            case ast.List(elts=items) | ast.Tuple(elts=items):
                return [self._expression(at, item) for item in items]
            case ast.JoinedStr(values=parts):
                return self._joined([self._expression(at, part) for part in parts])
            case ast.FormattedValue(conversion=-1, format_spec=None):
                return self._expression(at, node.value)
            case ast.BinOp(op=ast.Add()):
                return self._sum(self._expression(at, node.left), self._expression(at, node.right))
            case ast.Subscript():
                return OTHER if self._expression(at, node.value) is OTHER else UNKNOWN
            case ast.Dict(values=[_, *_] as items) if all(isinstance(self._expression(at, one), Text) for one in items):
                return OTHER
            case ast.Dict() | ast.Set() | ast.ListComp() | ast.DictComp() | ast.Lambda():
                # No resource itself, but one may come out of it.
                return [UNKNOWN]
            case ast.Constant() | ast.BinOp() | ast.UnaryOp() | ast.Compare():
                return OTHER
        return UNKNOWN

    def _sum(self, left: Value, right: Value) -> Value:
        return [*left, *right] if isinstance(left, list) and isinstance(right, list) else self._joined([left, right])

    def _joined(self, parts: list[Value]) -> Value:
        texts = [part.value for part in parts if isinstance(part, Text)]
        return Text("".join(texts)) if len(texts) == len(parts) and sum(map(len, texts)) < _LONGEST_TEXT else OTHER

    def _name(self, module: PythonModule, name: str, line: int) -> Value:
        if binding := module.binding(name, before_line=line):
            is_one_of_several = binding.is_conditional and len(module.bindings[name]) > 1 and binding.module is None
            return UNKNOWN if is_one_of_several else self.bound(module, binding)
        if any(written.partition(".")[0] == "lllm" for written in module.star_imports):
            return FromLllm(name)
        return OTHER if hasattr(builtins, name) or name == "__file__" else UNKNOWN

    def _call(self, at: PythonName, call: ast.Call) -> Value:
        if isinstance(call.func, ast.Call) and len(call.args) == 1:
            return self._decorated(at, call.func, self._expression(at, call.args[0]))
        if isinstance(call.func, ast.Attribute) and call.func.attr == "extend":
            parent = self._expression(at, call.func.value)
            return self._prompt(at, call, parent) if isinstance(parent, Prompt) else UNKNOWN
        if last_name(call.func) in (*_TIDYING_FUNCTIONS, *_TIDYING_METHODS):
            return self._tidied(at, call)
        callee = self._expression(at, call.func)
        if callee == FromLllm("Prompt"):
            return self._prompt(at, call, None)
        if callee == FromLllm("Function"):
            return self._declared_tool(at, call)
        if callee == FromLllm("from_callable"):
            return self._tool(at, call, self._expression(at, argument(call, 0, "fn")))
        # A library can hand back what it is given, or wrap it, as `partial(Prompt, ...)` does.
        given = (self._expression(at, one) for one in (*call.args, *(keyword.value for keyword in call.keywords)))
        if callee is OTHER and any(isinstance(one, FromLllm | Function | Prompt | Tool) for one in given):
            return UNKNOWN
        return _result_of(callee, call)

    def _tidied(self, at: PythonName, call: ast.Call) -> Value:
        """`dedent(text)`, `text.strip()` and the like, which long prompts are often wrapped in."""
        name = last_name(call.func)
        if name in _TIDYING_FUNCTIONS and len(call.args) == 1:
            tidy, subject = _TIDYING_FUNCTIONS[name], call.args[0]
        elif name in _TIDYING_METHODS and isinstance(call.func, ast.Attribute) and not call.args:
            tidy, subject = _TIDYING_METHODS[name], call.func.value
        else:
            return OTHER
        text = self._expression(at, subject)
        return Text(tidy(text.value)) if isinstance(text, Text) else OTHER

    def _declared_tool(self, at: PythonName, call: ast.Call) -> Tool:
        name, description = self._text(at, call, None, "name"), self._text(at, call, None, "description")
        # A callable can also be linked to it later.
        is_callable = _passes(call, "function") or "link_function" in at.module.source.text
        return Tool(at, name, description, is_callable)

    def _decorated(self, at: PythonName, decorator: ast.expr, inner: Value) -> Value:
        maker = self._expression(at, decorator.func if isinstance(decorator, ast.Call) else decorator)
        if maker != FromLllm("tool"):
            return inner if maker is OTHER and isinstance(inner, Function) else UNKNOWN
        return self._tool(at, decorator, inner) if isinstance(decorator, ast.Call) else Function(at, lacks_call=True)

    def _tool(self, at: PythonName, call: ast.Call, function: Value) -> Tool:
        definition = function.defined.binding.value if isinstance(function, Function) else None
        name = self._text(at, call, None, "name") if _passes(call, "name") else getattr(definition, "name", None)
        description = self._text(at, call, 0, "description") or self._text(at, call, None, "description")
        return Tool(function.defined if isinstance(function, Function) else at, name, description)

    def _prompt(self, at: PythonName, call: ast.Call, parent: Prompt | None) -> Prompt:
        """With a `parent`, this is its `extend`, which keeps what the call leaves out."""
        prompt = Prompt(at, self._text(at, call, None, "path"), self._text(at, call, None, "prompt"), tools=[])
        listed = self._expression(at, argument(call, None, "function_list"))
        for item in listed if isinstance(listed, list) else ():
            if isinstance(item, Tool | Text):
                prompt.tools.append(item if isinstance(item, Tool) else item.value)
            elif isinstance(item, Function) and item.lacks_call:
                prompt.flaw = "lists a `@tool` that has no parentheses"
        if parent and not _passes(call, "prompt"):
            prompt.text = parent.text
        if parent and not _passes(call, "function_list"):
            prompt.tools = parent.tools
        if not parent and (call.args or not (_passes(call, "path") and _passes(call, "prompt"))):
            prompt.flaw = "needs `path=` and `prompt=`, both by keyword"
        if _has_lone_brace(prompt.text or ""):
            prompt.flaw = "has a lone brace, which must be doubled"
        return prompt

    def _text(self, at: PythonName, call: ast.Call, position: int | None, keyword: str) -> str | None:
        return text_of(self._expression(at, argument(call, position, keyword)))

    def _class(self, at: PythonName, node: ast.ClassDef) -> Class:
        made = Class(at, node)
        made.ancestors.append(made)
        for base in node.bases:
            _inherit(made, self._expression(at, base.value if isinstance(base, ast.Subscript) else base))
        for decorator in node.decorator_list:
            self._class_decorator(made, decorator)
        for statement in node.body:
            self._member(made, statement)
        for name in ("name", "agent_group"):
            if is_set_elsewhere(at.module, node, name):
                made.attributes[name] = UNKNOWN
        if may_add_agents(node):
            made.attributes["agent_group"] = UNKNOWN
        return made

    def _class_decorator(self, owner: Class, decorator: ast.expr) -> None:
        at = owner.defined
        maker = self._expression(at, decorator.func if isinstance(decorator, ast.Call) else decorator)
        if maker == FromLllm("ProxyRegistrator") and isinstance(decorator, ast.Call):
            owner.attributes["_proxy_path"] = self._expression(at, argument(decorator, 0, "path"))
            owner.attributes["_proxy_description"] = self._expression(at, argument(decorator, 2, "description"))
        owner.is_uncertain |= not (maker is OTHER or isinstance(maker, FromLllm))

    def _member(self, owner: Class, statement: ast.stmt) -> None:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr()):
                is_shadowed = any(used in owner.attributes for used in names_in(statement.value, ast.Load))
                owner.attributes[name] = UNKNOWN if is_shadowed else self._expression(owner.defined, statement.value)
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                owner.attributes[name] = UNKNOWN
                owner.is_uncertain |= name == "__init_subclass__"
                for decorator in statement.decorator_list:
                    self._method_decorator(
                        owner, PythonName(owner.module, Binding(name, statement, statement)), decorator
                    )
            case ast.If() | ast.Try() | ast.For() | ast.With() | ast.AugAssign() | ast.Assign():
                owner.attributes |= dict.fromkeys(names_in(statement, ast.Store), UNKNOWN)

    def _method_decorator(self, owner: Class, at: PythonName, call: ast.expr) -> None:
        name, maker = at.binding.name, self._expression(at, call.func if isinstance(call, ast.Call) else call)
        if isinstance(call, ast.Call) and maker == FromLllm("tactictool"):
            texts = self._text(at, call, 0, "name"), self._text(at, call, None, "description")
            owner.tools[name] = TacticTool(at, name, *texts, has_config=_passes(call, "config"))
        elif maker is UNKNOWN or isinstance(maker, Function):
            # It may be a wrapper of `tactictool`.
            owner.tools.setdefault(name, TacticTool(at, name, None, None, has_config=True))


def _result_of(callee: Value, call: ast.Call) -> Value:
    """For a call of anything but LLLM's own makers. `[UNKNOWN]` is no resource, though one may come out of it."""
    if isinstance(callee, Class):
        return UNKNOWN if callee.is_uncertain or callee.kinds & {"Prompt", "Function"} else [UNKNOWN]
    if isinstance(callee, FromLllm):
        return OTHER if callee.name[:1].isupper() else UNKNOWN
    if isinstance(callee, Function):
        if returns_only_text(callee.defined.binding.value):
            return OTHER
        returns = getattr(callee.defined.binding.value, "returns", None)
        return [UNKNOWN] if returns and ast.unparse(returns) in _PLAIN_TYPES else UNKNOWN
    return OTHER if callee is OTHER and last_name(call) not in _PASSING_THROUGH else UNKNOWN


def _inherit(heir: Class, base: Value) -> None:
    if isinstance(base, Class):
        heir.ancestors = [*(known for known in heir.ancestors if known not in base.ancestors), *base.ancestors]
        heir.kinds |= base.kinds
        heir.is_uncertain |= base.is_uncertain
    elif isinstance(base, FromLllm):
        heir.kinds.add(base.name)
    elif base is UNKNOWN:
        heir.is_uncertain = True


def _passes(call: ast.Call, keyword: str) -> bool:
    """Whether a call may give a keyword something other than `None`, as it may through `**`."""
    given = (one.value for one in call.keywords if one.arg in (keyword, None))
    return any(not (isinstance(value, ast.Constant) and value.value is None) for value in given)


def _has_lone_brace(text: str) -> bool:
    try:
        list(string.Formatter().parse(text))
    except ValueError:
        return True
    return False
