"""little-loops 1.167.0: the project config with its local layer and placeholders, and loop YAML."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.analysis import Analysis, Framework
from agent_config_ls.model.files import Files


def _recognise(files: Files, path: Path) -> Analysis | None:
    from . import config, loops

    return config.recognise(files, path) or loops.recognise(files, path)


FRAMEWORK = Framework(
    name="little-loops",
    rule_packages=(f"{__name__}.config.rules", f"{__name__}.loops.rules"),
    file_description=(
        "`ll-config.json`, `.ll/ll.local.md`, commands in `.claude/commands/ll`, and YAML in the loops folder"
    ),
    recognise=_recognise,
)
