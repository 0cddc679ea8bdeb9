"""The models that a spec chooses, with the providers that LangChain asks for them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from agent_config_ls.model.llms.naming import OWN_NAMING, provider_naming
from agent_config_ls.model.llms.options import Client
from agent_config_ls.model.llms.uses import ModelUse
from agent_config_ls.model.merging import with_entries
from agent_config_ls.syntax.tree import ABSENT, Mapping, Node

from ..catalog import BUILT_IN_PROVIDER, PROVIDERS
from .spec import Agent, Spec

# LiteLLM's name for each provider that has another here, and how the names start that LangChain's class takes.
_CATALOGUE_PROVIDERS = {
    "anthropic_bedrock": ("bedrock", ""),
    "aws_bedrock": ("bedrock", ""),
    "azure_openai": ("azure", ""),
    "bedrock_converse": ("bedrock", ""),
    "fireworks": ("fireworks_ai", "accounts/"),
    "google": ("gemini", ""),
    "google_anthropic_vertex": ("vertex_ai", "claude"),
    "google_genai": ("gemini", ""),
    "google_vertexai": ("vertex_ai", "gemini"),
    "ibm": ("watsonx", ""),
    "mistralai": ("mistral", ""),
    "nvidia": ("nvidia_nim", ""),
    "together": ("together_ai", ""),
    "vertexai": ("vertex_ai", "gemini"),
}

_COMMON_OPTIONS = ("temperature", "max_tokens", "timeout", "max_retries", "stop", "streaming", "api_key")
_REQUEST_OPTIONS = ("top_p", "reasoning_effort", "base_url", "model_kwargs")
_SAMPLING_OPTIONS = ("seed", "frequency_penalty", "presence_penalty")
_OPENAI_STYLE_OPTIONS = (*_REQUEST_OPTIONS, *_SAMPLING_OPTIONS, "logprobs", "default_headers", "extra_body")
_OPENAI_OPTIONS = (*_OPENAI_STYLE_OPTIONS, "max_completion_tokens", "verbosity", "service_tier", "organization")
_GEMINI_OPTIONS = (
    *_REQUEST_OPTIONS,
    *_SAMPLING_OPTIONS,
    "max_output_tokens",
    "top_k",
    "thinking_budget",
    "safety_settings",
)
# What each provider's class takes besides the common options.
_OPTIONS = {
    "anthropic": (*_REQUEST_OPTIONS, "top_k", "thinking", "default_headers"),
    "azure": (*_OPENAI_OPTIONS, "azure_endpoint", "azure_deployment", "api_version"),
    "bedrock": ("region_name",),
    "deepseek": _OPENAI_STYLE_OPTIONS,
    "gemini": _GEMINI_OPTIONS,
    "groq": ("reasoning_effort", "base_url", "model_kwargs", "default_headers", "service_tier"),
    "mistral": _REQUEST_OPTIONS,
    "openai": _OPENAI_OPTIONS,
    "xai": _OPENAI_STYLE_OPTIONS,
}
_OLLAMA_OPTIONS = ("temperature", "base_url", "num_ctx", "num_predict", "top_p", "top_k", "seed", "stop")
_ON_UNKNOWN_OPTION = "It is passed to the provider's constructor, and has no effect or makes each call fail."


def model_uses(spec: Spec) -> Iterator[ModelUse]:
    """`defaults.model`, each entry of `models`, and each agent's inline model."""
    default = spec.root.get("defaults", "model")
    yield _use(default, default)
    for entry in spec.models.pairs():
        yield _use(entry.value, entry.value, label=entry.key)
    for agent in spec.agents.values():
        if isinstance(agent.model, Mapping):
            yield from model_uses_of_agent(spec, agent)


def model_uses_of_agent(spec: Spec, agent: Agent) -> Iterator[ModelUse]:
    """An agent's inline model, if it has one. Its options lie over those of `defaults.model`."""
    if "model" not in agent.fields or not isinstance(agent.model, Mapping):
        return
    default = spec.root.get("defaults", "model")
    # A null cannot clear an inherited option.
    own = [entry for entry in agent.model.pairs() if not (entry.value.is_null and default.entry(entry.name))]
    yield _use(agent.model, with_entries(default, *own))


def _use(model: Node, options: Node, label: Node = ABSENT) -> ModelUse:
    written = model.get("provider").string or BUILT_IN_PROVIDER
    if written not in PROVIDERS:
        return ModelUse(model.get("name"), OWN_NAMING, label=label)
    provider, start = _CATALOGUE_PROVIDERS.get(written, (written, ""))
    return ModelUse(model.get("name"), provider_naming(provider, start), options, _client(provider), label)


@cache
def _client(provider: str) -> Client:
    if provider == "ollama":
        return Client(_OLLAMA_OPTIONS, _ON_UNKNOWN_OPTION)
    return Client((*_COMMON_OPTIONS, *_OPTIONS.get(provider, ())), _ON_UNKNOWN_OPTION)
