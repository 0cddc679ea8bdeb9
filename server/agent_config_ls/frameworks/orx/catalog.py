"""Facts about the release: what it ships with, which fields it reads, and how it fails."""

from agent_config_ls.model.pydantic_coercion import coerce_like_pydantic
from agent_config_ls.model.schema import Schema, load_schema

# What happens on a mistake that pydantic sees, on one that the composer looks for, and on any other.
SPEC_IS_REJECTED = "The spec fails validation and will not load."
COMPOSER_RAISES = "Loading the spec fails with a ComposerError."
LOADING_FAILS = "Loading the spec fails."

# The top-level mappings whose keys are names that agents can refer to.
SECTIONS = ("agents", "tools", "skills", "models")

BUILT_IN_PROVIDER = "anthropic"
BUILT_IN_MODEL = "claude-opus-4-6"

PROVIDERS = (
    "anthropic", "anthropic_bedrock", "aws_bedrock", "azure", "azure_ai", "azure_openai", "bedrock",
    "bedrock_converse", "cohere", "deepseek", "fireworks", "google", "google_anthropic_vertex", "google_genai",
    "google_vertexai", "groq", "huggingface", "ibm", "mistral", "mistralai", "nvidia", "ollama", "openai",
    "openrouter", "perplexity", "together", "upstage", "vertexai", "xai",
)  # fmt: skip

# Each built-in with the tools that the model sees. The last three exist only under the `orx` command.
BUILT_IN_TOOLS = {
    "filesystem": ("ls", "read_file", "write_file", "edit_file", "mkdir", "glob", "grep"),
    "shell": ("shell_exec", "shell_exec_background"),
    "artifacts": ("save_artifact", "load_artifact", "list_artifacts"),
    "memory": ("save_memory", "load_memory", "list_memories", "delete_memory"),
    "exit_loop": ("exit_loop",),
    "sleep": ("sleep",),
    "human_input": ("human_input",),
    "write_todos": ("write_todos",),
    "task": ("task",),
    "background_tasks": ("task_create", "task_list", "task_get", "task_update", "task_stop", "task_output"),
}

# A `session_service` that starts with one of these is taken for a database URL.
DATABASE_SCHEMES = ("sqlite", "postgresql", "mysql")

# A tool has exactly one of these keys.
TOOL_KINDS = ("function", "mcp", "builtin", "agent", "transfer", "custom")

_LLM_FIELDS = {"model", "instructions", "tools", "skills", "planner", "output_schema", "max_iterations"}
# The fields that each type of agent reads, besides `type` and `description`.
FIELDS_READ = {
    "llm": {*_LLM_FIELDS, "output_key", "include_contents"},
    "react": _LLM_FIELDS,
    "sequential": {"agents"},
    "parallel": {"agents"},
    "loop": {"agents", "max_iterations", "should_continue"},
    "a2a": {"url"},
}
ALL_FIELDS = set().union(*FIELDS_READ.values())


def spec_schema() -> Schema:
    """The schema of a spec, which converts values as pydantic does."""
    return load_schema("orx", coerce_like_pydantic)
