"""The request for code actions, which are commands for a client that takes no code action literals."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lsprotocol import types

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.settings_tables import TOOL

from .publisher import diagnostic
from .server import Server
from .workspace_edits import supports_operation, workspace_edit

if TYPE_CHECKING:
    from agent_config_ls.features.code_actions import Action

_APPLY_EDIT = f"{TOOL}.applyEdit"


def register(server: Server) -> None:
    """Add the handler that suits the client, whose capabilities must be known. One that can apply no edit gets none."""
    if server.supports("text_document.code_action.code_action_literal_support"):
        kinds = [types.CodeActionKind.QuickFix, types.CodeActionKind.Refactor]
        server.on_document(types.TEXT_DOCUMENT_CODE_ACTION, _code_actions, types.CodeActionOptions(kinds))
    elif server.supports("workspace.apply_edit"):
        server.on_document(types.TEXT_DOCUMENT_CODE_ACTION, _commands)

        @server.command(_APPLY_EDIT)
        def apply_edit(params: types.ApplyWorkspaceEditParams) -> None:
            server.workspace_apply_edit(params)


def _commands(server: Server, analysis: Analysis, params: types.CodeActionParams) -> list[types.Command]:
    """A command for each action, whose argument is the edit that the client is then asked to apply."""
    commands = []
    for action in _code_actions(server, analysis, params):
        if action.edit is not None:
            request = types.ApplyWorkspaceEditParams(action.edit, label=action.title)
            commands.append(types.Command(action.title, _APPLY_EDIT, arguments=[request]))
    return commands


def _code_actions(server: Server, analysis: Analysis, params: types.CodeActionParams) -> list[types.CodeAction]:
    # Imported on first use, so that the first diagnostics do not wait for it.
    from agent_config_ls.features.code_actions import code_actions, placeholder_span

    start = server.offset(analysis, params.range.start)
    end = server.offset(analysis, params.range.end)
    can_create_files = supports_operation(server, types.ResourceOperationKind.Create)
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
    converted.edit = workspace_edit(server, action.fix.edits, action.fix.new_files)
    return converted
