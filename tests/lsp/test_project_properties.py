"""Whatever a user does in a project, the published diagnostics come to equal a fresh `check` of the unsaved texts.

`PROJECT_SEEDS=50` runs more sessions than the two for each project.
"""

import asyncio
import contextlib
import io
import json
import os
import random
import shutil
import sys
from functools import partial
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

from agent_config_ls.cli.arguments import parse_arguments
from agent_config_ls.cli.commands import run
from support.editor import Editor
from support.random_user import EXAMPLES, RandomUser

PROJECTS = ["lllm", "orx", "little-loops", "crewai", "crewai-json"]
SEEDS = range(int(os.environ.get("PROJECT_SEEDS", "2")))
STEPS = 40
SEVERITIES = {1: "error", 2: "warning", 3: "info"}
# In a small project this has messages arrive in the middle of searches and requests, as they do in a large one.
PAUSING_AT_EVERY_STEP = """
from agent_config_ls.lsp import main, scheduler
from agent_config_ls.model import cells

cells._SECONDS_BEFORE_PAUSE = scheduler._SLICE_SECONDS = scheduler._QUIET_SECONDS = 0
main.serve()
"""


@pytest_lsp.fixture(config=pytest_lsp.ClientServerConfig([sys.executable, "-c", PAUSING_AT_EVERY_STEP]))
async def pausing_client(lsp_client: pytest_lsp.LanguageClient, capfd):
    """The same as `client`, for a server that pauses wherever it can."""
    yield
    await lsp_client.shutdown_session()
    assert " ERROR " not in capfd.readouterr().err


def fresh_check(editor, root, copy):
    """What `check` reports for a copy of the project in which the open files are saved."""
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(root, copy)
    open_names = []
    for uri, text in editor.texts.items():
        name = Path(to_fs_path(uri)).relative_to(root)
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).write_bytes(text.encode())
        open_names.append(str(name))
    output = io.StringIO()
    # An open file is checked even if git ignores it, as is one that is named.
    with contextlib.chdir(copy), contextlib.redirect_stdout(output), contextlib.redirect_stderr(io.StringIO()):
        run(parse_arguments(["check", "--format", "json", ".", *open_names]))
    fields = ("path", "line", "column", "end_line", "end_column", "severity", "rule", "message")
    return sorted(tuple(finding[field] for field in fields) for finding in json.loads(output.getvalue()))


def published(editor, root):
    """The editor's problems, in the form of `fresh_check`."""
    rows = []
    for uri, diagnostics in editor.problems().items():
        name = Path(to_fs_path(uri)).relative_to(root).as_posix()
        for diagnostic in diagnostics:
            start = diagnostic.range.start
            end = diagnostic.range.end
            place = (name, start.line + 1, start.character + 1, end.line + 1, end.character + 1)
            rows.append((*place, SEVERITIES[diagnostic.severity], diagnostic.code, diagnostic.message))
    return sorted(rows)


async def run_session(client, folder, name, seed, actions_per_step):
    """Have a user act on an example, and assert after each step that the editor comes to show what `check` reports."""
    root = folder / "edited/project"
    shutil.copytree(EXAMPLES / name, root)
    editor = Editor(client)
    # `check` counts columns in characters.
    capabilities = pytest_lsp.client_capabilities("neovim")
    capabilities.general.position_encodings = ["utf-32"]
    await editor.start(capabilities, [root])
    rng = random.Random(f"{name} {seed} {actions_per_step}")
    user = RandomUser(editor, root, name, rng)

    results = set()
    for _ in range(STEPS):
        for _ in range(actions_per_step):
            print(user.act())
            await asyncio.sleep(rng.choice([0, 0.002, 0.01]))
        expected = fresh_check(editor, root, folder / "saved/project")
        await editor.wait_for(partial(published, editor, root), expected)
        results.add(tuple(expected))
    assert len(results) > 1

    for answer in await asyncio.gather(*user.answers, return_exceptions=True):
        if isinstance(answer, Exception):
            assert isinstance(answer, JsonRpcException)
            assert answer.code in (types.LSPErrorCodes.RequestFailed, types.LSPErrorCodes.ContentModified)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", PROJECTS)
async def test_after_each_action_the_diagnostics_equal_a_fresh_check(client, tmp_path, name, seed):
    await run_session(client, tmp_path.resolve(), name, seed, actions_per_step=1)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", PROJECTS)
async def test_they_also_do_after_actions_that_interrupt_the_server(pausing_client, tmp_path, name, seed):
    await run_session(pausing_client, tmp_path.resolve(), name, seed, actions_per_step=3)
