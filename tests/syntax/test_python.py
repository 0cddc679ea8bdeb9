"""Python that is half-typed, where its strings are written, and which variable a name stands for."""

import ast
from pathlib import Path
from random import Random

import pytest

from agent_config_ls.syntax.python_parser import parse_python
from agent_config_ls.syntax.source import Source
from support.random_text import seeds

MODULE = """\
class Blog:
    def first(self):
        return "one"

    @agent
    def middle(self):
        return Agent(
            config=self.agents_config["écrivain"],
            tools=[search(depth=2), {"a": 'b'}],
        )

    def last(self):
        return "three"
"""


def parsed(text):
    return parse_python(Source(Path("crew.py"), text))


def function_names(document):
    return {node.name for node in ast.walk(document.tree) if isinstance(node, ast.FunctionDef)}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_methods_around_one_that_is_being_typed_keep_their_places(newline):
    start = MODULE.index("    @agent")
    end = MODULE.index("\n\n    def last")
    for cursor in range(start, end + 1):
        text = (MODULE[:cursor] + MODULE[end:]).replace("\n", newline)
        document = parsed(text)
        assert {"first", "last"} <= function_names(document), text
        written = {string.value: string.inner_span.text for string in document.nodes}
        assert (written["one"], written["three"]) == ("one", "three"), text


def test_a_file_has_an_error_exactly_if_python_rejects_it():
    assert not parsed(MODULE).has_errors
    (broken,) = parsed(MODULE.replace("depth=2", "depth=")).unparsed_spans
    assert broken.text.strip().startswith("tools=")
    hopeless = parsed("def (\n" * 50)
    assert (hopeless.has_errors, hopeless.tree.body) == (True, [])


@pytest.mark.parametrize("seed", seeds(3))
def test_each_word_of_a_string_is_found_where_it_is_written(seed):
    random = Random(seed)
    for _ in range(100):
        pieces = []
        words = []
        for _ in range(random.randint(1, 3)):
            quote = random.choice(['"', "'", '"""', "'''"])
            fillers = [" ", "\\n", "\\\\", "\\u00e9", "é🙂", "#", "\\" + quote[0]] + ["\n  "] * (len(quote) == 3)
            text = ""
            for _ in range(random.randint(1, 3)):
                words.append(f"word{len(words)}x")
                text += random.choice(fillers) + words[-1]
            pieces.append(random.choice(["", "u"]) + quote + text + quote)
        code = "x = (" + random.choice([" ", "\n", "  # it's\n"]).join(pieces) + ")\n"
        (string,) = parsed(code).nodes
        assert string.value == ast.literal_eval(code.removeprefix("x = "))
        for word in words:
            part = (string.value.index(word), string.value.index(word) + len(word))
            span = string.span_of(*part)
            assert (span.text, string.part_at(span)) == (word, part), code


@pytest.mark.parametrize(
    ("code", "lines"),
    [
        ("x = 1\nx = 2\nread(x)", [2]),
        ("x = 1\nif y:\n    x = 2\nread(x)", [1, 3]),
        ("x = 1\nwhile y:\n    read(x)\n    x = 2", [1, 4]),
        ("x = 1\ndef f():\n    read(x)\nx = 2", [1, 4]),
        ("x = 1\ndef f(x):\n    read(x)", [2]),
        ("x = 1\ndef f():\n    global x\n    x = 2\nread(x)", [1, 4]),
        ("x = 1\nclass A:\n    x = 2\n    def f(self):\n        read(x)", [1]),
        ("import x\nclass A:\n    read(x)\n    def x(self): ...", [1]),
        ("x = 1\nall(x for x in y)\nread(x)", [1]),
        ("read(x)", []),
    ],
)
def test_the_bindings_that_reach_a_name(code, lines):
    variables = parsed(code).variables
    (name,) = [call.args[0] for call in variables.calls if call.func.id == "read"]
    assert [binding.lineno for binding in variables.reaching_bindings(name)] == lines
