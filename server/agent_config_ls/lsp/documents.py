"""The client's view of files: URIs in place of paths, and positions in its encoding in place of offsets."""

from __future__ import annotations

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from lsprotocol import types
from pygls.uris import to_fs_path

from agent_config_ls.model.paths import canonical, link_target, real_path
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.source import BYTE_ORDER_MARK, Source, Span


class _Codec(NamedTuple):
    name: str
    bytes_per_unit: int


# For each position encoding of the protocol, the codec whose units it counts.
_CODECS = {"utf-8": _Codec("utf-8", 1), "utf-16": _Codec("utf-16-le", 2), "utf-32": _Codec("utf-32-le", 4)}
# The schemes under which editors and their plugins show a file as it was in another commit, or at another time.
_OLD_VERSION_SCHEMES = frozenset(
    {"git", "gitfs", "gitlens", "git-graph", "pr", "review", "fugitive", "diffview", "gitsigns", "neogit"}
    | {"octo", "hg", "jj", "perforce", "sapling", "svn", "vscode-local-history"}
)
_NOT_ON_DISK = Path("/agent-config-ls-buffers").absolute()


@dataclass
class OpenFile:
    """A document that the client has open."""

    uri: str
    path: Path
    version: int
    text: str


class Documents:
    """The `open` documents by URI, the last edited last, and conversions between the client's terms and ours."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.encoding = "utf-16"
        self.open: dict[str, OpenFile] = {}
        self._last_edited_by_path: dict[Path, OpenFile] = {}
        # The client's URI of each workspace folder, by its real path.
        self._folder_uris: dict[Path, str] = {}

    def set_folders(self, uris: list[str]) -> None:
        """Make these the workspace folders, leaving out any that is not on disk."""
        paths_by_uri = {uri: to_fs_path(uri) for uri in uris}
        self._folder_uris = {real_path(Path(path).absolute()): uri for uri, path in paths_by_uri.items() if path}
        self.workspace.set_roots(self._folder_uris)

    def update(self, uri: str, version: int, text: str, language: str = "") -> None:
        """Record the text of a document that was opened or changed."""
        path = self.path(uri, language)
        self.open.pop(uri, None)
        self.open[uri] = self._last_edited_by_path[path] = OpenFile(uri, path, version, text)
        self.workspace.edit(path, text)

    def close(self, uri: str) -> None:
        """Forget a document. If its file is still open under another URI, that text takes over."""
        closed = self.open.pop(uri, None)
        if closed is None:
            return
        self.workspace.close(closed.path)
        del self._last_edited_by_path[closed.path]
        for file in self.open.values():
            if file.path == closed.path:
                self._last_edited_by_path[file.path] = file
                self.workspace.edit(file.path, file.text)

    def is_open(self, path: Path) -> bool:
        """Whether the client has a file open, under any URI."""
        return path in self._last_edited_by_path

    def is_in_workspace(self, file: OpenFile) -> bool:
        """Whether the workspace has this document's text, and not that of the same file under another URI."""
        buffer = self.workspace.store.buffers.get(link_target(file.path))
        return buffer is not None and buffer.text == file.text

    def path(self, uri: str, language: str = "") -> Path:
        """The path that stands for a URI in the workspace."""
        if uri in self.open:
            return self.open[uri].path
        path = to_fs_path(uri)
        if path:
            return canonical(Path(path).absolute())
        return _path_for_buffer(uri, language)

    def uri(self, path: Path) -> str:
        """The URI of a path, spelt as the client knows the file."""
        file = self._last_edited_by_path.get(path)
        if file is not None:
            return file.uri
        for folder, folder_uri in self._folder_uris.items():
            if path.is_relative_to(folder):
                names = [quote(os.fsencode(name)) for name in path.relative_to(folder).parts]
                return "/".join([folder_uri.removesuffix("/"), *names])
        return path.as_uri()

    def version(self, path: Path) -> int | None:
        """The client's version of a file, or None if it is not open."""
        file = self._last_edited_by_path.get(path)
        if file is None:
            return None
        return file.version

    def offset(self, source: Source, position: types.Position) -> int:
        """The offset of a position. One past the end of its line or of the text stands for that end."""
        if position.line >= len(source.line_starts):
            return len(source.text)
        line_start = source.line_starts[position.line]
        line = source.text[line_start : source.line_end(line_start)]
        units = max(position.character - self._bom_units(source, position.line), 0)
        if line.isascii():
            return line_start + min(units, len(line))
        codec = _CODECS[self.encoding]
        bytes_before = line.encode(codec.name, "replace")[: units * codec.bytes_per_unit]
        return line_start + len(bytes_before.decode(codec.name, "ignore"))

    def position(self, source: Source, offset: int) -> types.Position:
        """The position of an offset."""
        line = source.line_of(offset)
        before = source.text[source.line_starts[line] : offset].rstrip("\r")
        return types.Position(line, self._units(before) + self._bom_units(source, line))

    def range(self, span: Span) -> types.Range:
        """The range of a span."""
        return types.Range(self.position(span.source, span.start), self.position(span.source, span.end))

    def location(self, span: Span) -> types.Location:
        """The URI and range of a span."""
        return types.Location(self.uri(span.path), self.range(span))

    def _units(self, text: str) -> int:
        codec = _CODECS[self.encoding]
        return len(text.encode(codec.name, "replace")) // codec.bytes_per_unit

    def _bom_units(self, source: Source, line: int) -> int:
        """The width of a byte order mark on a line. Editors strip one on loading, but one in a buffer takes up room."""
        if line == 0 and source.has_bom and self.is_open(source.path):
            return self._units(BYTE_ORDER_MARK)
        return 0


def is_old_version(uri: str) -> bool:
    """Whether a URI shows a file as it once was, in which nothing can be fixed."""
    return uri.partition(":")[0] in _OLD_VERSION_SCHEMES


def _path_for_buffer(uri: str, language: str) -> Path:
    """A path for a buffer with no file, in a folder of its own that does not exist, so that it has no neighbours."""
    without_query = uri.partition("?")[0]
    name = Path(without_query.rpartition(":")[2]).name or "untitled"
    if language == "yaml" and not Path(name).suffix:
        name += ".yaml"
    digest = hashlib.sha256(uri.encode(errors="replace")).hexdigest()
    return _NOT_ON_DISK / digest[:12] / name
