"""Publishing diagnostics for the open files, between requests and never for a superseded text."""

from __future__ import annotations

import asyncio
import gc
import logging
from collections.abc import Callable
from typing import NamedTuple

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from agent_config_ls.features.diagnostics import diagnose
from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.findings import Finding
from agent_config_ls.model.settings import TOOL, Settings

from .documents import Documents, OpenFile

logger = logging.getLogger(__name__)

# Just long enough to read a message that was sent right behind the edit, such as a completion request.
_QUICK_PASS_DELAY_SECONDS = 0.0015
_FULL_PASS_DELAY_SECONDS = 0.05
# Editors draw no more than this, and sending the rest would slow every keystroke.
_MAX_DIAGNOSTICS = 1000
_PASSES_BETWEEN_COLLECTIONS = 25


class _Published(NamedTuple):
    """A file's last diagnostics, and what they were computed from. All three are None for a file that is not ours."""

    version: int
    analysis: Analysis | None
    settings: Settings | None
    diagnostics: list[types.Diagnostic] | None


class Publisher:
    """Checks the open files in passes, one file at a time. Any message that arrives meanwhile restarts the pass.

    An edit starts a quick pass, which uses the results of `memo_allowing_stale` unchecked. Once all is
    quiet a full pass follows, and publishes again whatever differs.
    """

    def __init__(self, server: LanguageServer, documents: Documents) -> None:
        self.server = server
        self.documents = documents
        self.workspace = documents.workspace
        self._published: dict[str, _Published] = {}
        self._shown_settings_errors: set[str] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._is_quick_pass = False
        self._pending_uris: list[str] = []
        self._quick_passes = 0

    def after_edit(self) -> None:
        """Start a quick pass."""
        self._is_quick_pass = True
        self._schedule(_QUICK_PASS_DELAY_SECONDS, self._start_pass)

    def after_disk_change(self) -> None:
        """Start a full pass once all is quiet. An unfinished quick pass goes first."""
        if self._is_quick_pass:
            self.after_edit()
        else:
            self._schedule(_FULL_PASS_DELAY_SECONDS, self._start_pass)

    def clear(self, uri: str) -> None:
        """Take back a file's diagnostics."""
        last = self._published.pop(uri, None)
        if last is not None and last.diagnostics is not None:
            self.server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def cancel(self) -> None:
        """Stop the pass that is under way or waiting."""
        if self._timer is not None:
            self._timer.cancel()

    def _schedule(self, delay: float, step: Callable[[], None]) -> None:
        self.cancel()
        self._timer = asyncio.get_running_loop().call_later(delay, step)

    def _start_pass(self) -> None:
        self.workspace.refresh(allow_stale=self._is_quick_pass)
        self._pending_uris = list(self.documents.open)
        self._check_next_file()

    def _check_next_file(self) -> None:
        """Check the most recently edited of the pending files, then give the event loop its turn."""
        if self._pending_uris:
            self._check(self._pending_uris.pop())
        if self._pending_uris:
            self._schedule(0, self._check_next_file)
        elif self._is_quick_pass:
            self._is_quick_pass = False
            self.after_disk_change()
            self._collect_garbage_at_times()

    def _check(self, uri: str) -> None:
        file = self.documents.open.get(uri)
        if file is None or not self.documents.is_in_workspace(file):
            return
        try:
            self._publish(file)
        except Exception:
            logger.exception("Checking %s failed", uri)
            self.clear(uri)

    def _collect_garbage_at_times(self) -> None:
        # A dropped analysis is few objects that hold much text, which Python's own count does not weigh.
        self._quick_passes += 1
        if self._quick_passes % _PASSES_BETWEEN_COLLECTIONS == 0:
            gc.collect()

    def _publish(self, file: OpenFile) -> None:
        """Send a file's diagnostics, unless the client has the same ones for this version."""
        analysis = self.workspace.analysis(file.path)
        settings = None
        if analysis is not None:
            settings = self.workspace.settings(file.path)
        last = self._published.get(file.uri)
        if last is not None and (last.version, last.analysis, last.settings) == (file.version, analysis, settings):
            return
        if settings is not None:
            self._show_settings_errors(settings)

        diagnostics = None
        findings = diagnose(self.workspace, file.path)
        if findings is not None:
            diagnostics = [diagnostic(self.documents, finding) for finding in _gravest(findings)]
        current = _Published(file.version, analysis, settings, diagnostics)
        self._published[file.uri] = current
        if _is_news(current, last):
            params = types.PublishDiagnosticsParams(file.uri, diagnostics or [], file.version)
            self.server.text_document_publish_diagnostics(params)

    def _show_settings_errors(self, settings: Settings) -> None:
        for error in settings.errors:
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


def _is_news(current: _Published, last: _Published | None) -> bool:
    """Whether the client must be told. A file that is not ours gets nothing, unless it was ours before."""
    if last is None:
        return current.diagnostics is not None
    if current.diagnostics is None:
        return last.diagnostics is not None
    return current.version != last.version or current.diagnostics != last.diagnostics


def _gravest(findings: list[Finding]) -> list[Finding]:
    """All the findings, or the gravest of them if there are more than an editor draws."""
    if len(findings) <= _MAX_DIAGNOSTICS:
        return findings
    return sorted(findings, key=lambda finding: finding.severity)[:_MAX_DIAGNOSTICS]
