"""The Python that a generated project's references lead to."""

import posixpath

_HOOKS = '''\
from typing import Any

WORD_LIMIT = 300


def note(event):
    """Does nothing with a step or an output."""


def unchanged(value):
    return value


def has_text(output) -> tuple[bool, Any]:
    return True, output.raw


def is_within(output, limit):
    return len(output.raw) < limit, output.raw


def always(output):
    return True


never = lambda output: False
audit = note
'''
_FORMS = """\
from pydantic import BaseModel


class Story(BaseModel):
    summary: str


class Feature(Story):
    pages: int = 2


class Notebook:
    pass
"""
_STAFF = """\
from crewai import Agent, Task
from crewai.utilities.converter import Converter


class Correspondent(Agent):
    region: str = "coast"


class Assignment(Task):
    region: str = "coast"


class StoryConverter(Converter):
    pass
"""
_SHARED = """\
from crewai import LLM, Agent

quick_model = LLM(model="openai/gpt-4o-mini", temperature=0.2)
MODEL_NAME = "openai/gpt-4o"
chief = Agent(role="Chief", goal="Run the desk.", backstory="Has seen it all.", allow_delegation=True)
"""
_SOURCES = {"hooks": _HOOKS, "forms": _FORMS, "staff": _STAFF, "shared": _SHARED}
_NAMES = {
    "hooks": ("WORD_LIMIT", "note", "unchanged", "has_text", "is_within", "always", "never", "audit"),
    "forms": ("Story", "Feature", "Notebook"),
    "staff": ("Correspondent", "Assignment", "StoryConverter"),
    "shared": ("quick_model", "MODEL_NAME", "chief"),
}


def reference(plan, name):
    """The Python reference to one of the names that the project defines."""
    if plan.has_reexports:
        return {"python": f"{plan.package}.{name}"}
    (module,) = [module for module, names in _NAMES.items() if name in names]
    return {"python": f"{plan.package}.{module}.{name}".lstrip(".")}


def code_files(random, plan):
    """The project's modules, by path. A module may be a package of its own, and a package may lack `__init__.py`."""
    folder = plan.beside_the_crew(plan.package.replace(".", "/"))
    files = {}
    for module, source in _SOURCES.items():
        path = random.choice((f"{module}.py", f"{module}.py", f"{module}/__init__.py"))
        files[posixpath.join(folder, path)] = source
    if plan.has_reexports:
        files[f"{folder}/__init__.py"] = "".join(_import_of(random, plan, module) for module in _SOURCES)
    elif plan.package and random.random() < 0.7:
        files[f"{folder}/__init__.py"] = ""
    return files


def _import_of(random, plan, module):
    """A line that imports all of a module's names into its package."""
    source = random.choice((f".{module}", f"{plan.package}.{module}"))
    names = random.choice(("*", ", ".join(_NAMES[module])))
    return f"from {source} import {names}\n"
