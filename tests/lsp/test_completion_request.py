"""What a completion carries besides its text, for clients that can take it and for those that cannot."""

import pytest
from lsprotocol import types

from support.editor import Editor

SUGGEST = "editor.action.triggerSuggest"

# A client that lists no format gets plain text, which the test client takes for a breach of the protocol.
pytestmark = pytest.mark.filterwarnings("ignore:Client does not support documentation format")


@pytest.fixture
def connect(client):
    """A function that starts an editor with some capabilities."""

    async def start(capabilities):
        editor = Editor(client)
        await editor.start(capabilities)
        return editor

    return start


async def items_at_end(editor, path, text):
    """The completions at the end of a new file, by label."""
    uri = editor.open(path, text)
    completions = await editor.request("completion", uri, len(text))
    return {item.label: item for item in completions.items}


@pytest.mark.parametrize(
    ("capabilities", "command"),
    [
        ("visual-studio-code", SUGGEST),
        (types.ClientCapabilities(experimental={"commands": {"commands": [SUGGEST]}}), SUGGEST),
        (types.ClientCapabilities(experimental={"commands": ["other"]}), None),
        ("neovim", None),
    ],
)
async def test_a_key_reopens_the_list_only_in_a_client_that_has_the_command(connect, tmp_path, capabilities, command):
    editor = await connect(capabilities)
    items = await items_at_end(editor, tmp_path / "orx.yaml", "agents: {lead: {}}\n")
    assert getattr(items["main_agent"].command, "command", None) == command
    assert items["version"].command is None


@pytest.mark.parametrize(
    ("capabilities", "first_line", "text_format"),
    [
        ("visual-studio-code", "main_agent: ${1:assistant}", types.InsertTextFormat.Snippet),
        (types.ClientCapabilities(), "main_agent: assistant", None),
    ],
)
async def test_a_starter_is_a_snippet_where_the_client_takes_one(
    connect, tmp_path, capabilities, first_line, text_format
):
    starter = (await items_at_end(await connect(capabilities), tmp_path / "orx.yaml", ""))["New orxhestra spec"]
    assert starter.text_edit.new_text.splitlines()[0] == first_line
    assert starter.insert_text_format == text_format


async def test_a_fragment_comes_with_its_import(editor, project):
    path = project({".loops/a.yaml": ""}).root / ".loops/a.yaml"
    items = await items_at_end(editor, path, "import: [lib/cli.yaml]\nstates:\n  run:\n    fragment: ")
    (edit,) = items["shell_exit"].additional_text_edits
    assert (edit.range.start, edit.new_text) == (types.Position(0, 21), ", lib/common.yaml")


async def test_a_cut_list_of_models_is_asked_for_again_and_starts_with_those_in_use(connect, tmp_path):
    (tmp_path / "lllm.toml").touch()
    (tmp_path / "configs").mkdir()
    (tmp_path / "configs/local.yaml").write_text("global: {model_name: ollama/ours}\n")
    editor = await connect("visual-studio-code")
    editor.change_folders(added=[tmp_path])
    text = "global:\n  model_name: "
    completions = await editor.request("completion", editor.open(tmp_path / "configs/a.yaml", text), len(text))
    assert completions.is_incomplete
    assert min(completions.items, key=lambda item: item.sort_text).label == "ollama/ours"
