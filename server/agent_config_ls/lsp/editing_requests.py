"""Requests that answer with edits: code actions, rename, and moved files.

Each handler imports its feature on first use, so that the first diagnostics do not wait for it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from lsprotocol import types

from agent_config_ls.model.analysis import Analysis, Unavailable
from agent_config_ls.model.findings import Edit, NewFile
from agent_config_ls.model.steps import Steps

from .publisher import diagnostic
from .reading_requests import name_cursor
from .server import Server

if TYPE_CHECKING:
    from agent_config_ls.features.code_actions import Action

_FILE_START = types.Range(types.Position(0, 0), types.Position(0, 0))


def register(server: Server) -> None:
    """Add the handlers to a server."""
    kinds = [types.CodeActionKind.QuickFix, types.CodeActionKind.Refactor]
    server.on_document(types.TEXT_DOCUMENT_CODE_ACTION, _code_actions, types.CodeActionOptions(kinds))
    server.on_long_request(types.TEXT_DOCUMENT_PREPARE_RENAME, _prepare_rename)
    server.on_long_request(types.TEXT_DOCUMENT_RENAME, _rename)
    any_file = types.FileOperationFilter(types.FileOperationPattern("**/*"), scheme="file")
    options = types.FileOperationRegistrationOptions([any_file])
    server.on_long_request(types.WORKSPACE_WILL_RENAME_FILES, _will_rename_files, options)


def _code_actions(server: Server, analysis: Analysis, params: types.CodeActionParams) -> list[types.CodeAction]:
    from agent_config_ls.features.code_actions import code_actions, placeholder_span

    start = server.offset(analysis, params.range.start)
    end = server.offset(analysis, params.range.end)
    can_create_files = _supports_operation(server, types.ResourceOperationKind.Create)
    can_show_refusals = server.supports("text_document.code_action.disabled_support")
    wanted_kinds = params.context.only
    actions = []
    placeholders = []
    for action in code_actions(server.configs, analysis, start, end):
        kind = types.CodeActionKind.QuickFix if action.finding else types.CodeActionKind.Refactor
        if action.fix.new_files and not can_create_files:
            continue
        if action.refusal and not can_show_refusals:
            continue
        if wanted_kinds and kind not in wanted_kinds:
            continue
        actions.append(_convert_action(server, action, kind))
        placeholder = placeholder_span(action.fix)
        if placeholder is not None:
            placeholders.append(placeholder)
    if server.supports("window.show_document.support"):
        server.placeholder_selector.expect(placeholders)
    return actions


def _convert_action(server: Server, action: Action, kind: types.CodeActionKind) -> types.CodeAction:
    converted = types.CodeAction(action.fix.title, kind, is_preferred=action.is_preferred or None)
    if action.finding is not None:
        converted.diagnostics = [diagnostic(server.documents, action.finding)]
    if action.refusal:
        converted.disabled = types.CodeActionDisabled(action.refusal)
        return converted
    converted.edit = _workspace_edit(server, action.fix.edits, action.fix.new_files)
    return converted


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
    if moves and not _supports_operation(server, types.ResourceOperationKind.Rename):
        raise Unavailable("This is a file's name, and this editor cannot rename files for us. Rename it by hand.")
    return _workspace_edit(server, edits, moves=moves)


def _will_rename_files(server: Server, params: types.RenameFilesParams) -> Steps[types.WorkspaceEdit | None]:
    from agent_config_ls.features.file_moves import edits_for_moves

    documents = server.documents
    moves = {documents.path(file.old_uri): documents.path(file.new_uri) for file in params.files}
    edits, refusals = yield from edits_for_moves(server.configs, moves)
    for refusal in dict.fromkeys(refusals):
        server.window_show_message(types.ShowMessageParams(types.MessageType.Warning, refusal))
    if not edits:
        return None
    return _workspace_edit(server, edits)


def _supports_operation(server: Server, operation: types.ResourceOperationKind) -> bool:
    return operation in (server.supports("workspace.workspace_edit.resource_operations") or ())


def _workspace_edit(
    server: Server, edits: Iterable[Edit], new_files: tuple[NewFile, ...] = (), moves: dict[Path, Path] | None = None
) -> types.WorkspaceEdit:
    """Edits, new files and moves in the protocol's terms, with the documents' versions if the client takes those."""
    documents = server.documents
    edits_by_file: dict[Path, list[types.TextEdit]] = defaultdict(list)
    for file in new_files:
        edits_by_file[file.path].append(types.TextEdit(_FILE_START, str(file.text)))
    for edit in edits:
        edits_by_file[edit.span.path].append(types.TextEdit(documents.range(edit.span), edit.text))

    if not new_files and not moves and not server.supports("workspace.workspace_edit.document_changes"):
        changes = {documents.uri(path): text_edits for path, text_edits in edits_by_file.items()}
        return types.WorkspaceEdit(changes=changes)
    creations = [types.CreateFile(documents.uri(file.path)) for file in new_files]
    document_edits = []
    for path, text_edits in edits_by_file.items():
        document = types.OptionalVersionedTextDocumentIdentifier(documents.uri(path), documents.version(path))
        document_edits.append(types.TextDocumentEdit(document, text_edits))
    renames = [types.RenameFile(documents.uri(old), documents.uri(new)) for old, new in (moves or {}).items()]
    return types.WorkspaceEdit(document_changes=[*creations, *document_edits, *renames])
