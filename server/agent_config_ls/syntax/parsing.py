"""One entry point for parsing every language, which never raises on bad input."""

from __future__ import annotations

from . import limits
from .document import Document, Language, ParseError
from .source import ReadError, Source
from .yaml_parser import parse_yaml

_LONGEST_ERROR_SPAN = 80


def parse_document(source: Source, language: Language, start: int = 0, end: int | None = None) -> Document:
    """The tree and the errors of a source. `start` and `end` pick the YAML out of a file with front matter."""
    if source.read_error is not None:
        return _unread_document(source, language, source.read_error)
    try:
        return _parse(source, language, start, end)
    except limits.LimitExceeded as limit:
        error = ReadError("limit-exceeded", f"{limit.message}. The file is not checked.", limit.offset)
        return _unread_document(source, language, error)


def _parse(source: Source, language: Language, start: int, end: int | None) -> Document:
    if len(source.text) > limits.MAX_CHARACTERS:
        raise limits.LimitExceeded(limits.TOO_LARGE, 0)
    if language == "yaml":
        return parse_yaml(source, start, end)
    # The other parsers load only when a file needs them, which keeps them and tree-sitter out of a YAML-only start.
    if language in ("json", "jsonc"):
        from .json_parser import parse_json

        return parse_json(source, language)
    if language == "toml":
        from .toml_parser import parse_toml

        return parse_toml(source)
    if language == "python":
        from .python_parser import parse_python

        return parse_python(source)
    return Document(source, language)


def _unread_document(source: Source, language: Language, error: ReadError) -> Document:
    """A document with no tree, whose one error says why the file was not read."""
    end = min(source.line_end(error.offset), error.offset + _LONGEST_ERROR_SPAN)
    parse_error = ParseError(error.rule, source.span(error.offset, end), error.message)
    all_text = source.span(0, len(source.text))
    return Document(source, language, errors=[parse_error], unparsed_spans=[all_text])
