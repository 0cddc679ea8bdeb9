"""CrewAI's classic crews: a `@CrewBase` class, its `agents.yaml` and `tasks.yaml`, and the code that kicks it off."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.files import Files
from agent_config_ls.model.included_files import included_folder

from .locate import may_be_python_of_a_crew, may_be_yaml_of_a_crew


def recognise(files: Files, path: Path) -> Analysis | None:
    """The analysis of a classic crew's Python or YAML, or None for any other file."""
    # The analyses are imported on first use, so that a project with no crew does not pay for them.
    if path.suffix == ".py" and may_be_python_of_a_crew(files, path):
        from .analysis.model_file import model_file_analysis
        from .analysis.python_file import python_analysis

        return python_analysis(files, path) or model_file_analysis(files, path)
    if path.suffix in (".yaml", ".yml"):
        return _recognise_yaml(files, path)
    return None


def _recognise_yaml(files: Files, path: Path) -> Analysis | None:
    analysis: Analysis | None = None
    if may_be_yaml_of_a_crew(files, path):
        from .analysis.yaml_file import yaml_analysis

        analysis = yaml_analysis(files, path)
    if analysis is None and included_folder(files, path, "crewai"):
        from .analysis.included_file import IncludedAnalysis

        analysis = IncludedAnalysis(files, path)
    return analysis
