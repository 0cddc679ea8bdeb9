"""The commands and the workflow of docs/adopting.md, as they are written there."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import yaml

from support.command_line import replace_in
from support.git import commit, git
from support.platforms import needs_sh

REPOSITORY = Path(__file__).parents[2]
PAGE = (REPOSITORY / "docs/adopting.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```$", PAGE, re.M | re.S)


def shell(command, folder, **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path} | variables
    return subprocess.run(
        ["sh", "-ec", command], cwd=folder, env=environment, capture_output=True, text=True, check=False
    )


@needs_sh
def test_a_team_with_old_mistakes_gets_annotations_and_a_summary_for_new_ones(tmp_path):
    root = tmp_path / "team"
    for example in ("lllm", "orx-mistakes", "crewai-mistakes"):
        shutil.copytree(REPOSITORY / "examples" / example, root / example)
    commit(root, {"shop/orx.yaml": "version: 1.0\nmain_agent: lead\nagents: {lead: {}}\n"})
    git(root, "config", "user.name", "Test")
    git(root, "config", "user.email", "test@example.com")
    results = [shell(command, root) for block in blocks("sh") for command in block.splitlines()]
    assert [result.returncode for result in results] == [0, 1, 1, 1, 0, 0, 0, 0, 0, 0]

    git(root, "switch", "--quiet", "--create", "proposal")
    replace_in(root / "lllm/configs/default.yaml", "max_completion_tokens: 4000", "max_completion_tokens: 10")
    replace_in(root / "shop/orx.yaml", "main_agent: lead", "main_agent: laed")
    commit(root)
    git(root, "switch", "--quiet", "main")
    git(root, "merge", "--quiet", "--no-ff", "--no-edit", "proposal")

    (workflow,) = map(yaml.safe_load, blocks("yaml"))
    checkout, *_, summarise, check = workflow["jobs"]["check"]["steps"]
    runner = tmp_path / "runner"
    git(root, "clone", "--quiet", "--depth", checkout["with"]["fetch-depth"], root.as_uri(), runner)
    summary = tmp_path / "summary.md"
    assert shell(summarise["run"], runner, GITHUB_STEP_SUMMARY=str(summary)).returncode == 0
    assert "- 4000\n+ 10\n" in summary.read_text()
    assert "agents `writer` and `editor`" in summary.read_text()

    result = shell(check["run"], runner)
    assert result.returncode == 1
    (annotation,) = result.stdout.splitlines()
    assert annotation.startswith("::error file=shop/orx.yaml,line=2,")
