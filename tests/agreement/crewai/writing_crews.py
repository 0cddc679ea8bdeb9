"""The Python modules that hold a plan's classes."""

from textwrap import indent

from .writing_main import import_path

_IMPORTS = """\
from pathlib import Path

import crewai
import yaml
from crewai import LLM, Agent, Crew, Process, Task
from crewai.agents.agent_builder.base_agent import BaseAgent
from crewai.agents.cache import CacheHandler
from crewai.project import CrewBase, after_kickoff, agent, before_kickoff, crew, task
from crewai.project import cache_handler, callback, llm, output_json, output_pydantic, tool
from crewai.tasks.conditional_task import ConditionalTask
from crewai.tools import tool as function_tool
from pydantic import BaseModel
"""
_PARTS = '''\
from crewai.tools import BaseTool, tool
from pydantic import BaseModel


class Archive(BaseTool):
    name: str = "archive"
    description: str = "Searches old stories."

    def _run(self, query: str) -> str:
        return query


@tool("word_count")
def word_count(text: str) -> int:
    """Counts words."""
    return len(text.split())


class Story(BaseModel):
    summary: str


def log_step(step):
    print(step)


def accept(output):
    return True, output
'''
_BASE_CLASS = "Staff"


def crew_modules(plan):
    """The text of each module in the crews' folder, by name."""
    header = f"{_IMPORTS}\nfrom {import_path(plan, 'parts')} import Archive, Story, accept, log_step, word_count\n"
    classes = []
    inherited = [member for member in plan.crew.members if member.is_inherited]
    if inherited:
        methods = [_member_text(member, plan.style) for member in inherited]
        module = plan.style.base_module or plan.crew.module
        classes.append((module, _BASE_CLASS, "", _class_text(f"class {_BASE_CLASS}:", methods)))
    for crew in plan.crews:
        parent = crew.parent
        if any(member.is_inherited for member in crew.members):
            parent = _BASE_CLASS
        classes.append((crew.module, crew.name, parent, _crew_class_text(crew, parent, plan.style)))

    modules = {"parts": _PARTS}
    homes = {}
    for module, name, parent, text in classes:
        homes[name] = module
        modules.setdefault(module, header)
        if parent and homes[parent] != module:
            modules[module] += f"from {import_path(plan, homes[parent])} import {parent}\n"
        modules[module] += f"\n\n{text}"
    return modules


def _class_text(head, parts):
    body = indent("\n\n".join(parts), "    ")
    return f"{head}\n{body}\n"


def _crew_class_text(crew, parent, style):
    parts = ['"""Writes a story."""']
    attributes = [f"{name} = {value}" for name, value in crew.attributes.items()]
    if not style.has_one_line_calls:
        attributes += ["agents: list[BaseAgent]", "tasks: list[Task]"]
    if attributes:
        parts.append("\n".join(attributes))
    parts.extend(crew.methods.values())
    parts.extend(_member_text(member, style) for member in crew.members if not member.is_inherited)
    call = _call_text("Crew", _keyword_arguments(crew.arguments), style)
    parts.append(_method_text(crew.crew_decorator, "crew", "Crew", f"return {call}"))
    if parent:
        return _class_text(f"@CrewBase\nclass {crew.name}({parent}):", parts)
    return _class_text(f"@CrewBase\nclass {crew.name}:", parts)


def _member_text(member, style):
    arguments = _keyword_arguments(member.arguments)
    if member.key is not None:
        arguments.insert(0, member.config)
    entries = "self.tasks_config"
    if member.is_agent:
        entries = "self.agents_config"
    body = member.body.replace("CALL", _call_text(member.constructor, arguments, style))
    body = body.replace("ENTRIES", entries)
    body = body.replace("KEY", f'"{member.key}"')
    return _method_text(member.decorator, member.method, member.constructor, body)


def _method_text(decorator, name, result, body):
    text = f"{decorator}\ndef {name}(self) -> {result}:\n{indent(body, '    ')}"
    return text.lstrip()


def _keyword_arguments(arguments):
    return [f"{name}={value}" for name, value in arguments.items()]


def _call_text(constructor, arguments, style):
    if constructor != "ConditionalTask":
        constructor = style.prefix + constructor
    if style.has_one_line_calls:
        return f"{constructor}({', '.join(arguments)})"
    lines = "".join(f"    {argument},\n" for argument in arguments)
    return f"{constructor}(\n{lines})"
