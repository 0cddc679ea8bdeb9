"""The server answers in the client's own spelling of a URI."""

import re

import pytest
from lsprotocol import types
from pytest_lsp import client_capabilities

from support.command_line import TEAM
from support.editor import Editor, targets
from support.platforms import only_on_windows

_DRIVE = re.compile(r"^file:///(\w):")


def as_vs_code(uri):
    return _DRIVE.sub(lambda match: f"file:///{match[1].lower()}%3A", uri)


def with_small_drive(uri):
    return _DRIVE.sub(lambda match: match[0].lower(), uri)


def with_small_escapes(uri):
    return re.sub(r"%\w\w", lambda match: match[0].lower(), uri)


@pytest.mark.parametrize(
    "spelt",
    [
        with_small_escapes,
        pytest.param(as_vs_code, marks=only_on_windows),
        pytest.param(with_small_drive, marks=only_on_windows),
        pytest.param(str.lower, marks=only_on_windows),
    ],
)
@pytest.mark.parametrize("ending", ["", "/"])
async def test_a_closed_file_has_a_uri_under_that_of_its_workspace_folder(client, project, spelt, ending):
    files = TEAM | {"configs/a b.yaml": "base: gone\n"}
    root = project({f"É C#/{name}": text for name, text in files.items()}).root / "É C#"
    folder = spelt(root.as_uri())
    editor = Editor(client)
    folders = [types.WorkspaceFolder(folder + ending, "team")]
    await client.initialize_session(types.InitializeParams(client_capabilities("neovim"), workspace_folders=folders))

    await editor.wait_for(lambda: list(editor.problems()), [f"{folder}/configs/a%20b.yaml"])
    news = editor.open_uri(f"{folder}/configs/news.yaml", TEAM["configs/news.yaml"], "yaml")
    definitions = targets(await editor.request("definition", news, len("base: b")))
    assert [target.uri for target in definitions] == [f"{folder}/configs/base.yaml"]
