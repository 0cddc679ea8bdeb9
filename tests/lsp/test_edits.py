"""What an editor gets beside an edit: the cursor on a placeholder, and the reason for a refusal."""

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pytest_lsp import client_capabilities

from support.editor import Editor, text_edits
from support.json_crew import crew

SHARED_NUMBER = "main_agent: a\nagents:\n  a: {description: &n 5, max_iterations: *n}\n"


@pytest.mark.parametrize("ending", ["{}\n", "\n    instructions: |\n      🎉 Describe the task. Then"])
async def test_a_new_agents_placeholder_is_selected_and_warned_of(editor, project, ending):
    root = project({"orx.yaml": f"main_agent: new\nagents:\n  old: {ending}"}).root
    uri = editor.open(root / "orx.yaml")
    diagnostic, *_ = await editor.diagnostics(uri, ["unknown-agent"])
    (action,) = [action for action in await editor.code_actions(uri, diagnostic) if "Create" in action.title]
    editor.change(uri, editor.text_after(uri, text_edits(action.edit)[uri]))

    diagnostics = await editor.diagnostics(uri, ["unfilled-placeholder"])
    (shown,) = editor.client.shown_documents
    assert shown.uri == uri
    assert shown.selection == diagnostics[-1].range
    assert editor.text_in(uri, shown.selection) == "Describe the task."


async def test_the_cursor_stays_if_the_fix_is_not_taken(editor, project):
    text = "main_agent: new\nagents:\n  old: {}\n"
    uri = editor.open(project({"orx.yaml": text}).root / "orx.yaml")
    diagnostic, *_ = await editor.diagnostics(uri, ["unknown-agent"])
    await editor.code_actions(uri, diagnostic)
    editor.change(uri, text.replace("new", "old"))
    await editor.diagnostics(uri, [])
    assert editor.client.shown_documents == []


@pytest.mark.parametrize("shows_reasons", [True, False])
async def test_a_refused_fix_has_its_reason_or_is_left_out(client, project, shows_reasons):
    capabilities = client_capabilities("visual-studio-code")
    capabilities.text_document.code_action.disabled_support = shows_reasons
    root = project({"orx.yaml": SHARED_NUMBER}).root
    editor = Editor(client)
    await editor.start(capabilities, [root])
    uri = editor.open(root / "orx.yaml")
    (diagnostic,) = await editor.diagnostics(uri, ["wrong-type"])

    *refused, suppression = await editor.code_actions(uri, diagnostic)
    assert suppression.edit is not None
    assert len(refused) == int(shows_reasons)
    for action in refused:
        assert action.edit is None
        assert "`agents.a.max_iterations`" in action.disabled.reason


async def test_a_reference_that_cannot_follow_a_move_is_named(editor, project):
    files = {"lllm.toml": "", "configs/old.yaml": "global: {}\n", "configs/a.yaml": "base: &b old\nlabel: *b\n"}
    configs = project(files).root / "configs"
    move = types.FileRename((configs / "old.yaml").as_uri(), (configs / "new.yaml").as_uri())
    assert await editor.client.workspace_will_rename_files_async(types.RenameFilesParams([move])) is None
    (shown,) = editor.client.messages
    assert "`a.yaml` still names the old path" in shown.message


@pytest.mark.parametrize("can_rename_files", [True, False])
async def test_an_agents_file_is_renamed_after_the_edits_or_not_at_all(client, project, can_rename_files):
    capabilities = client_capabilities("visual-studio-code")
    if not can_rename_files:
        capabilities.workspace.workspace_edit.resource_operations = []
    root = project(crew()).root
    editor = Editor(client)
    await editor.start(capabilities, [root])
    uri = editor.open(root / "crew.jsonc")
    on_the_name = types.Position(0, len('{"agents": ["w'))
    request = client.text_document_rename_async(types.RenameParams(types.TextDocumentIdentifier(uri), on_the_name, "a"))
    if not can_rename_files:
        with pytest.raises(JsonRpcException, match="cannot rename"):
            await request
        return
    edit, move = (await request).document_changes
    assert editor.text_after(uri, edit.edits).count('"a"') == 2
    assert (move.old_uri, move.new_uri) == ((root / "agents/writer.jsonc").as_uri(), (root / "agents/a.jsonc").as_uri())
