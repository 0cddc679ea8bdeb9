"""Nothing that a user types breaks a feature, and a cached analysis always equals a fresh one."""

from contextlib import suppress
from random import Random

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import LanguageClient

from agent_config_ls.features import navigation
from agent_config_ls.features.code_actions import code_actions
from agent_config_ls.features.completion import complete
from agent_config_ls.features.diagnostics import diagnose
from agent_config_ls.features.effective_config import as_json, as_yaml
from agent_config_ls.features.hover import hover
from agent_config_ls.features.inlay_hints import inlay_hints
from agent_config_ls.features.markup import markdown
from agent_config_ls.features.mermaid import mermaid
from agent_config_ls.features.references import find_references, highlights
from agent_config_ls.features.rename import prepare_rename
from agent_config_ls.frameworks import FRAMEWORKS
from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.steps import finish
from agent_config_ls.model.workspace import Workspace
from support.editor import PROFILES, SERVER, Editor, Target, targets
from support.random_text import edited, seeds
from support.samples import EXAMPLES, SAMPLES, configs_in


def example_configs():
    """The name of the example and of the file, for every config in the examples."""
    configs = []
    for example, files in EXAMPLES.items():
        configs += [(example, file) for file in configs_in(files)]
    return configs


@pytest_lsp.fixture(config=SERVER)
async def client(lsp_client: LanguageClient):
    """A client of a new server that is not yet initialized."""
    yield
    await lsp_client.shutdown_session()


@pytest.mark.parametrize(("example", "file"), example_configs())
def test_typing_an_example_one_character_at_a_time(project, example, file):
    sample = project(EXAMPLES[example])
    path = sample.root / file
    complete_text = sample.files[file]
    for length in range(len(complete_text) + 1):
        text = complete_text[:length]
        sample.workspace.edit(path, text)
        check_keystroke_features(sample.workspace, path, text, offset=length)
    assert_equals_fresh_workspace(sample, buffers={})


@pytest.mark.parametrize("seed", seeds(1))
@pytest.mark.parametrize("name", SAMPLES)
def test_random_edits_to_configs_and_python_in_buffers_and_on_disk(project, name, seed):
    random = Random(f"{name}/{seed}")
    sample = project(SAMPLES[name])
    # A config is four times as likely to be edited as another file.
    weighted_files = list(sample.files) + configs_in(sample.files) * 3
    edit_count = 40 if name in EXAMPLES else 8
    buffers = {}
    for _ in range(edit_count):
        file = random.choice(weighted_files)
        path = sample.root / file
        original_text = sample.files[file]
        latest_text = buffers.get(file, original_text)
        text = edited(random, random.choice((original_text, latest_text)))
        if file not in buffers and random.random() < 0.2:
            sample.write({file: text})
        else:
            sample.workspace.edit(path, text)
            buffers[file] = text

        offset = random.randint(0, len(text))
        # No editor puts the cursor inside a line end.
        if text[offset - 1 : offset + 1] == "\r\n":
            offset -= 1
        check_keystroke_features(sample.workspace, path, text, offset)
        check_other_features(sample.workspace, path, offset)
        assert_equals_fresh_workspace(sample, buffers)


@pytest.mark.parametrize("profile", PROFILES)
async def test_random_edits_over_stdio_end_as_a_fresh_check(client, project, capfd, profile):
    random = Random(profile)
    editor = Editor(client)
    await editor.start(profile)
    for example, file in example_configs():
        sample = project(EXAMPLES[example])
        uri = editor.open(sample.root / file)
        for _ in range(10):
            text = edited(random, sample.files[file])
            editor.change(uri, text)
            await check_keystroke_requests(editor, uri, offset=random.randint(0, len(text)))

        editor.change(uri, sample.files[file])
        published = []
        for diagnostic in await editor.diagnostics(uri):
            published.append((diagnostic.code, editor.text_in(uri, diagnostic.range), diagnostic.message))
        assert published == [(finding.rule, finding.span.text, finding.message) for finding in sample.findings(file)]
        editor.close(uri)
    assert "Traceback" not in capfd.readouterr().err


def check_keystroke_features(workspace, path, text, offset):
    """Run diagnostics, hover, definition and completion, and assert that every span lies in its file's current text."""
    spans = []
    for finding in diagnose(workspace, path) or ():
        spans.append(finding.span)
        spans += [related.span for related in finding.related]

    analysis = workspace.analysis(path)
    if analysis is not None:
        answer = hover(analysis, offset)
        if answer is not None:
            assert markdown(answer.blocks, path.parent, lambda span: None)
            assert answer.span.path == path
            spans.append(answer.span)
        for link in navigation.definitions(analysis, offset):
            spans += [link.origin, link.target]

    for span in spans:
        assert 0 <= span.start <= span.end <= len(span.source.text), text
        # An empty span at the start stands for the file, and need not carry its text.
        if span.path == path and span.end > 0:
            assert span.source.text == text

    for item in complete(workspace, path, offset):
        insertion = item.insertion
        assert 0 <= insertion.start <= offset <= insertion.end <= len(text), (text, offset, item)
        assert "\n" not in text[insertion.start : insertion.end], (text, offset, item)


def check_other_features(workspace, path, offset):
    """Run the remaining features, which may refuse but not crash, and assert that their spans lie in the file."""
    analysis = workspace.analysis(path)
    if analysis is None:
        return
    length = len(analysis.source.text)

    spans = list(highlights(analysis, offset))
    spans += [symbol.span for symbol in navigation.outline(analysis)]
    spans += [hint.span for hint in inlay_hints(analysis, 0, length)]
    spans += [link.origin for link in navigation.document_links(analysis)]
    for span in spans:
        assert span.path == path
        assert span.start <= span.end <= length

    finish(find_references(workspace, analysis.path, offset, with_definitions=True))
    navigation.implementations(workspace, analysis, offset)
    list(code_actions(workspace, analysis, 0, length))
    with suppress(Unavailable):
        finish(prepare_rename(workspace, analysis.path, offset))
    with suppress(Unavailable):
        assert mermaid(analysis.graph())

    # None asks for the effective config of the entire file.
    names = [None] + [symbol.name for symbol in analysis.symbols[:3]]
    for name in names:
        with suppress(Unavailable):
            effective = analysis.checked_effective(name)
            assert as_yaml(effective, path.parent)
            assert as_json(effective)


async def check_keystroke_requests(editor, uri, offset):
    """Ask a running server for hover, completion and definition, and assert that each range lies in its document."""
    answer = await editor.request("hover", uri, offset)
    completions = await editor.request("completion", uri, offset)
    ranges = targets(await editor.request("definition", uri, offset))
    if answer is not None:
        ranges.append(Target(uri, answer.range))
    if completions is not None:
        ranges += [Target(uri, item.text_edit.range) for item in completions.items[:2]]
    for target in ranges:
        # An empty range at the start stands for a file or a folder, which need not be readable.
        if target.range.end != types.Position(0, 0):
            assert editor.text_in(target.uri, target.range) is not None


def assert_equals_fresh_workspace(sample, buffers):
    """Assert that every config has the findings that a workspace with an empty cache and these buffers gives it."""
    fresh = Workspace(FRAMEWORKS, [sample.root])
    for file, text in buffers.items():
        fresh.edit(sample.root / file, text)
    for file in configs_in(sample.files):
        path = sample.root / file
        assert fingerprints(sample.workspace, path) == fingerprints(fresh, path), (path, buffers)


def fingerprints(workspace, path):
    """All that a user sees of each finding in a file, in a form that compares across workspaces."""
    results = []
    for finding in diagnose(workspace, path) or ():
        related = [(span.identity, message) for span, message in finding.related]
        fixes = []
        for fix in finding.fixes:
            edits = [(edit.span.identity, edit.text) for edit in fix.edits]
            fixes.append((fix.title, edits))
        results.append((finding.rule, finding.severity, finding.span.identity, finding.message, related, fixes))
    return results
