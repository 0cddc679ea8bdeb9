"""The output that the README shows is real, and each command that the manual runs on an example works."""

import re
from pathlib import Path

import pytest

from support.command_line import EXAMPLES, files_of_example, replace_in

REPOSITORY = EXAMPLES.parent
README = (REPOSITORY / "README.md").read_text(encoding="utf-8")
PAGES = [README, *(page.read_text(encoding="utf-8") for page in sorted(REPOSITORY.glob("docs/*.md")))]
COMMANDS = [line for page in PAGES for line in re.findall(r"^agent-config-ls ([^#\n]*examples/[^#\n]*)", page, re.M)]


def shown_session(name):
    """The arguments that the README gives to a command, and the output that it shows."""
    return re.search(rf"^\$ agent-config-ls ({name}[^\n]*)\n(.*?)^```$", README, re.M | re.S).groups()


def test_the_output_of_check(cli):
    arguments, output = shown_session("check")
    assert cli(arguments, files_of_example("crewai-mistakes")) == (1, output, "")


def test_the_output_of_diff(cli, repository):
    repository({f"examples/lllm/{file}": text for file, text in files_of_example("lllm").items()})
    replace_in(Path("examples/lllm/packages/house_style/configs/defaults.yaml"), "gpt-5.5", "gpt-5.4")
    arguments, output = shown_session("diff")
    assert cli(arguments) == (0, output, "")


@pytest.mark.parametrize("arguments", [command.strip() for command in COMMANDS])
def test_a_command_on_an_example(cli, monkeypatch, arguments):
    monkeypatch.chdir(REPOSITORY)
    result = cli(arguments)
    assert result.status == int("-mistakes" in arguments)
    assert result.stdout
