"""The acceptance cases, over stdio, as VS Code and as Neovim. `cases/README.md` has their format."""

import json
import tomllib
from pathlib import Path

import pytest
import pytest_asyncio
from lsprotocol import types
from lsprotocol.types import DiagnosticSeverity

from agent_config_ls.features.effective_config import as_json
from support.editor import PROFILES, SERVER, Editor, targets, text_edits
from support.marked import parse
from support.project import Project, assert_fixes_work

CASES = sorted((Path(__file__).parents[1] / "cases").glob("*/*.txt"))
# The severities that satisfy each word in a case.
SEVERITIES = {
    "error": {DiagnosticSeverity.Error},
    "warning": {DiagnosticSeverity.Warning},
    "info": {DiagnosticSeverity.Information, DiagnosticSeverity.Hint},
    "hint": {DiagnosticSeverity.Information, DiagnosticSeverity.Hint},
}
# The tables of a header whose entries name a mark under `at`.
TABLES_WITH_MARKS = ("problem", "definition", "references", "hover", "completion")

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module", params=PROFILES)
async def editor(request):
    """One editor and server for all the cases of a profile, since a start takes longer than a case."""
    editor = Editor(await SERVER.start())
    await editor.start(request.param)
    yield editor
    await editor.client.shutdown_session()
    await editor.client.stop()


@pytest.mark.parametrize("path", CASES, ids=lambda path: f"{path.parent.name}/{path.stem}")
async def test_case(editor, tmp_path, path):
    text = path.read_text(encoding="utf-8")
    header = tomllib.loads(parse(text).header)
    marked = parse(text, crlf=header.get("crlf", False))
    sample = Project(tmp_path.resolve(), marked.files, marked.marks, bom=header.get("bom", False))

    editor.change_folders(added=[sample.root])
    uris = {file: editor.open(sample.root / file) for file in files_to_open(sample, header)}
    try:
        await OpenCase(editor, sample, uris).check(header)
    finally:
        for uri in uris.values():
            editor.close(uri)
        editor.change_folders(removed=[sample.root])
    assert_fixes_work(sample)


def files_to_open(sample, header):
    """The files that a case lists under `open`, or else under `resolved`, and then those that it asks about."""
    resolved_files = [entry["file"] for entry in header.get("resolved", [])]
    files = list(header.get("open", resolved_files))
    for table in TABLES_WITH_MARKS:
        for entry in header.get(table, []):
            files.append(sample.mark(entry["at"]).file)
    return list(dict.fromkeys(files))


class OpenCase:
    """A case whose files are open in an editor. `uris` has the URI of each open file."""

    def __init__(self, editor, sample, uris):
        self.editor = editor
        self.sample = sample
        self.uris = uris

    async def check(self, header):
        """Assert everything that the case's header expects."""
        await self._check_problems(header)
        for entry in header.get("definition", []):
            await self._check_definition(entry)
        for entry in header.get("references", []):
            await self._check_references(entry)
        for entry in header.get("hover", []):
            await self._check_hover(entry)
        for entry in header.get("completion", []):
            await self._check_completion(entry)
        for entry in header.get("resolved", []):
            self._check_resolved(entry)

    async def _check_problems(self, header):
        diagnostics_by_file = {}
        for file, uri in self.uris.items():
            if self.sample.analysis(file) is not None:
                diagnostics_by_file[file] = await self.editor.diagnostics(uri)

        expected = []
        for entry in header.get("problem", []):
            expected += await self._check_problem(entry, diagnostics_by_file)

        # An unfinished buffer may have other problems too.
        if header["runtime"] == "typing":
            return
        for diagnostics in diagnostics_by_file.values():
            for diagnostic in diagnostics:
                if diagnostic.severity <= DiagnosticSeverity.Warning:
                    assert diagnostic in expected

    async def _check_problem(self, entry, diagnostics_by_file):
        """Assert that a problem is reported. Returns the diagnostics of its severity on its lines."""
        mark = self.sample.mark(entry["at"])
        first_line = self._line(mark.file, mark.start)
        last_line = self._line(mark.file, mark.end)
        matching = []
        for diagnostic in diagnostics_by_file[mark.file]:
            is_on_lines = diagnostic.range.start.line <= last_line and diagnostic.range.end.line >= first_line
            if is_on_lines and diagnostic.severity in SEVERITIES[entry["severity"]]:
                matching.append(diagnostic)

        says = entry.get("says", [])
        phrases = [says] if isinstance(says, str) else says
        assert any(contains_all(diagnostic.message, phrases) for diagnostic in matching), diagnostics_by_file
        if "fix" in entry:
            inserted_texts = []
            for diagnostic in matching:
                inserted_texts += await self._texts_inserted_by_fixes(self.uris[mark.file], diagnostic)
            assert any(entry["fix"] in text for text in inserted_texts), inserted_texts
        return matching

    async def _check_definition(self, entry):
        lines = target_lines(await self._request_inside_mark("definition", entry))
        if "to" in entry:
            assert self._marked_line(entry["to"]) in lines
        else:
            assert (self.sample.root / entry["to_file"]).as_uri() in [uri for uri, _ in lines]

    async def _check_references(self, entry):
        context = types.ReferenceContext(include_declaration=True)
        lines = target_lines(await self._request_inside_mark("references", entry, context=context))
        assert {self._marked_line(name) for name in entry["finds"]} <= lines

    async def _check_hover(self, entry):
        hover = await self._request_inside_mark("hover", entry)
        # Links hold the name of the temporary folder, which could contain a phrase by accident.
        text = hover.contents.value.replace(self.sample.root.as_uri(), "")
        assert [phrase for phrase in entry.get("shows", []) if phrase not in text] == [], text
        assert [phrase for phrase in entry.get("hides", []) if phrase in text] == [], text

    async def _check_completion(self, entry):
        mark = self.sample.mark(entry["at"])
        completions = await self.editor.request("completion", self.uris[mark.file], mark.end)
        labels = {item.label for item in completions.items}
        assert set(entry.get("offers", [])) <= labels
        assert labels.isdisjoint(entry.get("never", []))

    def _check_resolved(self, entry):
        effective = self.sample.analysis(entry["file"]).checked_effective(entry.get("agent"))
        value = value_at(json.loads(as_json(effective)), entry["path"])
        expected = json.loads(entry["value"])
        assert value == expected
        # Python takes `True` and `1` for equal.
        assert isinstance(value, bool) == isinstance(expected, bool)

    async def _texts_inserted_by_fixes(self, uri, diagnostic):
        texts = []
        for action in await self.editor.code_actions(uri, diagnostic):
            for edits in text_edits(action.edit).values():
                texts += [edit.new_text for edit in edits]
        return texts

    async def _request_inside_mark(self, name, entry, **fields):
        mark = self.sample.mark(entry["at"])
        return await self.editor.request(name, self.uris[mark.file], mark.inside, **fields)

    def _marked_line(self, name):
        """The URI and the line where a mark starts."""
        mark = self.sample.mark(name)
        uri = (self.sample.root / mark.file).as_uri()
        return uri, self._line(mark.file, mark.start)

    def _line(self, file, offset):
        return self.sample.files[file].count("\n", 0, offset)


def contains_all(text, phrases):
    """Whether every phrase is in the text."""
    return all(phrase in text for phrase in phrases)


def target_lines(answer):
    """The URI and the first line of each location in an answer."""
    return {(target.uri, target.range.start.line) for target in targets(answer)}


def value_at(value, dotted_path):
    """The part of a JSON value at a path such as `tools.0.name`. An empty path gives the value itself."""
    keys = [key for key in dotted_path.split(".") if key]
    for key in keys:
        if isinstance(value, list):
            key = int(key)
        value = value[key]
    return value
