"""Our YAML reading against PyYAML's, our incremental parse against a full one, and our writing against both."""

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

pytestmark = pytest.mark.usefixtures("each_yaml_parser")

REJECTED = object()
# Where parsers differ: indicators, brackets, tags, escapes, directives and rare white space.
PIECES = [
    *":-[]{},#'\"&*!|>?%@`+<.=\\ \n\r\t\x85\u2028\ufeffab01é🎉",
    *(": ", ", ", "? ", "! ", "\n  ", "\n- ", "\r\n", "&a ", "*a", "!!str", "---", "...", "\\/", "\\x", "\\U", "a: "),
    *("%YAML 1.2\n", "%YAML 1.1\n", "%TAG ! x\n"),
]
FRAMES = ["\n%s", "a: %s\n", "- %s\n", "a: [%s]\n", "a: {%s}\n", "a: [b%s]", "{a%s}", "a: |%s\n b\n", 'a: "%s"']


def source_of(text):
    """A YAML file with this text."""
    return Source(Path("a.yaml"), text)


def parse_fully(text):
    """Our document for a text, with nothing reused from an earlier parse."""
    return parse_document(source_of(text), "yaml")


def load_with_pyyaml(text):
    """PyYAML's value for a text, or `REJECTED` if it raises."""
    try:
        return yaml.safe_load(text)
    except (yaml.YAMLError, ValueError, AttributeError, LookupError):
        return REJECTED


def comparable(value):
    """A form of a value in which `1`, `1.0` and `True` differ, and the order of keys does not count."""
    if isinstance(value, dict):
        return {key: comparable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [comparable(item) for item in value]
    return repr(value)


def fingerprint(document):
    """The spans, errors and value of a document, in a form that compares across parses."""
    key_spans = []
    value_spans = []
    for path, entry, node in descendants(document.root):
        if entry is not None:
            key_spans.append((path, entry.key.span.identity))
        value_spans.append((path, node.span.identity))
    parts = {
        "key spans": key_spans,
        "value spans": value_spans,
        "errors": [(error.span.identity, error.message) for error in document.errors],
        "unparsed spans": [span.identity for span in document.unparsed_spans],
        "value": comparable(document.root.plain()),
    }
    if not document.errors:
        parts["node spans"] = [node.span.identity for node in document.nodes]
    return parts


def assert_read_like_pyyaml(text):
    """Asserts that we reject a text if PyYAML does, and else read its value."""
    document = parse_fully(text)
    expected = load_with_pyyaml(text)
    if document.is_unread:
        return
    assert document.has_errors == (expected is REJECTED), text
    if not document.has_errors:
        assert comparable(document.root.plain()) == comparable(expected), text


def seeds_in(batch, size):
    """The seeds of one batch. A test case tries many, as one seed takes little time."""
    return range(batch * size, (batch + 1) * size)


def document_and_edits(seed, edits):
    """A random document, then that many texts that are each one edit from it. Every fifth seed has CRLF line ends."""
    random = Random(seed)
    text = yaml_document(random)
    if seed % 5 == 0:
        text = text.replace("\n", "\r\n")
    yield text
    for _ in range(edits):
        yield edited(random, text)


@pytest.mark.parametrize("batch", seeds(4))
def test_we_accept_what_pyyaml_accepts_and_read_the_same_value(batch):
    for seed in seeds_in(batch, size=50):
        for text in document_and_edits(seed, edits=5):
            assert_read_like_pyyaml(text)


@pytest.mark.parametrize("seed", seeds(2))
def test_we_also_do_in_a_jumble_of_punctuation(seed):
    random = Random(seed)
    for _ in range(1500):
        pieces = random.choices(PIECES, k=random.randint(1, 6))
        assert_read_like_pyyaml(random.choice(FRAMES) % "".join(pieces))


@pytest.mark.parametrize(
    "text",
    [
        "a: [pkg.tools:search]",
        "a: [b:]",
        "a: {b:, c: 1}",
        "a: [http://example.com/a?b=c]",
        "a: {b: [c], d: Why? Because}",
        "a: [? ]",
        "a: [? : b]",
        "a: [!!str, b]",
    ],
)
def test_we_also_do_where_a_c_parser_does_not(text):
    assert_read_like_pyyaml(text)


def test_a_question_outside_brackets_or_in_quotes_needs_no_slow_parser():
    assert not parse_fully("a: [b, 'Why? So']\nc: Why? Because!\n# Really?\nd: {e: 1}\n").needed_slow_parser


def test_nesting_past_the_limit_of_libyaml_is_past_ours():
    assert [error.rule for error in parse_fully("a: " + "[" * 5000).errors] == ["limit-exceeded"]


@pytest.mark.parametrize("batch", seeds(2))
def test_spans_lie_in_the_text_however_broken(batch):
    for seed in seeds_in(batch, size=50):
        for text in document_and_edits(seed, edits=10):
            document = parse_fully(text)
            spans = [node.span for node in document.nodes]
            spans += [error.span for error in document.errors]
            assert all(0 <= span.start <= span.end <= len(text) for span in spans), text


@pytest.mark.parametrize("batch", seeds(4))
def test_splicing_equals_a_full_parse(batch):
    valid_splices = 0
    broken_splices = 0
    for seed in seeds_in(batch, size=40):
        random = Random(seed)
        live = LiveYaml()
        (valid_text,) = document_and_edits(seed, edits=0)
        root = live.read(source_of(valid_text)).root
        for _ in range(20):
            text = edited(random, valid_text)
            expected = parse_fully(text)
            updated = live.read(source_of(text))
            assert fingerprint(updated) == fingerprint(expected), (valid_text, text)

            was_spliced = updated.root is root
            if was_spliced and expected.has_errors:
                broken_splices += 1
            elif was_spliced:
                valid_splices += 1
            if not expected.has_errors:
                valid_text = text
                root = updated.root
    # The comparison would also hold if every edit fell back on a full parse.
    assert valid_splices > 50
    assert broken_splices > 10


@pytest.mark.parametrize(
    ("valid_text", "replacement"),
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
def test_splicing_equals_a_full_parse_in_rare_layouts(valid_text, replacement):
    live = LiveYaml()
    live.read(source_of(valid_text))
    text = valid_text.replace("HERE", replacement)
    updated = live.read(source_of(text))
    assert fingerprint(updated) == fingerprint(parse_fully(text))


@pytest.mark.parametrize("batch", seeds(2))
def test_the_yaml_that_we_write_reads_back_the_same(batch):
    for seed in seeds_in(batch, size=40):
        for text in document_and_edits(seed, edits=2):
            document = parse_fully(text)
            if document.has_errors or not isinstance(document.root, Mapping):
                continue
            read_back = load_with_pyyaml(as_yaml(document.root, Path()))
            assert comparable(read_back) == comparable(document.root.plain()), text
