"""Patterns in the syntax of `.gitignore`."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


def compile_patterns(lines: list[str]) -> GitIgnoreSpec:
    """A matcher for some lines."""
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(lines)


def is_valid_pattern(line: str) -> bool:
    """Whether `compile_patterns` takes a line. It raises on a malformed one, which git passes over."""
    try:
        compile_patterns([line])
    except (ValueError, re.error):
        return False
    return True
