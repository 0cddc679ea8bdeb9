"""The options that go with a model, such as `temperature`. `options.json` describes them."""

from __future__ import annotations

import json
from functools import cache
from importlib import resources
from typing import NamedTuple

from ..schema import Schema
from ..typos import nearest

# What LiteLLM's `completion` takes, the commonest first.
LITELLM_OPTIONS = (
    "temperature", "max_tokens", "max_completion_tokens", "top_p", "top_k", "reasoning_effort", "thinking",
    "verbosity", "stop", "seed", "frequency_penalty", "presence_penalty", "response_format", "tool_choice",
    "parallel_tool_calls", "logprobs", "top_logprobs", "logit_bias", "stream", "service_tier", "timeout",
    "max_retries", "num_retries", "drop_params", "base_url", "api_base", "api_key", "api_version", "organization",
    "extra_headers", "extra_body", "max_output_tokens",
)  # fmt: skip
OUTPUT_LIMITS = ("max_tokens", "max_completion_tokens", "max_output_tokens", "max_tokens_to_sample")
# The keys that name the model, and real options that we do not offer but that are near one that we do.
_NO_TYPOS = ("model", "name", "provider", "min_tokens", "speed", "top_a", "top_n")
# From this length on, a name with two wrong keys is still recognised.
_LONG_NAME = 9


class Client(NamedTuple):
    """The library that gets a model's options: the `options` to offer, and a sentence on what becomes of others."""

    options: tuple[str, ...]
    on_unknown_option: str


def option_schemas(client: Client) -> dict[str, Schema]:
    """The schema of each of a client's options."""
    return {name: _all_options()[name] for name in client.options}


def intended_option(client: Client, key: str) -> str | None:
    """The option that a key is a typo for. None if it is an option itself, or is near none."""
    if key in client.options or key in _NO_TYPOS or key in _all_options():
        return None
    return nearest(key, client.options, most_edits=2 if len(key) >= _LONG_NAME else 1)


@cache
def _all_options() -> dict[str, Schema]:
    return Schema(json.loads(resources.files(__package__).joinpath("options.json").read_bytes())).properties
