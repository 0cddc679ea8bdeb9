"""The acceptance cases, over stdio, as VS Code and as Neovim. `cases/README.md` has their format."""

import json
import tomllib
from pathlib import Path

import pytest
import pytest_asyncio
from lsprotocol import types

from agent_config_ls.features.effective_config import as_json
from support.editor import SERVER, Editor, targets, text_edits
from support.marked import parse
from support.project import Project, assert_fixes_work

CASES = sorted((Path(__file__).parents[1] / "cases").glob("*/*.txt"))
SEVERITIES = {"error": {1}, "warning": {2}, "info": {3, 4}, "hint": {3, 4}}
REQUESTS = ("problem", "definition", "references", "hover", "completion")

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module", params=["visual-studio-code", "neovim"])
async def editor(request):
    editor = Editor(await SERVER.start())
    await editor.start(request.param)
    yield editor
    await editor.client.shutdown_session()
    await editor.client.stop()


@pytest.mark.parametrize("path", CASES, ids=lambda path: f"{path.parent.name}/{path.stem}")
async def test_case(editor, tmp_path, path):
    text = path.read_text(encoding="utf-8")
    header = tomllib.loads(parse(text).header)
    _, files, marks = parse(text, crlf=header.get("crlf", False))
    project = Project(tmp_path.resolve(), files, marks, bom=header.get("bom", False))
    asked = [project.mark(entry["at"]).file for kind in REQUESTS for entry in header.get(kind, [])]
    opened = dict.fromkeys([*header.get("open", [entry["file"] for entry in header.get("resolved", [])]), *asked])
    editor.change_folders(added=[project.root])
    uris = {file: editor.open(project.root / file) for file in opened}
    try:
        case = Case(editor, project, uris)
        await case.errors(header.get("problem", []), are_all=header["runtime"] != "typing")
        for kind in (*REQUESTS[1:], "resolved"):
            for entry in header.get(kind, []):
                await getattr(case, kind)(entry)
    finally:
        for uri in uris.values():
            editor.close(uri)
        editor.change_folders(removed=[project.root])
    assert_fixes_work(project)


class Case:
    def __init__(self, editor, project, uris):
        self.editor, self.project, self.uris = editor, project, uris

    async def problems(self, entries, are_all):
        ours = {file: uri for file, uri in self.uris.items() if self.project.analysis(file)}
        found = {file: await self.editor.diagnostics(uri) for file, uri in ours.items()}
        expected = []
        for entry in entries:
            mark = self.project.mark(entry["at"])
            first, last = (self.line(mark.file, offset) for offset in (mark.start, mark.end))
            near = [one for one in found[mark.file] if one.range.start.line <= last and one.range.end.line >= first]
            matching = [one for one in near if one.severity in SEVERITIES[entry["severity"]]]
            assert any(all(word in one.message for word in entry.get("says", [])) for one in matching), found
            if "fix" in entry:
                texts = [text for one in matching for text in await self.fix_texts(self.uris[mark.file], one)]
                assert any(entry["fix"] in text for text in texts), texts
            expected += matching
        if are_all:
            assert [one for group in found.values() for one in group if one.severity <= 2 and one not in expected] == []

    async def fix_texts(self, uri, diagnostic):
        context = types.CodeActionContext([diagnostic])
        actions = await self.editor.ask("codeAction", uri, range=diagnostic.range, context=context)
        return [edit.new_text for action in actions for edits in text_edits(action.edit).values() for edit in edits]

    async def definition(self, entry):
        places = await self.places("definition", entry)
        if "to" in entry:
            assert self.place(entry["to"]) in places
        else:
            assert (self.project.root / entry["to_file"]).as_uri() in [uri for uri, _ in places]

    async def references(self, entry):
        places = await self.places("references", entry, context=types.ReferenceContext(include_declaration=True))
        assert set(map(self.place, entry["finds"])) <= places

    async def hover(self, entry):
        text = (await self.ask("hover", entry)).contents.value.replace(self.project.root.as_uri(), "")
        assert [word for word in entry.get("shows", []) if word not in text] == [], text
        assert [word for word in entry.get("hides", []) if word in text] == [], text

    async def completion(self, entry):
        labels = {item.label for item in (await self.ask("completion", entry)).items}
        assert set(entry.get("offers", [])) <= labels
        assert not set(entry.get("never", [])) & labels

    async def resolved(self, entry):
        value = json.loads(as_json(self.project.analysis(entry["file"]).checked_effective(entry.get("agent"))))
        for key in filter(None, entry["path"].split(".")):
            value = value[int(key) if isinstance(value, list) else key]
        wanted = json.loads(entry["value"])
        assert (value, isinstance(value, bool)) == (wanted, isinstance(wanted, bool))

    async def ask(self, method, entry, **more):
        mark = self.project.mark(entry["at"])
        return await self.editor.ask(
            method, self.uris[mark.file], mark.end if method == "completion" else mark.inside, **more
        )

    async def places(self, method, entry, **more):
        return {(uri, range_.start.line) for uri, range_ in targets(await self.ask(method, entry, **more))}

    def place(self, name):
        mark = self.project.mark(name)
        return (self.project.root / mark.file).as_uri(), self.line(mark.file, mark.start)

    def line(self, file, offset):
        return self.project.files[file].count("\n", 0, offset)
