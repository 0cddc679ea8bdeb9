"""Our own requests, which the editor extensions send. docs/editors.md describes them."""

from __future__ import annotations

from functools import partial
from typing import Any

from agent_config_ls.features.effective_config import as_yaml, with_assumption
from agent_config_ls.features.recognition import why_not_ours, why_unchecked
from agent_config_ls.model.analysis import Analysis, Unavailable
from agent_config_ls.model.project_roots import repository_of, workspace_folder
from agent_config_ls.model.settings_tables import TOOL
from agent_config_ls.model.steps import Steps

from .documents import is_old_version
from .server import Server
from .shown_answers import Question, ShownAnswer

_EFFECTIVE_CONFIG = f"{TOOL}/effectiveConfig"
# The columns that VS Code shows in one of two editors on a laptop, beside its side bar.
_VIEW_WIDTH = 48


def register(server: Server) -> None:
    """Add the handlers to a server."""
    server.on_request(_EFFECTIVE_CONFIG, _effective_config)
    server.on_long_request(f"{TOOL}/diff", _diff)
    server.on_request(f"{TOOL}/status", _status)


def _effective_config(server: Server, params: Any) -> dict[str, str]:
    agent = getattr(params, "agent", None)
    width = getattr(params, "width", None)
    answer = partial(_effective_config_of, server, agent, width if type(width) is int else _VIEW_WIDTH)
    value = answer(server.analysis(params.uri))
    if getattr(params, "follow", False):
        notify = partial(server.protocol.notify, f"{_EFFECTIVE_CONFIG}Changed", {"uri": params.uri})
        server.shown_answers.follow(Question(_EFFECTIVE_CONFIG, params.uri, agent), ShownAnswer(value, answer, notify))
    return value


def _effective_config_of(server: Server, agent: str | None, width: int, analysis: Analysis | None) -> dict[str, str]:
    if analysis is None:
        return {"error": why_not_ours(server.configs)}
    try:
        effective = analysis.checked_effective(agent)
    except Unavailable as refusal:
        return {"error": str(refusal)}
    text = as_yaml(effective, workspace_folder(analysis.files, analysis.path), width=width)
    return {"text": with_assumption(text, analysis.assumption)}


def _diff(server: Server, params: Any) -> Steps[dict[str, str]]:
    """What `diff` prints for a file, with the unsaved edits to all open files."""
    # Imported on first use, so that the server starts without it.
    from agent_config_ls.features.diff.comparison import compare
    from agent_config_ls.features.diff.formats import as_text

    path = server.path(params.uri)
    revision = str(getattr(params, "revision", None) or "HEAD")
    repository = repository_of(server.configs.files, path.parent)
    if repository is None:
        return {"error": "This file is in no git repository, so there is nothing to compare it with."}
    try:
        report = yield from compare(server.configs, repository, revision, [path])
    except Unavailable as refusal:
        return {"error": str(refusal)}
    is_ours = yield from server.configs.ask(path, lambda analysis: True)
    if not is_ours and not report.has_differences:
        return {"error": why_not_ours(server.configs)}
    return {"text": as_text(report)}


def _status(server: Server, params: Any) -> dict[str, str | None]:
    """What kind of config a file is, and why it gets no findings if it gets none."""
    analysis = server.analysis(params.uri)
    if analysis is None:
        return {"title": None, "reason": why_not_ours(server.configs)}
    if is_old_version(params.uri):
        return {"title": analysis.title, "reason": "An old version of a file is not checked."}
    return {"title": analysis.title, "reason": why_unchecked(server.configs, analysis) or None}
