"""Mistakes in how agents and tasks fit together. Each is (random, plan) -> None. Some turn out harmless."""

from text_mistakes import misspelt

from .agents import make_agent, make_manager
from .plan import CONDITIONAL_TYPES, put
from .project_code import reference

_OUTPUT_FILES = ("../story.md", "a..b.md", "~/story.md", "$HOME/story.md", "a|b.md", "q&a.md", "<story>.md", "a;b.md")


def list_an_unknown_agent(random, plan):
    """Lists a name that no agent file has."""
    name = random.choice(plan.crew["agents"])
    wrong_names = (misspelt(random, name), f"{name}{plan.agent_suffix}", f"agents/{name}", "", plan.agents[name])
    plan.crew["agents"].append(random.choice(wrong_names))


def assign_an_unknown_agent(random, plan):
    """Gives a task a misspelt name, an agent's role, or a Python reference as its agent."""
    name = random.choice(plan.crew["agents"])
    wrong_names = (misspelt(random, name), misspelt(random, name), plan.agents[name]["role"], reference(plan, "chief"))
    random.choice(plan.tasks)["agent"] = random.choice(wrong_names)


def assign_an_unlisted_agent(random, plan):
    """Gives a task an agent that has a file, and that the crew does not list."""
    plan.agents["stringer"] = make_agent(random, plan)
    random.choice(plan.tasks)["agent"] = "stringer"


def assign_the_manager(random, plan):
    """Gives a task to a manager that has a file, which is allowed."""
    if "chief" in plan.agents:
        random.choice(plan.tasks)["agent"] = "chief"


def list_an_agent_twice(random, plan):
    """Repeats a name in `agents`, which is allowed."""
    plan.crew["agents"].append(random.choice(plan.crew["agents"]))


def take_away_the_agent(random, plan):
    """Leaves a task with no agent. A hierarchical crew allows that, unless a guardrail is a rule in words."""
    task = random.choice(plan.tasks)
    task.pop("agent", None)
    if random.random() < 0.3:
        task["agent"] = None
    if random.random() < 0.3:
        task["guardrail"] = "Name a source."


def use_a_later_task_as_context(random, plan):
    """Gives a task itself, or a later task, as its context."""
    index = random.randrange(len(plan.tasks))
    later_task = random.choice(plan.tasks[index:])
    plan.tasks[index]["context"] = [later_task.setdefault("name", "wrap_up")]


def use_an_unknown_task_as_context(random, plan):
    """Gives the last task a context that is misspelt, an agent's name, an index, or no list."""
    name = plan.tasks[0].setdefault("name", "first")
    contexts = ([misspelt(random, name)], [name, misspelt(random, name)], plan.crew["agents"][:1], [0], name)
    plan.tasks[-1]["context"] = random.choice(contexts)


def swap_two_tasks(random, plan):
    """Swaps the first task with the last."""
    plan.tasks[0], plan.tasks[-1] = plan.tasks[-1], plan.tasks[0]


def break_the_manager(random, plan):
    """Makes the crew hierarchical with no manager, with one that is listed, or with one that has no file."""
    plan.crew["process"] = "hierarchical"
    plan.crew.pop("manager_llm", None)
    plan.crew.pop("manager_agent", None)
    listed = random.choice(plan.crew["agents"])
    managers = ({}, {"manager_llm": None}, {"manager_agent": listed}, {"manager_agent": "cheif"})
    plan.crew |= random.choice(managers)


def give_the_manager_tools(random, plan):
    """Gives the manager a tool, at the top or under `settings`. That is harmless in a sequential crew."""
    manager = make_manager(random, plan)
    plan.agents["chief"] = manager
    plan.crew["manager_agent"] = "chief"
    if random.random() < 0.8:
        plan.crew["process"] = "hierarchical"
    tools = [random.choice(("FileReadTool", "custom:word_count"))]
    if random.random() < 0.5:
        put(manager, "tools", tools)
    else:
        manager["settings"] = {"tools": tools}


def break_a_conditional_task(random, plan):
    """Adds a conditional task that is first, is asynchronous, or has no condition."""
    task = _new_task(plan, "Follow the story up.")
    task |= {"type": random.choice(CONDITIONAL_TYPES), "condition": reference(plan, "always")}
    fault = random.choice(("first", "asynchronous", "no condition", "no condition", "null condition"))
    if fault == "first":
        plan.tasks.insert(0, task)
        return
    plan.tasks.append(task)
    if fault == "asynchronous":
        task["async_execution"] = True
    elif fault == "no condition":
        del task["condition"]
    else:
        task["condition"] = None


def end_with_two_asynchronous_tasks(random, plan):
    """Adds two asynchronous tasks at the end."""
    for description in ("Call the coastguard.", "Call the harbour."):
        plan.tasks.append(_new_task(plan, description) | {"async_execution": random.choice((True, True, "yes"))})


def chain_asynchronous_tasks(random, plan):
    """Starts the crew with two asynchronous tasks, of which the second has the first as its context."""
    first = _new_task(plan, "Call the coastguard.") | {"name": "call", "async_execution": True}
    second = _new_task(plan, "Call the harbour.") | {"context": ["call"], "async_execution": True}
    plan.tasks[:0] = [first, second]


def set_two_output_models(random, plan):
    """Sets `output_json` and `output_pydantic`. One that is plain text is dropped, and does not count."""
    task = random.choice(plan.tasks)
    task.pop("response_model", None)
    task["output_json"] = reference(plan, "Story")
    task["output_pydantic"] = random.choice((reference(plan, "Story"), reference(plan, "Feature"), "forms.Story"))


def break_an_output_file(random, plan):
    """Gives a task an `output_file` that CrewAI refuses."""
    random.choice(plan.tasks)["output_file"] = random.choice(_OUTPUT_FILES)


def break_the_input_files(random, plan):
    """Gives a task an input file outside the crew's folder, or one that is missing, or a list of files."""
    path = random.choice(("../notes.txt", "/data/notes.txt", "C:\\data\\notes.txt", "data/missing.txt"))
    random.choice(plan.tasks)["input_files"] = random.choice(({"notes": path}, {"notes": {"source": path}}, [path]))


def _new_task(plan, description):
    return {"description": description, "expected_output": "A note.", "agent": plan.crew["agents"][0]}


SHAPE_MISTAKES = (
    list_an_unknown_agent,
    assign_an_unknown_agent,
    assign_an_unlisted_agent,
    assign_the_manager,
    list_an_agent_twice,
    take_away_the_agent,
    use_a_later_task_as_context,
    use_an_unknown_task_as_context,
    swap_two_tasks,
    break_the_manager,
    give_the_manager_tools,
    break_a_conditional_task,
    end_with_two_asynchronous_tasks,
    chain_asynchronous_tasks,
    set_two_output_models,
    break_an_output_file,
    break_the_input_files,
)
