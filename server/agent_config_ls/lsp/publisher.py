"""Publishing diagnostics for the open files, between requests and never for a superseded text."""

from __future__ import annotations

import asyncio
import gc
import logging
from typing import NamedTuple

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from agent_config_ls.features.diagnostics import diagnose
from agent_config_ls.model.findings import Finding
from agent_config_ls.model.settings import TOOL

from .documents import Documents, OpenFile

logger = logging.getLogger(__name__)

# Just long enough to read a message that was sent right behind the edit, such as a completion request.
_AFTER_EDIT_SECONDS = 0.0015
_AFTER_QUIET_SECONDS = 0.05
_MOST_DIAGNOSTICS = 1000
_PASSES_BETWEEN_COLLECTIONS = 25


class _Published(NamedTuple):
    version: int
    basis: tuple[object, ...]
    diagnostics: list[types.Diagnostic] | None


class Publisher:
    """An edit is answered by a quick pass, which trusts the surveys, and then, once all is quiet, by a full one."""

    def __init__(self, server: LanguageServer, documents: Documents) -> None:
        self.server, self.documents, self.workspace = server, documents, documents.workspace
        self._published: dict[str, _Published] = {}
        self._complaints: set[str] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._is_edit_pending = False
        self._passes = 0

    def after_edit(self) -> None:
        self._is_edit_pending = True
        self._schedule(_AFTER_EDIT_SECONDS, None, is_full=False)

    def after_disk_change(self) -> None:
        if self._is_edit_pending:
            self.after_edit()
        else:
            self._schedule(_AFTER_QUIET_SECONDS, None, is_full=True)

    def forget(self, uri: str) -> None:
        if (last := self._published.pop(uri, None)) and last.diagnostics is not None:
            self.server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def drop_pending(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _schedule(self, delay: float, pending: list[str] | None, is_full: bool) -> None:
        self.drop_pending()
        self._timer = asyncio.get_running_loop().call_later(delay, self._step, pending, is_full)

    def _step(self, pending: list[str] | None, is_full: bool) -> None:
        """One file, the last edited first. Any message that arrives meanwhile starts the pass again."""
        if pending is None:
            self.workspace.refresh(allow_stale=not is_full)
            pending = list(self.documents.open)
        if pending and (file := self.documents.open.get(pending.pop())) and self.documents.is_in_force(file):
            try:
                self._publish(file)
            except Exception:
                logger.exception("Checking %s failed", file.uri)
                self.forget(file.uri)
        if pending:
            self._schedule(0, pending, is_full)
        elif not is_full:
            self._is_edit_pending = False
            self.after_disk_change()
            self._collect_garbage()

    def _collect_garbage(self) -> None:
        """A dropped analysis is few objects that hold much text, which Python's own count does not weigh."""
        self._passes += 1
        if self._passes % _PASSES_BETWEEN_COLLECTIONS == 0:
            gc.collect()

    def _publish(self, file: OpenFile) -> None:
        analysis, last = self.workspace.analysis(file.path), self._published.get(file.uri)
        settings = analysis and self.workspace.settings(file.path)
        if last and last.version == file.version and last.basis == (analysis, settings):
            return
        self._complain(settings.errors if settings else [])
        findings = diagnose(self.workspace, file.path)
        diagnostics = None if findings is None else [diagnostic(self.documents, one) for one in _worst(findings)]
        self._published[file.uri] = _Published(file.version, (analysis, settings), diagnostics)
        was = last and last.diagnostics
        if diagnostics != was or (last and diagnostics is not None and last.version != file.version):
            params = types.PublishDiagnosticsParams(file.uri, diagnostics or [], file.version)
            self.server.text_document_publish_diagnostics(params)

    def _complain(self, complaints: list[str]) -> None:
        for complaint in complaints:
            if complaint not in self._complaints:
                self._complaints.add(complaint)
                self.server.window_show_message(types.ShowMessageParams(types.MessageType.Warning, complaint))


def diagnostic(documents: Documents, finding: Finding) -> types.Diagnostic:
    related = [
        types.DiagnosticRelatedInformation(documents.location(span), message)
        for span, message in finding.related
        if span.source.has_lines
    ]
    tags = [types.DiagnosticTag.Unnecessary] * finding.is_unnecessary
    tags += [types.DiagnosticTag.Deprecated] * (finding.rule == "deprecated-key")
    return types.Diagnostic(
        range=documents.range(finding.span),
        message=finding.message,
        severity=types.DiagnosticSeverity(finding.severity),
        code=finding.rule,
        source=TOOL,
        tags=tags or None,
        related_information=related or None,
    )


def _worst(findings: list[Finding]) -> list[Finding]:
    """Editors draw no more than this, and sending the rest would slow every keystroke."""
    if len(findings) <= _MOST_DIAGNOSTICS:
        return findings
    return sorted(findings, key=lambda finding: finding.severity)[:_MOST_DIAGNOSTICS]
