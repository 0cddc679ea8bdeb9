"""The scopes for the names of tools: those that CrewAI ships, and the files in `tools/`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from agent_config_ls.model.python_imports import find_attribute
from agent_config_ls.model.symbols import Reference, Scope, Symbol, file_symbol

from ..catalog.constants import CUSTOM_PREFIX
from ..catalog.tools import shipped_tools
from ..resolve.folder import CrewFolder
from .hovers import describe_shipped_tool


class ShippedClassScope(Scope):
    """The tool classes of `crewai_tools`, by their own names."""

    kind = "tool"

    def candidates(self, typed: str) -> Iterator[Symbol]:
        for name, arguments in shipped_tools().tools.items():
            yield Symbol(self.kind, name, summary=f"needs {', '.join(arguments)}" if arguments else "")

    def find(self, name: str) -> Symbol | None:
        if name not in shipped_tools().tools:
            return None
        return Symbol(self.kind, name, describe=partial(describe_shipped_tool, name))


class ToolScope(ShippedClassScope):
    """What an item of `tools` may be without a module: a shipped tool in any spelling, or `custom:NAME`."""

    def __init__(self, folder: CrewFolder) -> None:
        self.folder = folder

    def candidates(self, typed: str) -> Iterator[Symbol]:
        for stem in self.folder.tool_stems:
            yield Symbol(self.kind, CUSTOM_PREFIX + stem, summary=f"tools/{stem}.py")
        yield from super().candidates(typed)

    def find(self, name: str) -> Symbol | None:
        if not name.startswith(CUSTOM_PREFIX):
            return super().find(shipped_tools().export_for(name) or name)
        path = self._custom_path(name)
        if path is None:
            return None
        class_name = self.folder.tool_file(path).chosen
        attribute = find_attribute(self.folder.files, self.folder.import_roots, path, class_name or "")
        if class_name is None or attribute is None:
            return file_symbol(self.kind, name, path)
        symbol = attribute.symbol(class_name)
        symbol.rename_refusal = "A custom tool is named by its file. Rename the file, and the references follow."
        return symbol

    def name_after_move(self, reference: Reference, moved: Callable[[Path], Path]) -> str | None:
        path = self._custom_path(reference.name)
        if path is None:
            return None
        new_path = moved(path)
        if new_path.parent != moved(self.folder.path) / self.folder.tools_path.name or new_path.suffix != ".py":
            return None
        return CUSTOM_PREFIX + new_path.stem

    def _custom_path(self, name: str) -> Path | None:
        if not name.startswith(CUSTOM_PREFIX):
            return None
        return self.folder.tool_path(name.removeprefix(CUSTOM_PREFIX))
