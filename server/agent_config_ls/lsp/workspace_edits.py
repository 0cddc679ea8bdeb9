"""Our edits as the protocol's `WorkspaceEdit`, in the form that the client takes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from lsprotocol import types

from agent_config_ls.model.findings import Edit, NewFile

from .server import Server

_FILE_START = types.Range(types.Position(0, 0), types.Position(0, 0))


def supports_operation(server: Server, operation: types.ResourceOperationKind) -> bool:
    """Whether the client can create, rename or delete a file as a part of an edit."""
    return operation in (server.supports("workspace.workspace_edit.resource_operations") or ())


def workspace_edit(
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
