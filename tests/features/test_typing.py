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
from agent_config_ls.model.workspace import Workspace
from support.editor import SERVER, Editor, targets
from support.random_text import edited, seeds
from support.samples import EXAMPLES, SAMPLES, configs_in, fingerprint

EXAMPLE_FILES = [(name, file) for name, files in EXAMPLES.items() for file in configs_in(files)]


def ask_while_typing(workspace, path, text, offset):
    """Diagnostics, hover, definition and completion, with every range inside its file."""
    spans = [span for one in diagnose(workspace, path) or () for span in (one.span, *(at for at, _ in one.related))]
    if analysis := workspace.analysis(path):
        if found := hover(analysis, offset):
            assert markdown(found.blocks, path.parent, lambda span: None)
            assert found.span.path == path
            spans.append(found.span)
        spans += [span for link in navigation.definitions(analysis, offset) for span in link]
    assert all(0 <= span.start <= span.end <= len(span.source.text) for span in spans), text
    assert all(span.source.text == text for span in spans if span.path == path and span.end), text
    for item in complete(workspace, path, offset):
        start, end = item.insertion[:2]
        assert 0 <= start <= offset <= end <= len(text), (text, offset, item)
        assert "\n" not in text[start:end], (text, offset, item)


def ask_everything_else(workspace, path, offset):
    if analysis := workspace.analysis(path):
        spans = [*highlights(analysis, offset), *(one.span for one in navigation.outline(analysis))]
        spans += [hint.span for hint in inlay_hints(analysis, 0, len(analysis.source.text))]
        spans += [link.origin for link in navigation.document_links(analysis)]
        assert all(span.path == path and span.start <= span.end <= len(analysis.source.text) for span in spans)
        find_references(workspace, analysis, offset, with_definitions=True)
        navigation.implementations(workspace, analysis, offset)
        list(code_actions(workspace, analysis, 0, len(analysis.source.text)))
        with suppress(Unavailable):
            prepare_rename(workspace, analysis, offset)
        with suppress(Unavailable):
            assert mermaid(analysis.graph())
        for name in (None, *(symbol.name for symbol in analysis.symbols[:3])):
            with suppress(Unavailable):
                assert as_yaml(effective := analysis.checked_effective(name), path.parent) and as_json(effective)


def assert_equals_fresh(made, texts):
    fresh = Workspace(FRAMEWORKS, [made.root])
    for file, text in texts.items():
        fresh.edit(made.root / file, text)
    for path in (made.root / file for file in configs_in(made.files)):
        assert fingerprint(diagnose(made.workspace, path)) == fingerprint(diagnose(fresh, path)), (path, texts)


@pytest.mark.parametrize(("example", "file"), EXAMPLE_FILES)
def test_typing_an_example_one_character_at_a_time(project, example, file):
    made = project(EXAMPLES[example])
    path, whole = made.root / file, made.files[file]
    for length in range(len(whole) + 1):
        made.workspace.edit(path, whole[:length])
        ask_while_typing(made.workspace, path, whole[:length], length)
    assert_equals_fresh(made, {})


@pytest.mark.parametrize("seed", seeds(1))
@pytest.mark.parametrize("sample", SAMPLES)
def test_random_edits(project, sample, seed):
    """In buffers and on disk, to configs and to Python."""
    random, made = Random(f"{sample}/{seed}"), project(SAMPLES[sample])
    buffers = {}
    for _ in range(40 if sample in EXAMPLES else 8):
        file = random.choice([*made.files, *configs_in(made.files) * 3])
        text = edited(random, random.choice((made.files[file], buffers.get(file, made.files[file]))))
        if file not in buffers and random.random() < 0.2:
            made.write({file: text})
        else:
            made.workspace.edit(made.root / file, text)
            buffers[file] = text
        offset = random.randint(0, len(text))
        offset -= text[offset - 1 : offset + 1] == "\r\n"
        ask_while_typing(made.workspace, made.root / file, text, offset)
        ask_everything_else(made.workspace, made.root / file, offset)
        assert_equals_fresh(made, buffers)


@pytest_lsp.fixture(config=SERVER)
async def client(lsp_client: LanguageClient):
    yield
    await lsp_client.shutdown_session()


@pytest.mark.parametrize("profile", ["visual-studio-code", "neovim"])
async def test_random_edits_over_stdio_end_as_a_fresh_check(client, project, capfd, profile):
    editor, random = Editor(client), Random(profile)
    await editor.start(profile)
    for example, file in EXAMPLE_FILES:
        made = project(EXAMPLES[example])
        uri = editor.open(made.root / file)
        for _ in range(10):
            editor.change(uri, text := edited(random, made.files[file]))
            offset = random.randint(0, len(text))
            found, completions = await editor.ask("hover", uri, offset), await editor.ask("completion", uri, offset)
            ranges = [(uri, item.text_edit.range) for item in (completions.items[:2] if completions else ())]
            ranges += [*targets(await editor.ask("definition", uri, offset)), *([(uri, found.range)] if found else [])]
            assert all(editor.covered(*one) is not None for one in ranges if one[1].end != types.Position(0, 0))
        editor.change(uri, made.files[file])
        published = [(one.code, editor.covered(uri, one.range), one.message) for one in await editor.diagnostics(uri)]
        assert published == [(one.rule, one.span.text, one.message) for one in made.findings(file)]
        editor.close(uri)
    assert "Traceback" not in capfd.readouterr().err
