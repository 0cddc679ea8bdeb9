"""Mistakes in a crew's class. Each is (random, plan) -> None. Some are harmless, or harmless on some releases."""

import copy

from text_mistakes import misspelt

from .generator import add_manager, make_conditional, make_hierarchical
from .members import named
from .plan import Member, list_of_calls

_AGENT_ARGUMENTS = (
    ("verbose", "2"),
    ("verbose", "None"),
    ("max_iter", '"many"'),
    ("allow_delegation", '"sometimes"'),
    ("goal", '["Find facts."]'),
    ("backstory", '("Has a trailing comma.",)'),
    ("tools", '["archive"]'),
    ("tools", "None"),
    ("llm", "4"),
    ("model", '"gpt-4o"'),
    ("tool", "[Archive()]"),
)
_TASK_ARGUMENTS = (
    ("async_execution", '"later"'),
    ("expected_output", '{"title": "text"}'),
    ("output_file", "True"),
    ("output_json", "True"),
    ("output_pydantic", '"Story"'),
    ("guardrail", '"Name two sources."'),
    ("max_retries", "1.5"),
    ("output_format", '"md"'),
)
_CREW_ARGUMENTS = (
    ("verbose", "2"),
    ("verbose", "2"),
    ("process", '"parallel"'),
    ("process", "None"),
    ("max_rpm", '"fast"'),
    ("cache", "None"),
    ("name", "7"),
    ("full_output", "True"),
    ("llm", '"gpt-4o"'),
)


def misspell_a_subscript(random, plan):
    """Reads an entry by a misspelt key, or from the other file."""
    member = random.choice(plan.crew.members)
    if member.key is None:
        return
    if random.random() < 0.8:
        member.key = misspelt(random, member.key)
    elif member.is_agent:
        member.config = member.config.replace("ENTRIES", "self.tasks_config")
    else:
        member.config = member.config.replace("ENTRIES", "self.agents_config")


def pass_the_entry_wrongly(random, plan):
    """Passes an entry by position, or unpacks it beside an argument that it has too."""
    agent = plan.crew.agents[0]
    agent.body = "return CALL"
    agent.config = random.choice(("ENTRIES[KEY]", "**ENTRIES[KEY]"))
    plan.entry_of(agent)["verbose"] = True
    agent.arguments["verbose"] = "True"


def leave_a_method_uncalled(random, plan):
    """Passes a method or its name where its result is needed."""
    crew = plan.crew
    agent = random.choice(crew.agents)
    task = crew.tasks[-1]
    first = crew.tasks[0].method
    places = (
        (task.arguments, "agent", f"self.{agent.method}"),
        (task.arguments, "agent", f'"{agent.method}"'),
        (task.arguments, "context", f"[self.{first}]"),
        (task.arguments, "context", f'["{first}"]'),
        (agent.arguments, "tools", f"[self.{named(plan, 'archive')}]"),
        (agent.arguments, "llm", f"self.{named(plan, 'quick_model')}"),
        (crew.arguments, "tasks", list_of_calls(crew.tasks).replace("()", "", 1)),
        (crew.arguments, "agents", f"[self.{agent.method}]"),
    )
    arguments, key, value = random.choice(places)
    arguments[key] = value


def remove_a_decorator(random, plan):
    """Takes the decorator off an agent, a task, or the method that makes the crew."""
    if random.random() < 0.15:
        plan.crew.crew_decorator = ""
    else:
        random.choice(plan.crew.members).decorator = ""


def decorate_a_tool_wrongly(random, plan):
    """Names a tool whose method has no decorator, or the `@tool` of `crewai.tools`."""
    plan.set_in_yaml(plan.crew.agents[0], "tools", ["archive"])
    decorator = random.choice(("", '@function_tool("archive")\n'))
    plan.crew.methods["archive"] = f'{decorator}def archive(self):\n    """Searches."""\n    return Archive()'


def take_the_step_in_a_callback(random, plan):
    """Writes a `@callback` method that is the callback, where it has to return one."""
    plan.set_in_yaml(plan.crew.agents[0], "step_callback", "on_step")
    plan.crew.methods["on_step"] = "@callback\ndef on_step(self, step):\n    print(step)"


def rename_a_method(random, plan):
    """Renames a method of any class that only the YAML refers to."""
    crew = random.choice(plan.crews)
    sources = []
    for other in plan.crews:
        sources.extend(other.arguments.values())
    for member in crew.members:
        sources.extend(member.arguments.values())
    source = " ".join(sources)
    members = [member for member in crew.members if member.call not in source]
    if members:
        random.choice(members).method += "_2"


def repeat_a_method(random, plan):
    """Defines a task's method twice, with another description the second time."""
    twin = copy.deepcopy(random.choice(plan.crew.tasks))
    twin.arguments["description"] = '"Do it again."'
    plan.crew.tasks.append(twin)


def give_a_bad_argument(random, plan):
    """Gives `Agent`, `Task` or `Crew` a literal of the wrong type, or an argument that it drops."""
    crew = plan.crew
    places = (
        (random.choice(crew.agents), _AGENT_ARGUMENTS),
        (random.choice(crew.tasks), _TASK_ARGUMENTS),
        (crew, _CREW_ARGUMENTS),
    )
    owner, arguments = random.choice(places)
    key, value = random.choice(arguments)
    owner.arguments[key] = value


def ask_for_two_output_models(random, plan):
    """Gives a task both `output_json` and `output_pydantic`."""
    random.choice(plan.crew.tasks).arguments.update(output_json="Story", output_pydantic="Story")


def break_a_path(random, plan):
    """Makes a path misspelt, start from the project's root, or be no `str`."""
    name, path = random.choice((("agents_config", plan.agents_path), ("tasks_config", plan.tasks_path)))
    values = (repr(f"{path}l"), repr(f"src/newsroom/{path}"), f"Path(__file__).parent / {path!r}", "None")
    plan.crew.attributes[name] = random.choice(values)


def misuse_init(random, plan):
    """Uses the config in `__init__`, which runs before it is loaded, or calls `super()` there."""
    agent = plan.crew.agents[0]
    lines = (f'self.role = self.agents_config["{agent.key}"]', f"self.lead = {agent.call}", "super().__init__()")
    plan.crew.methods["__init__"] = f"def __init__(self):\n    {random.choice(lines)}"


def reorder_the_tasks(random, plan):
    """Runs the tasks in the opposite order, by their methods or by a list."""
    crew = plan.crew
    if random.random() < 0.5:
        crew.tasks.reverse()
    else:
        crew.arguments["tasks"] = list_of_calls(reversed(crew.tasks))


def leave_a_task_out(random, plan):
    """Lists all tasks but the first, which may be another's context."""
    crew = plan.crew
    if len(crew.tasks) > 1:
        crew.arguments["tasks"] = list_of_calls(crew.tasks[1:])


def inherit_a_task(random, plan):
    """Moves a task to the base class, from where it does not join `self.tasks`."""
    random.choice(plan.crew.tasks).is_inherited = True


def run_tasks_asynchronously(random, plan):
    """Makes two tasks in a row asynchronous, the second perhaps with the first as its context."""
    tasks = plan.crew.tasks
    if len(tasks) < 2:
        return
    index = random.randrange(len(tasks) - 1)
    first, second = tasks[index : index + 2]
    plan.set_literal(random, first, "async_execution", True)
    plan.set_literal(random, second, "async_execution", True)
    if random.random() < 0.5:
        second.arguments["context"] = list_of_calls([first])


def misplace_a_conditional_task(random, plan):
    """Makes the first task conditional, or any task both conditional and asynchronous."""
    task = plan.crew.tasks[0]
    if random.random() < 0.5:
        task = random.choice(plan.crew.tasks)
        plan.set_literal(random, task, "async_execution", True)
    make_conditional(task)


def break_the_manager(random, plan):
    """Makes the process hierarchical, with a manager that is missing, among the agents, has tools or is not called."""
    crew = plan.crew
    if "manager_agent" in crew.arguments:
        manager = next(agent for agent in crew.agents if agent.method == "chief")
    else:
        manager = add_manager(plan)
    crew.arguments["process"] = "Process.hierarchical"
    crew.arguments.pop("manager_llm", None)
    fault = random.choice(("missing", "among the agents", "tools", "tools in the YAML", "not called"))
    if fault == "missing":
        del crew.arguments["manager_agent"]
    elif fault == "among the agents":
        manager.decorator = "@agent"
    elif fault == "tools":
        manager.arguments["tools"] = "[Archive()]"
    elif fault == "tools in the YAML":
        plan.set_in_yaml(manager, "tools", [named(plan, "archive")])
    else:
        crew.arguments["manager_agent"] = f"self.{manager.method}"


def change_the_process(random, plan):
    """Makes a hierarchical process sequential, or the reverse."""
    if plan.crew.arguments.get("process") == "Process.hierarchical":
        del plan.crew.arguments["process"]
    else:
        make_hierarchical(random, plan)


def forget_a_task(random, plan):
    """Adds a method that makes a task, and that nothing decorates or calls."""
    arguments = {"description": '"File it."', "expected_output": '"A number."', "agent": plan.crew.agents[0].call}
    plan.crew.tasks.append(Member("file_story", "Task", "", None, arguments=arguments))


CLASS_MISTAKES = (
    misspell_a_subscript,
    pass_the_entry_wrongly,
    leave_a_method_uncalled,
    remove_a_decorator,
    decorate_a_tool_wrongly,
    take_the_step_in_a_callback,
    rename_a_method,
    repeat_a_method,
    # Twice, as it is the commonest in real crews.
    give_a_bad_argument,
    give_a_bad_argument,
    ask_for_two_output_models,
    break_a_path,
    misuse_init,
    reorder_the_tasks,
    leave_a_task_out,
    inherit_a_task,
    run_tasks_asynchronously,
    misplace_a_conditional_task,
    break_the_manager,
    change_the_process,
    forget_a_task,
)
