"""Keeping a section's default folder scanned when it moves, though the manifest never named it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path

from agent_config_ls.model.changes import Addition
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import Edit
from agent_config_ls.model.paths import relative_name
from agent_config_ls.model.writing import inline_text
from agent_config_ls.syntax.document import Document

from ..catalog import SECTIONS


def default_folder_edits(files: Files, manifest: Document, moved: Callable[[Path], Path]) -> Iterator[Edit]:
    """The edits that write `paths` for each section whose default folder moves away from the manifest."""
    source = manifest.source
    folder = source.path.parent
    new_folder = moved(source.path).parent
    new_tables = {}
    for section in SECTIONS:
        new_default = moved(folder / section)
        if new_default in (folder / section, new_folder / section) or not files.is_dir(folder / section):
            continue
        paths = [relative_name(new_default, new_folder)]
        entry = manifest.root.entry(section)
        if entry is None:
            new_tables[section] = {"paths": paths}
        elif not entry.value.entry("paths"):
            header_end = source.line_end(entry.key.end)
            text = f"{source.newline}paths = {inline_text(paths, source)}"
            yield Edit(
                source.span(header_end, header_end), text, (Addition(entry.value.span, {"paths": paths}, entry.value),)
            )
    if not new_tables:
        return
    end = len(source.text)
    lines = [""] if source.line_before(end) else []
    for section, table in new_tables.items():
        lines += ["", f"[{section}]", f"paths = {inline_text(table['paths'], source)}"]
    text = source.newline.join([*lines, ""])
    yield Edit(source.span(end, end), text, (Addition(manifest.root.span, new_tables, manifest.root),))
