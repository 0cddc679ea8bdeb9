"""One entry point for every language, which never raises on bad input."""

from __future__ import annotations

from . import limits
from .source import Source
from .tree import Document, Language, Problem
from .yaml_parser import read_yaml


def read(source: Source, language: Language, start: int = 0, end: int | None = None) -> Document:
    """Parse a source. `start` and `end` pick the YAML out of a file with front matter."""
    try:
        if source.flaw:
            return _unread(source, language, *source.flaw)
        if len(source.text) > limits.MAX_CHARACTERS:
            raise limits.LimitExceeded(limits.TOO_LARGE, 0)
        # tree-sitter loads only when a file needs it, which keeps it out of a YAML-only start.
        if language == "json":
            from .json_parser import read_json

            return read_json(source)
        if language == "toml":
            from .toml_parser import read_toml

            return read_toml(source)
        return read_yaml(source, start, end) if language == "yaml" else Document(source, language)
    except limits.LimitExceeded as limit:
        return _unread(source, language, "limit-exceeded", f"{limit.message}. The file is not checked.", limit.offset)


def _unread(source: Source, language: Language, rule: str, message: str, offset: int) -> Document:
    span = source.span(offset, min(source.line_end(offset), offset + 80))
    damage = [source.span(0, len(source.text))]
    return Document(source, language, problems=[Problem(rule, span, message)], damage=damage)
