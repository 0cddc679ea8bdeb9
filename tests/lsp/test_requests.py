"""The shape of the answer to each request, as VS Code and as Neovim."""

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from support.editor import targets, text_edits
from support.lsp_samples import LLLM_PACKAGE

ENTIRE_FILE = types.Range(types.Position(0, 0), types.Position(999, 0))


async def test_symbols_links_hints_custom_requests_and_implementations(editor, project):
    root = project(LLLM_PACKAGE).root
    leaf = editor.open(root / "configs/leaf.yaml")
    base = (root / "configs/default.yaml").as_uri()

    symbols = await editor.request("documentSymbol", leaf)
    assert [symbol.name for symbol in symbols] == ["clerk"]
    links = await editor.request("documentLink", leaf)
    assert [link.target for link in links] == [base]
    hints = await editor.request("inlayHint", leaf, range=ENTIRE_FILE)
    assert [hint.label for hint in hints] == ["inherits gpt-99"]
    highlights = await editor.request("documentHighlight", leaf, editor.texts[leaf].index("clerk"))
    assert [editor.text_in(leaf, highlight.range) for highlight in highlights] == ["clerk"]
    matches = await editor.client.workspace_symbol_async(types.WorkspaceSymbolParams("dflt"))
    assert [(symbol.name, symbol.location.uri) for symbol in matches] == [("default", base)]

    effective = await editor.custom_request("effectiveConfig", uri=leaf, agent="clerk")
    assert "default.yaml:2" in effective.text
    refusal = await editor.custom_request("effectiveConfig", uri=leaf, agent="nobody")
    assert "no agent `nobody`" in refusal.error
    status = await editor.custom_request("status", uri=leaf)
    assert status.title == "LLLM agent config"
    other_status = await editor.custom_request("status", uri=(root / "other.yaml").as_uri())
    assert "`orx.yaml`" in other_status.reason

    editor.change(leaf, editor.texts[leaf] + "    model_name: o9\n")
    editor.open(root / "configs/default.yaml")
    (override,) = targets(await editor.request("implementation", base, len("global:\n  m")))
    assert override.uri == leaf
    assert override.range.start.line == 4


async def test_renaming_a_symbol_and_moving_a_file(editor, project):
    root = project(LLLM_PACKAGE).root
    leaf = editor.open(root / "configs/leaf.yaml")
    text = editor.texts[leaf]

    name_range = await editor.request("prepareRename", leaf, text.index("clerk"))
    assert editor.text_in(leaf, name_range) == "clerk"
    rename_edits = text_edits(await editor.request("rename", leaf, text.index("clerk"), new_name="aide"))
    assert editor.text_after(leaf, rename_edits[leaf]) == text.replace("name: clerk", "name: aide")
    name_range = await editor.request("prepareRename", leaf, text.index("roles/"))
    assert f"roles/{editor.text_in(leaf, name_range)}" in text
    with pytest.raises(JsonRpcException, match="cannot be part of a prompt's key"):
        await editor.request("rename", leaf, text.index("roles/"), new_name="a b")

    move = types.FileRename((root / "configs/default.yaml").as_uri(), (root / "configs/shared/all.yml").as_uri())
    move_edits = text_edits(await editor.client.workspace_will_rename_files_async(types.RenameFilesParams([move])))
    assert editor.text_after(leaf, move_edits[leaf]) == text.replace("default", "shared/all")


async def test_an_action_may_create_a_file(editor, project):
    root = project(LLLM_PACKAGE.replace("base: default", "base: shared")).root
    leaf = editor.open(root / "configs/leaf.yaml")
    (error,) = await editor.diagnostics(leaf, ["unknown-base"])
    create, _ = await editor.code_actions(leaf, error)
    assert create.edit.document_changes[0] == types.CreateFile((root / "configs/shared.yaml").as_uri())


async def test_a_snippet_escapes_the_braces_in_its_text(editor, project):
    root = project({".ll/ll-config.json": '{"parallel": {}}'}).root
    uri = editor.open(root / ".ll/ll-config.json")
    completions = await editor.request("completion", uri, len('{"parallel": {'))
    items = {item.label: item for item in completions.items}
    assert items["ready_command"].text_edit.new_text == '"ready_command": "${1:ready-issue {{issue_id\\}\\}}"'


@pytest.mark.parametrize(
    ("line", "label", "is_offered"), [("type: ", "loop", True), ("tools: ", "search", False), ("", "tools", False)]
)
async def test_a_space_offers_nothing_that_enter_would_take_by_accident(editor, tmp_path, line, label, is_offered):
    text = "tools:\n  search: {builtin: exit_loop}\nagents:\n  lead:\n    " + line
    uri = editor.open(tmp_path / "orx.yaml", text)

    on_demand = await editor.request("completion", uri, len(text))
    assert label in [item.label for item in on_demand.items]

    space = types.CompletionContext(types.CompletionTriggerKind.TriggerCharacter, " ")
    after_space = await editor.request("completion", uri, len(text), context=space)
    labels = [item.label for item in after_space.items]
    assert (label in labels) == is_offered
