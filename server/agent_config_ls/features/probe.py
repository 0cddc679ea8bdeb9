"""Texts with a dummy word typed at the cursor. Completion analyses one to learn what belongs there."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from agent_config_ls.syntax.brackets import closers, unclosed
from agent_config_ls.syntax.document import Language
from agent_config_ls.syntax.json_comments import is_in_comment, without_comments
from agent_config_ls.syntax.source import Source

DUMMY = "zq0x"
# A line with at most one word: `  mod`
_LONE_WORD = re.compile(r"[ \t]*(?:\w[\w-]*)?[ \t]*(?:#.*)?")
# `- name:` or `{name:`
_KEY_IN_ITEM = re.compile(r"(?:- |[{,]) *[\w-]+:$")
# `tools: sea`
_KEY_AND_WORD = re.compile(r"[ \t]*(?:- +)?[\w-]+: +(?P<word>[\w-]*)")
# `model:` or `-`
_KEY_OR_DASH = re.compile(r"[ \t]*(?:[\w-]+:|-)")
# A line of Python up to where a subscript, a placeholder or the key of a dict may start.
_PYTHON_OPENING = re.compile(r"(?:[\[{,]|^)[ \t]*\Z")
_WORD = re.compile(r"[\w-]*")


@dataclass(frozen=True)
class Probe:
    """`text` is the file with `inserted` in place of the original characters from `start` to `end`.

    `prefix` and `suffix` are what the probe had to put around the dummy word, and so what any completion must too.
    """

    text: str
    start: int
    end: int
    inserted: str
    prefix: str = ""
    suffix: str = ""

    @property
    def is_guess(self) -> bool:
        """Whether it starts a list item that the user has not begun, which counts only if it parses."""
        return self.prefix.startswith(("-", "["))

    @property
    def cursor(self) -> int:
        """The offset of the dummy word in `text`."""
        return self.start + self.inserted.index(DUMMY)

    def original_offset(self, offset: int) -> int:
        """The offset in the original text for one in `text`. One inside the insertion goes to its nearer edge."""
        if offset <= self.cursor:
            return min(offset, self.start)
        growth = len(self.inserted) - (self.end - self.start)
        return max(offset - growth, self.end)


def probes(source: Source, language: Language, offset: int, may_open_list: bool) -> list[Probe]:
    """The texts to try in turn, until one parses and has something to offer. Not all of them are guesses."""
    line = _CursorLine(source, offset, language)
    if language == "python":
        return _python_probes(line)
    if language == "yaml":
        return _yaml_probes(line, may_open_list)
    if language == "text":
        return [line.insert(DUMMY)]
    if language == "jsonc" and is_in_comment(source.text, offset):
        return []
    if line.is_in_quotes:
        # A quote that is still open takes in the rest of the line, so it is closed at the cursor.
        closing_quote = line.closers[:1] if line.closers.startswith(('"', "'")) else ""
        return [line.insert(DUMMY + closing_quote)]
    if language in ("json", "jsonc"):
        return [_json_probe(line)]
    return [_toml_probe(line)]


class _CursorLine:
    """The text `before` and `after` the cursor on its line, and the word around the cursor."""

    def __init__(self, source: Source, offset: int, language: Language) -> None:
        self.text = source.text
        self.offset = offset
        self.line_end = source.line_end(offset)
        # A quote or a bracket in a comment opens nothing.
        self.code = without_comments(self.text) if language == "jsonc" else self.text
        self.before = self.code[source.line_start(offset) : offset]
        self.after = self.code[offset : self.line_end]
        self.word_start = offset - len(_leading_word(self.before[::-1]))
        self.word_end = offset + len(_leading_word(self.after))
        self.is_in_quotes = any(opening.closer in "\"'" for opening in unclosed(self.before, language))
        self.closers = closers(self.before + DUMMY + self.after, language)

    def insert(self, inserted: str, line_ending: str = "") -> Probe:
        """A probe with text inserted at the cursor, and `line_ending` at the end of the line."""
        return self.replace(self.offset, self.offset, inserted, line_ending)

    def replace(self, start: int, end: int, inserted: str, line_ending: str = "") -> Probe:
        """A probe with text in place of a range of the line, and `line_ending` at the end of the line."""
        text = self.text[:start] + inserted + self.text[end : self.line_end] + line_ending + self.text[self.line_end :]
        return Probe(text, start, end, inserted)

    def replace_word(self, inserted: str) -> Probe:
        """A probe with text in place of the word around the cursor."""
        return self.replace(self.word_start, self.word_end, inserted)

    @property
    def typed_word(self) -> str:
        """The start of the word around the cursor, completed by the dummy word."""
        return self.text[self.word_start : self.offset] + DUMMY


def _yaml_probes(line: _CursorLine, may_open_list: bool) -> list[Probe]:
    is_at_line_end = not line.after.strip()

    if _LONE_WORD.fullmatch(line.before + line.after) and "#" not in line.before:
        rest_of_word = line.text[line.offset : line.word_end]
        as_key = line.replace(line.offset, line.word_end, f"{DUMMY}{rest_of_word}:")
        typed = line.before.lstrip()
        as_item = line.replace(line.offset - len(typed), line.offset, f"- {typed}{DUMMY}")
        return [as_key, replace(as_item, prefix="- ")]

    if is_at_line_end and _KEY_OR_DASH.fullmatch(line.before):
        return [replace(line.insert(f" {DUMMY}"), prefix=" ")]

    key_and_word = _KEY_AND_WORD.fullmatch(line.before)
    if is_at_line_end and may_open_list and key_and_word:
        typed = key_and_word["word"]
        as_list = line.replace(line.offset - len(typed), line.offset, f"[{typed}{DUMMY}]")
        return [line.insert(DUMMY), replace(as_list, prefix="[", suffix="]")]

    attempts = []
    # In a list, `word:` may be a key or the start of a URL.
    has_no_value = line.after.strip()[:1] in ("", ",", "}")
    if not line.is_in_quotes and has_no_value and _KEY_IN_ITEM.search(line.before):
        attempts.append(replace(line.insert(f" {DUMMY}", line.closers), prefix=" "))
    attempts.append(line.insert(DUMMY))
    if line.closers:
        attempts.append(line.insert(DUMMY, line.closers))
    return attempts


def _python_probes(line: _CursorLine) -> list[Probe]:
    """The probes for a string, which is all that we complete in Python. Elsewhere there are none."""
    before_word = line.text[line.offset - len(line.before) : line.word_start]
    if line.is_in_quotes:
        return _python_string_probes(line)
    if not _PYTHON_OPENING.search(before_word):
        return []
    attempts = []
    # The line may lie inside a string of several lines.
    if before_word.endswith("{"):
        attempts.append(line.insert(DUMMY))
    if line.word_start == line.offset:
        attempts += _as_python_string_or_key(line, f'"{DUMMY}"', line.after)
    return attempts


def _python_string_probes(line: _CursorLine) -> list[Probe]:
    quote = unclosed(line.before, "python")[0].closer
    rest_of_string, closing_quote, after_string = line.after.partition(quote)
    is_closed = closing_quote and not line.closers.startswith(quote)
    if not is_closed:
        rest_of_string = line.text[line.offset : line.word_end]
        after_string = line.text[line.word_end : line.line_end]
    attempts = _as_python_string_or_key(line, DUMMY + rest_of_string + quote, after_string)
    return [replace(probe, inserted=DUMMY) for probe in attempts]


def _as_python_string_or_key(line: _CursorLine, string_end: str, after_string: str) -> list[Probe]:
    """Probes in which `string_end` finishes a string at the cursor: as it stands, and as a key that lacks its value."""
    attempts = []
    value = ": 0" if after_string.lstrip().startswith(",") else ": 0,"
    endings = ["", value]
    # At the end of its line, a string would be joined to one that starts the next.
    if not after_string.strip():
        endings.reverse()
    for ending in endings:
        typed = string_end + ending + after_string
        closing = closers(line.before + typed, "python")
        # A bracket that this line opens may be closed on a later one.
        for line_ending in dict.fromkeys(("", closing)):
            text = line.text[: line.offset] + typed + line_ending + line.text[line.line_end :]
            attempts.append(Probe(text, line.offset, line.offset, string_end))
    return attempts


def _json_probe(line: _CursorLine) -> Probe:
    string = f'"{line.typed_word}"'
    is_file_start = not line.code[: line.word_start].strip()
    if is_file_start:
        return line.replace_word("{" + string + "}")
    return line.replace_word(string)


def _toml_probe(line: _CursorLine) -> Probe:
    innermost_closer = closers(line.text[: line.offset])[:1]
    is_inline_table_key = innermost_closer == "}" and line.text[: line.word_start].rstrip()[-1] in "{,"
    if is_inline_table_key:
        has_value = line.text[line.word_end : line.line_end].lstrip().startswith("=")
        if has_value:
            return line.replace_word(line.typed_word)
        return line.replace_word(f"{line.typed_word} = 0")
    is_header = line.before.lstrip().startswith("[")
    is_value = "=" in line.before or (innermost_closer and not is_header)
    if is_value:
        return line.replace_word(f'"{line.typed_word}"')
    return line.insert(DUMMY)


def _leading_word(text: str) -> str:
    match = _WORD.match(text)
    if match is None:
        return ""
    return match[0]
