"""For every framework: a rename adds no finding and can be undone, and each quick fix does what it says."""

from collections import Counter
from random import Random

import pytest

from agent_config_ls.features.rename import rename
from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.findings import apply_edits
from agent_config_ls.model.steps import finish
from support.project import assert_fixes_work
from support.random_text import seeds, with_mistake
from support.samples import SAMPLES, configs_in

NEW_NAMES = ["fresh_name", "neu_é", "名前", "X1", "with-dash"]
# How the names of each framework's samples start.
SAMPLE_PREFIXES = {
    "lllm": ("lllm",),
    "orx": ("orx",),
    "little-loops": ("ll-", "little-loops"),
    "crewai-json": ("crewai-json",),
}
RENAMEABLE_KINDS = {
    "lllm": {"agent", "alias"},
    "orx": {"agent", "tool", "model", "skill"},
    "little-loops": {"state", "fragment"},
    "crewai-json": {"task", "input"},
}


@pytest.mark.parametrize("seed", seeds(1))
@pytest.mark.parametrize("framework", SAMPLE_PREFIXES)
def test_renaming_any_symbol_adds_no_finding_and_can_be_undone(project, framework, seed):
    random = Random(seed)
    renamed_kinds = set()
    for files in samples_of(framework):
        if random.random() < 0.3:
            files = {name: text.replace("\n", "\r\n") for name, text in files.items()}
        sample = project(files)
        findings_before = finding_counts(sample)
        for kind, old_name, span in symbols_in(sample):
            new_name = random.choice(NEW_NAMES)
            try:
                edits = rename_at(sample, span.path, span.start, new_name)
            except Unavailable:
                continue
            renamed_kinds.add(kind)

            new_start = start_after_edits(span, edits)
            renamed_texts = sample.texts_after(edits)
            with sample.temporary_text(renamed_texts):
                new_findings = finding_counts(sample) - findings_before
                assert not new_findings, (old_name, new_name, renamed_texts)
                restored_texts = sample.texts_after(rename_at(sample, span.path, new_start, old_name))
            assert restored_texts == {file: files[file] for file in renamed_texts}, (old_name, new_name)
    assert renamed_kinds >= RENAMEABLE_KINDS[framework]


@pytest.mark.parametrize("seed", seeds(2))
@pytest.mark.parametrize("framework", SAMPLE_PREFIXES)
def test_each_quick_fix_removes_its_finding(project, framework, seed):
    random = Random(seed)
    fixes_tried = 0
    for files in samples_of(framework):
        sample = project(files)
        for _ in range(3):
            file = random.choice(configs_in(files))
            sample.write(files | {file: with_mistake(random, files[file])})
            fixes_tried += assert_fixes_work(sample, allows_refusals=True)
    assert fixes_tried > 40


def samples_of(framework):
    """The files of each example and acceptance case of a framework."""
    return [files for name, files in SAMPLES.items() if name.startswith(SAMPLE_PREFIXES[framework])]


def finding_counts(sample):
    """How many findings of each rule and severity each line has. A rename may change their columns and messages."""
    return Counter(
        (finding.rule, finding.severity, finding.span.path, finding.span.line) for finding in sample.findings()
    )


def symbols_in(sample):
    """The kind, name and span of every symbol that is not a file, as they are before any edit."""
    symbols = []
    for analysis in sample.analyses():
        for symbol in analysis.symbols:
            if not symbol.is_file:
                symbols.append((symbol.kind, symbol.name, symbol.span))
    return symbols


def rename_at(sample, path, offset, new_name):
    """The edits that rename the symbol at an offset."""
    return finish(rename(sample.workspace, path, offset, new_name)).edits


def start_after_edits(span, edits):
    """The offset at which a span starts once the edits above it are applied."""
    edits_above = [edit for edit in edits if edit.span.path == span.path and edit.span.start < span.start]
    return len(apply_edits(span.source.text[: span.start], edits_above))
