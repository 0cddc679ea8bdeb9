"""Parsing YAML, JSON and TOML: spans, syntax errors, and what is still understood around an error."""

from pathlib import Path

import pytest

from agent_config_ls.syntax.parsing import parse_document
from agent_config_ls.syntax.repairs.causes import explained_errors
from agent_config_ls.syntax.source import Source
from support.marked import parse

pytestmark = pytest.mark.usefixtures("each_yaml_parser")


def parse_marked(language, text):
    """The document for one file's marked text, and its marks."""
    marked = parse(f"-- a --\n{text}")
    source = Source(Path("a"), marked.files["a"])
    return parse_document(source, language), marked.marks


@pytest.mark.parametrize(
    ("language", "text", "phrase", "understood"),
    [
        ("yaml", 'a: 1\nb: ⟨:"⟩open\nc: 2\n', "never closed", {"a": 1, "b": "open", "c": 2}),
        ("yaml", "a: ⟨:[⟩1, 2\nb: 3\n", "`]` is missing", {"a": [1, 2], "b": 3}),
        ("yaml", "a:\n  b: 1\n  ⟨:c⟩\n  d: 2\n", "needs a `:`", {"a": {"b": 1, "c": None, "d": 2}}),
        ("yaml", "a:\n⟨:\t⟩b: 1\nc: 2\n", "tab", {"c": 2}),
        ("yaml", "a:⟨:\t⟩1\nc: 2\n", "tab", {"c": 2}),
        ("yaml", "a: A⟨::⟩ b\nc: 2\n", "Quote the value", {"c": 2}),
        ("yaml", "a:\n  &x\n  b: 1\n  d: A⟨::⟩ b\nc: 2\n", "Quote the value", {"c": 2}),
        ("yaml", "a:\n|\n  text\nb: A⟨::⟩ b\nc: 2\n", "Quote the value", {"c": 2}),
        ("yaml", "a:⟨:\u00a0⟩1\nc: 2\n", "no-break space", {"c": 2}),
        ("yaml", "c: 2\na⟨:：⟩1\nd: 3\n", "fullwidth colon", {"c": 2}),
        ("yaml", "a: |\n  注意：x\nb: A⟨::⟩ b\nc: 2\n", "Quote the value", {"c": 2}),
        ("yaml", "⟨:`⟩``yaml\nc: 2\n```\n", "code fence", {"c": 2}),
        ("yaml", "a: ⟨:*⟩none\nc: 2\n", "No anchor `&none`", {"c": 2}),
        ("yaml", "a: &x 1\nb: ⟨:&⟩x 2\n", "defined twice", {"a": 1, "b": 2}),
        ("yaml", "a: !ENV ⟨:K⟩EY\nc: 2\n", "`!ENV`", {"c": 2}),
        ("yaml", "a: 1\n⟨:-⟩--\nb: 2\n", "second YAML document", {"a": 1}),
        ("yaml", "a: ⟨:=⟩\nc: 2\n", "lone `=`", {"c": 2}),
        ("yaml", "a: {⟨:{⟩ name }}\nc: 2\n", "quote it", {"c": 2}),
        ("json", '{"a": 1⟨:,⟩}', "no comma", {"a": 1}),
        ("json", '{\n  ⟨:/⟩/ note\n  "a": 1\n}', "no comments", {"a": 1}),
        ("json", '{"a": 1 ⟨:"⟩b": 2}', "`,`", {"a": 1, "b": 2}),
        ("json", '{"é🎉": ⟨:"⟩open\n, "b": 2}', "Close the quote", {"b": 2}),
        ("json", '{"a": {"b": ⟨:1⟩\n', "ends before", {"a": {"b": 1}}),
        ("toml", '[a]\nb = [⟨:"⟩x\n[c]\nd = 1\n', "never closed", {"a": {"b": ["x"]}, "c": {"d": 1}}),
        ("toml", 'a = "🎉"\nb = ⟨:w⟩ord\nc = 1\n', "not valid TOML", {"a": "🎉", "c": 1}),
    ],
)
def test_an_error_starts_at_the_mistake_and_the_rest_is_read(language, text, phrase, understood):
    document, (mark,) = parse_marked(language, text)
    (problem,) = explained_errors(document)
    assert phrase in problem.message
    assert problem.span.start == mark.start
    assert understood.items() <= document.root.plain().items()


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("yaml", "é🎉: {x: 1}\r\n⟨key:a⟩:\r\n  - '⟨value:v⟩'\r\n"),
        ("yaml", 'x: "\u2028"\n⟨key:a⟩: [⟨value:pkg.tools:search⟩]\n'),
        ("yaml", "⟨key:a⟩:\n  - &anchor !!str ⟨value:v⟩  # note\n"),
        ("json", '{"é🎉": "\\"", "⟨key:a⟩": ["⟨value:v⟩"]}'),
        ("toml", "\"é🎉\" = 1\r\n⟨key:a⟩ = [\r\n  '''⟨value:v⟩''',\r\n]\r\n"),
    ],
)
def test_spans_are_exact(language, text):
    document, (key_mark, value_mark) = parse_marked(language, text)
    entry = document.root.entry("a")
    assert not document.has_errors
    key_span = entry.key.inner_span
    assert (key_span.start, key_span.end) == (key_mark.start, key_mark.end)
    value_span = entry.value.get(0).inner_span
    assert (value_span.start, value_span.end) == (value_mark.start, value_mark.end)
