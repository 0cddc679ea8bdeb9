"""What the server does about its own exceptions, which only a patch can bring about, and about bad messages."""

import asyncio

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from agent_config_ls.lsp import publisher, reading_requests
from support.in_process import InProcessClient, wait_until

SPEC = "main_agent: nobody\nagents:\n  lead: {}\n"


def raise_error(*_):
    """Stand in for a feature that has a bug."""
    raise RuntimeError("a bug of ours")


async def test_an_exception_is_logged_and_costs_one_answer(tmp_path, caplog):
    client = InProcessClient(tmp_path)
    client.open("orx.yaml", SPEC)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reading_requests, "hover", raise_error)
        patch.setattr(publisher, "shown_findings", raise_error)
        response = await client.response(client.request_at("hover", "orx.yaml", 2, 3))
        assert response["result"] is None
        await wait_until(lambda: "Checking file:" in caplog.text)
    assert "textDocument/hover failed" in caplog.text
    assert "a bug of ours" in caplog.text

    response = await client.response(client.request_at("hover", "orx.yaml", 2, 3))
    assert "lead" in response["result"]["contents"]["value"]
    client.open("other.yaml", "")
    await wait_until(lambda: client.params_of(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS))


async def test_a_closed_file_whose_check_failed_is_tried_again_after_a_change_on_disk(project, caplog):
    client = InProcessClient(project({"orx.yaml": SPEC}).root)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(publisher, "shown_findings", raise_error)
        client.notify(types.INITIALIZED)
        await client.wait_until_idle()
    assert caplog.text.count("orx.yaml failed") == 1

    client.notify(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, changes=[{"uri": client.uri("a.py"), "type": 1}])
    await wait_until(lambda: client.params_of(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS))


async def test_a_malformed_request_is_answered(tmp_path):
    client = InProcessClient(tmp_path)
    with pytest.raises(JsonRpcInvalidParams):
        client.send(id=7, method="textDocument/hover", params={})
    response = client.received[-1]
    assert response["id"] == 7
    assert response["error"]["code"] == JsonRpcInvalidParams.CODE


async def test_nothing_is_published_after_shutdown(tmp_path):
    client = InProcessClient(tmp_path)
    client.open("orx.yaml", SPEC)
    client.send(id=7, method="shutdown")
    await asyncio.sleep(0.1)
    assert client.received[-1] == {"jsonrpc": "2.0", "id": 7, "result": None}
