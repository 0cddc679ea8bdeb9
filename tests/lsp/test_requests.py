"""The server over real stdio, under the profiles of VS Code and of Neovim."""

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pytest_lsp import LanguageClient

from support.editor import SERVER, Editor, targets, text_edits

PACKAGE = """
    -- lllm.toml --
    [package]
    name = "desk"
    -- prompts/roles.py --
    from lllm.runtimes.native import Prompt
    clerk = Prompt(path="clerk", prompt="Help.")
    -- configs/default.yaml --
    global:
      model_name: gpt-4o
    -- configs/leaf.yaml --
    base: default
    agent_configs:
      - name: clerk
        system_prompt_path: roles/clerk
    """
SPEC = (
    'agents:\n  lead: {description: "é🎉\u2028🎉", type: sequential, agents: [helpr]}\n  helper: {}\nmain_agent: lead\n'
)
WHOLE_FILE = types.Range(types.Position(0, 0), types.Position(999, 0))


@pytest_lsp.fixture(config=SERVER)
async def client(lsp_client: LanguageClient, capfd):
    yield
    await lsp_client.shutdown_session()
    assert " ERROR " not in capfd.readouterr().err


@pytest.fixture(params=["visual-studio-code", "neovim"])
async def editor(request, client, tmp_path):
    editor = Editor(client)
    await editor.start(request.param, [tmp_path.resolve()])
    return editor


async def started(client, folders=(), **capabilities):
    editor = Editor(client)
    await editor.start(types.ClientCapabilities(**capabilities), folders)
    return editor


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
async def test_positions_in_each_encoding(client, tmp_path, encoding):
    editor = await started(client, general=types.GeneralClientCapabilities(position_encodings=[encoding]))
    assert editor.encoding == encoding
    flow = "{main_agent: lead, x-a: 🎉, agents: {lead: {type: loop, agents: [helpr]}, helper: {}}}"
    for number, text in enumerate([SPEC, SPEC.replace("\n", "\r\n"), "\ufeff" + flow, SPEC.replace("\n", "\r")]):
        uri = editor.open((tmp_path / str(number) / "orx.yaml").as_uri(), text)
        error = (await editor.diagnostics(uri, ["unknown-agent"]))[0]
        assert editor.covered(uri, error.range) == "helpr"
        fix, *_ = await editor.ask("codeAction", uri, range=error.range, context=types.CodeActionContext([error]))
        editor.change(uri, mended := editor.edited(uri, text_edits(fix.edit)[uri]))
        assert mended == text.replace("helpr", "helper")
        ((_, target),) = targets(await editor.ask("definition", uri, mended.index("helper]") + 1))
        assert editor.offset(mended, target.start) == mended.index("helper:")


async def test_an_unsaved_edit_to_a_base_reaches_its_heir(editor, project):
    root = project(PACKAGE).root
    leaf, base = editor.open(root / "configs/leaf.yaml"), editor.open(root / "configs/default.yaml")
    await editor.diagnostics(leaf, [])
    editor.change(base, "global: {}\n")
    (error,) = await editor.diagnostics(leaf, ["missing-model"])
    assert error.source == "agent-config-ls"
    editor.close(base)
    await editor.diagnostics(leaf, [])


async def test_changes_on_disk_are_seen_with_a_watcher_or_at_the_next_request(editor, project):
    made = project(PACKAGE)
    leaf = editor.open(made.root / "configs/leaf.yaml")
    await editor.diagnostics(leaf, [])
    made.write({"prompts/roles.py": made.files["prompts/roles.py"].replace('"clerk"', '"cleric"')})
    editor.notice_on_disk(made.root / "prompts/roles.py")
    await editor.diagnostics(leaf, ["unknown-prompt"])
    made.write(
        {"prompts/roles.py": made.files["prompts/roles.py"], "lllm.toml": "[prompts]\npaths = ['prompts under a']"}
    )
    editor.change(leaf, editor.texts[leaf].replace("roles/", "a/roles/"))
    await editor.diagnostics(leaf, [])
    (made.root / "configs/default.yaml").unlink()
    await editor.ask("hover", leaf, 0)
    await editor.diagnostics(leaf, ["unknown-base"])


async def test_a_survey_that_lagged_is_put_right_without_another_edit(editor, project):
    made = project(PACKAGE.replace("model_name: gpt-4o", "max_llm_recall: 1"))
    leaf = editor.open(made.root / "configs/leaf.yaml")
    await editor.diagnostics(leaf, ["missing-model"])
    made.write({"configs/heir.yaml": "base: leaf\nglobal: {model_name: a}\n"})
    editor.change(leaf, editor.texts[leaf] + "\n")
    await editor.diagnostics(leaf, [])


@pytest.mark.parametrize("allowed", [True, False])
async def test_watchers_are_registered_only_where_allowed(client, allowed):
    watching = types.DidChangeWatchedFilesClientCapabilities(dynamic_registration=allowed)
    editor = await started(client, workspace=types.WorkspaceClientCapabilities(did_change_watched_files=watching))
    await editor.custom("status", uri="untitled:a")
    methods = [one.method for params in editor.asked for one in params.registrations]
    assert methods == ["workspace/didChangeWatchedFiles"] * allowed


async def test_a_burst_ends_in_the_last_text_and_never_goes_back(editor, tmp_path):
    uri = editor.open(tmp_path / "orx.yaml", SPEC)
    for number in range(100):
        editor.change(uri, SPEC.replace("helpr", f"name{number}"))
    error = (await editor.diagnostics(uri, ["unknown-agent"]))[0]
    assert "`name99`" in error.message
    versions = [params.version for params in editor.published]
    assert versions == sorted(versions)
    assert all(f"`name{one.version - 2}`" in one.diagnostics[0].message for one in editor.published if one.version > 1)


async def test_the_other_requests(editor, project):
    root = project(PACKAGE).root
    leaf, base = editor.open(root / "configs/leaf.yaml"), (root / "configs/default.yaml").as_uri()
    name = editor.texts[leaf].index("clerk")
    assert [symbol.name for symbol in await editor.ask("documentSymbol", leaf)] == ["clerk"]
    assert [link.target for link in await editor.ask("documentLink", leaf)] == [base]
    assert [hint.label for hint in await editor.ask("inlayHint", leaf, range=WHOLE_FILE)] == ["inherits gpt-4o"]
    assert [editor.covered(leaf, one.range) for one in await editor.ask("documentHighlight", leaf, name)] == ["clerk"]
    found = await editor.client.workspace_symbol_async(types.WorkspaceSymbolParams("dflt"))
    assert [(symbol.name, symbol.location.uri) for symbol in found] == [("default", base)]
    assert "default.yaml:2" in (await editor.custom("effectiveConfig", uri=leaf, agent="clerk")).text
    assert "no agent `nobody`" in (await editor.custom("effectiveConfig", uri=leaf, agent="nobody")).error
    assert (await editor.custom("status", uri=leaf)).title == "LLLM agent config"
    assert "`orx.yaml`" in (await editor.custom("status", uri=(root / "other.yaml").as_uri())).reason
    editor.change(leaf, editor.texts[leaf] + "    model_name: o3\n")
    editor.open(root / "configs/default.yaml")
    ((uri, range_),) = targets(await editor.ask("implementation", base, len("global:\n  m")))
    assert (uri, range_.start.line) == (leaf, 4)


async def test_rename_and_moving_a_file(editor, project):
    root = project(PACKAGE).root
    leaf = editor.open(root / "configs/leaf.yaml")
    text, name = editor.texts[leaf], editor.texts[leaf].index("clerk")
    assert editor.covered(leaf, await editor.ask("prepareRename", leaf, name)) == "clerk"
    renamed = text_edits(await editor.ask("rename", leaf, name, new_name="aide"))
    assert editor.edited(leaf, renamed[leaf]) == text.replace("name: clerk", "name: aide")
    with pytest.raises(JsonRpcException, match="defined in Python"):
        await editor.ask("prepareRename", leaf, text.index("roles/"))
    move = types.FileRename((root / "configs/default.yaml").as_uri(), (root / "configs/shared/all.yml").as_uri())
    moved = text_edits(await editor.client.workspace_will_rename_files_async(types.RenameFilesParams([move])))
    assert editor.edited(leaf, moved[leaf]) == text.replace("default", "shared/all")


async def test_an_action_may_create_a_file(editor, project):
    root = project(PACKAGE.replace("base: default", "base: shared")).root
    leaf = editor.open(root / "configs/leaf.yaml")
    (error,) = await editor.diagnostics(leaf, ["unknown-base"])
    create, _ = await editor.ask("codeAction", leaf, range=error.range, context=types.CodeActionContext([error]))
    assert create.edit.document_changes[0] == types.CreateFile((root / "configs/shared.yaml").as_uri())


async def test_snippets_keep_their_text(editor, project):
    uri = editor.open(project({".ll/ll-config.json": '{"parallel": {}}'}).root / ".ll/ll-config.json")
    items = {item.label: item for item in (await editor.ask("completion", uri, len('{"parallel": {'))).items}
    assert items["ready_command"].text_edit.new_text == '"ready_command": "${1:ready-issue {{issue_id\\}\\}}"'


@pytest.mark.parametrize(
    ("line", "label", "is_offered"), [("type: ", "loop", True), ("tools: ", "search", False), ("", "tools", False)]
)
async def test_a_space_offers_nothing_that_enter_would_take_by_accident(editor, tmp_path, line, label, is_offered):
    text = "tools:\n  search: {builtin: exit_loop}\nagents:\n  lead:\n    " + line
    uri = editor.open(tmp_path / "orx.yaml", text)
    space = types.CompletionContext(types.CompletionTriggerKind.TriggerCharacter, " ")
    for context, wanted in ((None, True), (space, is_offered)):
        items = (await editor.ask("completion", uri, len(text), context=context)).items
        assert (label in [item.label for item in items]) == wanted


async def test_other_files_get_nothing(editor, tmp_path):
    others = {"compose.yaml": "services: [", "configs/train.yaml": "base: 7\nglobal: [", "notes.md": "{{config.a}}"}
    uris = [editor.open(tmp_path / name, text) for name, text in others.items()]
    assert [await editor.ask(method, uri, 1) for uri in uris for method in ("hover", "completion")] == [None] * 6
    ours = editor.open(tmp_path / "team.yaml", SPEC)
    await editor.diagnostics(ours, ["unknown-agent"])
    editor.change(ours, "services: {}\n")
    assert await editor.diagnostics(ours) == []
    assert {params.uri for params in editor.published} == {ours}


async def test_uri_spellings(editor, project, tmp_path):
    made = project({f"é ü/{name}": text for name, text in project(PACKAGE).files.items()})
    (link := tmp_path / "link").symlink_to(made.root / "é ü")
    leaf = editor.open(made.root / "é ü/configs/leaf.yaml")
    base = editor.open(link / "configs/default.yaml", "global: {}\n")
    await editor.diagnostics(leaf, ["missing-model"])
    assert [uri for uri, _ in targets(await editor.ask("definition", leaf, len("base: d")))] == [base]
    twins = [editor.open(f"file:///{drive}/work/orx.yaml", SPEC) for drive in ("c%3A", "C:")]
    for uri in (
        *twins,
        editor.open("untitled:Untitled-1", SPEC, "yaml"),
        editor.open("git:/a/orx.yaml?ref=1", SPEC, "yaml"),
    ):
        await editor.diagnostics(uri, ["unknown-agent"])
    editor.close(twins[1])
    assert "sequential" in (await editor.ask("hover", twins[0], SPEC.index("lead"))).contents.value


async def test_a_client_with_no_capabilities_no_folder_and_null_settings(client, project):
    editor = await started(client)
    client.workspace_did_change_configuration(types.DidChangeConfigurationParams(settings=None))
    leaf = editor.open(project(PACKAGE).root / "configs/leaf.yaml")
    assert await editor.diagnostics(leaf) == []
    contents = (await editor.ask("hover", leaf, editor.texts[leaf].index("clerk"))).contents
    assert (contents.kind, "gpt-4o" in contents.value, "```" in contents.value) == ("plaintext", True, False)
    editor.change(leaf, editor.texts[leaf] + "    pro")
    items = {item.label: item for item in (await editor.ask("completion", leaf, len(editor.texts[leaf]))).items}
    assert items["proxy"].text_edit.new_text == "proxy:"
    assert client.messages == []


async def test_a_bad_setting_is_told_once(editor, project):
    made = project({"agent-config-ls.toml": "exclude = 3\n", "orx.yaml": SPEC})
    uri = editor.open(made.root / "orx.yaml")
    await editor.diagnostics(uri, ["unknown-agent"])
    editor.change(uri, SPEC + "\n")
    await editor.diagnostics(uri, ["unknown-agent"])
    assert ["must be a list" in params.message for params in editor.client.messages] == [True]
