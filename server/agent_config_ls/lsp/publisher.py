"""Sending diagnostics, and remembering which the client has."""

from __future__ import annotations

from typing import NamedTuple

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from agent_config_ls.features.diagnostics import shown_findings
from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.findings import Finding
from agent_config_ls.model.settings import Settings
from agent_config_ls.model.settings_tables import TOOL

from .documents import Documents

# Editors draw no more than this, and sending the rest would slow every keystroke.
_MAX_DIAGNOSTICS = 1000


class CheckedFile(NamedTuple):
    """A config's findings, and the settings that apply to it."""

    findings: list[Finding]
    settings: Settings


class Publisher:
    """Publishes findings under a URI, unless the client has the same ones for that version."""

    def __init__(self, server: LanguageServer, documents: Documents) -> None:
        self.server = server
        self.documents = documents
        self.workspace = documents.workspace
        self._published: dict[str, types.PublishDiagnosticsParams] = {}
        self._shown_settings_errors: set[str] = set()

    def check(self, analysis: Analysis | None) -> CheckedFile | None:
        """What there is to publish for a file, or None if it is not ours."""
        if analysis is None:
            return None
        return CheckedFile(shown_findings(self.workspace, analysis), self.workspace.settings(analysis))

    def publish(self, uri: str, findings: list[Finding], version: int | None = None) -> None:
        """Send a file's findings. A closed file has no version."""
        diagnostics = [diagnostic(self.documents, finding) for finding in _gravest(findings)]
        params = types.PublishDiagnosticsParams(uri, diagnostics, version)
        if params != self._published.get(uri):
            self._published[uri] = params
            self.server.text_document_publish_diagnostics(params)

    def clear(self, uri: str, version: int | None = None) -> None:
        """Take back a file's diagnostics. A file that was never ours gets nothing."""
        if self._published.pop(uri, None) is not None:
            self.server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, [], version))

    def show_settings_errors(self, settings: Settings) -> None:
        """Show each mistake in the settings, unless it has been shown before."""
        for error in settings.problems:
            if error not in self._shown_settings_errors:
                self._shown_settings_errors.add(error)
                self.server.window_show_message(types.ShowMessageParams(types.MessageType.Warning, error))


def diagnostic(documents: Documents, finding: Finding) -> types.Diagnostic:
    """A finding in the protocol's terms."""
    related = []
    for span, message in finding.related:
        if span.source.has_lines:
            related.append(types.DiagnosticRelatedInformation(documents.location(span), message))
    tags = []
    if finding.is_unnecessary:
        tags.append(types.DiagnosticTag.Unnecessary)
    if finding.rule == "deprecated-key":
        tags.append(types.DiagnosticTag.Deprecated)
    return types.Diagnostic(
        range=documents.range(finding.span),
        message=finding.message,
        severity=types.DiagnosticSeverity(finding.severity),
        code=finding.rule,
        source=TOOL,
        tags=tags or None,
        related_information=related or None,
    )


def _gravest(findings: list[Finding]) -> list[Finding]:
    """All the findings, or the gravest of them if there are more than an editor draws."""
    if len(findings) <= _MAX_DIAGNOSTICS:
        return findings
    return sorted(findings, key=lambda finding: finding.severity)[:_MAX_DIAGNOSTICS]
