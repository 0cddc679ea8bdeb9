"""Answering a request for a file's effective config, or saying why there is none."""

from __future__ import annotations

from agent_config_ls.model.analysis import Unavailable, require_no_parse_error
from agent_config_ls.model.files import Files
from agent_config_ls.model.wording import code, code_list, format_value
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.tree import Node

from ..resolve.effective import effective_agent, effective_manifest
from ..resolve.inheritance import Chain
from ..rules.bases import base_findings


def requested_config(chain: Chain, agent_name: str | None) -> Node:
    """The merged config, or the effective settings of one agent. Raises `Unavailable` if they cannot be told."""
    _require_complete(chain)
    if agent_name is None:
        return chain.merged
    agents_by_name = {format_value(agent.name): agent for agent in chain.agents}
    if agent_name not in agents_by_name:
        listed = code_list(agents_by_name) or "none"
        raise Unavailable(f"There is no agent {code(agent_name)}. The config lists {listed}.")
    return effective_agent(chain, agents_by_name[agent_name])


def requested_manifest(files: Files, manifest: Document, agent_name: str | None) -> Node:
    """A manifest over its defaults. Raises `Unavailable` if an agent is asked for."""
    if agent_name is not None:
        raise Unavailable("A manifest has no agents. Name an agent config instead.")
    return effective_manifest(files, manifest)


def _require_complete(chain: Chain) -> None:
    """Raise `Unavailable`, with the first reason, unless every file of the chain is known and readable."""
    for document in chain.documents:
        require_no_parse_error(document)
    if chain.is_complete:
        return
    for finding in base_findings(chain):
        raise Unavailable(finding.message)
    raise Unavailable("A `base` of this config is registered by Python, so it cannot be read.")
