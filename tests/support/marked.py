"""A tiny workspace as one string: each file under a line `-- path --`, with `⟨name:text⟩` marking a span."""

import re
import textwrap
from typing import NamedTuple

_FILE_LINE = re.compile(r"^-- (\S.*?) --\n", re.M)
_MARK = re.compile(r"⟨([\w/-]*):(.*?)⟩", re.S)
_BYTE = re.compile(rb"<byte ([0-9A-F]{2})>")


class Mark(NamedTuple):
    name: str
    file: str
    start: int
    end: int

    @property
    def inside(self):
        return self.start + (self.end - self.start > 1)


class Marked(NamedTuple):
    header: str
    files: dict
    marks: list


def parse(text, crlf=False):
    header, *parts = _FILE_LINE.split(textwrap.dedent(text))
    files, marks = {}, []
    for file, marked in zip(parts[::2], parts[1::2], strict=True):
        marked = marked.replace("\n", "\r\n") if crlf else marked
        for found in _MARK.finditer(marked):
            start = len(_MARK.sub(r"\2", marked[: found.start()]))
            marks.append(Mark(found[1], file, start, start + len(found[2])))
        files[file] = _MARK.sub(r"\2", marked)
    return Marked(header, files, marks)


def write_files(root, files, bom=False):
    """`<byte E9>` in a text becomes that byte."""
    for name, text in files.items():
        content = _BYTE.sub(
            lambda found: bytes.fromhex(found[1].decode()), text.encode("utf-8-sig" if bom else "utf-8")
        )
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
