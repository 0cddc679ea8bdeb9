"""What LLLM's discovery would register from one Python module, and under which keys."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.python_imports import find_module, modules_mentioning, python_module
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.python import Binding, PythonModule

from ..locate.packages import Mount, relative_stem
from .evaluator import Evaluator
from .values import UNKNOWN, Class, FromLllm, Function, Opaque, Prompt, Registrable, Tool, Value, text_of

# The sections whose resources are classes, with the LLLM classes that those derive from.
BASE_CLASSES_BY_SECTION = {"tactics": {"Tactic", "NativeTactic"}, "proxies": {"BaseProxy"}}

# The decorator applied by hand after the class, as in `ProxyRegistrator(path="wa")(Weather)`.
_REGISTRATOR_CALL = re.compile(r"^\s*ProxyRegistrator\(", re.MULTILINE)
_BARE_TOOL_DECORATOR = "Its `@tool` has no parentheses, so it makes no tool: write `@tool()`."


@dataclass
class ModuleScan:
    """What the module at a `path` registers, by key.

    `skip_reasons` say why a key that its source suggests is not among the `values`. The module
    `is_open` if it may register keys that cannot be told.
    """

    path: Path
    values: dict[str, Registrable] = field(default_factory=dict)
    skip_reasons: dict[str, str] = field(default_factory=dict)
    is_open: bool = False


def scan_module(files: Files, import_roots: tuple[Path, ...], section: str, mount: Mount, path: Path) -> ModuleScan:
    """What the module at a path registers, when LLLM loads it from one of a section's folders."""
    module = python_module(files, path)
    stem = relative_stem(path, mount.folder)
    values = _final_values(module, Evaluator(files, import_roots))
    scan = ModuleScan(path, is_open=module.is_open or _REGISTRATOR_CALL.search(module.source.text) is not None)
    for value in values:
        key = _key_of(section, stem, value)
        if key is UNKNOWN:
            scan.is_open = True
        if not isinstance(key, str):
            continue
        key = mount.key_prefix + key
        if isinstance(value, Registrable):
            scan.values[key.strip("/")] = value
        else:
            scan.skip_reasons[key] = _BARE_TOOL_DECORATOR
    reason = _module_skip_reason(files, import_roots, module, values)
    if reason is not None:
        return ModuleScan(path, skip_reasons=dict.fromkeys(scan.values, reason))
    return scan


def _final_values(module: PythonModule, evaluator: Evaluator) -> list[Value]:
    """For each name, its last certain value and any that a later branch may give it."""
    values = []
    for bindings in module.bindings.values():
        last_certain = 0
        for index, binding in enumerate(bindings):
            if not binding.is_conditional:
                last_certain = index
        for binding in bindings[last_certain:]:
            values.append(evaluator.binding_value(module, binding))
    return values


def _key_of(section: str, stem: str, value: Value) -> str | Opaque | None:
    """A value's key in a section: None if it is not registered there, and `UNKNOWN` if it may be under any key.

    A function under a bare `@tool` gets the key that its author expects it to have.
    """
    if value is UNKNOWN:
        return UNKNOWN
    if section == "prompts" and isinstance(value, Prompt):
        if value.path is None:
            return UNKNOWN
        return f"{stem}/{value.path.value}"
    if section == "tools" and isinstance(value, Tool):
        return UNKNOWN if value.name is None else tool_key(stem, value.name)
    if section == "tools" and isinstance(value, Function) and value.has_bare_tool_decorator:
        return tool_key(stem, value.definition.binding.name)
    if section in BASE_CLASSES_BY_SECTION and isinstance(value, Class):
        return _class_key(section, stem, value)
    if section == "proxies" and _is_bundled_proxy(value):
        # Importing one of LLLM's own proxies registers it in this package.
        return UNKNOWN
    return None


def tool_key(stem: str, name: str) -> str:
    """The key of a tool in the module whose path in the tools folder is `stem`, without any prefix."""
    file_name = stem.rpartition("/")[2]
    if name == file_name:
        return stem
    return f"{stem}/{name}"


def _class_key(section: str, stem: str, class_: Class) -> str | Opaque | None:
    if not class_.lllm_bases & BASE_CLASSES_BY_SECTION[section]:
        if class_.is_uncertain:
            return UNKNOWN
        return None
    key_attribute = "name" if section == "tactics" else "_proxy_path"
    declared_key = class_.attribute(key_attribute)
    key = text_of(declared_key)
    if key:
        return key
    is_computed = declared_key is not None and key is None
    if is_computed or class_.is_uncertain:
        return UNKNOWN
    if section == "proxies":
        return f"{stem}/{class_.node.name}"
    return None


def _is_bundled_proxy(value: Value) -> bool:
    return isinstance(value, FromLllm) and value.name.endswith("Proxy") and value.name not in ("BaseProxy", "Proxy")


def _module_skip_reason(
    files: Files, import_roots: tuple[Path, ...], module: PythonModule, values: list[Value]
) -> str | None:
    """Why LLLM is sure to register nothing from a module, or None if it may load it."""
    if module.source.path.name.startswith("_"):
        return "LLLM does not scan a Python file whose name starts with `_`."
    for bindings in module.bindings.values():
        for binding in bindings:
            if _is_failing_import(files, import_roots, module, binding):
                return (
                    f"Its file imports from {code(binding.module)}, which fails when LLLM loads it. "
                    "Import from the project root instead."
                )
    for value in values:
        if not isinstance(value, Prompt) or not value.problem:
            continue
        binding = value.definition.binding
        if not binding.is_conditional:
            return f"Its file raises an error, so LLLM skips it: the prompt {code(binding.name)} {value.problem}."
    return None


def _is_failing_import(files: Files, import_roots: tuple[Path, ...], module: PythonModule, binding: Binding) -> bool:
    """Whether a binding is an import that always runs, and is relative or names a sibling file.

    LLLM loads a module by its path: it is in no package, and its folder is not on `sys.path`.
    """
    if not binding.module or binding.is_conditional:
        return False
    if binding.module.startswith("."):
        return True
    path = module.source.path
    sibling = path.parent / f"{binding.module}.py"
    if sibling == path or not binding.attribute or not files.is_file(sibling):
        return False
    if find_module(files, import_roots, binding.module):
        return False
    # An installed library may share the sibling's name, so the sibling must also define what is imported.
    sibling_binding = python_module(files, sibling).binding(binding.attribute)
    if sibling_binding is None or sibling_binding.module is not None:
        return False
    return not modules_mentioning(files, import_roots[0], "sys.path")
