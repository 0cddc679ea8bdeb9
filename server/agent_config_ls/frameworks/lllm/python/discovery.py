"""The resources that LLLM's discovery would register from a package's folders, and under which keys."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.files import Files
from agent_config_ls.model.python_imports import find_module, modules_mentioning, python_module
from agent_config_ls.model.walk import every_file
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.python import Binding, PythonModule

from ..locate.packages import Mount, Package
from .evaluator import Evaluator
from .values import UNKNOWN, Class, FromLllm, Function, Prompt, Registrable, Tool, Value, text_of

_BASE_CLASSES = {"tactics": {"Tactic", "NativeTactic"}, "proxies": {"BaseProxy"}}
_REGISTRATION_AFTERWARDS = re.compile(r"^\s*ProxyRegistrator\(", re.MULTILINE)


class Resource(NamedTuple):
    package: Package
    section: str
    key: str
    value: Path | Registrable


@dataclass
class Scan:
    """What one module registers. `mishaps` say why a key that its source suggests is not among them."""

    values: dict[str, Registrable] = field(default_factory=dict)
    mishaps: dict[str, str] = field(default_factory=dict)
    is_open: bool = False


class Discovery:
    """Looks at as few files as a key allows. `roots` are the folders from which project code is imported."""

    def __init__(self, files: Files, package: Package, roots: tuple[Path, ...]) -> None:
        self.files, self.package, self.roots = files, package, roots

    def find(self, section: str, key: str) -> Resource | None:
        """Of two with one key, the one that is loaded later."""
        found: Path | Registrable | None
        if section == "configs":
            stems = (mount.folder / rest for mount, rest in self.places(section, key))
            paths = (stem.with_name(stem.name + suffix) for stem in stems for suffix in (".yml", ".yaml"))
            found = next(filter(self.files.is_file, paths), None)
        else:
            found = next((scan.values[key] for scan in self._scans(section, key) if key in scan.values), None)
        return Resource(self.package, section, key, found) if found else None

    def is_open(self, section: str, key: str) -> bool:
        return section != "configs" and any(scan.is_open for scan in self._scans(section, key))

    def mishap(self, section: str, key: str) -> str | None:
        scans = self._scans(section, key) if section != "configs" else ()
        return next((scan.mishaps[key] for scan in scans if key in scan.mishaps), None)

    def everything(self, section: str) -> list[Resource]:
        return self.files.memo_allowing_stale(_everything, self.package, self.roots, section)

    def places(self, section: str, key: str) -> Iterator[tuple[Mount, str]]:
        """The folders that could hold a key, last loaded first, each with the key's path inside it."""
        for mount in reversed(self.package.mounts[section]):
            rest = key.removeprefix(mount.lead)
            if key.startswith(mount.lead) and (_is_plain_path(rest) or section != "configs"):
                yield mount, rest

    def scan(self, section: str, mount: Mount, path: Path) -> Scan:
        return self.files.memo(_scan, self.roots, section, mount, path)

    def _scans(self, section: str, key: str) -> Iterator[Scan]:
        for mount, rest in self.places(section, key):
            if section in _BASE_CLASSES:
                paths = sorted(every_file(self.files, mount.folder, (".py",)), reverse=True)
            else:
                paths = [path for path in _modules_for(mount, rest) if self.files.is_file(path)]
            yield from (self.scan(section, mount, path) for path in paths)


def _is_plain_path(text: str) -> bool:
    return not {"", ".", ".."} & set(text.split("/")) and "\\" not in text


def _modules_for(mount: Mount, rest: str) -> Iterator[Path]:
    """The key of a prompt or a tool starts with its module's path, which may end at any of its slashes."""
    while rest:
        if _is_plain_path(rest):
            yield mount.folder / f"{rest}.py"
        rest = rest.rpartition("/")[0]


def _everything(files: Files, package: Package, roots: tuple[Path, ...], section: str) -> list[Resource]:
    found: dict[str, Path | Registrable] = {}
    for mount in package.mounts[section]:
        if section == "configs":
            for path in every_file(files, mount.folder, (".yaml", ".yml")):
                found[mount.lead + path.relative_to(mount.folder).with_suffix("").as_posix()] = path
        else:
            for path in files.store.progress(f"Reading {section}", sorted(every_file(files, mount.folder, (".py",)))):
                found |= Discovery(files, package, roots).scan(section, mount, path).values
    return [Resource(package, section, key, value) for key, value in found.items()]


def _scan(files: Files, roots: tuple[Path, ...], section: str, mount: Mount, path: Path) -> Scan:
    module, stem = python_module(files, path), path.relative_to(mount.folder).with_suffix("").as_posix()
    values = _final_values(module, Evaluator(files, roots))
    scan = Scan(is_open=module.is_open or _REGISTRATION_AFTERWARDS.search(module.source.text) is not None)
    for value in values:
        key = _key(section, stem, value)
        if isinstance(key, str) and isinstance(value, Registrable):
            scan.values[(mount.lead + key).strip("/")] = value
        elif isinstance(key, str):
            scan.mishaps[mount.lead + key] = "Its `@tool` has no parentheses, so it makes no tool: write `@tool()`."
        scan.is_open |= key is UNKNOWN
    if reason := _why_skipped(files, roots, module, values):
        return Scan(mishaps=dict.fromkeys(scan.values, reason))
    return scan


def _final_values(module: PythonModule, evaluator: Evaluator) -> list[Value]:
    """For each name its last sure value, and any that a later branch may give it."""
    values = []
    for bindings in module.bindings.values():
        last_sure = max((index for index, binding in enumerate(bindings) if not binding.is_conditional), default=0)
        values += [evaluator.bound(module, binding) for binding in bindings[last_sure:]]
    return values


def _key(section: str, stem: str, value: Value) -> str | Value | None:
    """A value's key in a section; None if it is not registered there, and `UNKNOWN` if it may be under any."""
    if section == "prompts" and isinstance(value, Prompt):
        return UNKNOWN if value.path is None else f"{stem}/{value.path}"
    if section == "tools" and isinstance(value, Tool):
        return _tool_key(stem, value.name)
    if section == "tools" and isinstance(value, Function) and value.lacks_call:
        return _tool_key(stem, value.defined.binding.name)
    if section in _BASE_CLASSES and isinstance(value, Class):
        return _class_key(section, stem, value)
    if section == "proxies" and isinstance(value, FromLllm):
        # Importing one of LLLM's own proxies registers it in this package.
        return UNKNOWN if value.name.endswith("Proxy") and value.name not in ("BaseProxy", "Proxy") else None
    return UNKNOWN if value is UNKNOWN else None


def _tool_key(stem: str, name: str | None) -> str | Value:
    if name is None:
        return UNKNOWN
    return stem if name == stem.rpartition("/")[2] else f"{stem}/{name}"


def _class_key(section: str, stem: str, value: Class) -> str | Value | None:
    if not value.kinds & _BASE_CLASSES[section]:
        return UNKNOWN if value.is_uncertain else None
    label = value.attribute("name" if section == "tactics" else "_proxy_path")
    if text_of(label):
        return text_of(label)
    if value.is_uncertain or (label is not None and text_of(label) is None):
        return UNKNOWN
    return f"{stem}/{value.node.name}" if section == "proxies" else None


def _why_skipped(files: Files, roots: tuple[Path, ...], module: PythonModule, values: list[Value]) -> str | None:
    """Why LLLM is sure to register nothing from a module."""
    if module.source.path.name.startswith("_"):
        return "LLLM does not scan a Python file whose name starts with `_`."
    for binding in (binding for bindings in module.bindings.values() for binding in bindings):
        if binding.module and not binding.is_conditional and _imports_sibling(files, roots, module, binding):
            return (
                f"Its module imports from {code(binding.module)}, which fails when LLLM loads it. "
                "Import from the project root instead."
            )
    for value in values:
        if isinstance(value, Prompt) and value.flaw and not value.defined.binding.is_conditional:
            return f"Its module raises, and LLLM skips it: the prompt {code(value.defined.binding.name)} {value.flaw}."
    return None


def _imports_sibling(files: Files, roots: tuple[Path, ...], module: PythonModule, binding: Binding) -> bool:
    """LLLM loads a module by its path: it is in no package, and its folder is not on `sys.path`."""
    written, path = binding.module or "", module.source.path
    if written.startswith("."):
        return True
    sibling = path.parent / f"{written}.py"
    if sibling == path or not binding.attribute or not files.is_file(sibling) or find_module(files, roots, written):
        return False
    # An installed library may share the sibling's name, so the sibling must also define what is imported.
    defined = python_module(files, sibling).binding(binding.attribute)
    return defined is not None and defined.module is None and not modules_mentioning(files, roots[0], "sys.path")
