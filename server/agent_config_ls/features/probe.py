"""Completion learns its context by typing a dummy word at the cursor and reading the file again."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from agent_config_ls.syntax.brackets import closers, unclosed
from agent_config_ls.syntax.source import Source
from agent_config_ls.syntax.tree import Language

DUMMY = "zq0x"
_BARE_KEY = re.compile(r"[ \t]*(?:\w[\w-]*)?[ \t]*(?:#.*)?")
_KEY_IN_ITEM = re.compile(r"(?:- |[{,]) *[\w-]+:$")
_KEY_AND_WORD = re.compile(r"[ \t]*(?:- +)?[\w-]+: +([\w-]*)")
_KEY_OR_DASH = re.compile(r"[ \t]*(?:[\w-]+:|-)")


@dataclass(frozen=True)
class Probe:
    """`text` is the file with `inserted` in place of the real characters from `start` to `end`.

    `lead` and `trail` are what the probe had to put around the dummy word, and so what any completion must too.
    """

    text: str
    start: int
    end: int
    inserted: str
    lead: str = ""
    trail: str = ""

    @property
    def is_guess(self) -> bool:
        """Whether it starts a list item that the user has not begun, which counts only if it parses."""
        return self.lead.startswith(("-", "["))

    @property
    def cursor(self) -> int:
        return self.start + self.inserted.index(DUMMY)

    def real(self, offset: int) -> int:
        """The offset in the real text. One inside the insertion goes to its nearer edge."""
        if offset <= self.cursor:
            return min(offset, self.start)
        return max(offset - len(self.inserted) + self.end - self.start, self.end)


def probes(source: Source, language: Language, offset: int, may_open_list: bool) -> list[Probe]:
    """Texts to try in turn, until one parses and has something to offer."""
    text, line_end = source.text, source.line_end(offset)
    before, after = text[source.line_start(offset) : offset], text[offset:line_end]

    def probe(inserted: str, start: int = offset, end: int = offset, closing: str = "", lead: str = "") -> Probe:
        return Probe(
            text[:start] + inserted + text[end:line_end] + closing + text[line_end:], start, end, inserted, lead
        )

    is_quoted = any(closer in "\"'" for _, closer in unclosed(before))
    closing = closers(before + DUMMY + after)
    if language == "yaml":
        if _BARE_KEY.fullmatch(before + after) and "#" not in before:
            rest = _word_at_start(after)
            word = before.lstrip()
            as_item = probe(f"- {word}{DUMMY}", start=offset - len(word), lead="- ")
            return [probe(f"{DUMMY}{rest}:", end=offset + len(rest)), as_item]
        if _KEY_OR_DASH.fullmatch(before) and not after.strip():
            return [probe(f" {DUMMY}", lead=" ")]
        if may_open_list and not after.strip() and (begun := _KEY_AND_WORD.fullmatch(before)):
            as_list = probe(f"[{begun[1]}{DUMMY}]", start=offset - len(begun[1]), lead="[")
            return [probe(DUMMY), replace(as_list, trail="]")]
        # In a list, `word:` may be a key or the start of a URL.
        is_after_key = not is_quoted and _KEY_IN_ITEM.search(before) and after.strip()[:1] in ("", ",", "}")
        as_value = [probe(f" {DUMMY}", closing=closing, lead=" ")] if is_after_key else []
        return [*as_value, probe(DUMMY), *([probe(DUMMY, closing=closing)] if closing else [])]
    if language == "text":
        return [probe(DUMMY)]
    if is_quoted:
        # A quote that is still open takes in the rest of the line, so it is closed at the cursor.
        return [probe(DUMMY + closing[:1] if closing[:1] in ('"', "'") else DUMMY)]
    start, end = offset - len(_word_at_start(before[::-1])), offset + len(_word_at_start(after))
    word = text[start:offset] + DUMMY
    if language == "json":
        return [probe(f'"{word}"' if text[:start].strip() else f'{{"{word}"}}', start, end)]
    innermost = closers(text[:offset])[:1]
    if innermost == "}" and text[:start].rstrip()[-1] in "{,":
        return [probe(word if text[end:line_end].lstrip().startswith("=") else f"{word} = 0", start, end)]
    is_header = before.lstrip().startswith("[")
    return [probe(f'"{word}"', start, end) if "=" in before or (innermost and not is_header) else probe(DUMMY)]


def _word_at_start(text: str) -> str:
    found = re.match(r"[\w-]*", text)
    return found[0] if found else ""
