"""Requests that answer with edits: code actions, rename, and moved files."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from lsprotocol import types

from agent_config_ls.features.code_actions import code_actions
from agent_config_ls.features.rename import follow_moves, prepare_rename, rename
from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.findings import Edit, NewFile

from .publisher import diagnostic
from .server import Server

_FILE_START = types.Range(types.Position(0, 0), types.Position(0, 0))


def register(server: Server) -> None:
    kinds = [types.CodeActionKind.QuickFix, types.CodeActionKind.Refactor]
    server.on_document(types.TEXT_DOCUMENT_CODE_ACTION, _code_actions, types.CodeActionOptions(kinds))
    server.on_document(types.TEXT_DOCUMENT_PREPARE_RENAME, _prepare_rename)
    server.on_document(types.TEXT_DOCUMENT_RENAME, _rename)
    anything = types.FileOperationFilter(types.FileOperationPattern("**/*"), scheme="file")
    server.on_request(types.WORKSPACE_WILL_RENAME_FILES, _will_move, types.FileOperationRegistrationOptions([anything]))


def _code_actions(server: Server, analysis: Analysis, params: types.CodeActionParams) -> list[types.CodeAction]:
    start, end = server.offset(analysis, params.range.start), server.offset(analysis, params.range.end)
    can_create = types.ResourceOperationKind.Create in (
        server.supports("workspace.workspace_edit.resource_operations") or ()
    )
    actions = []
    for fix, finding, is_preferred in code_actions(server.configs, analysis, start, end):
        kind = types.CodeActionKind.QuickFix if finding else types.CodeActionKind.Refactor
        if (can_create or not fix.new_files) and kind in (params.context.only or [kind]):
            edit = _workspace_edit(server, fix.edits, fix.new_files)
            mended = [diagnostic(server.documents, finding)] if finding else None
            actions.append(types.CodeAction(fix.title, kind, mended, is_preferred or None, edit=edit))
    return actions


def _prepare_rename(server: Server, analysis: Analysis, params: types.PrepareRenameParams) -> types.Range | None:
    span = prepare_rename(server.configs, analysis, server.offset(analysis, params.position))
    return span and server.documents.range(span)


def _rename(server: Server, analysis: Analysis, params: types.RenameParams) -> types.WorkspaceEdit:
    return _workspace_edit(
        server, rename(server.configs, analysis, server.offset(analysis, params.position), params.new_name)
    )


def _will_move(server: Server, params: types.RenameFilesParams) -> types.WorkspaceEdit | None:
    path = server.documents.path
    edits = follow_moves(server.configs, {path(file.old_uri): path(file.new_uri) for file in params.files})
    return _workspace_edit(server, edits) if edits else None


def _workspace_edit(server: Server, edits: Iterable[Edit], new_files: tuple[NewFile, ...] = ()) -> types.WorkspaceEdit:
    documents = server.documents
    by_file: dict[Path, list[types.TextEdit]] = defaultdict(list)
    for path, text in new_files:
        by_file[path].append(types.TextEdit(_FILE_START, str(text)))
    for span, text in edits:
        by_file[span.path].append(types.TextEdit(documents.range(span), text))
    if not (new_files or server.supports("workspace.workspace_edit.document_changes")):
        return types.WorkspaceEdit(changes={documents.uri(path): changes for path, changes in by_file.items()})
    created = [types.CreateFile(documents.uri(file.path)) for file in new_files]
    changed = [
        types.TextDocumentEdit(
            types.OptionalVersionedTextDocumentIdentifier(documents.uri(path), documents.version(path)), changes
        )
        for path, changes in by_file.items()
    ]
    return types.WorkspaceEdit(document_changes=[*created, *changed])
