"""Mistakes in a crew's YAML. Each is (random, plan) -> None. Some are harmless, or harmless on some releases."""

from text_mistakes import misspelt

from .members import named
from .plan import Verbatim
from .writing import config_file

_OUTPUT_FILES = (
    "../story.md",
    "story..md",
    "~/story.md",
    "$HOME/story.md",
    "q&a.md",
    "out/<name>.md",
    "{file name}.md",
    "{house-style}.md",
    "/story.md",
    "story.md\n",
)
_AGENT_VALUES = (
    ("llm", {"model": "gpt-4o", "temperature": 0.2}),
    ("llm", ["gpt-4o"]),
    ("llm", "gpt-4o\n"),
    ("llm", "${MODEL}"),
    ("llm", "{model}"),
    ("llm", ""),
    ("llm", 4),
    ("function_calling_llm", "gpt-4o"),
    ("verbose", 2),
    ("verbose", "true\n"),
    ("allow_delegation", "never"),
    ("allow_delegation", None),
    ("max_iter", 2.5),
    ("max_iter", 0),
    ("max_execution_time", "2 minutes"),
    ("code_execution_mode", "docker"),
    ("tool_failure_policy", "retry"),
    ("memory", "long"),
    ("tools", None),
    ("goal", ["Find facts.", "Check them."]),
    ("backstory", None),
    ("knowledge_sources", ["style.pdf"]),
    ("system_template", "Be brief."),
    ("id", 1),
)
_TASK_VALUES = (
    ("expected_output", {"title": "text", "body": "text"}),
    ("description", ["Gather.", "Write."]),
    ("async_execution", "later"),
    ("markdown", "please"),
    ("output_file", True),
    ("output_json", True),
    ("guardrail", "Name two sources."),
    ("guardrails", [1]),
    ("max_retries", "some"),
    ("context", ""),
    ("output", "story.md"),
    ("id", "first"),
)
_UNKNOWN_SETTINGS = (("model", "gpt-4o"), ("temperature", 0.2), ("depends_on", ["gather"]), ("output_format", "md"))


def name_an_unknown_agent(random, plan):
    """Gives a task an agent that is misspelt, a key, a role, a task, a call, a list, or ends in a line break."""
    agent = random.choice(plan.crew.agents)
    task = random.choice(plan.crew.tasks)
    method = agent.method
    names = (misspelt(random, method), agent.key, method.title(), task.method, f"{method}()", [method], f"{method}\n")
    plan.entry_of(task)["agent"] = random.choice(names)


def name_an_unknown_task(random, plan):
    """Gives a task a context that is misspelt, a key, an agent, or a name where a list is needed."""
    first = plan.crew.tasks[0]
    agent = plan.crew.agents[0]
    contexts = ([misspelt(random, first.method)], [first.key], [agent.method], first.method, [{"task": first.method}])
    plan.entry_of(plan.crew.tasks[-1])["context"] = random.choice(contexts)


def name_an_unknown_tool(random, plan):
    """Lists a class, an import, a call or a misspelling as a tool, or gives a name where a list is needed."""
    name = named(plan, "archive")
    tools = (["Archive"], ["word_count"], ["archive()"], [name, misspelt(random, name)], name, [{"name": name}])
    plan.entry_of(random.choice(plan.crew.members))["tools"] = random.choice(tools)


def name_a_callback(random, plan):
    """Names a callback where CrewAI looks for none, or names an import where it looks for a method."""
    name = random.choice((named(plan, "on_step"), "log_step"))
    agent = random.choice(plan.crew.agents)
    task = random.choice(plan.crew.tasks)
    places = (
        (agent, "step_callback", name),
        (agent, "cache_handler", name),
        (agent, "callbacks", [name]),
        (task, "callback", name),
        (task, "callbacks", [name]),
        (task, "guardrail", name),
    )
    member, key, value = random.choice(places)
    plan.set_in_yaml(member, key, value)


def name_an_output_model(random, plan):
    """Names an output model that is decorated for that key, decorated for the other, or only imported."""
    key = random.choice(("output_pydantic", "output_json"))
    name = random.choice((named(plan, "Brief"), named(plan, "Record"), "Story"))
    plan.set_in_yaml(random.choice(plan.crew.tasks), key, name)


def name_a_model_method(random, plan):
    """Names an `@llm` method, or one that is misspelt, as either of an agent's models."""
    name = named(plan, "quick_model")
    key = random.choice(("llm", "function_calling_llm"))
    plan.set_in_yaml(random.choice(plan.crew.agents), key, random.choice((name, misspelt(random, name))))


def break_an_unused_entry(random, plan):
    """Adds an entry that no method reads, with a name that leads nowhere."""
    if random.random() < 0.5:
        plan.agent_entries["retired"] = {"role": "Retired", "tools": ["typewriter"]}
    else:
        plan.task_entries["retired"] = random.choice(({"agent": "retired"}, {"context": ["typeset"]}))


def put_any_task_in_context(random, plan):
    """Gives a task any task as its context: itself, or one that is later in the file or in the run."""
    task = random.choice(plan.crew.tasks)
    plan.set_in_yaml(task, "context", [random.choice(plan.crew.tasks).method])


def reverse_the_entries(random, plan):
    """Gives the last task a context, and puts the tasks' entries in the opposite order."""
    tasks = plan.crew.tasks
    if len(tasks) > 1:
        plan.set_in_yaml(tasks[-1], "context", [tasks[0].method])
        plan.task_entries = dict(reversed(plan.task_entries.items()))


def alias_an_entry(random, plan):
    """Adds an entry that is an alias of another, so that the names in it are resolved twice."""
    member = random.choice(plan.crew.members)
    if member.key is not None:
        plan.entries_of(member)["twin"] = Verbatim(f"*{member.key}")


def add_an_entry_that_is_no_mapping(random, plan):
    """Adds a version, an empty entry or a list at the top level."""
    entries = random.choice((plan.agent_entries, plan.task_entries))
    key, text = random.choice((("version", "1"), ("spare", ""), ("desks", "[news, sport]")))
    entries[key] = Verbatim(text)


def replace_a_file(random, plan):
    """Removes a file, empties it, or makes it a list."""
    path = config_file(plan, random.choice((plan.agents_path, plan.tasks_path)))
    texts = (None, "", "# To do.\n", "- name: reporter\n  role: Reporter\n", "agents:\n  - role: Reporter\n")
    plan.other_files[path] = random.choice(texts)


def rename_an_entry(random, plan):
    """Changes an entry's key, and leaves the Python as it is."""
    member = random.choice(plan.crew.members)
    entries = plan.entries_of(member)
    if member.key in entries:
        entries[f"senior_{member.key}"] = entries.pop(member.key)


def leave_out_a_required_setting(random, plan):
    """Removes a required text, or a task's agent."""
    member = random.choice(plan.crew.members)
    keys = ("description", "expected_output", "agent", "agent")
    if member.is_agent:
        keys = ("role", "goal", "backstory")
    plan.remove(member, random.choice(keys))


def start_a_value_with_a_brace(random, plan):
    """Starts an unquoted text with a placeholder, which YAML reads as a mapping."""
    text = Verbatim(random.choice(("{topic}", "{topic} reporter")))
    plan.entry_of(random.choice(plan.crew.agents))["role"] = text


def give_a_bad_output_file(random, plan):
    """Gives a task an `output_file` that CrewAI refuses or changes."""
    task = random.choice(plan.crew.tasks)
    plan.set_literal(random, task, "output_file", random.choice(_OUTPUT_FILES))


def give_an_agent_a_bad_value(random, plan):
    """Gives an agent's entry a value of the wrong type or range."""
    key, value = random.choice(_AGENT_VALUES)
    plan.entry_of(random.choice(plan.crew.agents))[key] = value


def give_a_task_a_bad_value(random, plan):
    """Gives a task's entry a value of the wrong type, or sets what only a run may."""
    key, value = random.choice(_TASK_VALUES)
    plan.entry_of(random.choice(plan.crew.tasks))[key] = value


def add_an_unknown_setting(random, plan):
    """Adds a key or an argument that CrewAI drops."""
    key, value = random.choice(_UNKNOWN_SETTINGS)
    plan.set_literal(random, random.choice(plan.crew.members), key, value)


def repeat_a_role(random, plan):
    """Gives all agents one role, and one of them a placeholder that no input fills. Only the first joins the crew."""
    for agent in plan.crew.agents:
        plan.set_in_yaml(agent, "role", "Writer")
    plan.set_in_yaml(random.choice(plan.crew.agents), "goal", "Cover {beat}.")


ENTRY_MISTAKES = (
    name_an_unknown_agent,
    name_an_unknown_task,
    name_an_unknown_tool,
    name_a_callback,
    name_an_output_model,
    name_a_model_method,
    break_an_unused_entry,
    put_any_task_in_context,
    reverse_the_entries,
    alias_an_entry,
    add_an_entry_that_is_no_mapping,
    replace_a_file,
    rename_an_entry,
    leave_out_a_required_setting,
    start_a_value_with_a_brace,
    give_a_bad_output_file,
    give_an_agent_a_bad_value,
    give_a_task_a_bad_value,
    add_an_unknown_setting,
    repeat_a_role,
)
