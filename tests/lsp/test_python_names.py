"""References and rename in a Python file that is no config, beside Python's own server."""

from lsprotocol import types

from support.editor import text_edits

FILES = {
    "orx.yaml": "main_agent: a\nagents:\n  a: {tools: [{function: shop.find}]}\n",
    "shop.py": "# 🎉\nasync def find(order: str): return helper(order)\ndef helper(order): ...\n",
}
CONTEXT = types.ReferenceContext(include_declaration=False)


async def test_a_function_that_a_config_names(editor, project):
    root = project(FILES).root
    spec = (root / "orx.yaml").as_uri()
    python = editor.open(root / "shop.py")
    offset = FILES["shop.py"].index("find")

    assert [use.uri for use in await editor.request("references", python, offset, context=CONTEXT)] == [spec]
    assert editor.text_in(python, await editor.request("prepareRename", python, offset)) == "find"
    edits = text_edits(await editor.request("rename", python, offset, new_name="seek"))
    assert editor.text_after(python, edits[python]) == FILES["shop.py"].replace("find", "seek")
    assert editor.text_after(spec, edits[spec]) == FILES["orx.yaml"].replace("find", "seek")

    move = types.FileRename(python, (root / "desk/orders.py").as_uri())
    edits = text_edits(await editor.client.workspace_will_rename_files_async(types.RenameFilesParams([move])))
    assert "desk.orders.find" in editor.text_after(spec, edits[spec])


async def test_any_other_name_gets_no_answer(editor, project):
    python = editor.open(project(FILES).root / "shop.py")
    offset = FILES["shop.py"].index("helper")
    assert await editor.request("references", python, offset, context=CONTEXT) is None
    assert await editor.request("prepareRename", python, offset) is None
    assert await editor.request("rename", python, offset, new_name="aide") is None
