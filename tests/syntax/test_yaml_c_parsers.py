"""Starting on an installation that lacks a C parser for YAML."""

import subprocess
import sys

import pytest

# Python takes a module that is None in `sys.modules` for one that is not installed.
SCRIPT = """
import sys
sys.modules.update(dict.fromkeys(sys.argv[1:]))

from pathlib import Path
import agent_config_ls.cli.commands
import agent_config_ls.features.markup
import agent_config_ls.lsp.server
from agent_config_ls.syntax.parsing import parse_document
from agent_config_ls.syntax.source import Source

print(parse_document(Source(Path("a.yaml"), "a: [1]"), "yaml").root.plain())
print([name for name in sys.modules if name.startswith("ruamel.")])
"""


@pytest.mark.parametrize("missing", [["_ruamel_yaml"], ["_ruamel_yaml", "yaml._yaml"]], ids=["clib", "both"])
def test_yaml_is_read_without_importing_ruamel(missing):
    output = subprocess.check_output([sys.executable, "-c", SCRIPT, *missing], text=True)
    assert output.splitlines() == ["{'a': [1]}", "[]"]
