"""What the server does about its own faults and its own slowness, which only a patch can bring about."""

import asyncio
import itertools
import json

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from agent_config_ls.lsp import progress, publisher, reading_requests
from agent_config_ls.lsp.main import create_server

SPEC = "main_agent: nobody\nagents:\n  lead: {}\n"


class InProcess:
    def __init__(self, root):
        self.server, self.sent, self.uri = create_server(), [], (root / "orx.yaml").as_uri()
        self.server.protocol.set_writer(self, include_headers=False)
        self.request("initialize", rootUri=root.as_uri(), capabilities={"window": {"workDoneProgress": True}})

    def write(self, data):
        self.sent.append(json.loads(data))

    def send(self, **message):
        protocol = self.server.protocol
        protocol.handle_message(protocol.structure_message({"jsonrpc": "2.0", **message}))

    def request(self, method, **params):
        self.send(id=1, method=method, params=params)
        return self.sent[-1]

    def open(self, version=1):
        document = {"uri": self.uri, "languageId": "yaml", "version": version, "text": SPEC}
        self.send(method=types.TEXT_DOCUMENT_DID_OPEN, params={"textDocument": document})

    def hover(self):
        return self.request("textDocument/hover", textDocument={"uri": self.uri}, position={"line": 2, "character": 3})


def explode(*_):
    raise RuntimeError("a fault of ours")


async def until(condition):
    async with asyncio.timeout(10):
        while not condition():
            await asyncio.sleep(0.001)


async def test_an_exception_costs_one_answer(tmp_path, caplog):
    client = InProcess(tmp_path)
    client.open()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reading_requests, "hover", explode)
        patch.setattr(publisher, "diagnose", explode)
        assert client.hover() == {"jsonrpc": "2.0", "id": 1, "result": None}
        await until(lambda: "Checking file:" in caplog.text)
    assert "textDocument/hover failed" in caplog.text
    assert "a fault of ours" in caplog.text
    assert "lead" in client.hover()["result"]["contents"]["value"]
    await until(lambda: client.sent[-1].get("method") == types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)


async def test_a_request_goes_ahead_of_pending_diagnostics(tmp_path):
    client = InProcess(tmp_path)
    client.open()
    client.hover()
    await until(lambda: len(client.sent) == 3)
    assert [message.get("method") for message in client.sent[1:]] == [None, types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS]


async def test_long_indexing_reports_progress(project, monkeypatch):
    client = InProcess(project({f"{number}/orx.yaml": SPEC for number in range(5)}).root)
    clock = itertools.count(step=0.15)
    monkeypatch.setattr(progress, "monotonic", lambda: next(clock))
    assert len(client.request("workspace/symbol", query="lead")["result"]) == 5
    kinds = [message["params"]["value"]["kind"] for message in client.sent if message.get("method") == "$/progress"]
    assert kinds == ["begin", "report", "end"]


@pytest.mark.parametrize("method", ["textDocument/didSave", "workspace/didChangeWatchedFiles"])
async def test_a_notice_from_disk_starts_a_pass(tmp_path, monkeypatch, method):
    client, passes = InProcess(tmp_path), []
    monkeypatch.setattr(client.server.publisher, "after_disk_change", lambda: passes.append(method))
    client.send(method=method, params={"textDocument": {"uri": client.uri}, "changes": []})
    assert passes == [method]


async def test_a_malformed_request_is_answered(tmp_path):
    client = InProcess(tmp_path)
    with pytest.raises(JsonRpcInvalidParams):
        client.send(id=7, method="textDocument/hover", params={})
    assert (client.sent[-1]["id"], client.sent[-1]["error"]["code"]) == (7, JsonRpcInvalidParams.CODE)


async def test_nothing_is_published_after_shutdown(tmp_path):
    client = InProcess(tmp_path)
    client.open()
    client.send(id=7, method="shutdown")
    await asyncio.sleep(0.1)
    assert client.sent[-1] == {"jsonrpc": "2.0", "id": 7, "result": None}
