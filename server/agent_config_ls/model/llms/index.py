"""The facts about models that we keep of LiteLLM's catalogue. `scripts/sync_models.py` writes them to `index.json`."""

from __future__ import annotations

import json
from functools import cache
from importlib import resources
from typing import Any, NamedTuple, TypedDict


class Facts(NamedTuple):
    """What the catalogue says of a chat model. None and an empty string stand for what it does not say.

    Prices are in US dollars for a million tokens. `successor` is a model of the same provider.
    `dropped_in` is the first LiteLLM release that no longer listed the model.
    """

    max_input_tokens: int | None = None
    max_output_tokens: int | None = None
    input_price: float | None = None
    output_price: float | None = None
    supports_tools: bool | None = None
    supports_vision: bool | None = None
    supports_structured_output: bool | None = None
    retirement_date: str = ""
    successor: str = ""
    dropped_in: str = ""


# The values of a model's `Facts`, by its name. A name with None is valid, but is no chat model of its own.
Rows = dict[str, list[Any] | None]


class Index(TypedDict):
    """The `releases` that were joined, oldest first, and the `date` of the last. Each provider's newest model leads."""

    releases: list[str]
    date: str
    providers: dict[str, Rows]


@cache
def shipped_index() -> Index:
    """The content of `index.json`."""
    index: Index = json.loads(resources.files(__package__).joinpath("index.json").read_bytes())
    return index
