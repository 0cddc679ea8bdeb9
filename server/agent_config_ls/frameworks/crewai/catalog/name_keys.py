"""The keys whose values in YAML are the names of decorated methods."""

from __future__ import annotations

from typing import NamedTuple

from . import changes
from .constants import AGENTS, Section
from .release import Release


class NameKey(NamedTuple):
    """How a key's names are looked up: among the methods with a `decorator`.

    With `may_be_a_model`, a name that is no such method stays as it is. With `skips_other_types`, so does
    a value that is not text.
    """

    decorator: str
    is_list: bool = False
    may_be_a_model: bool = False
    skips_other_types: bool = False


def name_keys(section: Section, release: Release) -> dict[str, NameKey]:
    """The keys of an entry that hold names. They are looked up only from `changes.NAMES_ARE_LOOKED_UP` on."""
    is_lenient = release.has(changes.CREW_BASE_IS_A_METACLASS)
    tools = NameKey("tool", is_list=True, skips_other_types=is_lenient)
    if section is AGENTS:
        function_calling_llm = NameKey("agent")
        if release.has(changes.FUNCTION_CALLING_LLM_IS_A_MODEL):
            function_calling_llm = NameKey("llm", may_be_a_model=True)
        return {
            "llm": NameKey("llm", may_be_a_model=release.has(changes.LLM_MAY_BE_A_MODEL_NAME)),
            "tools": tools,
            "function_calling_llm": function_calling_llm,
            "step_callback": NameKey("callback"),
            "cache_handler": NameKey("cache_handler", skips_other_types=is_lenient),
        }
    return {
        "context": NameKey("task", is_list=True),
        "tools": tools,
        "agent": NameKey("agent"),
        "output_json": NameKey("output_json"),
        "output_pydantic": NameKey("output_pydantic"),
        "callbacks": NameKey("callback", is_list=True),
    }
