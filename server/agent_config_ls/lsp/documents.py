"""The client's view of files: URIs for paths, and positions in its encoding for offsets."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path

from agent_config_ls.model.paths import canonical, link_target, real_path
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.source import BYTE_ORDER_MARK, Source, Span

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
# A buffer with no file gets a folder of its own that does not exist, so that it has no neighbours.
_NOT_ON_DISK = Path("/agent-config-ls-buffers").absolute()


@dataclass
class OpenFile:
    uri: str
    path: Path
    version: int
    text: str


class Documents:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.encoding = "utf-16"
        self.open: dict[str, OpenFile] = {}
        self._folder_spellings: dict[Path, Path] = {}

    def set_folders(self, uris: list[str]) -> None:
        folders = [Path(path).absolute() for uri in uris if (path := to_fs_path(uri))]
        self._folder_spellings = {real_path(folder): folder for folder in folders}
        self.workspace.set_roots(folders)

    def update(self, uri: str, version: int, text: str, language: str = "") -> None:
        path = self.path(uri, language)
        self.open.pop(uri, None)
        self.open[uri] = OpenFile(uri, path, version, text)
        self.workspace.edit(path, text)

    def close(self, uri: str) -> None:
        if closed := self.open.pop(uri, None):
            self.workspace.close(closed.path)
            if twin := self._open_as(closed.path):
                self.workspace.edit(twin.path, twin.text)

    def is_in_force(self, file: OpenFile) -> bool:
        """False when the same file is open under another URI and has other text there."""
        buffer = self.workspace.store.buffers.get(link_target(file.path))
        return buffer is not None and buffer.text == file.text

    def path(self, uri: str, language: str = "") -> Path:
        if file := self.open.get(uri):
            return file.path
        if path := to_fs_path(uri):
            return canonical(Path(path).absolute())
        name = Path(uri.partition("?")[0].rpartition(":")[2]).name or "untitled"
        folder = _NOT_ON_DISK / hashlib.sha256(uri.encode(errors="replace")).hexdigest()[:12]
        return folder / (name if Path(name).suffix or language != "yaml" else f"{name}.yaml")

    def uri(self, path: Path) -> str:
        """The spelling that the client knows the file by."""
        if file := self._open_as(path):
            return file.uri
        for real, spelt in self._folder_spellings.items():
            if path.is_relative_to(real):
                return (spelt / path.relative_to(real)).as_uri()
        return path.as_uri()

    def version(self, path: Path) -> int | None:
        return file.version if (file := self._open_as(path)) else None

    def offset(self, source: Source, position: types.Position) -> int:
        if position.line >= len(source.line_starts):
            return len(source.text)
        start = source.line_starts[position.line]
        line = source.text[start : source.line_end(start)]
        units = max(position.character - self._hidden_units(source, position.line), 0)
        if line.isascii():
            return start + min(units, len(line))
        codec, width = _CODECS[self.encoding]
        return start + len(line.encode(codec, "replace")[: units * width].decode(codec, "ignore"))

    def position(self, source: Source, offset: int) -> types.Position:
        line = source.line_of(offset)
        before = source.text[source.line_starts[line] : offset].rstrip("\r")
        return types.Position(line, self._units(before) + self._hidden_units(source, line))

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span.source, span.start), self.position(span.source, span.end))

    def location(self, span: Span) -> types.Location:
        return types.Location(self.uri(span.path), self.range(span))

    def _open_as(self, path: Path) -> OpenFile | None:
        return next((file for file in reversed(self.open.values()) if file.path == path), None)

    def _units(self, text: str) -> int:
        codec, width = _CODECS[self.encoding]
        return len(text.encode(codec, "replace")) // width

    def _hidden_units(self, source: Source, line: int) -> int:
        """Editors strip a byte order mark when they load a file, but one that is in a buffer takes up room."""
        return self._units(BYTE_ORDER_MARK) if line == 0 and source.has_bom and self._open_as(source.path) else 0
