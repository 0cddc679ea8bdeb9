"""CrewAI, whose crews come in two layouts: `classic` and `json_crews`."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.analysis import Analysis, Framework
from agent_config_ls.model.files import Files


def _recognise(files: Files, path: Path) -> Analysis | None:
    from . import classic, json_crews

    return classic.recognise(files, path) or json_crews.recognise(files, path)


FRAMEWORK = Framework(
    name="CrewAI",
    rule_packages=(f"{__name__}.shared", f"{__name__}.classic.rules", f"{__name__}.json_crews.rules"),
    file_description="a JSON crew and its agents, and the Python and YAML of a `@CrewBase` class",
    recognise=_recognise,
)
