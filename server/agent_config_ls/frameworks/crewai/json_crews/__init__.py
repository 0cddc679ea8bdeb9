"""CrewAI's JSON crews: `crew.jsonc`, the files under `agents/` beside it, and the `definition` that names it."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.files import Files
from agent_config_ls.syntax.json_comments import JSON_SUFFIXES

from .locate import PYPROJECT, definition_entry, may_be_json_of_a_crew


def recognise(files: Files, path: Path) -> Analysis | None:
    """The analysis of a JSON crew, of an agent file or of a `pyproject.toml` that names a crew. Otherwise None."""
    # The analyses are imported on first use, so that a project with no crew does not pay for them.
    if files.is_named(path, PYPROJECT) and definition_entry(files, path) is not None:
        from .analysis.pyproject import PyprojectAnalysis

        return PyprojectAnalysis(files, path)
    if path.suffix in JSON_SUFFIXES and may_be_json_of_a_crew(files, path):
        from .analysis.agent_file import agent_analysis
        from .analysis.crew_file import crew_analysis

        return crew_analysis(files, path) or agent_analysis(files, path)
    return None
