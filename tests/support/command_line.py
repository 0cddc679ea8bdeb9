"""The command, and small configs, for the tests of the command line."""

import sys
from pathlib import Path

COMMAND = [sys.executable, "-m", "agent_config_ls"]
EXAMPLES = Path(__file__).parents[2] / "examples"

CLEAN_SPEC = "main_agent: lead\nagents:\n  lead: {}\n"
SPEC_WITH_WARNING = CLEAN_SPEC + "colour: red\n"
SPEC_WITH_ERROR = "main_agent: laed\nagents:\n  lead: {}\n"

# An LLLM package in which two configs inherit from a base.
TEAM = {
    "lllm.toml": '[package]\nname = "team"\n',
    "configs/base.yaml": "global:\n  model_name: gpt-99\n  system_prompt: Be brief.\n",
    "configs/news.yaml": "base: base\nagent_configs:\n  - name: writer\n  - name: editor\n",
    "configs/sales.yaml": "base: base\nagent_configs:\n  - name: clerk\n  - name: boss\n    model_name: o9\n",
}


def replace_in(file, old, new):
    """Replace a text, which must be there, in a file."""
    path = Path(file)
    text = path.read_bytes().decode()
    assert old in text
    path.write_bytes(text.replace(old, new).encode())


def files_of_example(name):
    """The texts of an example, by file."""
    paths = [path for path in (EXAMPLES / name).rglob("*") if path.is_file() and path.suffix != ".pyc"]
    return {path.relative_to(EXAMPLES / name).as_posix(): path.read_text(encoding="utf-8") for path in paths}
