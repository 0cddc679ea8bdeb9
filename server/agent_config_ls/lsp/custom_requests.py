"""Our own two requests, which the editor extensions send. docs/editors.md describes them."""

from __future__ import annotations

from functools import partial
from typing import Any

from agent_config_ls.features.effective_config import as_yaml, with_assumption
from agent_config_ls.model.analysis import Analysis, Unavailable
from agent_config_ls.model.settings import TOOL

from .documents import is_old_version
from .server import Server
from .shown_answers import Question, ShownAnswer

_EFFECTIVE_CONFIG = f"{TOOL}/effectiveConfig"
# The columns that VS Code shows in one of two editors on a laptop, beside its side bar.
_VIEW_WIDTH = 48


def register(server: Server) -> None:
    """Add the handlers to a server."""
    server.on_request(_EFFECTIVE_CONFIG, _effective_config)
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
        return {"error": _why_not_ours(server)}
    try:
        effective = analysis.checked_effective(agent)
    except Unavailable as refusal:
        return {"error": str(refusal)}
    text = as_yaml(effective, analysis.files.project_root(analysis.path), width=width)
    return {"text": with_assumption(text, analysis.assumption)}


def _status(server: Server, params: Any) -> dict[str, str | None]:
    """What kind of config a file is, and why it gets no findings if it gets none."""
    analysis = server.analysis(params.uri)
    if analysis is None:
        return {"title": None, "reason": _why_not_ours(server)}
    if is_old_version(params.uri):
        return {"title": analysis.title, "reason": "An old version of a file is not checked."}
    if server.configs.settings(analysis).excludes(analysis.path):
        return {"title": analysis.title, "reason": "The `exclude` setting turns off its checks."}
    return {"title": analysis.title, "reason": None}


def _why_not_ours(server: Server) -> str:
    kinds = " ".join(f"{framework.name}: {framework.file_description}." for framework in server.configs.frameworks)
    return f"This file belongs to no known framework. {kinds}"
