"""An editor's side of the protocol, over a pytest-lsp client.

It converts positions with code of its own, so that a mistake in the server's conversion cannot cancel out.
"""

import asyncio
import re
import sys
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types
from pygls.uris import to_fs_path
from pytest_lsp import ClientServerConfig, client_capabilities

SERVER = ClientServerConfig(server_command=[sys.executable, "-m", "agent_config_ls", "--stdio"])
# The editors whose capabilities pytest-lsp has recorded.
PROFILES = ["visual-studio-code", "neovim"]

_LANGUAGES = {
    "yaml": "yaml",
    "yml": "yaml",
    "toml": "toml",
    "json": "json",
    "jsonc": "jsonc",
    "md": "markdown",
    "py": "python",
}
# For each position encoding, Python's codec and the bytes in one code unit.
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_TIMEOUT_SECONDS = 20
# A line's text and its line end, which the last line lacks.
_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n|\Z)")


class Target(NamedTuple):
    """Where a location or a location link leads."""

    uri: str
    range: types.Range


class Editor:
    """The documents that are open in a server, and what the server has sent.

    `texts` and `versions` are by URI. `published` holds every diagnostics notification in order, and
    `registration_requests` every request to register a capability. `refreshes` holds the method of each message that
    tells the editor to ask for something again.
    """

    def __init__(self, client):
        self.client = client
        self.encoding = "utf-16"
        self.texts = {}
        self.versions = {}
        self.published = []
        self.registration_requests = []
        self.refreshes = []
        self._latest_by_uri = {}
        self._diagnostics_arrived = asyncio.Event()
        handlers = client.protocol.fm.features
        handlers[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = self._receive_diagnostics
        handlers[types.CLIENT_REGISTER_CAPABILITY] = self.registration_requests.append
        for method in (types.WORKSPACE_INLAY_HINT_REFRESH, "agent-config-ls/effectiveConfigChanged"):
            handlers[method] = partial(self._receive_refresh, method)

    async def start(self, capabilities, folders=()):
        """Initialize the session, with `ClientCapabilities` or with the name of one of the `PROFILES`."""
        if isinstance(capabilities, str):
            capabilities = client_capabilities(capabilities)
        params = types.InitializeParams(capabilities, workspace_folders=_workspace_folders(folders) or None)
        result = await self.client.initialize_session(params)
        self.encoding = result.capabilities.position_encoding

    def change_folders(self, added=(), removed=()):
        """Tell the server that workspace folders were added or removed."""
        event = types.WorkspaceFoldersChangeEvent(_workspace_folders(added), _workspace_folders(removed))
        self.client.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(event))

    def open(self, path, text=None):
        """Open a file, with its text on disk unless another is given. Returns its URI."""
        if text is None:
            text = path.read_bytes().decode("utf-8-sig")
        return self.open_uri(path.as_uri(), text, _LANGUAGES[path.suffix.removeprefix(".")])

    def open_uri(self, uri, text, language):
        """Open a document under a URI that is spelt exactly so. Returns the URI."""
        self.texts[uri] = text
        self.versions[uri] = 1
        item = types.TextDocumentItem(uri, language, self.versions[uri], text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return uri

    def change(self, uri, text):
        """Replace all of an open document's text."""
        self.texts[uri] = text
        self.versions[uri] += 1
        document = types.VersionedTextDocumentIdentifier(self.versions[uri], uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def close(self, uri):
        """Close a document without saving it."""
        del self.texts[uri]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri)))

    def save(self, uri):
        """Write an open document to disk."""
        path = Path(to_fs_path(uri))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.texts[uri].encode())
        self.client.text_document_did_save(types.DidSaveTextDocumentParams(types.TextDocumentIdentifier(uri)))

    def report_disk_change(self, *paths):
        """Tell the server that files changed on disk, as a file watcher would."""
        events = [types.FileEvent(path.as_uri(), types.FileChangeType.Changed) for path in paths]
        self.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams(events))

    def configure(self, settings):
        """Send the editor's settings."""
        self.client.workspace_did_change_configuration(types.DidChangeConfigurationParams(settings))

    def problems(self):
        """What the editor's list of problems holds: by URI, the diagnostics that are more severe than a hint."""
        problems = {uri: _above_hints(params.diagnostics) for uri, params in self._latest_by_uri.items()}
        return {uri: diagnostics for uri, diagnostics in problems.items() if diagnostics}

    async def wait_for(self, look, wanted):
        """Wait until a function gives the wanted value. Fails with the difference if it does not in time."""
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while look() != wanted and time.monotonic() < deadline:
            await asyncio.sleep(0.005)
        assert look() == wanted

    async def wait_for_problems(self, rules_by_path):
        """Wait until exactly these files have problems, each with exactly these rules."""

        def rules_by_uri():
            return {uri: _rules_above_hints(diagnostics) for uri, diagnostics in self.problems().items()}

        await self.wait_for(rules_by_uri, {path.as_uri(): rules for path, rules in rules_by_path.items()})

    async def diagnostics(self, uri, rules=None):
        """Wait for the diagnostics of a document's current version, and return them. Fails if none come in time.

        With `rules`, it waits on until those that are more severe than a hint have exactly these rules.
        """
        latest = None
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                while True:
                    self._diagnostics_arrived.clear()
                    latest = self._latest_by_uri.get(uri)
                    is_current = latest is not None and latest.version == self.versions[uri]
                    if is_current and (rules is None or rules == _rules_above_hints(latest.diagnostics)):
                        return list(latest.diagnostics)
                    await self._diagnostics_arrived.wait()
        except TimeoutError:
            raise AssertionError(f"wanted {rules} for {uri}, and the last was {latest}") from None

    async def request(self, name, uri, offset=None, **fields):
        """The answer to the request `textDocument/NAME`, at an offset if one is given."""
        method = f"textDocument/{name}"
        if offset is not None:
            fields["position"] = self.position(self.texts[uri], offset)
        _, _, params_type, _ = types.METHOD_TO_TYPES[method]
        params = params_type(text_document=types.TextDocumentIdentifier(uri), **fields)
        return await self.client.protocol.send_request_async(method, params)

    async def custom_request(self, name, **params):
        """The answer to the server's own request `agent-config-ls/NAME`."""
        return await self.client.protocol.send_request_async(f"agent-config-ls/{name}", params)

    async def code_actions(self, uri, diagnostic):
        """The code actions for one diagnostic."""
        context = types.CodeActionContext([diagnostic])
        return await self.request("codeAction", uri, range=diagnostic.range, context=context)

    def position(self, text, offset):
        """The position of an offset, in the session's encoding."""
        codec, unit_size = _CODECS[self.encoding]
        *lines_above, line = re.split(r"\r\n|\r|\n", text[:offset])
        return types.Position(len(lines_above), len(line.encode(codec)) // unit_size)

    def offset(self, text, position):
        """The offset of a position in the session's encoding. Fails for a position that is not in the text."""
        codec, unit_size = _CODECS[self.encoding]
        lines = _LINE.findall(text)
        line_start = sum(len(line) + len(line_end) for line, line_end in lines[: position.line])
        line, _ = lines[position.line]
        encoded_line = line.encode(codec)
        byte_count = position.character * unit_size
        assert byte_count <= len(encoded_line), (position, text)
        return line_start + len(encoded_line[:byte_count].decode(codec))

    def text_in(self, uri, range_):
        """The text that a range covers. Fails for a range that is not in the document."""
        text = self._text(uri)
        start = self.offset(text, range_.start)
        end = self.offset(text, range_.end)
        return text[start:end]

    def text_after(self, uri, edits):
        """The text that a document would have after these edits."""
        text = self._text(uri)
        replacements = []
        for edit in edits:
            start = self.offset(text, edit.range.start)
            end = self.offset(text, edit.range.end)
            replacements.append((start, end, edit.new_text))
        for start, end, new_text in sorted(replacements, reverse=True):
            text = text[:start] + new_text + text[end:]
        return text

    def _text(self, uri):
        """The text of a document if it is open, and otherwise of its file."""
        if uri in self.texts:
            return self.texts[uri]
        with open(to_fs_path(uri), encoding="utf-8-sig", newline="") as file:
            return file.read()

    def _receive_refresh(self, method, params):
        self.refreshes.append(method)

    def _receive_diagnostics(self, params):
        self.published.append(params)
        self._latest_by_uri[params.uri] = params
        self._diagnostics_arrived.set()


def text_edits(workspace_edit):
    """A workspace edit's text edits by URI, from either of its forms."""
    edits_by_uri = dict(workspace_edit.changes or {})
    for change in workspace_edit.document_changes or ():
        if isinstance(change, types.TextDocumentEdit):
            edits_by_uri[change.text_document.uri] = change.edits
    return edits_by_uri


def targets(answer):
    """The `Target` of each location or location link in an answer, which may be None."""
    return [_target(location) for location in answer or ()]


def _target(location):
    if isinstance(location, types.Location):
        return Target(location.uri, location.range)
    return Target(location.target_uri, location.target_selection_range)


def _workspace_folders(folders):
    return [types.WorkspaceFolder(folder.as_uri(), folder.name) for folder in folders]


def _above_hints(diagnostics):
    return [diagnostic for diagnostic in diagnostics if diagnostic.severity < types.DiagnosticSeverity.Hint]


def _rules_above_hints(diagnostics):
    return [diagnostic.code for diagnostic in _above_hints(diagnostics)]
