"""The files that call a loop as a sub-loop, as validation finds them: by a line `loop: NAME` in their text."""

from __future__ import annotations

import re
from itertools import chain
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.steps import Steps

from ..locate.built_ins import BuiltIns, document_from_index, is_in_index
from ..locate.loop_files import loop_files
from .loop import Loop

_CALL = re.compile(r"""^[ \t]*loop:[ \t]*["']?(?P<name>[^\s"']+)["']?[ \t\r]*$""", re.M)


def caller_of(loop: Loop, name: str) -> Path | None:
    """The first other file, in or below a loop's folder or among the built-in loops, that calls a name."""
    folder = loop.path.parent
    callers = loop.lookup.files.search(_callers_by_name, loop.lookup.project.root, folder).get(name, [])
    return next((path for path in callers if path != folder / f"{name}.yaml"), None)


def _callers_by_name(files: Files, root: Path, folder: Path) -> Steps[dict[str, list[Path]]]:
    callers: dict[str, list[Path]] = {}
    for path in chain(loop_files(files, folder), BuiltIns(files, root).paths()):
        for name in files.fact(_called_names, path):
            callers.setdefault(name, []).append(path)
        yield None
    return callers


def _called_names(files: Files, path: Path) -> list[str]:
    if not is_in_index(path):
        return sorted(set(_CALL.findall(files.text(path))))
    names = [state.value.get("loop").string for state in document_from_index(path).root.get("states").pairs()]
    return [name for name in names if name]
