"""What the protocol demands of any server, tried with messages that no typed client would send."""

import asyncio
import subprocess
from unittest.mock import patch

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pytest_lsp import client_capabilities

from support.editor import SERVER, Editor, text_edits
from support.lsp_samples import SPEC_WITH_TYPO

STATUS = "agent-config-ls/status"


async def send(client, method, params):
    """The result of a request whose parameters are plain JSON."""
    with patch.object(client.protocol, "get_message_type", return_value=None):
        response = client.protocol.send_request(method, params)
    return await asyncio.wait_for(asyncio.wrap_future(response), 20)


async def error_code(client, method, params):
    """The code of the error with which a request is answered."""
    with pytest.raises(JsonRpcException) as refusal:
        await send(client, method, params)
    return refusal.value.code


async def test_a_request_before_initialize_is_refused_and_a_notification_is_dropped(client, tmp_path):
    editor = Editor(client)
    client.capabilities = client_capabilities("neovim")
    editor.open(tmp_path / "early/orx.yaml", SPEC_WITH_TYPO)
    assert await error_code(client, STATUS, {"uri": "untitled:a"}) == -32002
    assert await error_code(client, "no/such/method", {}) == -32002

    await editor.start("neovim")
    uri = editor.open(tmp_path / "orx.yaml", SPEC_WITH_TYPO)
    await editor.diagnostics(uri, ["unknown-agent"])
    assert [params.uri for params in editor.published] == [uri]


async def test_a_second_initialize_is_refused(editor):
    assert await error_code(editor.client, types.INITIALIZE, {"capabilities": {}}) == -32600
    assert (await editor.custom_request("status", uri="untitled:a")).title is None


async def test_a_request_after_shutdown_is_refused(editor):
    client = editor.client
    await client.shutdown_async(None)
    assert await error_code(client, STATUS, {"uri": "untitled:a"}) == -32600
    client.exit(None)
    assert await client._server.wait() == 0
    # This tells the fixture that the session has ended.
    client.capabilities = None


def with_unknown_values(value):
    """Capabilities in which each list has one more value, and each object one more key, that no protocol has yet."""
    if isinstance(value, dict):
        return {key: with_unknown_values(item) for key, item in value.items()} | {"fromTheFuture": {"a": [1]}}
    if isinstance(value, list):
        return [*value, 999 if value and isinstance(value[0], int) else "from-the-future"]
    return value


async def test_values_that_we_do_not_know_are_ignored(client, tmp_path):
    editor = Editor(client)
    known = client_capabilities("visual-studio-code")
    capabilities = with_unknown_values(client.protocol._converter.unstructure(known))
    capabilities["workspace"]["workspaceEdit"]["failureHandling"] = "from-the-future"
    # Before protocol 3.15, this was a flag.
    capabilities["textDocument"]["publishDiagnostics"]["tagSupport"] = True
    await send(client, types.INITIALIZE, {"capabilities": capabilities, "trace": "compact"})
    client.capabilities = known

    uri = editor.open(tmp_path / "orx.yaml", SPEC_WITH_TYPO)
    (error, *_) = await editor.diagnostics(uri, ["unknown-agent"])
    hover = await editor.request("hover", uri, SPEC_WITH_TYPO.index("lead"))
    assert hover.contents.kind == "markdown"

    range_ = client.protocol._converter.unstructure(error.range)
    context = {"triggerKind": 999, "diagnostics": [{"range": range_, "message": "a", "tags": [999], "severity": 999}]}
    params = {"textDocument": {"uri": uri}, "range": range_, "context": context}
    assert await send(client, types.TEXT_DOCUMENT_CODE_ACTION, params)


async def test_a_client_without_code_action_literals_gets_commands_that_apply_the_fix(client, tmp_path):
    editor = Editor(client)
    applied = []

    @client.feature(types.WORKSPACE_APPLY_EDIT)
    def apply_edit(params):
        applied.append(params.edit)
        return types.ApplyWorkspaceEditResult(applied=True)

    capabilities = types.ClientCapabilities(workspace=types.WorkspaceClientCapabilities(apply_edit=True))
    offered = (await client.initialize_session(types.InitializeParams(capabilities))).capabilities
    assert offered.code_action_provider is True

    uri = editor.open(tmp_path / "orx.yaml", SPEC_WITH_TYPO)
    (error, *_) = await editor.diagnostics(uri, ["unknown-agent"])
    commands = await editor.code_actions(uri, error)
    assert {type(command) for command in commands} == {types.Command}
    assert commands[0].command in offered.execute_command_provider.commands

    await client.workspace_execute_command_async(types.ExecuteCommandParams(commands[0].command, commands[0].arguments))
    await editor.wait_for(lambda: len(applied), 1)
    assert editor.text_after(uri, text_edits(applied[0])[uri]) == SPEC_WITH_TYPO.replace("helpr", "helper")


async def test_a_client_that_can_apply_no_fix_is_offered_none(client):
    result = await client.initialize_session(types.InitializeParams(types.ClientCapabilities()))
    assert result.capabilities.code_action_provider is None


@pytest.mark.parametrize("cursor", ["|", " |", '"pro|"'])
async def test_the_comma_of_a_completion_does_not_touch_its_main_edit(client, tmp_path, cursor):
    editor = Editor(client)
    formats = types.ClientCompletionItemOptions(documentation_format=[types.MarkupKind.PlainText])
    completion = types.CompletionClientCapabilities(completion_item=formats)
    await editor.start(
        types.ClientCapabilities(text_document=types.TextDocumentClientCapabilities(completion=completion))
    )
    text = '{"hooks": {"host": "codex"}' + cursor + "}"
    uri = editor.open(tmp_path / ".ll/ll-config.json", text.replace("|", ""))
    completions = await editor.request("completion", uri, text.index("|"))
    (item,) = [item for item in completions.items if item.label == "project"]
    other_edits = item.additional_text_edits or []
    assert all(edit.range.end < item.text_edit.range.start for edit in other_edits)
    assert editor.text_after(uri, [item.text_edit, *other_edits]) == '{"hooks": {"host": "codex"}, "project": {}}'


@pytest.mark.parametrize("is_from_file", [False, True])
def test_the_server_ends_with_its_input(tmp_path, is_from_file):
    body = b'{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}}'
    message = b"Content-Length: %d\r\n\r\n%s" % (len(body), body)
    (tmp_path / "input").write_bytes(message)
    with open(tmp_path / "input", "rb") as file:
        source = {"stdin": file} if is_from_file else {"input": message}
        output = subprocess.check_output(SERVER.server_command, timeout=60, **source)
    assert b'"hoverProvider": true' in output
