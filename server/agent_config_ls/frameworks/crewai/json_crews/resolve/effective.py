"""The values that CrewAI ends up with. Models, tools and Python references stay as they are written."""

from __future__ import annotations

import ast

from agent_config_ls.model.analysis import Unavailable, require_no_parse_error
from agent_config_ls.model.effective_parts import EffectiveParts, NamedPart
from agent_config_ls.model.merging import make_entry, make_node, mapping_of, with_entries, without_keys
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.python_nodes import Expression
from agent_config_ls.syntax.tree import Entry, Mapping, Node, Scalar, string_scalars

from ...catalog.constants import MODEL_KEYS
from ...shared.effective import values_as_held
from ..catalog.constants import CLASS_KEYS
from .blocks import Block
from .crew import Crew
from .python_references import is_reference


def effective_block(block: Block) -> Mapping:
    """The values of an agent, a task or a crew: merged, coerced and with defaults."""
    values = without_keys(block.values, "settings")
    if block.class_name == "Crew":
        # Each task is a block of its own. This keeps their place among the keys.
        values = with_entries(values, make_entry("tasks", []))
    elif values.get("config"):
        values = without_keys(values, "config")
    values = with_entries(values, *_defaults_of_own_class(block))
    held = values_as_held(block.class_name, block.release, block.schema, values)
    return with_entries(held, *_entries_not_coerced(block, values))


def effective_crew(crew: Crew) -> Mapping:
    """The values of a crew, with those of each task, and with each agent's under its name."""
    agents = [make_entry(name, effective_agent(crew, name)) for name in crew.listed_names]
    tasks = [effective_block(task) for task in crew.tasks]
    entries = [make_entry("agents", mapping_of(agents), like=crew.node.get("agents"))]
    entries.append(make_entry("tasks", tasks, like=crew.node.get("tasks")))
    if crew.manager_name is not None:
        manager = {crew.manager_name: effective_agent(crew, crew.manager_name)}
        entries.append(make_entry("manager_agent", manager, like=crew.node.get("manager_agent")))
    return with_entries(effective_block(crew), *entries)


def crew_parts(crew: Crew) -> EffectiveParts:
    """A crew, with the order of its tasks, and each task and agent. Raises `Unavailable` if one cannot be read."""
    tasks = []
    for task in crew.tasks:
        is_told_by_name = len(crew.tasks_by_name.get(task.label, ())) == 1
        name = task.label if is_told_by_name else f"tasks[{task.index}]"
        tasks.append(NamedPart("task", name, task.node.span, effective_block(task)))
    names = string_scalars([*crew.node.get("agents").elements(), crew.node.get("manager_agent")])
    agents = [NamedPart("agent", name.value, name.span, effective_agent(crew, name.value)) for name in names]
    order = [make_node(part.name, like=task.node) for part, task in zip(tasks, crew.tasks, strict=True)]
    own = with_entries(effective_block(crew), make_entry("tasks", order, like=crew.node.get("tasks")))
    return EffectiveParts(without_keys(own, "agents"), [*agents, *tasks])


def effective_agent(crew: Crew, name: str) -> Mapping:
    """The values of one of a crew's agents. Raises `Unavailable` if the crew has none such, or cannot read it."""
    if not crew.loads(name):
        raise Unavailable(f"{code(crew.path.name)} has no agent {code(name)}.")
    agent = crew.agent(name)
    if agent is None:
        raise Unavailable(f"The agent {code(name)} has no file in `agents/`.")
    require_no_parse_error(agent.document)
    return effective_block(agent)


def _defaults_of_own_class(block: Block) -> list[Entry]:
    """The literal defaults that the project's own class gives to keys that are not written."""
    if block.own_class is None:
        return []
    entries = []
    for name, (document, statement) in block.own_class.members.items():
        if isinstance(statement, ast.AnnAssign) and statement.value is not None and not name.startswith("_"):
            default = document.value(statement.value)
            if block.values.entry(name) is None and not isinstance(default, Expression):
                entries.append(make_entry(name, default, like=default))
    return entries


def _entries_not_coerced(block: Block, values: Node) -> list[Entry]:
    """The entries that the schema does not decide: models, the keys of an own class, and dropped classes."""
    entries = []
    for entry in values.pairs():
        is_own_key = block.own_class is not None and entry.name not in block.schema.properties
        if entry.name in MODEL_KEYS or is_own_key:
            entries.append(entry)
        elif block.class_name == "Task" and _is_dropped(entry):
            dropped = Scalar(entry.value.source, entry.value.start, entry.value.end, None)
            entries.append(Entry(entry.key, dropped))
    return entries


def _is_dropped(entry: Entry) -> bool:
    """Whether a task gets no class for a key that takes one. An output class may be a JSON Schema too."""
    if entry.name == "converter_cls":
        return not is_reference(entry.value)
    return entry.name in CLASS_KEYS and not isinstance(entry.value, Mapping)
