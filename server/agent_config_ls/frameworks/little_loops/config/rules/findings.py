"""Gathering the findings of each kind of config file from the other rule modules."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from agent_config_ls.model.findings import Finding
from agent_config_ls.model.symbols import Reference, unresolved_findings
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.source import Source
from agent_config_ls.syntax.tree import Mapping, Node

from ..resolve.settings import ProjectSettings
from .categories import partial_category_findings
from .design_tokens import design_token_findings
from .extensions import malformed_extension_findings
from .features import feature_findings
from .front_matter import early_end_finding, fence_finding, indented_block_finding, not_a_mapping_finding
from .placeholders import spaced_placeholder_findings
from .schema_violations import json_violation_findings, local_violation_findings
from .unread_config import downgraded_as_unread, unread_config_finding


def json_findings(settings: ProjectSettings, config: Document, references: list[Reference]) -> Iterator[Finding]:
    """The findings in a JSON config that little-loops reads."""
    if config.root.is_written:
        yield from json_violation_findings(settings, config.root)
        yield from _findings_beyond_schema(settings, config.root, references)


def unread_json_findings(
    settings: ProjectSettings, config: Document, references: list[Reference], config_in_use: Path | None
) -> Iterator[Finding]:
    """The findings in a JSON config that is never read. It is checked as if it were moved, but has no errors."""
    yield unread_config_finding(config.source, settings.root, config_in_use)
    for finding in json_findings(settings, config, references):
        yield downgraded_as_unread(finding)


def local_findings(settings: ProjectSettings, references: list[Reference]) -> Iterator[Finding]:
    """The findings in `ll.local.md`. Its overrides are checked only if the loader finds a block of them."""
    front_matter = settings.local
    bad_fence = fence_finding(front_matter, settings.schema)
    if bad_fence is not None:
        yield bad_fence
        return
    early_end = early_end_finding(front_matter)
    bad_block = early_end or not_a_mapping_finding(front_matter)
    if bad_block is not None:
        yield bad_block
    layer = front_matter.document.root
    if not isinstance(layer, Mapping) or indented_block_finding(front_matter) is not None:
        return
    for finding in _override_findings(settings, layer, references):
        # A value that the dashes cut in two is not the user's own mistake.
        if early_end is None or not _are_on_one_line(finding, early_end):
            yield finding


def command_findings(source: Source, references: list[Reference]) -> Iterator[Finding]:
    """The findings in the placeholders of a command."""
    yield from unresolved_findings(references)
    yield from spaced_placeholder_findings(source)


def _override_findings(settings: ProjectSettings, layer: Node, references: list[Reference]) -> Iterator[Finding]:
    yield from local_violation_findings(settings, layer)
    yield from _findings_beyond_schema(settings, layer, references)


def _findings_beyond_schema(settings: ProjectSettings, layer: Node, references: list[Reference]) -> Iterator[Finding]:
    yield from malformed_extension_findings(layer)
    yield from unresolved_findings(references)
    if settings.is_base_broken:
        return
    # These rules hold for the merged config, and each finding goes to the file that has its key.
    yield from partial_category_findings(settings)
    yield from feature_findings(settings)
    yield from design_token_findings(settings)


def _are_on_one_line(first: Finding, second: Finding) -> bool:
    return first.span.path == second.span.path and first.span.line == second.span.line
