"""Where the loader replaces `{"python": "module.name"}` with what it names, and what that must be."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ...catalog.constants import ClassName

REFERENCE_KEY = "python"
# Stands for any index of a list, in a path.
ITEM = "[]"


class Expected(NamedTuple):
    """The kind of thing that a reference must name, and the `base` class that a class or an object must have.

    A function that `takes_one_argument` is called so in every run.
    """

    kind: Literal["function", "class", "object"]
    base: str = ""
    takes_one_argument: bool = False


_FUNCTION = Expected("function")
_CALLBACK = Expected("function", takes_one_argument=True)
_OUTPUT_CLASS = Expected("class", "BaseModel")
_MODEL = Expected("object", "BaseLLM")
ANY_OBJECT = Expected("object")

EXPECTED_AT: dict[ClassName, dict[tuple[str, ...], Expected]] = {
    "Agent": {
        ("type",): Expected("class", "BaseAgent"),
        ("llm",): _MODEL,
        ("function_calling_llm",): _MODEL,
        ("guardrail",): _FUNCTION,
        ("step_callback",): _CALLBACK,
        ("callbacks", ITEM): _FUNCTION,
        ("executor_class",): Expected("class", "AgentExecutor"),
        ("embedder", "config", "embedding_callable"): Expected("class", "CustomEmbeddingFunction"),
        ("a2a", "response_model"): _OUTPUT_CLASS,
        ("a2a", ITEM, "response_model"): _OUTPUT_CLASS,
        ("mcps", ITEM, "tool_filter"): _FUNCTION,
    },
    "Task": {
        ("type",): Expected("class", "Task"),
        ("callback",): _CALLBACK,
        ("condition",): _CALLBACK,
        ("guardrail",): _CALLBACK,
        ("guardrails", ITEM): _CALLBACK,
        ("output_pydantic",): _OUTPUT_CLASS,
        ("output_json",): _OUTPUT_CLASS,
        ("response_model",): _OUTPUT_CLASS,
        ("converter_cls",): Expected("class", "Converter"),
    },
    "Crew": {
        ("manager_agent",): Expected("object", "BaseAgent"),
        ("manager_llm",): _MODEL,
        ("planning_llm",): _MODEL,
        ("chat_llm",): _MODEL,
        ("function_calling_llm",): _MODEL,
        ("step_callback",): _CALLBACK,
        ("task_callback",): _CALLBACK,
        ("before_kickoff_callbacks", ITEM): _CALLBACK,
        ("after_kickoff_callbacks", ITEM): _CALLBACK,
        ("embedder", "config", "embedding_callable"): Expected("class", "CustomEmbeddingFunction"),
    },
}

_OBJECTS_OF_BOTH = (
    "checkpoint",
    "embedder",
    "function_calling_llm",
    "knowledge_sources",
    "memory",
    "security_config",
    "skills",
)
# Under these keys, a reference at any depth names an object.
OBJECT_KEYS: dict[ClassName, tuple[str, ...]] = {
    "Agent": (*_OBJECTS_OF_BOTH, "agent_executor", "i18n", "knowledge_config", "llm", "planning_config"),
    "Task": ("security_config",),
    "Crew": (*_OBJECTS_OF_BOTH, "chat_llm", "knowledge", "manager_llm", "planning_llm"),
}
