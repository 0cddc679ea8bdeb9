"""The server does only what the client says that it supports."""

import pytest
from lsprotocol import types
from pytest_lsp import client_capabilities

from support.editor import Editor, targets, text_edits
from support.lsp_samples import LLLM_PACKAGE, SPEC_WITH_TYPO


async def editor_with(client, **capabilities):
    """An editor that has only these capabilities, and no folder open."""
    editor = Editor(client)
    await editor.start(types.ClientCapabilities(**capabilities))
    return editor


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
async def test_positions_are_right_in_each_encoding(client, tmp_path, encoding):
    general = types.GeneralClientCapabilities(position_encodings=[encoding])
    editor = await editor_with(client, general=general, text_document=client_capabilities("neovim").text_document)
    assert editor.encoding == encoding
    texts = [
        SPEC_WITH_TYPO,
        SPEC_WITH_TYPO.replace("\n", "\r\n"),
        "\ufeff{main_agent: lead, x-a: 🎉, agents: {lead: {type: loop, agents: [helpr]}, helper: {}}}",
        SPEC_WITH_TYPO.replace("\n", "\r"),
    ]
    for number, text in enumerate(texts):
        uri = editor.open(tmp_path / str(number) / "orx.yaml", text)
        error, *_ = await editor.diagnostics(uri, ["unknown-agent"])
        assert editor.text_in(uri, error.range) == "helpr"

        fix, *_ = await editor.code_actions(uri, error)
        fixed_text = editor.text_after(uri, text_edits(fix.edit)[uri])
        assert fixed_text == text.replace("helpr", "helper")

        editor.change(uri, fixed_text)
        (target,) = targets(await editor.request("definition", uri, fixed_text.index("helper]") + 1))
        assert editor.offset(fixed_text, target.range.start) == fixed_text.index("helper:")


@pytest.mark.parametrize(("is_allowed", "expected"), [(True, ["workspace/didChangeWatchedFiles"]), (False, [])])
async def test_watchers_are_registered_only_where_allowed(client, is_allowed, expected):
    watching = types.DidChangeWatchedFilesClientCapabilities(dynamic_registration=is_allowed)
    editor = await editor_with(client, workspace=types.WorkspaceClientCapabilities(did_change_watched_files=watching))
    # Any registration arrives before the answer to a later request.
    await editor.custom_request("status", uri="untitled:a")
    methods = []
    for params in editor.registration_requests:
        methods += [registration.method for registration in params.registrations]
    assert methods == expected


async def test_a_client_with_no_capabilities_no_folder_and_null_settings_gets_plain_text(client, project):
    editor = await editor_with(client)
    client.workspace_did_change_configuration(types.DidChangeConfigurationParams(settings=None))
    leaf = editor.open(project(LLLM_PACKAGE).root / "configs/leaf.yaml")
    assert await editor.diagnostics(leaf) == []

    hover = await editor.request("hover", leaf, editor.texts[leaf].index("clerk"))
    assert hover.contents.kind == "plaintext"
    assert "gpt-99" in hover.contents.value
    assert "```" not in hover.contents.value

    editor.change(leaf, editor.texts[leaf] + "    pro")
    completions = await editor.request("completion", leaf, len(editor.texts[leaf]))
    items = {item.label: item for item in completions.items}
    assert items["proxy"].text_edit.new_text == "proxy:"
    assert client.messages == []
