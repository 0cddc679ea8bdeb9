"""The order of the server's work, and how little of it a change causes. Here each slice is one step."""

import asyncio

import pytest
from lsprotocol import types

from agent_config_ls.lsp import disk, progress, publisher, scheduler
from agent_config_ls.model import cells
from support.in_process import InProcessClient, wait_until

SPEC = "main_agent: nobody\nagents:\n  lead: {}\n"
SPECS = {f"{number:02}/orx.yaml": SPEC for number in range(20)}
PROMPT = 'from lllm.runtimes.native import Prompt\nsystem = Prompt(path="system", prompt="Help.")\n'
PACKAGE = {
    "lllm.toml": "",
    "prompts/desk.py": PROMPT,
    "app.py": "",
    "configs/base.yaml": "global: {model_name: a}\n",
    "configs/child.yaml": "base: base\nagent_configs: [{name: a, system_prompt: Help.}]\n",
    "configs/alone.yaml": "agent_configs: [{name: a, model_name: a, system_prompt_path: desk/system}]\n",
    "configs/wrong.yaml": "agent_configs: [{name: a, model_name: a, system_prompt_path: none/system}]\n",
}


@pytest.fixture(autouse=True)
def _one_step_at_a_time(monkeypatch):
    monkeypatch.setattr(scheduler, "_SLICE_SECONDS", 0)
    monkeypatch.setattr(scheduler, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(cells, "_SECONDS_BEFORE_PAUSE", 0)
    # This would freeze the objects of all tests.
    monkeypatch.setattr(scheduler.GarbageCollector, "set_survivors_aside", lambda self: None)


@pytest.fixture
def checked(monkeypatch):
    """The names of the files whose rules have run to their end, in order."""
    names = []
    shown_findings = publisher.shown_findings

    def recording(workspace, analysis):
        findings = shown_findings(workspace, analysis)
        names.append(analysis.path.name)
        return findings

    monkeypatch.setattr(publisher, "shown_findings", recording)
    return names


def published_uris(client):
    """The URI of each diagnostics notification so far."""
    return [params["uri"] for params in client.params_of(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)]


async def let_slices_run(count):
    """Give the server time for about that many slices."""
    for _ in range(4 * count):
        await asyncio.sleep(0)


async def test_a_request_goes_ahead_of_pending_diagnostics(tmp_path):
    client = InProcessClient(tmp_path)
    client.open("orx.yaml", SPEC)
    assert client.responses(client.request_at("hover", "orx.yaml", 2, 3))
    assert not published_uris(client)
    await wait_until(lambda: published_uris(client))


async def test_a_hover_and_an_open_file_go_ahead_of_the_scan(project, monkeypatch):
    monkeypatch.setattr("agent_config_ls.lsp.open_files._DELAY_SECONDS", 0)
    client = InProcessClient(project(SPECS).root)
    client.notify(types.INITIALIZED)
    await wait_until(lambda: published_uris(client))

    client.open("19/orx.yaml", SPEC)
    assert client.responses(client.request_at("hover", "19/orx.yaml", 2, 3))
    count_before = len(published_uris(client))
    await client.wait_until_idle()
    assert published_uris(client).index(client.uri("19/orx.yaml")) == count_before < 19
    assert len(published_uris(client)) == 20


async def test_a_hover_goes_ahead_of_a_long_request(project):
    client = InProcessClient(project(SPECS).root)
    symbols = client.request("workspace/symbol", query="lead")
    await let_slices_run(5)
    assert client.responses(client.request_at("hover", "00/orx.yaml", 2, 3))
    assert not client.responses(symbols)
    assert len((await client.response(symbols))["result"]) == 20


async def test_a_cancelled_request_stops(project):
    client = InProcessClient(project(SPECS).root)
    symbols = client.request("workspace/symbol", query="lead")
    await let_slices_run(5)
    client.notify(types.CANCEL_REQUEST, id=symbols)
    await client.wait_until_idle()
    (response,) = client.responses(symbols)
    assert response["error"]["code"] == types.LSPErrorCodes.RequestCancelled
    assert not any(path.name == "orx.yaml" for _, path in client.server.configs.store.inputs)


async def test_a_long_request_answers_for_the_texts_as_they_are_at_its_end(project):
    client = InProcessClient(project(SPECS).root)
    client.open("00/orx.yaml", SPEC)
    symbols = client.request("workspace/symbol", query="lead")
    await wait_until(lambda: any(path.match("10/orx.yaml") for _, path in client.server.configs.store.inputs))
    client.change("00/orx.yaml", SPEC.replace("lead", "other"))
    assert len((await client.response(symbols))["result"]) == 19


async def test_a_long_request_ends_when_its_own_document_changes(project):
    client = InProcessClient(project(SPECS).root)
    client.open("00/orx.yaml", SPEC)
    rename = client.request_at("rename", "00/orx.yaml", 2, 3, newName="chief")
    client.change("00/orx.yaml", "\n" + SPEC)
    assert (await client.response(rename))["error"]["code"] == types.LSPErrorCodes.ContentModified


async def test_a_long_scan_shows_its_progress(project, monkeypatch):
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_REPORTS", 0)
    client = InProcessClient(project(SPECS).root)
    client.notify(types.INITIALIZED)
    await client.wait_until_idle()
    begin, *reports, end = [params["value"] for params in client.params_of(types.PROGRESS)]
    assert (begin["title"], end["kind"]) == ("Checking configs", "end")
    assert reports[-1]["message"] == "20 of 20 files"
    percentages = [report["percentage"] for report in reports]
    assert percentages == sorted(percentages)


@pytest.mark.parametrize(
    ("file", "addition", "expected"),
    [
        ("configs/base.yaml", "\n", {"base.yaml", "child.yaml"}),
        ("configs/child.yaml", "\n", {"child.yaml"}),
        ("prompts/desk.py", "\n", {"desk.py", "alone.yaml", "wrong.yaml"}),
        ("app.py", "print()\n", set()),
        ("app.py", "register_prompt(prompt)\n", {"wrong.yaml"}),
    ],
)
async def test_only_the_files_that_depend_on_an_edit_are_checked_again(project, checked, file, addition, expected):
    client = InProcessClient(project(PACKAGE).root)
    client.notify(types.INITIALIZED)
    client.open(file, PACKAGE[file])
    await client.wait_until_idle()

    checked.clear()
    client.change(file, PACKAGE[file] + addition)
    await client.wait_until_idle()
    assert set(checked) == expected


@pytest.mark.parametrize("method", [types.TEXT_DOCUMENT_DID_SAVE, types.WORKSPACE_DID_CHANGE_WATCHED_FILES])
async def test_a_reported_change_does_not_wait_for_a_sweep(project, monkeypatch, method):
    monkeypatch.setattr(disk.Disk, "sweep_soon", lambda self: None)
    sample = project({"a.txt": ""})
    client = InProcessClient(sample.root)
    client.notify(types.INITIALIZED)
    await client.wait_until_idle()

    sample.write({"new/deep/orx.yaml": SPEC})
    uri = client.uri("new/deep/orx.yaml")
    client.notify(method, textDocument={"uri": uri}, changes=[{"uri": uri, "type": 1}])
    await client.wait_until_idle()
    assert published_uris(client) == [uri]


async def test_the_cache_forgets_files_that_are_gone(project, monkeypatch):
    monkeypatch.setattr("agent_config_ls.model.store._REVISIONS_KEPT", 0)
    sample = project(SPECS)
    client = InProcessClient(sample.root)
    client.notify(types.INITIALIZED)
    await client.wait_until_idle()

    for file in SPECS:
        (sample.root / file).unlink()
    for _ in range(3):
        client.notify(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, changes=[])
        await client.wait_until_idle()
    assert not any(path.name == "orx.yaml" for _, path in client.server.configs.store.inputs)
