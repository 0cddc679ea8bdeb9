"""How a framework spells a model: with its provider's prefix, without it, or either way."""

from __future__ import annotations

import re
from functools import cache

# Whoever runs the server chooses these providers' names: local servers, proxies, and clouds with named deployments.
_PROVIDERS_WITH_OWN_NAMES = frozenset({
    "azure", "azure_ai", "azure_text", "custom", "custom_openai", "docker_model_runner", "hosted_vllm", "huggingface",
    "lemonade", "litellm_proxy", "llamafile", "lm_studio", "ollama", "ollama_chat", "oobabooga", "openai_like",
    "sagemaker", "sagemaker_chat", "triton", "vllm", "xinference",
})  # fmt: skip
# `${MODEL}`, `{model}`, `<your model>`, `%MODEL%` and `MODEL`
_PLACEHOLDER = re.compile(r"[${<%]|^[A-Z_]+$")


class Naming:
    """The spellings that one key takes. Providers have LiteLLM's names.

    `bare` has each provider whose models need no prefix, with how their names must start. If the key
    `takes_prefix`, completion leaves that out only for the `usually_bare`. `other_prefixes` has the provider for
    each prefix that is not its name. `aliases` has the model for each of the framework's own short names.
    """

    def __init__(
        self,
        bare: dict[str, str],
        takes_prefix: bool = False,
        usually_bare: tuple[str, ...] = (),
        other_prefixes: dict[str, str] | None = None,
        aliases: dict[str, str] | None = None,
    ) -> None:
        self.bare = bare
        self.takes_prefix = takes_prefix
        self.usually_bare = usually_bare
        self.other_prefixes = other_prefixes or {}
        self.aliases = aliases or {}

    def readings(self, written: str) -> list[tuple[str, str]]:
        """Each provider that a written name may belong to, with the name that it has there."""
        prefix, slash, name = written.partition("/")
        if self.takes_prefix and slash:
            return [(self.other_prefixes.get(prefix, prefix), name)]
        return [(provider, written) for provider in self.bare if self._may_be_bare(provider, written)]

    def spellings(self, provider: str, name: str) -> list[str]:
        """The ways to write a provider's model, the usual first."""
        prefixed = []
        if self.takes_prefix:
            others = [prefix for prefix, meant in self.other_prefixes.items() if meant == provider]
            prefixed = [f"{prefix}/{name}" for prefix in (provider, *others)]
        if not self._may_be_bare(provider, name):
            return prefixed
        if provider in self.usually_bare:
            return [name, *prefixed]
        return [*prefixed, name]

    def is_own_name(self, written: str) -> bool:
        """Whether a name is that of a local model or of a deployment, which no catalogue can vouch for."""
        return any(provider in _PROVIDERS_WITH_OWN_NAMES for provider, _ in self.readings(written))

    def _may_be_bare(self, provider: str, name: str) -> bool:
        if self.takes_prefix and "/" in name:
            return False
        return provider in self.bare and name.startswith(self.bare[provider])


@cache
def provider_naming(provider: str, start: str) -> Naming:
    """The naming of a key that takes those of a provider's names that have some start, with no prefix."""
    return Naming(bare={provider: start})


def is_placeholder(name: str) -> bool:
    """Whether a name holds a variable, or only stands in for a model's."""
    return _PLACEHOLDER.search(name) is not None


# For a key whose names go to code or to a program that we do not know.
OWN_NAMING = provider_naming("custom", "")

# With no prefix, LiteLLM takes a Gemini model for Vertex AI's. Its catalogue spells Amazon Nova's prefix with `-`.
LITELLM_NAMING = Naming(
    bare={"openai": "", "anthropic": "", "vertex_ai": "gemini", "bedrock": ""},
    takes_prefix=True,
    usually_bare=("openai", "anthropic"),
    other_prefixes={"cohere_chat": "cohere", "amazon-nova": "amazon_nova"},
)
