"""The references that a config file or a command makes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from agent_config_ls.model.symbols import Reference
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.tree import Node, Scalar, descendants

from ..catalog.keywords import input_path_kind
from ..resolve.settings import ProjectSettings
from .extensions import extension_import_paths, is_well_formed_extension, listed_extensions
from .input_paths import InputPathScope
from .settings import OverriddenKeyScope, SectionScope

# `{{config.project.name}}`, or `{{config.project.na` while it is being typed.
_PLACEHOLDER = re.compile(r"\{\{config\.(?:(?P<closed>[^{}\r\n]+)\}\}|(?P<open>[\w.-]*))")
# Prose about placeholders, such as `{{config.*}}` or `{{config.<key>}}`.
_WILDCARD = re.compile(r"[*<$…]|\.\.$")
# Each segment of a dotted path, even an empty one: `project` and nothing in `project.`.
_SEGMENT = re.compile(r"(?<![^.])[^.]*")


def value_references(settings: ProjectSettings, layer: Node) -> list[Reference]:
    """The input paths and the extensions that a config file's values name. `layer` may be a part of its top level."""
    return [*_input_path_references(settings, layer), *_extension_references(settings, layer)]


def override_references(settings: ProjectSettings, local_layer: Node) -> Iterator[Reference]:
    """A reference from each key of the local file to the same key of the JSON file."""
    base = settings.base
    for path, entry, _ in descendants(local_layer):
        if entry is not None and entry.key.string:
            yield Reference(entry.key, OverriddenKeyScope(base, path), is_secondary=True)


def placeholder_references(settings: ProjectSettings, command: Document) -> Iterator[Reference]:
    """A reference for each segment of each `{{config.a.b}}` in a command, up to the first that names nothing."""
    if command.is_unread:
        return
    # Placeholders in one section share its scope, which lists its keys only once.
    scopes: dict[tuple[str, ...], SectionScope] = {}
    for match in _PLACEHOLDER.finditer(command.source.text):
        is_open = match["closed"] is None
        group = "open" if is_open else "closed"
        scalar = Scalar(command.source, match.start(group), match.end(group), match[group])
        is_unchecked = is_open or _WILDCARD.search(scalar.value) is not None
        path: tuple[str, ...] = ()
        for segment in _SEGMENT.finditer(scalar.value):
            if path not in scopes:
                scopes[path] = SectionScope(settings, path)
            yield Reference(scalar, scopes[path], segment.span(), is_unchecked=is_unchecked)
            if segment[0] not in scopes[path].names:
                break
            path = (*path, segment[0])


def _input_path_references(settings: ProjectSettings, layer: Node) -> Iterator[Reference]:
    for path, _, node in descendants(layer):
        if not isinstance(node, Scalar) or not node.string:
            continue
        schema = settings.schema.at(path, layer)
        if schema is None:
            continue
        kind = input_path_kind(schema)
        if kind is not None:
            yield Reference(node, InputPathScope(settings.files, settings.root, kind))


def _extension_references(settings: ProjectSettings, layer: Node) -> Iterator[Reference]:
    for extension in listed_extensions(layer):
        # A malformed extension has its own finding.
        is_malformed = not is_well_formed_extension(extension.value)
        for reference in extension_import_paths(settings).references(extension, ":"):
            yield replace(reference, is_unchecked=is_malformed)
