"""What TOML 1.1 adds, which `tomllib` reads from Python 3.15 on and tree-sitter does not."""

import sys
import tomllib
from pathlib import Path
from random import Random

import pytest

from agent_config_ls.syntax.parsing import parse_document
from agent_config_ls.syntax.source import Source
from support.random_text import edited, seeds

READS_TOML_1_1 = sys.version_info >= (3, 15)
STATEMENTS = [
    'a = {\n  b = "}",  # one, {\n  c = [1, {d = 2,},],\r\n  e = """\n"#"""\n}\n',
    "a = {b = 1,}\n",
    "a = { # nothing\n}\n",
    'a = ["\\e[0m", "\\x41", "\\\\e", \'\\e\', """\\xe9"""]\n',
    '"\\x41" = 1\n',
    "a = [07:32, 1979-05-27T07:32Z, 1979-05-27 07:32-07:00, 07:32:10, 1979-05-27T07:32:00+01:00]\n",
]


def parsed(text):
    return parse_document(Source(Path("a.toml"), text), "toml")


@pytest.mark.skipif(not READS_TOML_1_1, reason="tomllib rejects these")
@pytest.mark.parametrize("statement", STATEMENTS)
def test_the_values_and_spans_are_read(statement):
    text = f'{statement}[table]\nlast = "here"\n'
    document = parsed(text)
    assert not document.has_errors
    assert document.root.plain() == tomllib.loads(text)
    assert document.root.get("table", "last").inner_span.text == "here"


@pytest.mark.skipif(not READS_TOML_1_1, reason="tomllib rejects these")
@pytest.mark.parametrize("statement", STATEMENTS)
def test_a_later_mistake_is_not_blamed_on_them(statement):
    document = parsed(f"{statement}last = word\n")
    assert [error.span.text for error in document.errors] == ["word"]
    assert tomllib.loads(statement).items() <= document.root.plain().items()


@pytest.mark.skipif(READS_TOML_1_1, reason="tomllib accepts these")
@pytest.mark.parametrize("statement", STATEMENTS)
def test_an_older_python_names_the_cause(statement):
    (error,) = parsed(f"{statement}last = 1\n").errors
    cause = "Unescaped" if "\\" in statement else "not valid TOML 1.0"
    assert cause in error.message


@pytest.mark.parametrize("seed", seeds(3))
def test_we_accept_what_tomllib_accepts_and_read_the_same_value(seed):
    random = Random(seed)
    for _ in range(300):
        text = edited(random, random.choice(STATEMENTS) + "[table]\nlast = {x = 1}\n")
        document = parsed(text)
        try:
            expected = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            assert document.has_errors, text
        else:
            assert not document.has_errors, text
            assert document.root.plain() == expected, text
