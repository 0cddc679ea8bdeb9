"""Reading the catalogue in LiteLLM's package: for our index, and from a project's own environment."""

from __future__ import annotations

import json
import re
from typing import Any

from .index import Facts, Rows

FILE_NAME = "model_prices_and_context_window_backup.json"

_CHAT_MODES = ("chat", "responses")
# LiteLLM files some providers' models under several names, of which a config writes only one.
_PROVIDERS_BY_GROUP = {"bedrock_converse": "bedrock", "cohere_chat": "cohere"}
_PROVIDER_NAME = re.compile(r"[\w-]+")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
# Entries that only give a price: that of fine-tuned models, of a range of sizes, or of a container.
_PRICE_ENTRY = re.compile(r"ft:|together-ai-|container$")
# Before a `/`, these have a region or a tariff, and the model has an entry without it too.
_PROVIDERS_WITH_REGIONS = ("azure", "bedrock", "bedrock_mantle", "tencent")


def read_providers(content: bytes) -> dict[str, Rows]:
    """The names of each provider that has chat models. Raises `ValueError` if the content is no catalogue."""
    catalogue = json.loads(content)
    if not isinstance(catalogue, dict):
        raise ValueError("the catalogue is not a JSON object")
    entries = {key: entry for key, entry in catalogue.items() if isinstance(entry, dict)}
    providers: dict[str, Rows] = {}
    for key, entry in entries.items():
        # An alias has no facts of its own.
        provider = _provider_of(entries.get(str(entry.get("alias_of")), entry))
        name = _name_in(key, provider)
        rows = providers.setdefault(provider, {})
        # A model may have one entry with its provider's prefix, and one without.
        earlier = rows.get(name)
        if not _is_chat_model(provider, name, entry):
            rows[name] = earlier
        elif earlier is None or name != key:
            rows[name] = list(_facts(provider, entry))
    return {provider: _with_own_successors(rows) for provider, rows in providers.items() if any(rows.values())}


def _provider_of(entry: dict[str, Any]) -> str:
    group = str(entry.get("litellm_provider", ""))
    if group.startswith("vertex_ai"):
        return "vertex_ai"
    return _PROVIDERS_BY_GROUP.get(group, group)


def _name_in(key: str, provider: str) -> str:
    """A key of the catalogue without its provider's prefix."""
    prefix, slash, name = key.partition("/")
    if slash and prefix.replace("-", "_") == provider.replace("-", "_"):
        return name
    return key


def _is_chat_model(provider: str, name: str, entry: dict[str, Any]) -> bool:
    is_regional = provider in _PROVIDERS_WITH_REGIONS and "/" in name
    is_price_entry = is_regional or _PRICE_ENTRY.match(name) is not None
    return _PROVIDER_NAME.fullmatch(provider) is not None and entry.get("mode") in _CHAT_MODES and not is_price_entry


def _facts(provider: str, entry: dict[str, Any]) -> Facts:
    date = str(entry.get("deprecation_date"))
    return Facts(
        max_input_tokens=_count(entry.get("max_input_tokens")),
        max_output_tokens=_count(entry.get("max_output_tokens")),
        input_price=_price_of_a_million(entry.get("input_cost_per_token")),
        output_price=_price_of_a_million(entry.get("output_cost_per_token")),
        supports_tools=_flag(entry.get("supports_function_calling")),
        supports_vision=_flag(entry.get("supports_vision")),
        supports_structured_output=_flag(entry.get("supports_response_schema")),
        retirement_date=date if _DATE.fullmatch(date) else "",
        successor=_name_in(str(entry.get("successor_model", "")), provider),
    )


def _with_own_successors(rows: Rows) -> Rows:
    """The rows without any successor that is another provider's model."""
    checked: Rows = {}
    for name, row in rows.items():
        checked[name] = row
        if row is not None and not rows.get(Facts(*row).successor):
            checked[name] = list(Facts(*row)._replace(successor=""))
    return checked


def _count(value: Any) -> int | None:
    if type(value) in (int, float) and 0 < value < float("inf"):
        return int(value)
    return None


def _price_of_a_million(value: Any) -> float | None:
    if type(value) in (int, float):
        return round(float(value) * 1_000_000, 4)
    return None


def _flag(value: Any) -> bool | None:
    if isinstance(value, bool):
        return value
    return None
