"""little-loops 1.167.0: the project config with its local layer and placeholders, and loop YAML."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.analysis import Analysis, Framework
from agent_config_ls.model.files import Files

from . import config, loops


def _recognise(files: Files, path: Path) -> Analysis | None:
    return config.recognise(files, path) or loops.recognise(files, path)


FRAMEWORK = Framework(
    name="little-loops",
    rule_packages=(f"{config.__name__}.rules", f"{loops.__name__}.rules"),
    file_description=(
        "`ll-config.json`, `.ll/ll.local.md`, commands in `.claude/commands/ll`, and YAML in the loops folder"
    ),
    recognise=_recognise,
)
