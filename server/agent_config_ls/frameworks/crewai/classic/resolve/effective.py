"""The values that an agent, a task or a crew is built with."""

from __future__ import annotations

from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.merging import make_entry, make_node, mapping_of, with_entries
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.python_nodes import Expression
from agent_config_ls.syntax.tree import Entry, KeyPath, Mapping, Node

from ...catalog.constants import ClassName, Section
from ...catalog.release import Release
from ...catalog.schemas import constructor_schema
from ...shared.effective import values_as_held
from .builds import Build
from .configs import Config
from .crew import Crew
from .lineup import Lineup, Part, part_at, parts_in_list


def effective_build(crew: Crew, build: Build) -> Mapping:
    """A call's values over the defaults. Names and placeholders stay as they are written."""
    entries = [_with_names(crew, build, entry) for entry in build.values.pairs()]
    values = mapping_of(entries)
    method = build.method
    if build.class_name == "Task" and method is not None and method.decorator == "task" and not values.get("name"):
        values = with_entries(values, make_entry("name", method.name, like=method.identifier))
    return with_defaults(build.class_name, crew.release, values)


def effective_of_entry(crews: list[Crew], config: Config, entry: Entry) -> Mapping:
    """An entry as the first call that gets it builds it, or by itself if no call does."""
    for crew in crews:
        for build in crew.builds_of(crew.configs[config.section], entry.name):
            return effective_build(crew, build)
    return with_defaults(config.section.class_name, config.release, entry.value)


def entry_in_effect(crews: list[Crew], section: Section, path: KeyPath) -> Entry | None:
    """What the first call that gets an entry has for a key of it, or None if no call has that key."""
    for crew in crews:
        for build in crew.builds_of(crew.configs[section], path[0]):
            return effective_build(crew, build).entry_at(path[1:])
    return None


def effective_file(crews: list[Crew], config: Config, name: str | None) -> Node:
    """Every entry of a YAML file, or the one of a name. Raises `Unavailable` if there is none."""
    if name is None:
        entries = [Entry(entry.key, effective_of_entry(crews, config, entry)) for entry in config.root.pairs()]
        return mapping_of(entries)
    entry = config.root.entry(name)
    if entry is None:
        return effective_crews(crews, name)
    return effective_of_entry(crews, config, entry)


def effective_crews(crews: list[Crew], name: str | None) -> Node:
    """What the methods of some crews build, or what one does. That goes by its own name or by its entry's."""
    if name is None and len(crews) == 1:
        return _effective_crew(crews[0])
    if name is None:
        return make_node({crew.name: _effective_crew(crew) for crew in crews})
    for crew in crews:
        method = crew.python_class.members.get(name)
        builds = [crew.built_by(method)] if method else []
        builds += crew.builds_of(crew.agents, name) + crew.builds_of(crew.tasks, name)
        for build in builds:
            if build is not None:
                return effective_build(crew, build)
    raise Unavailable(f"There is no agent or task {code(name)}.")


def _effective_crew(crew: Crew) -> Node:
    sections: dict[str, dict[str, Node]] = {"Crew": {}, "Agent": {}, "Task": {}}
    for method in crew.python_class.members.values():
        build = crew.built_by(method)
        if build is not None:
            sections[build.class_name][method.name] = effective_build(crew, build)
    return make_node({"crews": sections["Crew"], "agents": sections["Agent"], "tasks": sections["Task"]})


def _with_names(crew: Crew, build: Build, entry: Entry) -> Entry:
    """A keyword argument that gives agents or tasks, with their methods' names as YAML would have them."""
    expression = build.argument(entry.name) if isinstance(entry.value, Expression) else None
    if expression is None:
        return entry
    value: object = None
    if entry.name in ("agent", "manager_agent"):
        method = part_at(crew, build.document, expression).method
        value = method and method.name
    elif entry.name == "context":
        value = _names_of(parts_in_list(crew, build.document, expression))
    elif build.class_name == "Crew":
        lineup = Lineup(crew, build)
        known = {"agents": _names_of(lineup.agents), "tasks": _names_of(lineup.tasks), "process": lineup.process}
        value = known.get(entry.name)
    if value is None:
        return entry
    return Entry(entry.key, make_node(value, like=entry.value), entry.overridden)


def _names_of(parts: list[Part] | None) -> list[str] | None:
    if parts is None or any(part.method is None for part in parts):
        return None
    return [part.name for part in parts]


def with_defaults(class_name: ClassName, release: Release, values: Node) -> Mapping:
    """The values as a class holds them, over its defaults."""
    return values_as_held(class_name, release, constructor_schema(class_name, release), values)
