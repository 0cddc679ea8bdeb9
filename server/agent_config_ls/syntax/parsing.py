"""One entry point for every language, which never raises on bad input."""

from __future__ import annotations

from . import limits
from .source import Source
from .tree import Document, Language, ParseError
from .yaml_parser import parse_yaml


def parse_document(source: Source, language: Language, start: int = 0, end: int | None = None) -> Document:
    """Parse a source. `start` and `end` pick the YAML out of a file with front matter."""
    try:
        if source.read_error:
            return _unread(source, language, *source.read_error)
        if len(source.text) > limits.MAX_CHARACTERS:
            raise limits.LimitExceeded(limits.TOO_LARGE, 0)
        # tree-sitter loads only when a file needs it, which keeps it out of a YAML-only start.
        if language == "json":
            from .json_parser import parse_json

            return parse_json(source)
        if language == "toml":
            from .toml_parser import parse_toml

            return parse_toml(source)
        return parse_yaml(source, start, end) if language == "yaml" else Document(source, language)
    except limits.LimitExceeded as limit:
        return _unread(source, language, "limit-exceeded", f"{limit.message}. The file is not checked.", limit.offset)


def _unread(source: Source, language: Language, rule: str, message: str, offset: int) -> Document:
    span = source.span(offset, min(source.line_end(offset), offset + 80))
    damage = [source.span(0, len(source.text))]
    return Document(source, language, errors=[ParseError(rule, span, message)], unparsed_spans=damage)
