"""Our YAML reading against PyYAML's, our incremental parse against a full one, and our writing against both."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest
import yaml

from agent_config_ls.features.effective_config import as_yaml
from agent_config_ls.syntax.parsing import parse_document
from agent_config_ls.syntax.source import Source
from agent_config_ls.syntax.tree import Mapping, descendants
from agent_config_ls.syntax.yaml_splice import LiveYaml
from support.random_text import edited, seeds, yaml_document

REJECTED = object()


def ours(text):
    return parse_document(Source(Path("a.yaml"), text), "yaml")


def pyyaml(text):
    try:
        return yaml.safe_load(text)
    except (yaml.YAMLError, ValueError, AttributeError, LookupError):
        return REJECTED


def typed(value):
    """A form in which `1`, `1.0` and `True` differ, and the order of keys does not count."""
    if isinstance(value, dict):
        return {key: typed(item) for key, item in value.items()}
    return [typed(item) for item in value] if isinstance(value, list) else repr(value)


def layout(document):
    values = [
        (path, entry and entry.key.span.identity, node.span.identity)
        for path, entry, node in descendants(document.root)
    ]
    problems = [(problem.span.identity, problem.message) for problem in document.errors]
    nodes = [] if problems else [node.span.identity for node in document.nodes]
    return values, nodes, problems, [span.identity for span in document.unparsed_spans], typed(document.root.plain())


def texts(seed, edits):
    random = Random(seed)
    text = yaml_document(random)
    text = text.replace("\n", "\r\n") if seed % 5 == 0 else text
    yield text
    for _ in range(edits):
        yield edited(random, text)


@pytest.mark.parametrize("batch", seeds(4))
def test_verdict_and_value_are_pyyamls(batch):
    for seed in range(batch * 50, batch * 50 + 50):
        for text in texts(seed, edits=5):
            document, expected = ours(text), pyyaml(text)
            if not document.is_unread:
                assert document.has_errors == (expected is REJECTED), text
                assert document.has_errors or typed(document.root.plain()) == typed(expected), text


@pytest.mark.parametrize("batch", seeds(2))
def test_spans_lie_in_the_text_however_broken(batch):
    for seed in range(batch * 50, batch * 50 + 50):
        for text in texts(seed, edits=10):
            document = ours(text)
            spans = [node.span for node in document.nodes] + [problem.span for problem in document.errors]
            assert all(0 <= span.start <= span.end <= len(text) for span in spans), text


@pytest.mark.parametrize("batch", seeds(4))
def test_splicing_equals_parsing_afresh(batch):
    reused = Counter()
    for seed in range(batch * 40, batch * 40 + 40):
        random, live, valid = Random(seed), LiveYaml(), next(texts(seed, edits=0))
        root = live.read(Source(Path("a.yaml"), valid)).root
        for _ in range(20):
            text = edited(random, valid)
            fresh, updated = ours(text), live.read(Source(Path("a.yaml"), text))
            assert layout(updated) == layout(fresh), (valid, text)
            reused[fresh.has_errors] += updated.root is root
            if not fresh.has_errors:
                valid, root = text, updated.root
    assert reused[False] > 50
    assert reused[True] > 10


@pytest.mark.parametrize(
    ("valid", "typed_over"),
    [
        ("a: 1\nb: HERE\nc: 3\nd:\n|\n  text\n", "A: b"),
        ("!\na: 1\nb: HERE\n", "[2"),
        ("---a: 1\nb: 1\nc: HERE\nd: 3\n", "A: b"),
        ("a:\n- b:\n    c: 1\n    d: HERE\n    e: 3\n- &x 1\n- *x\n", "A: b"),
        ("a:\n  &x b: 1\n  c: 2\n  d: HERE\n  e: 3\n", "A: b"),
        ("a: |\n  HERE\n  \t\n", "text"),
        ("?\n  HERE\n", "a: 1"),
        ("a: 1 #\t\nb: {c: HERE, d: 2}\n", " "),
    ],
)
def test_splicing_equals_parsing_afresh_in_rare_layouts(valid, typed_over):
    live, text = LiveYaml(), valid.replace("HERE", typed_over)
    live.read(Source(Path("a.yaml"), valid))
    assert layout(live.read(Source(Path("a.yaml"), text))) == layout(ours(text))


@pytest.mark.parametrize("batch", seeds(2))
def test_standalone_yaml_reads_back_the_same(batch):
    for seed in range(batch * 40, batch * 40 + 40):
        for text in texts(seed, edits=2):
            document = ours(text)
            if not document.has_errors and isinstance(document.root, Mapping):
                assert typed(pyyaml(as_yaml(document.root, Path()))) == typed(document.root.plain()), text
