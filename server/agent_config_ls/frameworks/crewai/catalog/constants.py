"""The names that CrewAI gives a meaning to, and how it fails."""

from typing import Literal, NamedTuple

ClassName = Literal["Agent", "Task", "Crew"]


class Section(NamedTuple):
    """One of a crew's two YAML files: what it holds, the `attribute` that leads to it, and what its entries build."""

    kind: str
    attribute: str
    default_path: str
    class_name: ClassName


AGENTS = Section("agent", "agents_config", "config/agents.yaml", "Agent")
TASKS = Section("task", "tasks_config", "config/tasks.yaml", "Task")
SECTIONS = (AGENTS, TASKS)

CONSTRUCTORS: dict[str, ClassName] = {"Agent": "Agent", "Task": "Task", "ConditionalTask": "Task", "Crew": "Crew"}
DECORATORS = (
    "agent",
    "task",
    "crew",
    "llm",
    "tool",
    "callback",
    "cache_handler",
    "output_json",
    "output_pydantic",
    "before_kickoff",
    "after_kickoff",
)

REQUIRED_KEYS = {"Agent": ("role", "goal", "backstory"), "Task": ("description", "expected_output"), "Crew": ()}
# The keys in whose text a kickoff fills in placeholders.
TEXT_KEYS = {"Agent": REQUIRED_KEYS["Agent"], "Task": (*REQUIRED_KEYS["Task"], "output_file"), "Crew": ()}
OUTPUT_MODEL_KEYS = ("output_pydantic", "output_json")
MODEL_KEYS = ("llm", "function_calling_llm", "manager_llm", "planning_llm", "chat_llm")
TITLES = {"Agent": "an agent", "Task": "a task", "Crew": "a crew"}

# The methods of a `Crew` that take inputs, each with the position of that argument.
KICKOFF_METHODS = {
    "kickoff": 0,
    "kickoff_async": 0,
    "akickoff": 0,
    "kickoff_for_each": 0,
    "kickoff_for_each_async": 0,
    "akickoff_for_each": 0,
    "train": 2,
    "test": 2,
}
# The generated `main.py` has these beside `run`, and most projects never keep their inputs up to date.
SIDE_ENTRY_POINTS = ("train", "test", "run_with_trigger")

DROPPED = "CrewAI silently ignores it."
