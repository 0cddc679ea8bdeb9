"""For every framework: a rename adds no finding and can be undone, and each quick fix does what it says."""

from collections import Counter
from random import Random

import pytest

from agent_config_ls.features.rename import rename
from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.findings import apply_edits
from support.project import assert_fixes_work
from support.random_text import seeds, slipped
from support.samples import SAMPLES, configs_in

NAMES = ["fresh_name", "neu_é", "名前", "X1", "with-dash"]
FRAMEWORKS = {"lllm": ("lllm",), "orx": ("orx",), "little-loops": ("ll-", "little-loops")}
RENAMED_KINDS = {
    "lllm": {"agent", "alias"},
    "orx": {"agent", "tool", "model", "skill"},
    "little-loops": {"state", "fragment"},
}


def samples_of(framework):
    return [files for name, files in SAMPLES.items() if name.startswith(FRAMEWORKS[framework])]


def places(made):
    return Counter((one.rule, one.severity, one.span.path, one.span.line) for one in made.findings())


@pytest.mark.parametrize("seed", seeds(1))
@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_renaming_any_symbol_and_back(project, framework, seed):
    random, renamed = Random(seed), set()
    for files in samples_of(framework):
        made = project(
            {name: text.replace("\n", "\r\n") for name, text in files.items()} if random.random() < 0.3 else files
        )
        before = places(made)
        symbols = [
            (one.kind, one.name, one.span)
            for analysis in made.workspace.analyses()
            for one in analysis.symbols
            if not one.is_file
        ]
        for kind, old, (source, start, _) in symbols:
            path, new = source.path, random.choice(NAMES)
            try:
                edits = rename(made.workspace, made.workspace.analysis(path), start, new)
            except Unavailable:
                continue
            renamed.add(kind)
            earlier = [edit for edit in edits if edit.span.path == path and edit.span.start < start]
            start = len(apply_edits(source.text[:start], earlier))
            with made.temporary_text(texts := made.texts_after(edits)):
                assert not places(made) - before, (old, new, texts)
                restored = made.texts_after(rename(made.workspace, made.workspace.analysis(path), start, old))
            assert restored == {file: made.files[file] for file in texts}, (old, new)
    assert renamed >= RENAMED_KINDS[framework]


@pytest.mark.parametrize("seed", seeds(2))
@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_each_quick_fix_removes_its_finding(project, framework, seed):
    random, tried = Random(seed), 0
    for files in samples_of(framework):
        made = project(files)
        for _ in range(3):
            file = random.choice(configs_in(files))
            made.write({**files, file: slipped(random, files[file])})
            tried += assert_fixes_work(made)
    assert tried > 40
