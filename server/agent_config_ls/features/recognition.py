"""Why a file gets no findings."""

from __future__ import annotations

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.workspace import Workspace

from .templates import is_template


def why_not_ours(workspace: Workspace) -> str:
    """Sentences for a file that no framework takes, on which files each one does."""
    kinds = " ".join(f"{framework.name}: {framework.file_description}." for framework in workspace.frameworks)
    return f"This file belongs to no known framework. {kinds} The `include` setting names configs in other places."


def why_unchecked(workspace: Workspace, analysis: Analysis) -> str:
    """A sentence on why a config is not checked, or an empty string if it is."""
    if workspace.settings(analysis).excludes(analysis.path):
        return "The `exclude` setting turns off its checks."
    if is_template(analysis.source):
        return "It is part of a project template."
    return ""
