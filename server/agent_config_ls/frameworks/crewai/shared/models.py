"""The models under `llm` and the like: how `LLM` finds the provider of a name, and which options it takes."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.llms.naming import LITELLM_NAMING, OWN_NAMING, Naming, provider_naming
from agent_config_ls.model.llms.options import LITELLM_OPTIONS, Client
from agent_config_ls.model.llms.uses import ModelUse
from agent_config_ls.syntax.tree import ABSENT, Mapping, Node

from ..catalog import changes
from ..catalog.constants import MODEL_KEYS
from ..catalog.release import Release

_OTHER_PREFIXES = {"claude": "anthropic", "google": "gemini", "aws": "bedrock", "azure_openai": "azure"}
# The values of `provider` for which CrewAI has a client of its own. Any other leaves the name to LiteLLM.
_NATIVE_PROVIDERS = (
    "openai", "anthropic", "azure", "gemini", "bedrock", "openrouter", "deepseek", "ollama", "ollama_chat",
    "hosted_vllm", "cerebras", "dashscope", "snowflake", "deepinfra",
)  # fmt: skip
_NAMING = Naming(
    bare={"openai": "", "anthropic": "claude-", "gemini": "gem", "bedrock": "", "azure": "gpt-35-"},
    takes_prefix=True,
    other_prefixes=_OTHER_PREFIXES | LITELLM_NAMING.other_prefixes,
)
_NAMING_WITH_LITELLM = Naming(LITELLM_NAMING.bare, takes_prefix=True, other_prefixes=LITELLM_NAMING.other_prefixes)
# CrewAI sets `tool_choice` itself, and its own clients know `max_retries` but not `num_retries`.
_CLIENT = Client(
    tuple(option for option in LITELLM_OPTIONS if option not in ("tool_choice", "num_retries")),
    "CrewAI drops it, or sends it on and each call fails.",
)
# Other keys that hold an object with an `llm`.
_KEYS_WITH_LLM = ("planning_config", "memory")


def model_uses_in(release: Release, values: Node) -> Iterator[ModelUse]:
    """The models among the values of an agent or a crew."""
    models = [values.get(key) for key in MODEL_KEYS]
    models += [values.get(key, "llm") for key in _KEYS_WITH_LLM]
    for model in models:
        if isinstance(model, Mapping):
            yield use_of_arguments(release, model.get("model") or model.get("model_name"), model)
        elif model.string is not None:
            yield use_of_arguments(release, model, ABSENT)


def use_of_arguments(release: Release, name: Node, arguments: Node) -> ModelUse:
    """The use that `LLM` makes of a model's name and its other arguments."""
    provider = arguments.get("provider") or arguments.get("llm_type")
    return ModelUse(name, _naming(release, provider), arguments, _CLIENT)


def _naming(release: Release, provider: Node) -> Naming:
    if not release.has(changes.NATIVE_CLIENTS):
        return _NAMING_WITH_LITELLM
    if not provider:
        return _NAMING
    if provider.string is None:
        return OWN_NAMING
    native = _OTHER_PREFIXES.get(provider.string, provider.string)
    if native in _NATIVE_PROVIDERS:
        return provider_naming(native, "")
    return _NAMING_WITH_LITELLM
