"""The scopes for the names of tools: those that CrewAI ships, and the files in `tools/`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.python_imports import find_attribute, modules_mentioning
from agent_config_ls.model.symbols import FoundScope, Reference, Scope, Symbol, file_symbol
from agent_config_ls.model.wording import code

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
        symbol.rename_refusal = f"The crew names this tool by its file, as {code(name)}. Rename it there."
        return symbol

    def name_after_move(self, reference: Reference, moved: Callable[[Path], Path]) -> str | None:
        path = self._custom_path(reference.name)
        if path is None:
            return None
        new_path = moved(path)
        if new_path.parent != moved(self.folder.path) / self.folder.tools_path.name or new_path.suffix != ".py":
            raise Unavailable(f"{code(reference.name)} must be a Python file directly in `tools/`.")
        return CUSTOM_PREFIX + new_path.stem

    def renamed_part(self, reference: Reference) -> Reference:
        """What follows `custom:`, which is renamed with its file."""
        path = self._custom_path(reference.name)
        if path is None:
            return reference
        stem = reference.name.removeprefix(CUSTOM_PREFIX)
        symbol = file_symbol(self.kind, stem, path)
        symbol.rename_refusal = ""
        symbol.new_name_refusal = partial(self._new_stem_refusal, path)
        symbol.path_for_name = path.with_stem
        return Reference(reference.scalar, FoundScope(symbol), (len(CUSTOM_PREFIX), len(reference.name)))

    def _new_stem_refusal(self, path: Path, stem: str) -> str | None:
        if not (stem.isascii() and stem.isidentifier()):
            return f"A custom tool is named by its file, which cannot be called {code(stem)}."
        if self.folder.tool_path(stem) is not None:
            return f"The tool {code(CUSTOM_PREFIX + stem)} already exists."
        mention = re.compile(rf"(?:tools[./]|from \.?){path.stem}\b|import [\w\s,(]*\b{path.stem}\b")
        for module in modules_mentioning(self.folder.files, self.folder.project, path.stem):
            if module.source.path != path and mention.search(module.source.text):
                importer = code(module.source.path.name)
                return f"{importer} may import {code(path.name)}. Rename the file instead, and the crew follows."
        return None

    def _custom_path(self, name: str) -> Path | None:
        if not name.startswith(CUSTOM_PREFIX):
            return None
        return self.folder.tool_path(name.removeprefix(CUSTOM_PREFIX))
