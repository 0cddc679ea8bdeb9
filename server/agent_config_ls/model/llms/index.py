"""The facts about models that we keep of LiteLLM's catalogue. `scripts/sync_models.py` writes them to `data/`."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

SHIPPED_FOLDER = Path(__file__).with_name("data")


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


class Index(NamedTuple):
    """The `releases` that were joined, oldest first, and the `date` of the last. Each provider's newest model leads."""

    releases: list[str]
    date: str
    providers: Mapping[str, Rows]


class _ProviderFiles(Mapping[str, Rows]):
    """The rows in a folder with a file for each provider. Most configs need one, so each is read on first use."""

    def __init__(self, folder: Path) -> None:
        self._paths = {path.stem: path for path in sorted(folder.glob("*.json"))}
        self._rows: dict[str, Rows] = {}

    def __getitem__(self, provider: str) -> Rows:
        if provider not in self._rows:
            self._rows[provider] = json.loads(self._paths[provider].read_bytes())
        return self._rows[provider]

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)


def read_index(folder: Path) -> Index:
    """The index in a folder, which holds `releases.json` and `providers/`."""
    header = json.loads((folder / "releases.json").read_bytes())
    return Index(header["releases"], header["date"], _ProviderFiles(folder / "providers"))


@cache
def shipped_index() -> Index:
    """The index that comes with us."""
    return read_index(SHIPPED_FOLDER)
