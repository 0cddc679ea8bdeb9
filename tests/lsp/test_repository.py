"""The server in a real git repository: its diff, the baseline, and what git ignores."""

import pytest

from agent_config_ls.cli.arguments import parse_arguments
from agent_config_ls.cli.commands import run
from support.command_line import SPEC_WITH_ERROR, TEAM
from support.editor import Editor
from support.git import commit, git
from support.marked import write_files


@pytest.fixture
async def editor(client):
    return Editor(client)


async def test_the_diff_of_a_file_counts_unsaved_edits(editor, project):
    root = project(TEAM | {"notes.yaml": ""}).root
    await editor.start("visual-studio-code", [root])
    base = editor.open(root / "configs/base.yaml")
    assert "no git repository" in (await editor.custom_request("diff", uri=base)).error

    commit(root)
    assert "No effective config has changed" in (await editor.custom_request("diff", uri=base)).text
    editor.change(base, TEAM["configs/base.yaml"].replace("gpt-99", "gpt-98"))
    text = (await editor.custom_request("diff", uri=base)).text
    assert "- gpt-99\n+ gpt-98\n" in text
    assert "configs/news.yaml: agents `writer` and `editor`" in text
    of_child = await editor.custom_request("diff", uri=(root / "configs/sales.yaml").as_uri(), revision="main")
    assert "news.yaml" not in of_child.text
    assert "no revision `mian`" in (await editor.custom_request("diff", uri=base, revision="mian")).error
    assert "no known framework" in (await editor.custom_request("diff", uri=(root / "notes.yaml").as_uri())).error


async def test_the_editor_follows_the_baseline(editor, project):
    root = commit(project({"orx.yaml": SPEC_WITH_ERROR, "agent-config-ls.toml": 'baseline = "known.toml"\n'}).root)
    spec = root / "orx.yaml"
    await editor.start("neovim", [root])
    await editor.wait_for_problems({spec: ["unknown-agent"]})

    run(parse_arguments(["check", str(root), "--write-baseline", str(root / "known.toml")]))
    editor.report_disk_change(root / "known.toml")
    await editor.wait_for_problems({})
    editor.open(spec, f"colour: red\n{SPEC_WITH_ERROR}")
    await editor.wait_for_problems({spec: ["unknown-key"]})


async def test_closed_files_follow_what_git_ignores(editor, project):
    root = commit(project({".gitignore": "out/\n*.log\n"}).root)
    write_files(root, {"out/orx.yaml": SPEC_WITH_ERROR, "logs/a.log": "", "orx.yaml": SPEC_WITH_ERROR})
    await editor.start("neovim", [root])
    problems = {root / "orx.yaml": ["unknown-agent"]}
    await editor.wait_for_problems(problems)

    git(root, "add", "--force", "out/orx.yaml")
    editor.report_disk_change(root / ".git/index")
    problems[root / "out/orx.yaml"] = ["unknown-agent"]
    await editor.wait_for_problems(problems)

    # The folder held nothing but an ignored file.
    write_files(root, {"logs/orx.yaml": SPEC_WITH_ERROR, "out/new/orx.yaml": SPEC_WITH_ERROR})
    editor.report_disk_change(root / "logs/orx.yaml", root / "out/new/orx.yaml")
    await editor.wait_for_problems(problems | {root / "logs/orx.yaml": ["unknown-agent"]})

    write_files(root, {".git/info/exclude": "logs\n"})
    editor.report_disk_change(root / ".git/info/exclude")
    await editor.wait_for_problems(problems)
