"""A tiny workspace as one string: each file under a line `-- path --`, with `⟨name:text⟩` marking a span."""

import re
import textwrap
from typing import NamedTuple

# `-- configs/a.yaml --`
_FILE_LINE = re.compile(r"^-- (\S.*?) --\n", re.M)
# `⟨error/unknown-agent:helpr⟩`, or `⟨:⟩` with no name and no text
_MARK = re.compile(r"⟨(?P<name>[\w/-]*):(?P<text>.*?)⟩", re.S)
# `<byte E9>`
_BYTE = re.compile(rb"<byte ([0-9A-F]{2})>")


class Mark(NamedTuple):
    """A named span of a file. The offsets are into the text without its marks."""

    name: str
    file: str
    start: int
    end: int

    @property
    def inside(self):
        """An offset for a cursor that touches no neighbouring text, if the span is long enough to have one."""
        if self.end - self.start > 1:
            return self.start + 1
        return self.start


class Marked(NamedTuple):
    """The text above the first file, the text of each file by name, and the marks that were taken out of them."""

    header: str
    files: dict
    marks: list


def parse(text, crlf=False):
    """Split marked text, which may be indented, into its files and marks."""
    header, *parts = _FILE_LINE.split(textwrap.dedent(text))
    names = parts[::2]
    marked_texts = parts[1::2]
    files = {}
    marks = []
    for name, marked_text in zip(names, marked_texts, strict=True):
        if crlf:
            marked_text = marked_text.replace("\n", "\r\n")
        files[name] = _without_marks(marked_text)
        marks.extend(_marks_in(name, marked_text))
    return Marked(header, files, marks)


def write_files(root, files, bom=False):
    """Write a mapping of file names to texts under a folder. `<byte E9>` in a text becomes that byte."""
    encoding = "utf-8-sig" if bom else "utf-8"
    for name, text in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_BYTE.sub(_matched_byte, text.encode(encoding)))


def _marks_in(file, marked_text):
    for match in _MARK.finditer(marked_text):
        start = len(_without_marks(marked_text[: match.start()]))
        yield Mark(match["name"], file, start, start + len(match["text"]))


def _without_marks(marked_text):
    return _MARK.sub(r"\g<text>", marked_text)


def _matched_byte(match):
    return bytes.fromhex(match[1].decode())
