"""The content that completion offers for a file that has none yet."""

from __future__ import annotations

import re

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.syntax.json_comments import is_in_comment, without_comments
from agent_config_ls.syntax.source import Source

from .insertion import Insertion
from .snippets import as_plain_text

# An editor opens its list once a letter is typed, so the cursor's line may hold one word.
_AT_MOST_ONE_WORD = re.compile(r"[ \t]*\w*[ \t]*")
_SETTING_LINE = re.compile(r"^[ \t]*[^\s#]", re.M)


def starter_label(analysis: Analysis) -> str:
    """What the list of completions calls a file's starter."""
    return f"New {analysis.title}"


def starter_insertion(analysis: Analysis, source: Source, offset: int) -> Insertion | None:
    """The starter in place of the cursor's line, or None unless all other lines are blank or comments."""
    if analysis.conventions is None or not analysis.conventions.starter:
        return None
    start = source.line_start(offset)
    end = source.line_end(offset)
    if not _AT_MOST_ONE_WORD.fullmatch(source.text, start, end):
        return None
    if not _is_empty_around(analysis, source.text[:start], source.text[end:]):
        return None
    snippet = analysis.conventions.starter
    if end < len(source.text):
        snippet = snippet.removesuffix("\n")
    snippet = snippet.replace("\n", source.newline)
    text = as_plain_text(snippet)
    # Typing the label or the first key keeps the starter in the list.
    first_key = re.findall(r"\w+", text)[0]
    return Insertion(start, end, text, f"{starter_label(analysis)} {first_key}", snippet=snippet)


def _is_empty_around(analysis: Analysis, before: str, after: str) -> bool:
    """Whether the texts before and after the cursor's line hold no value, and let one start between them."""
    language = analysis.document.language
    others = before + after
    if analysis.path.suffix == ".md":
        # Front matter must come first, and a `#` line below it is a heading.
        return not before and not _SETTING_LINE.search(after)
    if language in ("yaml", "toml"):
        return not _SETTING_LINE.search(others)
    if language == "jsonc":
        return not is_in_comment(f"{before} {after}", len(before)) and not without_comments(others).strip()
    return not others.strip()
