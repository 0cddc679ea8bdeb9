"""Mistakes in keys and in the types of values. Each is (random, plan) -> None. Some turn out harmless."""

from text_mistakes import misspelt

from .plan import put
from .project_code import reference

_UNKNOWN_KEYS = {
    "crew": ("$schema", "description", "llm", "settings", "type", "tools", "version"),
    "agent": ("$schema", "name", "temperature", "model", "description", "inputs"),
    "task": ("$schema", "settings", "depends_on", "llm", "inputs", "verbose"),
}
_RUNTIME_KEYS = {
    "crew": ("id", "usage_metrics", "token_usage", "execution_logs", "checkpoint_inputs"),
    "agent": ("id", "crew", "knowledge", "knowledge_storage", "tools_results", "adapted_agent"),
    "task": ("id", "output", "used_tools", "retry_count", "start_time"),
}
_REQUIRED_KEYS = {
    "crew": ("agents", "tasks"),
    "agent": ("role", "goal", "backstory"),
    "task": ("description", "expected_output"),
}
# Keys that name a remote service or a store of embeddings are left out, as the oracle cannot run them.
_OPTIONAL_KEYS = {
    "crew": "name process verbose cache planning share_crew memory max_rpm manager_agent manager_llm planning_llm "
    "chat_llm step_callback task_callback before_kickoff_callbacks after_kickoff_callbacks output_log_file "
    "tool_failure_policy security_config",
    "agent": "type settings llm function_calling_llm tools max_iter max_retry_limit max_tokens verbose "
    "allow_delegation inject_date cache respect_context_window use_system_prompt date_format system_template "
    "code_execution_mode memory step_callback callbacks planning_config guardrail guardrail_max_retries "
    "tool_failure_policy",
    "task": "type name agent context tools human_input markdown output_file prompt_context output_json "
    "output_pydantic converter_cls callback guardrail guardrails guardrail_max_retries input_files",
}
_VALUES_OF_EVERY_TYPE = (None, True, False, 7, 2.5, "text", "7", "yes", "", [], ["a"], [7], {}, {"a": 1})
_CHOICES = (
    ("crew", "process", "sequential"),
    ("crew", "process", "hierarchical"),
    ("agent", "type", "Agent"),
    ("agent", "code_execution_mode", "unsafe"),
    ("agent", "tool_failure_policy", "ignore"),
    ("task", "type", "Task"),
    ("task", "type", "ConditionalTask"),
    ("task", "tool_failure_policy", "raise"),
)


def add_an_unknown_key(random, plan):
    """Adds a key that belongs elsewhere or nowhere."""
    block = random.choice(plan.blocks)
    _keys_or_settings(random, block)[random.choice(_UNKNOWN_KEYS[block.sort])] = "text"


def misspell_an_optional_key(random, plan):
    """Adds a key that is one letter from a real one."""
    block = random.choice(plan.blocks)
    key = random.choice(_OPTIONAL_KEYS[block.sort].split())
    _keys_or_settings(random, block)[misspelt(random, key)] = None


def add_a_runtime_key(random, plan):
    """Adds a field that only a run may set."""
    block = random.choice(plan.blocks)
    _keys_or_settings(random, block)[random.choice(_RUNTIME_KEYS[block.sort])] = random.choice((None, "a", 0))


def drop_a_required_key(random, plan):
    """Removes a required key, or makes it null."""
    block = random.choice(plan.blocks)
    key = random.choice(_REQUIRED_KEYS[block.sort])
    del block.keys[key]
    if random.random() < 0.3:
        block.keys[key] = None


def move_a_key_to_the_settings(random, plan):
    """Writes a key under `settings` only. That does not do for a required key or for `type`."""
    agent = plan.any_agent(random)
    key = random.choice([key for key in agent if key != "settings"])
    _settings_of(agent)[key] = agent.pop(key)


def set_any_key_to_any_value(random, plan):
    """Sets a key to a value of any type."""
    block = random.choice(plan.blocks)
    key = random.choice((*_REQUIRED_KEYS[block.sort], *_OPTIONAL_KEYS[block.sort].split()))
    _keys_or_settings(random, block)[key] = random.choice(_VALUES_OF_EVERY_TYPE)


def write_a_value_that_is_not_coerced(random, plan):
    """Writes a value that is close to one that pydantic accepts."""
    entries = (("max_iter", "7.5"), ("max_iter", 2.5), ("max_iter", "ten"), ("verbose", "yeah"), ("verbose", 2))
    key, value = random.choice((*entries, ("role", 7), ("cache", " true"), ("date_format", 2026)))
    put(plan.any_agent(random), key, value)


def hide_a_mistake_under_the_settings(random, plan):
    """Writes a bad value at the top of an agent, and a good one under `settings`, which replaces it."""
    agent = plan.any_agent(random)
    key, bad_value, good_value = random.choice(
        (
            ("max_iter", "many", 9),
            ("role", 7, "Editor"),
            ("tools", ["custom:missing"], []),
            ("llm", {}, "openai/gpt-4o"),
            ("step_callback", {"python": "missing.note"}, None),
            ("step_callback", {"python": "note"}, None),
        )
    )
    agent[key] = bad_value
    _settings_of(agent)[key] = good_value


def misspell_a_choice(random, plan):
    """Sets a key to a misspelling of one of its choices."""
    sort, key, choice = random.choice(_CHOICES)
    put(plan.any_keys(random, sort), key, random.choice((misspelt(random, choice), choice.upper())))


def break_a_model(random, plan):
    """Gives an agent or the crew a model object that names no model, or text that is not expanded."""
    sort, key = random.choice((("agent", "llm"), ("agent", "llm"), ("crew", "manager_llm"), ("crew", "planning_llm")))
    models = ({"temperature": 0.2}, {"name": "gpt-4o"}, {"model": ""}, {"model": 4}, ["gpt-4o"], "${MODEL}", "{topic}")
    put(plan.any_keys(random, sort), key, random.choice(models))


def give_a_condition_to_a_plain_task(random, plan):
    """Writes `condition` on a task that has no `type`."""
    task = random.choice(plan.tasks)
    task.pop("type", None)
    task["condition"] = reference(plan, "always")


def write_a_path_as_a_knowledge_source(random, plan):
    """Lists a bare path where an object is needed."""
    put(plan.any_keys(random, random.choice(("crew", "agent"))), "knowledge_sources", ["data/notes.txt"])


def _keys_or_settings(random, block):
    """A block's own keys, or for an agent sometimes its `settings`."""
    if block.sort == "agent" and random.random() < 0.3:
        return _settings_of(block.keys)
    return block.keys


def _settings_of(agent):
    """An agent's `settings`, which are added if need be."""
    agent["settings"] = agent.get("settings") or {}
    return agent["settings"]


KEY_MISTAKES = (
    add_an_unknown_key,
    misspell_an_optional_key,
    add_a_runtime_key,
    drop_a_required_key,
    move_a_key_to_the_settings,
    set_any_key_to_any_value,
    set_any_key_to_any_value,
    set_any_key_to_any_value,
    write_a_value_that_is_not_coerced,
    hide_a_mistake_under_the_settings,
    misspell_a_choice,
    break_a_model,
    give_a_condition_to_a_plain_task,
    write_a_path_as_a_knowledge_source,
)
