"""The names that LLLM 0.2.1 fixes, and the schemas of its files."""

from __future__ import annotations

from agent_config_ls.model.schema import Schema, load_schema

# In the order that LLLM tries them.
MANIFEST_NAMES = ("lllm.toml", ".lllm.toml", "LLLM.toml")
CONFIG_SUFFIXES = (".yaml", ".yml")

# The built-in sections of a manifest, in the order that LLLM loads them.
SECTIONS = ("tactics", "services", "configs", "assets", "prompts", "tools", "proxies")
# The tables that LLLM knows. It takes any other for a custom section.
MANIFEST_TABLES = ("package", "dependencies", *SECTIONS)
# Documented for a release after 0.2.1, which ignores them.
TABLES_OF_LATER_RELEASES = (
    "card", "docs", "examples", "schemas", "channels", "snapshots", "runs", "config", "requirements",
)  # fmt: skip
# The sections that an item of an agent's `tools` can point into.
TOOL_SECTIONS = ("tools", "tactics", "proxies")
# The sections whose resources are Python objects.
PYTHON_SECTIONS = ("tactics", "prompts", "tools", "proxies")

# What one resource is called, for each section that a config can refer to.
KIND_BY_SECTION = {
    "configs": "config",
    "prompts": "prompt",
    "tools": "tool",
    "tactics": "tactic",
    "proxies": "proxy",
}

# The functions with which a project's own code can add to each kind of name.
REGISTERING_FUNCTIONS = {
    "config": ("register_config",),
    "prompt": ("register_prompt",),
    "tool": ("register_tool",),
    "tactic": ("register_tactic", "register_tactic_class"),
    "proxy": ("register_proxy", "load_builtin_proxies"),
    "invoker": ("register_invoker",),
    "context manager": ("register_context_manager",),
}
# The proxies that ship with LLLM. They are registered only once Python imports them.
BUNDLED_PROXIES = ("exa", "fmp", "fred", "gt", "msd", "wa")


def manifest_schema() -> Schema:
    """The schema of `lllm.toml`."""
    return load_schema("lllm-manifest")


def config_schema() -> Schema:
    """The schema of an agent config."""
    return load_schema("lllm-config")


def agent_schema() -> Schema:
    """The schema of one agent's settings."""
    return config_schema().definition("agent")
