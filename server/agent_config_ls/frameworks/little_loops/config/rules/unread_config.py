"""A JSON config that lies where little-loops does not read it."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.findings import WARNING, Finding, Fix, NewFile
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.source import Source

from ..catalog.constants import CONFIG_NAME, OLD_CONFIG_FOLDER, STATE_FOLDER

_USUAL_PATH = f"{STATE_FOLDER}/{CONFIG_NAME}"


def unread_config_finding(source: Source, root: Path, config_in_use: Path | None) -> Finding:
    """The warning that says why a config is not read, and where its content belongs."""
    if source.path.parent.name == OLD_CONFIG_FOLDER:
        problem = f"little-loops no longer reads its config from {code(OLD_CONFIG_FOLDER)}, so this file has no effect."
    else:
        problem = f"This file is not read: {code(_USUAL_PATH)} comes first, and the two are never merged."
    fixes: tuple[Fix, ...] = ()
    if config_in_use is None:
        advice = f"Move this file to {code(_USUAL_PATH)}."
        fixes = (Fix(f"Copy to {code(_USUAL_PATH)}", new_files=(NewFile(root / _USUAL_PATH, source.text),)),)
    else:
        advice = f"Move what you need to {code(config_in_use.relative_to(root).as_posix())}."
    return Finding("unread-config", WARNING, source.first_line, f"{problem} {advice}", fixes, is_local=True)


def downgraded_as_unread(finding: Finding) -> Finding:
    """A finding as it is reported in a config that is not read: at most a warning."""
    return finding.downgraded(WARNING, "That does no harm while this file is not read.")
