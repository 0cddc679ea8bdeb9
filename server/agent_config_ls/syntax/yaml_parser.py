"""Parsing YAML as PyYAML's `safe_load` does, and as much as can be understood where that fails."""

from __future__ import annotations

from .document import Document
from .source import Source
from .yaml_builder import Builder, InvalidYaml
from .yaml_recovery import Recovery


def parse_yaml(source: Source, start: int = 0, end: int | None = None) -> Document:
    """The tree and the errors of the text from `start` to `end`, by default all of it."""
    if end is None:
        end = len(source.text)
    builder = Builder(source)
    try:
        root = builder.parse(source.text[start:end], start)
        unparsed_spans = [error.span for error in builder.errors]
        document = Document(source, "yaml", root, builder.errors, unparsed_spans)
    except InvalidYaml as error:
        document = recover(builder, error, start, end)
    if (start, end) != (0, len(source.text)):
        document.part = (start, end)
    document.nodes = builder.nodes
    document.anchors = list(builder.anchors.values())
    document.aliases = builder.aliases
    document.needed_slow_parser = builder.needed_slow_parser
    return document


def recover(builder: Builder, error: InvalidYaml, start: int, end: int, depth: int = 0) -> Document:
    """A document with what can be understood of text that the parser rejected, and with the syntax error."""
    # Imported on first use, which keeps it out of a start on valid files.
    from .yaml_errors import explain_error

    recovery = Recovery(builder, error)
    root = recovery.root(start, end, depth)
    parse_error = explain_error(error, builder.source, recovery.unparsed_spans, end)
    return Document(builder.source, "yaml", root, [parse_error], [*recovery.unparsed_spans, parse_error.span])
