"""Start-up, and the notifications that change what the server knows."""

from __future__ import annotations

from functools import partial

from lsprotocol import types

from agent_config_ls.model.walk import CONFIG_SUFFIXES

from .progress import with_progress
from .server import Server

# Not `object`: pygls hands the server to any handler whose first parameter could hold it.
_DiskNotice = types.DidSaveTextDocumentParams | types.DidChangeWatchedFilesParams | types.DidChangeConfigurationParams

_WATCHED_EXTENSIONS = [suffix.removeprefix(".") for suffix in CONFIG_SUFFIXES]
_WATCHERS = [
    types.FileSystemWatcher("**/*.{" + ",".join(_WATCHED_EXTENSIONS) + "}"),
    # A folder that is moved or deleted is reported by its own name alone.
    types.FileSystemWatcher("**/*", types.WatchKind.Create | types.WatchKind.Delete),
]


def register(server: Server) -> None:
    """Add the handlers to a server."""
    documents = server.documents
    publisher = server.publisher

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        encoding = server.workspace.position_encoding
        # pygls gives the encoding as an enum member or as a string.
        documents.encoding = getattr(encoding, "value", encoding) or "utf-16"
        folders = list(server.workspace.folders)
        if not folders and server.workspace.root_uri:
            folders = [server.workspace.root_uri]
        documents.set_folders(folders)
        if server.supports("window.work_done_progress"):
            server.configs.store.progress = partial(with_progress, server)

    @server.feature(types.INITIALIZED)
    def initialized(params: types.InitializedParams) -> None:
        if server.supports("workspace.did_change_watched_files.dynamic_registration"):
            options = types.DidChangeWatchedFilesRegistrationOptions(_WATCHERS)
            registration = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            server.client_register_capability(types.RegistrationParams([registration]))

    @server.feature(types.SHUTDOWN)
    def shutdown(params: None) -> None:
        publisher.cancel()

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        opened = params.text_document
        documents.update(opened.uri, opened.version, opened.text, opened.language_id)
        publisher.after_edit()

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        if params.content_changes:
            documents.update(params.text_document.uri, params.text_document.version, params.content_changes[-1].text)
            server.placeholder_selector.after_edit(params.text_document.uri)
            publisher.after_edit()

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        documents.close(params.text_document.uri)
        publisher.clear(params.text_document.uri)
        publisher.after_edit()

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def did_change_folders(params: types.DidChangeWorkspaceFoldersParams) -> None:
        documents.set_folders(list(server.workspace.folders))
        publisher.after_edit()

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def did_change_on_disk(params: _DiskNotice) -> None:
        publisher.after_disk_change()
