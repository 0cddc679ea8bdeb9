"""Valid CrewAI projects, in the forms that real ones have. Rare forms are more common here than among real crews."""

import copy
import posixpath

from chance import chance, sample_between, some_of
from planned_files import PlannedFiles

from .kickoffs import add_kickoffs, choose_inputs
from .members import add_agent, add_task, prose
from .plan import CrewClass, Member, Plan, Style, Verbatim, list_of_calls
from .releases import files_that_pin
from .writing import planned_texts

_AGENT_NAMES = ("reporter", "editor", "fact_checker", "photographer", "columnist")
_TASK_NAMES = ("gather", "outline", "draft_story", "verify", "polish", "headline")
# The folder of `main.py`, the folder of the crew, and the crew's module.
_LAYOUTS = (
    ("src/newsroom", "src/newsroom", "crew"),
    ("src/newsroom", "src/newsroom", "crew"),
    ("src/newsroom", "src/newsroom", "crew"),
    ("src/newsroom", "src/newsroom/crews/desk", "desk_crew"),
    ("newsroom", "newsroom", "crew"),
    ("", "", "crew"),
    ("", "", "main"),
)
_CUSTOM_PATHS = (("settings/staff.yaml", "settings/jobs.yml"), ("agents.yaml", "./config/desk_tasks.yaml"))
_INIT_BODIES = (
    'self.desk = "news"',
    "self.search = Archive()\n    self.limit = limit",
    'self.agents_config = "config/agents.yaml"',
    "with open(Path(__file__).parent / AGENTS_PATH) as file:\n        self.agents_config = yaml.safe_load(file)",
)
# Other ways to pass an entry and to return the result, as (config, body).
_OTHER_FORMS = (
    ("config=ENTRIES[KEY]", "made = CALL\nreturn made"),
    ("config=ENTRIES[KEY]", '"""One of the desk."""\nreturn CALL  # type: ignore[index]'),
    ("config=settings", "settings = ENTRIES[KEY]\nreturn CALL"),
    ("config=ENTRIES[key]", "key = KEY\nreturn CALL"),
    ("config=ENTRIES.get(KEY)", "return CALL"),
    ("**ENTRIES[KEY]", "return CALL"),
)


def generate(release, random):
    """The files of a project that runs on a release."""
    package, crew_folder, module = random.choice(_LAYOUTS)
    plan = Plan(release, _style(random), package, crew_folder)
    plan.other_files = files_that_pin(random, release)
    plan.crews.append(CrewClass("Newsroom", module))
    inputs = choose_inputs(random, plan)
    _choose_paths(random, plan)
    _add_members(random, plan)
    _vary_task_types(random, plan)
    _vary_entries(random, plan)
    _vary_methods(random, plan)
    if module != "main" and chance(random, 0.15):
        _add_second_class(random, plan)
    add_kickoffs(random, plan, inputs)
    return PlannedFiles(plan, planned_texts)


def make_hierarchical(random, plan):
    """Gives the first class a hierarchical process, with a model or an agent of its own as the manager."""
    crew = plan.crew
    crew.arguments["process"] = "Process.hierarchical"
    if chance(random, 0.5):
        crew.arguments["manager_llm"] = random.choice(('"gpt-4o"', 'LLM(model="gpt-4o")'))
    else:
        add_manager(plan)


def add_manager(plan):
    """Gives the first class a manager, and returns it. Its text is never filled in."""
    manager = Member("chief", "Agent", "", "chief")
    plan.agent_entries["chief"] = {"role": "Chief", "goal": "Meet the {deadline}.", "backstory": "Runs the desk."}
    plan.crew.agents.append(manager)
    plan.crew.arguments["manager_agent"] = manager.call
    return manager


def _style(random):
    return Style(
        prose=random.choice((">", ">", "|", ">-", "", "")),
        has_flow_lists=chance(random, 0.4),
        indent=random.choice(("    ", "    ", "    ", "\t", "  ")),
        line_end=random.choice(("\n", "\n", "\n", "\r\n")),
        has_one_line_calls=chance(random, 0.3),
        prefix=random.choices(("", "crewai."), (15, 1))[0],
        base_module=random.choice(("", "staff")),
    )


def _choose_paths(random, plan):
    """Leaves the paths out, writes the default ones, or writes others. The class may get an `__init__` too."""
    crew = plan.crew
    if chance(random, 0.75):
        if chance(random, 0.15):
            plan.agents_path, plan.tasks_path = random.choice(_CUSTOM_PATHS)
        elif "crews" in plan.crew_folder and chance(random, 0.3):
            plan.agents_path = posixpath.join("../..", plan.agents_path)
        crew.attributes = {"agents_config": repr(plan.agents_path), "tasks_config": repr(plan.tasks_path)}
    if chance(random, 0.3):
        body = random.choice(_INIT_BODIES).replace("AGENTS_PATH", repr(plan.agents_path))
        crew.methods["__init__"] = f"def __init__(self, limit=3):\n    {body}"


def _add_members(random, plan):
    """Adds the agents and the tasks, and the arguments of `Crew`."""
    crew = plan.crew
    agents = [add_agent(random, plan, name) for name in sample_between(random, _AGENT_NAMES, 1, 3)]
    crew.arguments = {"agents": "self.agents", "tasks": "self.tasks"}
    is_hierarchical = chance(random, 0.12)
    if is_hierarchical:
        make_hierarchical(random, plan)
    else:
        process = random.choice(("Process.sequential", "Process.sequential", '"sequential"'))
        crew.arguments |= some_of(random, 0.7, process=process)
    crew.arguments |= some_of(random, 0.6, verbose=random.choice(("True", "False", "1")))
    crew.arguments |= some_of(random, 0.08, memory="False", max_rpm="100", name='"Desk"', cache="True")

    for number, name in enumerate(sample_between(random, _TASK_NAMES, 1, 4)):
        agent = random.choice(agents)
        if number == 0 and not is_hierarchical:
            _perhaps_leave_undecorated(random, agent)
        if is_hierarchical and chance(random, 0.5):
            agent = None
        add_task(random, plan, name, agent)
    if chance(random, 0.12):
        _list_members(random, crew, agents)


def _perhaps_leave_undecorated(random, agent):
    """Now and then takes away an agent's decorator. A task that calls it still brings it into the crew."""
    if chance(random, 0.06):
        agent.decorator = ""


def _list_members(random, crew, agents):
    """Lists the tasks and perhaps the agents in the call of `Crew`, after which the methods' order does not count."""
    crew.arguments["tasks"] = list_of_calls(crew.tasks)
    if all(agent.decorator for agent in agents) and chance(random, 0.6):
        crew.arguments["agents"] = list_of_calls(agents)
        # With both lists written out, only the hooks need `@crew`.
        if "prepare" not in crew.methods and chance(random, 0.25):
            crew.crew_decorator = ""


def _vary_task_types(random, plan):
    """Makes some tasks asynchronous or conditional, though never two in a row."""
    previous_is_plain = True
    for number, task in enumerate(plan.crew.tasks):
        if not previous_is_plain:
            previous_is_plain = True
        elif chance(random, 0.1):
            plan.set_literal(random, task, "async_execution", True)
            previous_is_plain = False
        elif number > 0 and chance(random, 0.06):
            make_conditional(task)
            previous_is_plain = False


def make_conditional(task):
    """Makes a task a `ConditionalTask` that always runs."""
    task.constructor = "ConditionalTask"
    task.arguments["condition"] = "lambda output: True"


def _vary_entries(random, plan):
    """Adds merges and entries that nothing reads, and shuffles what may be in any order."""
    if chance(random, 0.12):
        shared = {"backstory": prose(random, plan, "backstory"), "max_iter": 7}
        plan.agent_entries = _with_shared_entry(random, plan.agent_entries, shared)
    if chance(random, 0.08):
        shared = {"expected_output": prose(random, plan, "expected_output")}
        plan.task_entries = _with_shared_entry(random, plan.task_entries, shared)
    if chance(random, 0.15):
        plan.agent_entries["intern"] = {"role": "Intern on {subject}", "goal": "Learn.", "max_iter": "many"}
    if chance(random, 0.15):
        plan.task_entries["reprint"] = {"description": "Print {copies} more."}
        decorated = [agent.method for agent in plan.crew.agents if agent.decorator]
        if decorated:
            plan.task_entries["reprint"]["agent"] = random.choice(decorated)
    # A task that `context` names is built as the file is read, so it has to come first.
    has_context = any(entry.get("context") for entry in plan.task_entries.values())
    if not has_context and "common" not in plan.task_entries and chance(random, 0.4):
        items = list(plan.task_entries.items())
        plan.task_entries = dict(random.sample(items, len(items)))


def _with_shared_entry(random, entries, shared):
    """The entries after one that most of them merge. Some keep their own value for a key that it has."""
    merged = {"common": shared}
    for key, entry in entries.items():
        merged[key] = entry
        if chance(random, 0.75):
            merged[key] = {"<<": Verbatim("*common"), **entry}
            if chance(random, 0.7):
                merged[key].pop(next(iter(shared)), None)
    return merged


def _vary_methods(random, plan):
    """Writes some methods in another form, moves agents to a base class, and reorders tasks that `Crew` lists."""
    crew = plan.crew
    for member in crew.members:
        if member.key is not None and chance(random, 0.08):
            config, body = random.choice(_OTHER_FORMS)
            entry = plan.entry_of(member)
            may_collide = "<<" in entry or entry.keys() & member.arguments.keys()
            if not (config.startswith("**") and may_collide):
                member.config = config
                member.body = body
    if chance(random, 0.12):
        # An inherited agent joins the crew only through a task.
        first_task = crew.tasks[0]
        for agent in crew.agents:
            is_named = plan.entry_of(first_task).get("agent") == agent.method
            agent.is_inherited = is_named or first_task.arguments.get("agent") == agent.call
    if crew.arguments["tasks"] != "self.tasks":
        random.shuffle(crew.tasks)


def _add_second_class(random, plan):
    """Adds a class that reads the same YAML: a copy of the first, or a crew that inherits from it."""
    first = plan.crew
    second = copy.deepcopy(first)
    second.name = "NightDesk"
    second.module = random.choice((first.module, "night_desk"))
    for member in second.members:
        member.is_inherited = False
    if chance(random, 0.35):
        second.parent = first.name
        staff = [agent for agent in first.agents if agent.call != first.arguments.get("manager_agent")]
        if all(agent.decorator for agent in staff):
            second.arguments["agents"] = list_of_calls(staff)
            if second.arguments["tasks"] == "self.tasks":
                second.arguments["tasks"] = list_of_calls(first.tasks)
            second.agents = []
            second.tasks = []
            second.attributes = {}
            # Only a class's own hooks run.
            second.methods = {name: text for name, text in first.methods.items() if name == "prepare"}
    plan.crews.append(second)
