"""An editor's side of the protocol, over a pytest-lsp client. It counts positions by itself."""

import asyncio
import re
import sys

from lsprotocol import types
from pygls.uris import to_fs_path
from pytest_lsp import ClientServerConfig, client_capabilities

SERVER = ClientServerConfig(server_command=[sys.executable, "-m", "agent_config_ls", "--stdio"])
LANGUAGES = {"yaml": "yaml", "yml": "yaml", "toml": "toml", "json": "json", "md": "markdown", "py": "python"}
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
PATIENCE_SECONDS = 20


class Editor:
    """`published` holds every diagnostics notification in order, and `asked` every request of the server's."""

    def __init__(self, client):
        self.client, self.encoding = client, "utf-16"
        self.texts, self.versions, self.published, self.asked = {}, {}, [], []
        self._arrival = asyncio.Event()
        client.protocol.fm.features[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = self._receive
        client.protocol.fm.features[types.CLIENT_REGISTER_CAPABILITY] = self.asked.append

    async def start(self, capabilities, folders=(), **more):
        capabilities = client_capabilities(capabilities) if isinstance(capabilities, str) else capabilities
        folders = [types.WorkspaceFolder(folder.as_uri(), folder.name) for folder in folders] or None
        params = types.InitializeParams(capabilities, workspace_folders=folders, **more)
        self.capabilities = (await self.client.initialize_session(params)).capabilities
        self.encoding = self.capabilities.position_encoding

    def change_folders(self, added=(), removed=()):
        lists = ([types.WorkspaceFolder(one.as_uri(), one.name) for one in group] for group in (added, removed))
        event = types.WorkspaceFoldersChangeEvent(*lists)
        self.client.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(event))

    def open(self, path_or_uri, text=None, language=None):
        uri = path_or_uri if isinstance(path_or_uri, str) else path_or_uri.as_uri()
        self.texts[uri] = path_or_uri.read_bytes().decode("utf-8-sig") if text is None else text
        self.versions[uri] = 1
        language = language or LANGUAGES[uri.rpartition(".")[2]]
        item = types.TextDocumentItem(uri, language, 1, self.texts[uri])
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return uri

    def change(self, uri, text):
        self.texts[uri] = text
        self.versions[uri] += 1
        document = types.VersionedTextDocumentIdentifier(self.versions[uri], uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def close(self, uri):
        del self.texts[uri]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri)))

    def notice_on_disk(self, *paths):
        events = [types.FileEvent(path.as_uri(), types.FileChangeType.Changed) for path in paths]
        self.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams(events))

    async def diagnostics(self, uri, rules=None):
        """Those for the current version; with `rules`, once they are exactly these, hints aside."""
        latest = None
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while True:
                    self._arrival.clear()
                    latest = next((params for params in reversed(self.published) if params.uri == uri), None)
                    is_current = latest and latest.version == self.versions[uri]
                    if is_current and rules in (None, [one.code for one in latest.diagnostics if one.severity < 4]):
                        return list(latest.diagnostics)
                    await self._arrival.wait()
        except TimeoutError:
            raise AssertionError(f"wanted {rules} for {uri}, and the last was {latest}") from None

    async def ask(self, method, uri, offset=None, **more):
        """A `textDocument/...` request."""
        fields = {"text_document": types.TextDocumentIdentifier(uri), **more}
        if offset is not None:
            fields["position"] = self.position(self.texts[uri], offset)
        params = types.METHOD_TO_TYPES[f"textDocument/{method}"][2](**fields)
        return await self.client.protocol.send_request_async(f"textDocument/{method}", params)

    async def custom(self, method, **params):
        return await self.client.protocol.send_request_async(f"agent-config-ls/{method}", params)

    def position(self, text, offset):
        codec, width = CODECS[self.encoding]
        *above, line = re.split(r"\r\n|\r|\n", text[:offset])
        return types.Position(len(above), len(line.encode(codec)) // width)

    def offset(self, text, position):
        """Fails for a position that is not in the text."""
        codec, width = CODECS[self.encoding]
        lines = re.findall(r"([^\r\n]*)(\r\n|\r|\n|\Z)", text)
        encoded = lines[position.line][0].encode(codec)
        assert position.character * width <= len(encoded), (position, text)
        above = sum(len(line) + len(end) for line, end in lines[: position.line])
        return above + len(encoded[: position.character * width].decode(codec))

    def text(self, uri):
        if uri in self.texts:
            return self.texts[uri]
        with open(to_fs_path(uri), encoding="utf-8-sig", newline="") as file:
            return file.read()

    def covered(self, uri, range_):
        text = self.text(uri)
        return text[self.offset(text, range_.start) : self.offset(text, range_.end)]

    def edited(self, uri, edits):
        text = self.text(uri)
        spans = [
            (self.offset(text, edit.range.start), self.offset(text, edit.range.end), edit.new_text) for edit in edits
        ]
        for start, end, new in sorted(spans, reverse=True):
            text = text[:start] + new + text[end:]
        return text

    def _receive(self, params):
        self.published.append(params)
        self._arrival.set()


def text_edits(workspace_edit):
    """A workspace edit's text edits by URI, in either of its forms."""
    changes = (change for change in workspace_edit.document_changes or () if isinstance(change, types.TextDocumentEdit))
    return {**(workspace_edit.changes or {}), **{change.text_document.uri: change.edits for change in changes}}


def targets(answer):
    """Locations or links as pairs of a URI and a range."""
    return [
        (one.uri, one.range) if isinstance(one, types.Location) else (one.target_uri, one.target_selection_range)
        for one in answer or ()
    ]
