"""Requests that answer with edits to many files: rename, and moved files.

Each handler imports its feature on first use, so that the first diagnostics do not wait for it.
"""

from __future__ import annotations

from lsprotocol import types

from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.steps import Steps

from .reading_requests import name_cursor
from .server import Server
from .workspace_edits import supports_operation, workspace_edit


def register(server: Server) -> None:
    """Add the handlers to a server."""
    server.on_long_request(types.TEXT_DOCUMENT_PREPARE_RENAME, _prepare_rename)
    server.on_long_request(types.TEXT_DOCUMENT_RENAME, _rename)
    any_file = types.FileOperationFilter(types.FileOperationPattern("**/*"), scheme="file")
    options = types.FileOperationRegistrationOptions([any_file])
    server.on_long_request(types.WORKSPACE_WILL_RENAME_FILES, _will_rename_files, options)


def _prepare_rename(server: Server, params: types.PrepareRenameParams) -> Steps[types.Range | None]:
    from agent_config_ls.features.rename import prepare_rename

    cursor = yield from name_cursor(server, params)
    if cursor is None:
        return None
    span = yield from prepare_rename(server.configs, *cursor)
    if span is None:
        return None
    return server.documents.range(span)


def _rename(server: Server, params: types.RenameParams) -> Steps[types.WorkspaceEdit | None]:
    from agent_config_ls.features.rename import prepare_rename, rename

    cursor = yield from name_cursor(server, params)
    if cursor is None:
        return None
    path, offset = cursor
    # An editor may ask without preparing. A Python name that no config has is its own server's business.
    if path.suffix == ".py" and (yield from prepare_rename(server.configs, path, offset)) is None:
        return None
    edits, moves = yield from rename(server.configs, path, offset, params.new_name)
    if moves and not supports_operation(server, types.ResourceOperationKind.Rename):
        raise Unavailable("This is a file's name, and this editor cannot rename files for us. Rename it by hand.")
    return workspace_edit(server, edits, moves=moves)


def _will_rename_files(server: Server, params: types.RenameFilesParams) -> Steps[types.WorkspaceEdit | None]:
    from agent_config_ls.features.file_moves import edits_for_moves

    documents = server.documents
    moves = {documents.path(file.old_uri): documents.path(file.new_uri) for file in params.files}
    edits, refusals = yield from edits_for_moves(server.configs, moves)
    for refusal in dict.fromkeys(refusals):
        server.window_show_message(types.ShowMessageParams(types.MessageType.Warning, refusal))
    if not edits:
        return None
    return workspace_edit(server, edits)
