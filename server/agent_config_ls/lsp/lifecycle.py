"""Start-up, and the notifications that change what the server knows."""

from __future__ import annotations

from lsprotocol import types

from agent_config_ls.model.walk import CONFIG_SUFFIXES

from . import code_action_request
from .server import Server

_WATCHED_EXTENSIONS = [suffix.removeprefix(".") for suffix in CONFIG_SUFFIXES]
_WATCHERS = [
    types.FileSystemWatcher("**/*.{" + ",".join(_WATCHED_EXTENSIONS) + "}"),
    # These say which files are the project's, and which release of a framework it uses.
    types.FileSystemWatcher("**/.gitignore"),
    types.FileSystemWatcher("**/.git/{index,info/exclude}"),
    types.FileSystemWatcher("**/*.{lock,txt}"),
    # A folder that is moved or deleted is reported by its own name alone.
    types.FileSystemWatcher("**/*", types.WatchKind.Create | types.WatchKind.Delete),
]


def register(server: Server) -> None:
    """Add the handlers to a server."""
    documents = server.documents

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        encoding = server.workspace.position_encoding
        # pygls gives the encoding as an enum member or as a string.
        documents.encoding = getattr(encoding, "value", encoding) or "utf-16"
        folders = _folder_uris(server)
        if not folders and server.workspace.root_uri:
            folders = [server.workspace.root_uri]
        documents.set_folders(folders)
        code_action_request.register(server)

    @server.feature(types.INITIALIZED)
    def initialized(params: types.InitializedParams) -> None:
        # The open files and the editor's settings come right after this.
        server.scheduler.wait_for_quiet()
        server.closed_files.turn(is_on=True)
        if server.supports("workspace.did_change_watched_files.dynamic_registration"):
            options = types.DidChangeWatchedFilesRegistrationOptions(_WATCHERS)
            registration = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            server.client_register_capability(types.RegistrationParams([registration]))

    @server.feature(types.SHUTDOWN)
    def shutdown(params: None) -> None:
        server.scheduler.shut_down()

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        opened = params.text_document
        documents.update(opened.uri, opened.version, opened.text, opened.language_id)
        server.closed_files.after_open(documents.open[opened.uri])
        _after_edit(server, opened.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        if params.content_changes:
            documents.update(params.text_document.uri, params.text_document.version, params.content_changes[-1].text)
            server.placeholder_selector.after_edit(params.text_document.uri)
            _after_edit(server, params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        file = documents.open.get(params.text_document.uri)
        if file is None:
            return
        documents.close(file.uri)
        server.open_files.remove(file.uri)
        server.closed_files.after_close(file)
        server.shown_answers.forget(types.TEXT_DOCUMENT_INLAY_HINT, file.uri)
        server.disk.sweep_soon()

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def did_save(params: types.DidSaveTextDocumentParams) -> None:
        _after_disk_change(server, [params.text_document.uri])

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def did_change_watched_files(params: types.DidChangeWatchedFilesParams) -> None:
        _after_disk_change(server, [change.uri for change in params.changes])

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def did_change_folders(params: types.DidChangeWorkspaceFoldersParams) -> None:
        documents.set_folders(_folder_uris(server))
        server.disk.sweep_soon()

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def did_change_configuration(params: types.DidChangeConfigurationParams) -> None:
        server.closed_files.turn(_checks_closed_files(params.settings))
        server.disk.sweep_soon()


def _folder_uris(server: Server) -> list[str]:
    # pygls unescapes the keys, which would end the URI of a folder `C#` at the `#`.
    return [folder.uri for folder in server.workspace.folders.values()]


def _after_edit(server: Server, uri: str) -> None:
    server.scheduler.wait_for_quiet()
    server.open_files.after_edit(uri)
    # An editor asks for the hints of an edited document by itself.
    server.shown_answers.forget(types.TEXT_DOCUMENT_INLAY_HINT, uri)
    server.disk.sweep_soon()


def _after_disk_change(server: Server, uris: list[str]) -> None:
    server.disk.after_report(server.documents.path(uri) for uri in uris)
    server.open_files.retry_failures()
    server.closed_files.retry_failures()


def _checks_closed_files(settings: object) -> bool:
    """The editor's setting `agentConfig.checkClosedFiles`, which is on unless it is false."""
    match settings:
        case {"agentConfig": {"checkClosedFiles": False}}:
            return False
    return True
