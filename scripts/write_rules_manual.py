"""Writes the manual of rules from the `rules.toml` files. Usage: write_rules_manual.py OUTPUT_FILE"""

import sys
from pathlib import Path

from agent_config_ls.features.rule_pages import manual
from agent_config_ls.frameworks import FRAMEWORKS
from agent_config_ls.model.workspace import Workspace

if __name__ == "__main__":
    output_file = Path(sys.argv[1])
    rules = Workspace(FRAMEWORKS).rules.values()
    output_file.write_text(manual(rules), encoding="utf-8", newline="\n")
