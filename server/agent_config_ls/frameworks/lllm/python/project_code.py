"""What a project's own Python may do at run time, which keeps us from calling a name missing."""

from __future__ import annotations

import ast
from collections.abc import Iterable

from agent_config_ls.syntax.python import PythonModule, argument, last_name, literal_string

REGISTERING_CALLS = {
    "configs": ("register_config",),
    "prompts": ("register_prompt",),
    "tools": ("register_tool",),
    "tactics": ("register_tactic", "register_tactic_class"),
    "proxies": ("register_proxy", "load_builtin_proxies"),
    "invokers": ("register_invoker",),
    "context managers": ("register_context_manager",),
}


def may_register(modules: Iterable[PythonModule], functions: tuple[str, ...], url: str) -> bool:
    """A call that spells out a name vouches only for the URLs that hold it."""

    def fits(call: ast.Call) -> bool:
        return not url or (literal_string(argument(call, 0, "name")) or "").rpartition(":")[2] in url

    return any(module.tree is None or any(map(fits, module.calls(*functions))) for module in modules)


def sets_model(modules: Iterable[PythonModule]) -> bool:
    """Whether any of them writes a `model_name` into a mapping, as one would into a loaded config."""
    return any(module.tree is None or any(map(_writes_model, ast.walk(module.tree))) for module in modules)


def defines_early_tactic(modules: Iterable[PythonModule], name: str) -> bool:
    """In 0.1.x, which has no `lllm.runtimes`, importing a tactic class from anywhere registers its bare name."""
    for module in modules:
        if "lllm.runtimes" not in module.source.text and (module.tree is None or name in _class_names(module.tree)):
            return True
    return False


def _writes_model(node: ast.AST) -> bool:
    match node:
        case ast.Subscript(slice=key, ctx=ast.Store()) | ast.Call(ast.Attribute(attr="setdefault"), [key, *_]):
            return literal_string(key) == "model_name"
        case ast.Dict(keys=keys):
            return "model_name" in map(literal_string, keys)
        case ast.Call(func=function, keywords=keywords) if last_name(function) in ("dict", "update"):
            return any(keyword.arg == "model_name" for keyword in keywords)
    return False


def _class_names(tree: ast.Module) -> Iterable[str | None]:
    """The `name` attribute of every class that has a base."""
    for holder in ast.walk(tree):
        for statement in holder.body if isinstance(holder, ast.ClassDef) and holder.bases else ():
            match statement:
                case ast.Assign([ast.Name("name")], value) | ast.AnnAssign(ast.Name("name"), _, value):
                    yield literal_string(value)
