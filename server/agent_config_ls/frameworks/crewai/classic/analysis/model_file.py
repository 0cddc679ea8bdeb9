"""The analysis of a Python file that lies beside crew classes, uses none of them, and builds CrewAI's `LLM`."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.files import Files
from agent_config_ls.model.llms.uses import ModelUse
from agent_config_ls.model.pinned_releases import project_pin
from agent_config_ls.model.python_values import python_document
from agent_config_ls.syntax.python_parser import PythonDocument

from ...catalog.release import release_for
from ..python.classes import PythonCode
from ..resolve.models import llm_calls, python_model_uses


def model_file_analysis(files: Files, path: Path) -> ModelFileAnalysis | None:
    """The analysis of a Python file, or None if it never calls `LLM`."""
    if "LLM" not in files.text(path):
        return None
    code = PythonCode(files)
    document = python_document(files, path)
    if not llm_calls(code, document):
        return None
    return ModelFileAnalysis(code, document)


class ModelFileAnalysis(Analysis):
    """A file such as `llms.py`, from which crews import their models. Only those are checked."""

    title = "CrewAI model file"
    reports_parse_errors = False

    def __init__(self, code: PythonCode, document: PythonDocument) -> None:
        super().__init__(code.files, document)
        self.code = code
        self.python = document

    @cached_property
    def model_uses(self) -> list[ModelUse]:
        release = release_for(project_pin(self.files, self.path.parent, "crewai"))
        return list(python_model_uses(self.code, release, self.python, ()))
