"""What a project's own Python may do at run time, which keeps us from calling a name missing.

A module that does not parse may do anything.
"""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator

from agent_config_ls.syntax.python import PythonModule, argument, last_name, literal_string

from ..catalog import MANIFEST_NAMES


def may_register(modules: Iterable[PythonModule], functions: tuple[str, ...], url: str) -> bool:
    """Whether a module calls one of the functions in a way that may register a URL. For an empty URL, any call does."""
    for module in modules:
        if module.tree is None:
            return True
        for call in module.calls(*functions):
            if not url or _may_register_url(call, url):
                return True
    return False


def may_set_model(modules: Iterable[PythonModule]) -> bool:
    """Whether a module writes a `model_name` into a mapping, as one would into a loaded config."""
    for module in modules:
        if module.tree is None:
            return True
        if any(_writes_model_name(node) for node in ast.walk(module.tree)):
            return True
    return False


def may_register_tactic_on_import(modules: Iterable[PythonModule], name: str) -> bool:
    """Whether a module that is written for 0.1.x defines a tactic of this name.

    In 0.1.x, which has no `lllm.runtimes`, importing a tactic class from anywhere registers its bare name.
    """
    for module in modules:
        if "lllm.runtimes" in module.source.text:
            continue
        if module.tree is None or name in _name_attributes(module.tree):
            return True
    return False


def may_load_other_package(modules: Iterable[PythonModule]) -> bool:
    """Whether a module hands `load_package` or `load_runtime` a path that may lead to another manifest than ours."""
    for module in modules:
        for call in module.calls("load_package", "load_runtime"):
            path = argument(call, 0, "config_path") or argument(call, None, "toml_path")
            if path is not None and not _leads_to_own_manifest(module, path, set()):
                return True
    return False


def _leads_to_own_manifest(module: PythonModule, path: ast.AST, followed: set[str]) -> bool:
    """Whether a path is made only of `__file__`, imported names such as `Path`, and the name of a manifest."""
    for node in ast.walk(path):
        text = literal_string(node)
        if text is not None and text.removeprefix("./") not in (*MANIFEST_NAMES, ".", "..", ""):
            return False
        if not isinstance(node, ast.Name) or node.id in ("__file__", "str", *followed):
            continue
        binding = module.binding(node.id)
        if binding is None:
            return False
        if binding.module in ("os", "os.path", "pathlib") and "environ" not in ast.unparse(path):
            continue
        if binding.value is None or not _leads_to_own_manifest(module, binding.value, {node.id, *followed}):
            return False
    return True


def _may_register_url(call: ast.Call, url: str) -> bool:
    """A call that spells out a name can register only the URLs that hold its key. Any other call can register all."""
    name = literal_string(argument(call, 0, "name"))
    if name is None:
        return True
    key = name.rpartition(":")[2]
    return key in url


def _writes_model_name(node: ast.AST) -> bool:
    match node:
        case ast.Subscript(slice=key, ctx=ast.Store()):
            return literal_string(key) == "model_name"
        case ast.Call(func=ast.Attribute(attr="setdefault"), args=[key, *_]):
            return literal_string(key) == "model_name"
        case ast.Dict(keys=keys):
            return any(literal_string(key) == "model_name" for key in keys)
        case ast.Call(func=function, keywords=keywords) if last_name(function) in ("dict", "update"):
            return any(keyword.arg == "model_name" for keyword in keywords)
    return False


def _name_attributes(tree: ast.Module) -> Iterator[str | None]:
    """The `name` attribute of every class that has a base. It is None where it is no literal."""
    for node in ast.walk(tree):
        if not isinstance(node, ast.ClassDef) or not node.bases:
            continue
        for statement in node.body:
            match statement:
                case ast.Assign(targets=[ast.Name("name")]) | ast.AnnAssign(target=ast.Name("name")):
                    yield literal_string(statement.value)
