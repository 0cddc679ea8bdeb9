"""The names that the loader of JSON crews gives a meaning to, and how it fails."""

from ...catalog.constants import ClassName

DOES_NOT_LOAD = "The crew fails to load."

# Of two files for one agent, the first is read.
AGENT_SUFFIXES = (".jsonc", ".json")
TOOLS_FOLDER = "tools"
CUSTOM_PREFIX = "custom:"
PLATFORM_PREFIX = "platform:"

CONDITIONAL_TYPES = (
    "ConditionalTask",
    "conditional",
    "conditional_task",
    "crewai.tasks.conditional_task.ConditionalTask",
)

# Fields of the classes that the loader refuses. They are the same in every release from 1.15.0 to 1.15.53.
RUNTIME_KEYS: dict[ClassName, tuple[str, ...]] = {
    "Agent": (
        "id",
        "crew",
        "cache_handler",
        "tools_handler",
        "tools_results",
        "knowledge",
        "knowledge_storage",
        "adapted_agent",
        "agent_knowledge_context",
        "crew_knowledge_context",
        "knowledge_search_query",
        "execution_context",
        "checkpoint_kickoff_event_id",
    ),
    "Task": (
        "id",
        "used_tools",
        "tools_errors",
        "delegations",
        "output",
        "processed_by_agents",
        "retry_count",
        "start_time",
        "end_time",
        "checkpoint_original_description",
        "checkpoint_original_expected_output",
    ),
    "Crew": (
        "id",
        "usage_metrics",
        "task_execution_output_json_files",
        "execution_logs",
        "token_usage",
        "execution_context",
        "checkpoint_inputs",
        "checkpoint_train",
        "checkpoint_kickoff_event_id",
    ),
}
# Keys that the loader reads itself, and that no class has.
LOADER_KEYS: dict[ClassName, tuple[str, ...]] = {
    "Agent": ("settings", "type"),
    "Task": ("type", "condition"),
    "Crew": ("inputs",),
}
REQUIRED_CREW_KEYS = ("agents", "tasks")
# A task drops what is no class under these keys. Only a text under `converter_cls` fails.
CLASS_KEYS = ("output_pydantic", "output_json", "response_model", "converter_cls")
# The keys of a model object, of which the first that has a value names the model.
MODEL_NAME_KEYS = ("model", "model_name", "deployment_name")
