"""What a config's values name: input paths, and the classes of extensions."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import HINT, WARNING, Finding
from agent_config_ls.model.import_scopes import ImportPaths
from agent_config_ls.model.path_scope import PathScope
from agent_config_ls.model.symbols import Reference
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Node, Scalar, descendants, string_scalars

from ..resolve.settings import ProjectSettings

_SKIPPED = "little-loops logs a warning and skips the extension."
_EXTENSION = re.compile(r"[\w-]+(?:\.[\w-]+)*:\w+")
_NOT_LITERAL = re.compile(r"^~|[*?$]")


class InputScope(PathScope):
    """The loader checks no path, and its own defaults name some that most projects lack."""

    rule = "absent-input"
    severity = HINT
    consequence = "Paths start at the project's root."

    def __init__(self, files: Files, root: Path, kind: str) -> None:
        super().__init__(files, [root], lists_files=kind == "file")
        self.kind = kind

    def may_exist(self, name: str) -> bool:
        return _NOT_LITERAL.search(name) is not None


def input_paths(settings: ProjectSettings, layer: Node) -> Iterator[Reference]:
    for path, _, node in descendants(layer):
        schema = settings.schema.at(path, layer) if node.string else None
        if schema and isinstance(node, Scalar) and (kind := schema.raw.get("x-path")):
            yield Reference(node, InputScope(settings.files, settings.root, kind))


def extension_names(settings: ProjectSettings, layer: Node) -> Iterator[Reference]:
    """A project's own module is found only if it is installed, which is usually from one of these two folders."""
    for entry in string_scalars(layer.get("extensions").elements()):
        folders = (settings.root, settings.root / (settings.effective.get("project", "src_dir").string or ""))
        imports = ImportPaths(settings.files, dict.fromkeys(folders), WARNING, _SKIPPED)
        is_malformed = not _EXTENSION.fullmatch(entry.value)
        yield from (replace(part, is_unchecked=is_malformed) for part in imports.references(entry, ":"))


def malformed_extensions(layer: Node) -> Iterator[Finding]:
    for entry in string_scalars(layer.get("extensions").elements()):
        if not _EXTENSION.fullmatch(entry.value):
            meant = _as_extension(entry.value)
            advice = f" Did you mean {code(meant)}?" if meant else ""
            message = f"{code(entry.value)} is not of the form `module.path:ClassName`. {_SKIPPED}{advice}"
            fixes = (change_to(entry, meant),) if meant else ()
            yield Finding("malformed-extension", WARNING, entry.span, message, fixes, is_local=True)


def _as_extension(text: str) -> str | None:
    """From a dotted path or a file's path, if it ends in what looks like a class."""
    *module, name = re.findall(r"[\w-]+", text.replace(".py:", ":")) or [""]
    meant = f"{'.'.join(module)}:{name}"
    return meant if name[:1].isupper() and _EXTENSION.fullmatch(meant) else None
