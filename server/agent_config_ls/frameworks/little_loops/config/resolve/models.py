"""The models that a config chooses, and how each agent program spells them."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.llms.naming import OWN_NAMING, Naming, provider_naming
from agent_config_ls.model.llms.uses import ModelUse
from agent_config_ls.syntax.tree import Node

from .layers import Layers

# little-loops resolves these so for Anthropic's API. Claude Code gets them as they are.
_ALIASES = {
    "sonnet": "claude-sonnet-5-5",
    "opus": "claude-opus-5-5",
    "haiku": "claude-haiku-4-5",
    "fable": "claude-fable-5-1",
}
_CLAUDE_NAMING = Naming(bare={"anthropic": ""}, aliases=_ALIASES)
# The other programs reach many providers, under names from their own settings.
_NAMINGS_BY_HOST = {
    "claude-code": _CLAUDE_NAMING,
    "anthropic-api": _CLAUDE_NAMING,
    "codex": provider_naming("openai", ""),
    "gemini": provider_naming("gemini", ""),
}
# With no `host_cli`, little-loops takes the first program that is installed.
_DETECTED_HOST_NAMING = Naming(bare={"anthropic": "", "openai": "", "gemini": "gemini-"}, aliases=_ALIASES)
_CLAUDE_SETTINGS = (".claude/settings.json", ".claude/settings.local.json")


def model_uses(layers: Layers, root: Node) -> Iterator[ModelUse]:
    """The models in the content of one of a project's config files."""
    yield host_model_use(layers, root.get("advisor", "model"), layers.merged.get("advisor", "host").string)
    yield host_model_use(layers, root.get("history", "compaction", "model"))
    for backend in root.get("orchestration", "model_hints").pairs():
        for hint in backend.value.pairs():
            yield host_model_use(layers, hint.value, str(backend.name))


def host_model_use(layers: Layers, name: Node, host: str | None = None) -> ModelUse:
    """The use of a name that goes to an agent program: `host`, or else the project's own."""
    host = host or layers.merged.get("orchestration", "host_cli").string
    naming = _DETECTED_HOST_NAMING
    if host:
        naming = _NAMINGS_BY_HOST.get(host, OWN_NAMING)
    return ModelUse(name, naming, setting_files=tuple(layers.root / file for file in _CLAUDE_SETTINGS))
