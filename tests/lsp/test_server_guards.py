"""What the server does about its own exceptions and its own slowness, which only a patch can bring about."""

import asyncio
import itertools
import json

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from agent_config_ls.lsp import progress, publisher, reading_requests
from agent_config_ls.lsp.main import create_server

SPEC = "main_agent: nobody\nagents:\n  lead: {}\n"


class InProcessClient:
    """A client of a server in this process, where a test can patch it. `received` holds the server's messages."""

    def __init__(self, root):
        self.server = create_server()
        self.received = []
        self.uri = (root / "orx.yaml").as_uri()
        self.server.protocol.set_writer(self, include_headers=False)
        self.request("initialize", rootUri=root.as_uri(), capabilities={"window": {"workDoneProgress": True}})

    def write(self, data):
        """Take a message from the server, which uses this object as its output stream."""
        self.received.append(json.loads(data))

    def send(self, **message):
        """Have the server handle a JSON-RPC message with these fields."""
        protocol = self.server.protocol
        protocol.handle_message(protocol.structure_message({"jsonrpc": "2.0", **message}))

    def request(self, method, **params):
        """The server's response to a request."""
        self.send(id=1, method=method, params=params)
        return self.received[-1]

    def open_spec(self):
        """Open `SPEC` as the project's `orx.yaml`."""
        document = {"uri": self.uri, "languageId": "yaml", "version": 1, "text": SPEC}
        self.send(method=types.TEXT_DOCUMENT_DID_OPEN, params={"textDocument": document})

    def hover_on_agent(self):
        """The response to a hover on the agent `lead`."""
        return self.request("textDocument/hover", textDocument={"uri": self.uri}, position={"line": 2, "character": 3})


def raise_error(*_):
    """Stand in for a feature that has a bug."""
    raise RuntimeError("a bug of ours")


async def wait_until(condition):
    """Let the server run until the condition holds. Fails after ten seconds."""
    async with asyncio.timeout(10):
        while not condition():
            await asyncio.sleep(0.001)


async def test_an_exception_is_logged_and_costs_one_answer(tmp_path, caplog):
    client = InProcessClient(tmp_path)
    client.open_spec()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reading_requests, "hover", raise_error)
        patch.setattr(publisher, "diagnose", raise_error)
        assert client.hover_on_agent() == {"jsonrpc": "2.0", "id": 1, "result": None}
        await wait_until(lambda: "Checking file:" in caplog.text)
    assert "textDocument/hover failed" in caplog.text
    assert "a bug of ours" in caplog.text

    assert "lead" in client.hover_on_agent()["result"]["contents"]["value"]
    await wait_until(lambda: client.received[-1].get("method") == types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)


async def test_a_request_goes_ahead_of_pending_diagnostics(tmp_path):
    client = InProcessClient(tmp_path)
    client.open_spec()
    client.hover_on_agent()
    await wait_until(lambda: len(client.received) == 3)
    _initialize_response, hover_response, notification = client.received
    assert "method" not in hover_response
    assert notification["method"] == types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS


async def test_long_indexing_reports_progress(project, monkeypatch):
    sample = project({f"{number}/orx.yaml": SPEC for number in range(5)})
    client = InProcessClient(sample.root)
    clock = itertools.count(step=0.15)
    monkeypatch.setattr(progress, "monotonic", lambda: next(clock))

    response = client.request("workspace/symbol", query="lead")
    assert len(response["result"]) == 5
    notifications = [message for message in client.received if message.get("method") == "$/progress"]
    assert [message["params"]["value"]["kind"] for message in notifications] == ["begin", "report", "end"]


@pytest.mark.parametrize("method", ["textDocument/didSave", "workspace/didChangeWatchedFiles"])
async def test_news_of_a_change_on_disk_reaches_the_publisher(tmp_path, monkeypatch, method):
    client = InProcessClient(tmp_path)
    calls = []
    monkeypatch.setattr(client.server.publisher, "after_disk_change", lambda: calls.append(method))
    client.send(method=method, params={"textDocument": {"uri": client.uri}, "changes": []})
    assert calls == [method]


async def test_a_malformed_request_is_answered(tmp_path):
    client = InProcessClient(tmp_path)
    with pytest.raises(JsonRpcInvalidParams):
        client.send(id=7, method="textDocument/hover", params={})
    response = client.received[-1]
    assert response["id"] == 7
    assert response["error"]["code"] == JsonRpcInvalidParams.CODE


async def test_nothing_is_published_after_shutdown(tmp_path):
    client = InProcessClient(tmp_path)
    client.open_spec()
    client.send(id=7, method="shutdown")
    await asyncio.sleep(0.1)
    assert client.received[-1] == {"jsonrpc": "2.0", "id": 7, "result": None}
