"""Reading YAML as PyYAML's `safe_load` does, with a plain message where it refuses."""

from __future__ import annotations

import re
import unicodedata

from .brackets import unclosed
from .source import Source, Span
from .tree import Document, ParseError
from .yaml_builder import Builder, Rejected
from .yaml_recovery import Recovery, has_lone_prefix

_MISINDENTED = "This line does not fit the block above it. Check its indentation."
_MISSING_COLON = "This line needs a `:` after its key."
_BAD_ESCAPE = "This `\\` starts no valid escape. Double it, or use single quotes."
# What a web page or an input method puts in place of the indentation, the colon after a key, or the space after that.
_LOOKALIKE = re.compile(r"^ *(?:- +)?(?:[\w.-]*:?([\u00a0\u2000-\u200b\u202f\u3000])|[\w.-]+(\uff1a))", re.MULTILINE)
_MESSAGES = {
    "second document": "A second YAML document starts here, and only a file with one document is read.",
    "mapping values are not allowed": "A `: ` cannot stand here. Quote the value, or check the line's indentation.",
    "sequence entries are not allowed": "A list item cannot start here. Put it on a line of its own.",
    "expected ':'": _MISSING_COLON,
    "expected key": _MISINDENTED,
    "expected <block end>": _MISINDENTED,
    "expected '-' indicator": _MISINDENTED,
    "<document start>": _MISINDENTED,
    "escape": _BAD_ESCAPE,
    "hex": _BAD_ESCAPE,
    "comment or": "The text of a `|` or `>` block starts on the next line. If this is one line, put it in quotes.",
    "cannot start any token": "A value cannot start with this character. Put the value in quotes.",
    "expected ',' or": "A `,` or the closing bracket is missing here. Quote an item that holds `?`, `{` or `[`.",
    "alphabetic or numeric": "`*` and `&` start an alias or an anchor. If this is text, put it in quotes.",
    "node content": "A value is missing here, or it starts with a character that needs quotes.",
}


def parse_yaml(source: Source, start: int = 0, end: int | None = None) -> Document:
    """Read the text from `start` to `end`, by default all of it."""
    end = len(source.text) if end is None else end
    builder = Builder(source)
    try:
        root = builder.parse(source.text[start:end], start)
        document = Document(source, "yaml", root, builder.problems, [problem.span for problem in builder.problems])
    except Rejected as rejected:
        document = recover(builder, rejected, start, end)
    document.nodes, document.anchors, document.aliases = builder.nodes, [*builder.anchors.values()], builder.aliases
    document.needed_slow_parser = builder.needed_slow_parser
    return document


def recover(builder: Builder, rejected: Rejected, start: int, end: int, depth: int = 0) -> Document:
    """What can be understood of text that the parser rejected, with the error."""
    recovery = Recovery(builder, rejected)
    root = recovery.document(start, end, depth)
    problem = _explain(rejected, builder.source, recovery.damage, end)
    return Document(builder.source, "yaml", root, [problem], [*recovery.damage, problem.span])


def _lookalike(source: Source, line: int) -> re.Match[str] | None:
    """The parser may stumble a line late. A deeper line above may be prose, where such characters are right."""
    above = source.line_start(len(source.text[:line].rstrip()))
    text = source.text[line : source.line_end(line)]
    depth = len(text) - len(text.lstrip(" "))
    first = line if source.text.startswith(" " * (depth + 1), above) else above
    return _LOOKALIKE.search(source.text, first, source.line_end(line))


def _explain(rejected: Rejected, source: Source, damage: list[Span], end: int) -> ParseError:
    def problem(offset: int, message: str) -> ParseError:
        offset = min(offset, max(len(source.text[:end].rstrip()) - 1, 0))
        return ParseError("syntax-error", source.rest_of_line(offset), message)

    here = source.line_start(rejected.offset)
    if found := _lookalike(source, here):
        offset = found.end() - 1
        name, meant = unicodedata.name(source.text[offset]).lower(), "space" if found[1] else "`: `"
        return problem(offset, f"YAML reads this {name} as part of the text. Type a plain {meant}.")
    if source.text.startswith("```", here):
        return problem(here, "A Markdown code fence is not YAML. Remove this line.")
    damage = [span for span in damage if span.start >= here or not has_lone_prefix(span.first_line.text)]
    # The parser notices an open quote, an open bracket or a missing colon only lines later.
    if damage and (first := damage[0]).start <= rejected.offset:
        opened = unclosed(first.text)
        if opened and not rejected.problem.startswith(("mapping values", "unprintable")):
            position, closer = opened[0]
            return problem(first.start + position, f"This is never closed: a `{closer}` is missing.")
        if ":" not in first.first_line.text and first.line < source.line_of(rejected.offset) + 1:
            return problem(first.start, _MISSING_COLON)
    if source.text[rejected.offset : rejected.offset + 1] == "\t" or "a tab" in rejected.problem:
        return problem(rejected.offset, "YAML does not allow a tab here. Use spaces.")
    if rejected.problem.startswith("unprintable"):
        return problem(rejected.offset, f"YAML does not allow the control character {rejected.problem.split()[1]}.")
    if "quoted scalar" in rejected.context and not any(word in rejected.problem for word in ("escape", "hex")):
        return problem(rejected.opened, "This quote is never closed.")
    fallback = f"This is not valid YAML: {rejected.problem}."
    message = next((text for words, text in _MESSAGES.items() if words in rejected.problem), fallback)
    if message is _MISINDENTED and source.text[source.line_start(rejected.offset) : rejected.offset].strip():
        message = "Nothing may follow a closing quote or bracket. Put the whole value in quotes."
    return problem(rejected.opened if message is _MISSING_COLON else rejected.offset, message)
