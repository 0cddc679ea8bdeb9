"""Past a limit a file gets one clear finding, and the others go on working. `make bench` measures the cost."""

import pytest

from support.oversized import OVERSIZED

FAULTY = "main_agent: nobody\nagents: {}\n"


@pytest.mark.parametrize("name", OVERSIZED)
def test_past_a_limit(project, name):
    file, make_text, words = OVERSIZED[name]
    made = project({file: make_text(), "other/orx.yaml": FAULTY})
    (finding,) = made.findings(file)
    assert (finding.rule, words in finding.message) == ("limit-exceeded", True), finding.message
    assert made.rules("other/orx.yaml") == ["unknown-agent"]
    with made.temporary_text({file: make_text()}):
        assert made.rules(file) == ["limit-exceeded"]


def test_a_chain_past_its_limit(project):
    files = {f"configs/c{number}.yaml": f"base: c{number + 1}\n" for number in range(150)}
    made = project({"lllm.toml": "", **files, "configs/c150.yaml": "global: {}\n"})
    assert made.rules("configs/c0.yaml") == ["limit-exceeded"]
    assert made.rules("configs/c50.yaml") == []


def test_twenty_thousand_lines_are_within_the_limits(project):
    agents = "".join(f"  a{n}:\n    type: loop\n    agents:\n      - a{n + 1}\n" for n in range(5000))
    assert project({"orx.yaml": f"main_agent: a0\nagents:\n{agents}"}).rules() == ["unknown-agent"]


@pytest.mark.parametrize("file", ["orx.yaml", "lllm.toml", ".ll/ll-config.json"])
def test_bytes_that_are_not_utf8(project, file):
    made = project({file: "\n\n# caf<byte E9>\n"})
    (finding,) = made.findings()
    assert (finding.rule, finding.span.line, "0xE9" in finding.message) == ("unreadable-file", 3, True)


def test_a_file_broken_on_every_line_gets_its_first_error(project):
    (finding,) = project({"orx.yaml": "a: b c: d\n" * 20_000}).findings()
    assert (finding.rule, finding.span.line) == ("syntax-error", 1)
