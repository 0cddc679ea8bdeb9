"""Our incremental parse of JSON against a full one."""

import json
from pathlib import Path
from random import Random

import pytest

from agent_config_ls.syntax.json_splice import LiveJson
from agent_config_ls.syntax.parsing import parse_document
from agent_config_ls.syntax.source import Source
from agent_config_ls.syntax.tree import descendants
from support.random_text import seeds

SCALARS = ["", "a", "a // b", "/* c */", "]", '"', "\\", "é🎉", 0, 1.5, True, None]
TYPED = [*'a1 ,:"[]{}\\/\n', "", "//", "/*", "*/", "/* c */", "// c\n", '"a": 1,', '"b": [2],', "[],", "{}", "\ufeff"]


def random_value(random, depth=0):
    """A small value with objects and lists in it."""
    size = random.randrange(5)
    kind = random.randrange(2 if depth == 0 else 4)
    if depth == 4 or kind > 1:
        return random.choice(SCALARS)
    if kind == 0:
        return {random.choice("abc"): random_value(random, depth + 1) for _ in range(size)}
    return [random_value(random, depth + 1) for _ in range(size)]


def fingerprint(document):
    """All that a document says, in a form that compares across parses."""
    in_tree = [(path, node.span.identity) for path, _, node in descendants(document.root)]
    nodes = [(node.span.identity, node.span.text, repr(node.plain())) for node in document.nodes]
    errors = [(error.span.identity, error.message) for error in document.errors]
    return in_tree, nodes, errors, document.source.has_bom, document.source.line_starts


@pytest.mark.parametrize("language", ["json", "jsonc"])
@pytest.mark.parametrize("seed", seeds(3))
def test_splicing_equals_a_full_parse(language, seed):
    random = Random(seed)
    splices = 0
    for _ in range(60):
        valid_text = json.dumps(random_value(random), indent=random.choice([None, 2]), ensure_ascii=False)
        live = LiveJson(language)
        root = live.read(Source(Path("a.json"), valid_text)).root
        for _ in range(30):
            start = random.randrange(len(valid_text) + 1)
            text = valid_text[:start] + random.choice(TYPED) + valid_text[start + random.choice([0, 0, 1, 5]) :]
            source = Source(Path("a.json"), text)
            updated = live.read(source)
            assert fingerprint(updated) == fingerprint(parse_document(source, language)), (valid_text, text)
            splices += updated.root is root
            if not updated.has_errors:
                valid_text = text
                root = updated.root
    # The comparison would also hold if every edit fell back on a full parse.
    assert splices > 100


@pytest.mark.parametrize("replacement", ["] //", "] /*", "], [", "[" * 99 + "]" * 99])
def test_an_edit_that_reaches_out_of_its_list_is_parsed_in_full(replacement):
    live = LiveJson("jsonc")
    live.read(Source(Path("a.json"), "[[1]]\n"))
    source = Source(Path("a.json"), f"[[{replacement}]]\n")
    assert fingerprint(live.read(source)) == fingerprint(parse_document(source, "jsonc"))
