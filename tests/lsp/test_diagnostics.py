"""Published diagnostics follow edits to buffers and changes on disk, as VS Code and as Neovim."""

from support.editor import targets
from support.lsp_samples import LLLM_PACKAGE, SPEC_WITH_TYPO
from support.platforms import needs_symlinks


async def test_an_unsaved_edit_to_a_base_reaches_its_child(editor, project):
    root = project(LLLM_PACKAGE).root
    leaf = editor.open(root / "configs/leaf.yaml")
    base = editor.open(root / "configs/default.yaml")
    await editor.diagnostics(leaf, [])

    editor.change(base, "global: {}\n")
    (error,) = await editor.diagnostics(leaf, ["missing-model"])
    assert error.source == "agent-config-ls"

    editor.close(base)
    await editor.diagnostics(leaf, [])


async def test_changes_on_disk_are_seen_with_a_watcher_or_at_the_next_edit_or_request(editor, project):
    sample = project(LLLM_PACKAGE)
    prompts = sample.files["prompts/roles.py"]
    leaf = editor.open(sample.root / "configs/leaf.yaml")
    await editor.diagnostics(leaf, [])

    sample.write({"prompts/roles.py": prompts.replace('"clerk"', '"cleric"')})
    editor.report_disk_change(sample.root / "prompts/roles.py")
    await editor.diagnostics(leaf, ["unknown-prompt"])

    sample.write({"prompts/roles.py": prompts, "lllm.toml": "[prompts]\npaths = ['prompts under a']"})
    editor.change(leaf, editor.texts[leaf].replace("roles/", "a/roles/"))
    await editor.diagnostics(leaf, [])

    (sample.root / "configs/default.yaml").unlink()
    await editor.request("hover", leaf, 0)
    await editor.diagnostics(leaf, ["unknown-base"])


async def test_a_search_sees_an_unreported_file_without_another_edit(editor, project):
    sample = project(LLLM_PACKAGE.replace("model_name: gpt-99", "max_llm_recall: 1"))
    leaf = editor.open(sample.root / "configs/leaf.yaml")
    await editor.diagnostics(leaf, ["missing-model"])

    sample.write({"configs/child.yaml": "base: leaf\nglobal: {model_name: a}\n"})
    editor.change(leaf, editor.texts[leaf] + "\n")
    await editor.diagnostics(leaf, [])


async def test_a_burst_of_edits_ends_in_the_last_text_and_never_goes_back(editor, tmp_path):
    uri = editor.open(tmp_path / "orx.yaml", SPEC_WITH_TYPO)
    for number in range(100):
        editor.change(uri, SPEC_WITH_TYPO.replace("helpr", f"name{number}"))
    error, *_ = await editor.diagnostics(uri, ["unknown-agent"])
    assert "`name99`" in error.message

    versions = [params.version for params in editor.published]
    assert versions == sorted(versions)
    for params in editor.published:
        # Version 1 is the text that was opened, and version 2 has `name0`.
        if params.version > 1:
            assert f"`name{params.version - 2}`" in params.diagnostics[0].message


async def test_other_tools_files_get_no_answers_and_no_diagnostics(editor, tmp_path):
    others = {"compose.yaml": "services: [", "configs/train.yaml": "base: 7\nglobal: [", "notes.md": "{{config.a}}"}
    uris = [editor.open(tmp_path / name, text) for name, text in others.items()]
    for uri in uris:
        assert await editor.request("hover", uri, 1) is None
        assert await editor.request("completion", uri, 1) is None

    ours = editor.open(tmp_path / "team.yaml", SPEC_WITH_TYPO)
    await editor.diagnostics(ours, ["unknown-agent"])
    editor.change(ours, "services: {}\n")
    assert await editor.diagnostics(ours) == []
    assert {params.uri for params in editor.published} == {ours}


@needs_symlinks
async def test_a_document_keeps_the_uri_that_it_was_opened_under(editor, project, tmp_path):
    files = project(LLLM_PACKAGE).files
    sample = project({f"é ü/{name}": text for name, text in files.items()})
    link = tmp_path / "link"
    link.symlink_to(sample.root / "é ü")
    leaf = editor.open(sample.root / "é ü/configs/leaf.yaml")
    base = editor.open(link / "configs/default.yaml", "global: {}\n")
    await editor.diagnostics(leaf, ["missing-model"])
    definitions = targets(await editor.request("definition", leaf, len("base: d")))
    assert [target.uri for target in definitions] == [base]


async def test_each_spelling_of_a_uri_gets_its_own_diagnostics(editor):
    escaped_drive = "file:///c%3A/work/orx.yaml"
    plain_drive = "file:///C:/work/orx.yaml"
    uris = [escaped_drive, plain_drive, "untitled:Untitled-1", "vscode-vfs://host/a/orx.yaml?ref=1"]
    for uri in uris:
        editor.open_uri(uri, SPEC_WITH_TYPO, "yaml")
    for uri in uris:
        await editor.diagnostics(uri, ["unknown-agent"])

    editor.close(plain_drive)
    hover = await editor.request("hover", escaped_drive, SPEC_WITH_TYPO.index("lead"))
    assert "sequential" in hover.contents.value


async def test_an_old_version_gets_answers_and_no_diagnostics(editor):
    old_uris = ["git:/a/orx.yaml?%7B%22ref%22%3A%22~%22%7D", "fugitive:///a/.git//0/orx.yaml"]
    untitled = editor.open_uri("untitled:Untitled-1", SPEC_WITH_TYPO, "yaml")
    for uri in old_uris:
        editor.open_uri(uri, SPEC_WITH_TYPO, "yaml")
        hover = await editor.request("hover", uri, SPEC_WITH_TYPO.index("lead"))
        assert "sequential" in hover.contents.value
        status = await editor.custom_request("status", uri=uri)
        assert "old version" in status.reason
    await editor.diagnostics(untitled, ["unknown-agent"])

    editor.change(untitled, SPEC_WITH_TYPO + "\n")
    await editor.diagnostics(untitled, ["unknown-agent"])
    assert {params.uri for params in editor.published} == {untitled}


async def test_a_bad_setting_is_reported_once(editor, project):
    sample = project({"agent-config-ls.toml": "exclude = 3\n", "orx.yaml": SPEC_WITH_TYPO})
    uri = editor.open(sample.root / "orx.yaml")
    await editor.diagnostics(uri, ["unknown-agent"])
    editor.change(uri, SPEC_WITH_TYPO + "\n")
    await editor.diagnostics(uri, ["unknown-agent"])
    (params,) = editor.client.messages
    assert "must be a list" in params.message
