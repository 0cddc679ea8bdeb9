"""`check --diff`: fixes as a patch."""

from __future__ import annotations

import difflib
import re

from agent_config_ls.model.masking import masked_line
from agent_config_ls.model.paths import relative_name, working_folder

from .fixing import FixedFile

# A line as `patch` counts them, with its line feed.
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_NO_LINE_FEED = "\n\\ No newline at end of file\n"


def patch(file: FixedFile) -> str:
    """A file's fixes as a unified diff. Secrets are masked, as it may end up in a public log."""
    name = relative_name(file.path, working_folder())
    old_lines = _LINE.findall(file.old_text)
    new_lines = _LINE.findall(file.new_text)
    old_header, new_header, *hunks = difflib.unified_diff(old_lines, new_lines, f"a/{name}", f"b/{name}")
    pieces = [old_header, new_header]
    for line in hunks:
        text = line.rstrip("\r\n")
        pieces.append(masked_line(text) + line[len(text) :])
        if not line.endswith("\n"):
            pieces.append(_NO_LINE_FEED)
    return "".join(pieces)
