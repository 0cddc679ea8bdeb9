"""Files that are not open have their diagnostics too, and answers on show are refreshed."""

import shutil

import pytest
from lsprotocol import types

from support.editor import Editor
from support.lsp_samples import LLLM_PACKAGE, SPEC_WITH_TYPO
from support.platforms import needs_symlinks

ENTIRE_FILE = types.Range(types.Position(0, 0), types.Position(999, 0))
NO_MODEL = "global: {}\n"


@pytest.fixture
async def editor_in(client):
    """A function that starts an editor in some folders, once their files are written."""

    async def start(*folders):
        editor = Editor(client)
        await editor.start("neovim", folders)
        return editor

    return start


async def test_an_unsaved_edit_to_a_base_or_to_python_reaches_a_closed_child(editor_in, project):
    sample = project(LLLM_PACKAGE)
    editor = await editor_in(sample.root)
    leaf = sample.root / "configs/leaf.yaml"

    base = editor.open(sample.root / "configs/default.yaml", NO_MODEL)
    await editor.wait_for_problems({leaf: ["missing-model"]})
    editor.close(base)
    await editor.wait_for_problems({})

    editor.open(sample.root / "prompts/roles.py", sample.files["prompts/roles.py"].replace('"clerk"', '"cleric"'))
    await editor.wait_for_problems({leaf: ["unknown-prompt"]})


async def test_a_closed_file_has_no_hints_and_a_clean_one_gets_nothing(editor_in, project):
    root = project({"a/orx.yaml": SPEC_WITH_TYPO, "orx.yaml": SPEC_WITH_TYPO.replace("helpr", "helper")}).root
    editor = await editor_in(root)
    await editor.wait_for_problems({root / "a/orx.yaml": ["unknown-agent"]})
    (params,) = editor.published
    assert (len(params.diagnostics), params.version) == (1, None)

    uri = editor.open(root / "a/orx.yaml", SPEC_WITH_TYPO + "# agent-config-ls: ignore-file[unknown-tool]\n")
    assert len(await editor.diagnostics(uri)) > 1


async def test_opening_and_closing_a_file_never_empties_its_problems(editor_in, project):
    path = project({"orx.yaml": SPEC_WITH_TYPO}).root / "orx.yaml"
    editor = await editor_in(path.parent)
    await editor.wait_for_problems({path: ["unknown-agent"]})
    uri = editor.open(path)
    await editor.diagnostics(uri, ["unknown-agent"])
    editor.close(uri)
    await editor.wait_for(lambda: [params.version for params in editor.published], [None, 1, None])
    assert all(params.diagnostics for params in editor.published)


async def test_a_file_has_its_problems_under_one_uri_at_a_time(editor_in, project):
    path = project({"a@b/orx.yaml": SPEC_WITH_TYPO}).root / "a@b/orx.yaml"
    editor = await editor_in(path.parent)
    await editor.wait_for_problems({path: ["unknown-agent"]})

    uri = editor.open_uri(path.as_uri().replace("%40", "@"), SPEC_WITH_TYPO, "yaml")
    await editor.wait_for(lambda: list(editor.problems()), [uri])
    editor.close(uri)
    await editor.wait_for_problems({path: ["unknown-agent"]})


async def test_workspace_folders_are_added_and_removed(editor_in, project):
    first, second = (project({"orx.yaml": SPEC_WITH_TYPO}).root for _ in range(2))
    editor = await editor_in(first)
    await editor.wait_for_problems({first / "orx.yaml": ["unknown-agent"]})
    editor.change_folders(added=[second])
    await editor.wait_for_problems({first / "orx.yaml": ["unknown-agent"], second / "orx.yaml": ["unknown-agent"]})
    editor.change_folders(removed=[first])
    await editor.wait_for_problems({second / "orx.yaml": ["unknown-agent"]})

    shutil.rmtree(second)
    editor.report_disk_change(second)
    await editor.wait_for_problems({})


async def test_a_setting_turns_closed_files_off_and_on(editor_in, project):
    root = project({"a/orx.yaml": SPEC_WITH_TYPO, "orx.yaml": SPEC_WITH_TYPO}).root
    editor = await editor_in(root)
    both = {root / "orx.yaml": ["unknown-agent"], root / "a/orx.yaml": ["unknown-agent"]}
    uri = editor.open(root / "orx.yaml")
    await editor.wait_for_problems(both)

    editor.configure({"agentConfig": {"checkClosedFiles": False}})
    await editor.wait_for_problems({root / "orx.yaml": ["unknown-agent"]})
    editor.close(uri)
    await editor.wait_for_problems({})
    editor.configure({"agentConfig": {}})
    await editor.wait_for_problems(both)


@needs_symlinks
async def test_a_link_to_a_file_follows_its_unsaved_text(editor_in, project):
    root = project({"shared/spec.txt": SPEC_WITH_TYPO}).root
    (root / "orx.yaml").symlink_to(root / "shared/spec.txt")
    editor = await editor_in(root)
    await editor.wait_for_problems({root / "orx.yaml": ["unknown-agent"]})
    editor.open_uri((root / "shared/spec.txt").as_uri(), SPEC_WITH_TYPO.replace("helpr", "helper"), "yaml")
    await editor.wait_for_problems({})


async def test_hints_are_refreshed_when_another_file_changes_them(editor_in, project):
    root = project(LLLM_PACKAGE).root
    editor = await editor_in(root)
    leaf = editor.open(root / "configs/leaf.yaml")
    base = editor.open(root / "configs/default.yaml")
    await editor.request("inlayHint", leaf, range=ENTIRE_FILE)

    editor.change(base, "global: {model_name: o9}\n")
    await editor.wait_for(lambda: editor.refreshes, [types.WORKSPACE_INLAY_HINT_REFRESH])
    (hint,) = await editor.request("inlayHint", leaf, range=ENTIRE_FILE)
    assert hint.label == "inherits o9"


async def test_only_an_answer_that_differs_is_refreshed(editor_in, project):
    root = project(LLLM_PACKAGE).root
    editor = await editor_in(root)
    leaf = editor.open(root / "configs/leaf.yaml")
    await editor.request("inlayHint", leaf, range=ENTIRE_FILE)
    await editor.custom_request("effectiveConfig", uri=leaf, follow=True)

    editor.open(root / "configs/default.yaml", "\nglobal:\n  model_name: gpt-99\n")
    await editor.wait_for(lambda: editor.refreshes, ["agent-config-ls/effectiveConfigChanged"])
    effective = await editor.custom_request("effectiveConfig", uri=leaf)
    assert "default.yaml:3" in effective.text
    assert len(editor.refreshes) == 1
