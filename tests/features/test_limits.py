"""Past a limit a file gets one clear finding, and the others go on working. `make bench` measures the cost."""

import pytest

from support.oversized import OVERSIZED

SPEC_WITH_ERROR = "main_agent: nobody\nagents: {}\n"


@pytest.mark.parametrize("limit", OVERSIZED)
def test_a_file_past_a_limit_gets_one_finding_and_others_are_still_checked(project, limit):
    oversized = OVERSIZED[limit]
    text = oversized.make_text()
    sample = project({oversized.name: text, "other/orx.yaml": SPEC_WITH_ERROR})
    (finding,) = sample.findings(oversized.name)
    assert finding.rule == "limit-exceeded", finding.message
    assert oversized.phrase in finding.message
    assert sample.rules("other/orx.yaml") == ["unknown-agent"]
    with sample.temporary_text({oversized.name: text}):
        assert sample.rules(oversized.name) == ["limit-exceeded"]


def test_a_base_chain_past_its_limit_is_reported(project):
    files = {f"configs/c{number}.yaml": f"base: c{number + 1}\n" for number in range(150)}
    sample = project({"lllm.toml": "", **files, "configs/c150.yaml": "global: {}\n"})
    assert sample.rules("configs/c0.yaml") == ["limit-exceeded"]
    assert sample.rules("configs/c50.yaml") == []


def test_twenty_thousand_lines_are_within_the_limits(project):
    text = "main_agent: a0\nagents:\n"
    for number in range(5000):
        text += f"  a{number}:\n    type: loop\n    agents:\n      - a{number + 1}\n"
    # The last agent names one that is not there, so this finding shows that the file was checked to its end.
    assert project({"orx.yaml": text}).rules() == ["unknown-agent"]


@pytest.mark.parametrize("file", ["orx.yaml", "lllm.toml", ".ll/ll-config.json"])
def test_a_byte_that_is_not_utf8_is_reported_on_its_line(project, file):
    (finding,) = project({file: "\n\n# caf<byte E9>\n"}).findings()
    assert finding.rule == "unreadable-file"
    assert finding.span.line == 3
    assert "0xE9" in finding.message


def test_a_file_broken_on_every_line_gets_its_first_error(project):
    (finding,) = project({"orx.yaml": "a: b c: d\n" * 20_000}).findings()
    assert finding.rule == "syntax-error"
    assert finding.span.line == 1


@pytest.mark.parametrize(("links", "expected"), [(100, []), (101, ["limit-exceeded"])])
def test_a_chain_of_dependencies_past_its_limit_is_reported(project, links, expected):
    files = {f"p{links}/lllm.toml": "", "short/lllm.toml": ""}
    for number in range(links):
        files[f"p{number}/lllm.toml"] = f'[dependencies]\npackages = ["../p{number + 1}"]\n'
    files["p0/lllm.toml"] = '[dependencies]\npackages = ["../short", "../p1"]\n'
    sample = project(files)
    assert sample.rules("p0/lllm.toml") == expected
    assert all(finding.span.text == "../p1" for finding in sample.findings("p0/lllm.toml"))
    assert sample.rules("p1/lllm.toml") == []
