"""Writes the manual of rules to the file that is named, from the `rules.toml` files."""

import sys
from pathlib import Path

from agent_config_ls.features.rule_pages import manual
from agent_config_ls.frameworks import FRAMEWORKS
from agent_config_ls.model.workspace import Workspace

if __name__ == "__main__":
    Path(sys.argv[1]).write_text(manual(Workspace(FRAMEWORKS).rules.values()), encoding="utf-8", newline="\n")
