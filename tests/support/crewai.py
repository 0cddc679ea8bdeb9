"""A small crew `Blog`, of which a test replaces the parts that it is about."""

import textwrap

IMPORTS = """\
from crewai import Agent, Crew, Process, Task
from crewai.project import CrewBase, agent, before_kickoff, callback, crew, llm, output_json, task, tool
"""
WRITER = "writer: {role: Writer, goal: Write, backstory: Terse.}\n"
DRAFT = "draft: {description: Write., expected_output: A note, agent: writer}\n"
WHOLE_CREW = "agents=self.agents, tasks=self.tasks"


def agent_method(name="writer", arguments="", decorator="@agent", key=None):
    """The text of a method that builds an agent from an entry, by default that of its own name."""
    return _method(decorator, name, f'Agent(config=self.agents_config["{key or name}"]{arguments})')


def task_method(name="draft", arguments="", decorator="@task", key=None):
    """The text of a method that builds a task from an entry, by default that of its own name."""
    return _method(decorator, name, f'Task(config=self.tasks_config["{key or name}"]{arguments})')


def crew_method(arguments=WHOLE_CREW):
    """The text of the `@crew` method."""
    return _method("@crew", "crew", f"Crew({arguments})")


def blog(*methods, agents=WRITER, tasks=DRAFT, main=None, pin=None, imports="", other_files=""):
    """The marked text of a crew. Unless `methods` build an agent, a task or a crew, it gets the usual one.

    `main` is the code under the import in `main.py`, and `pin` a release for `requirements.txt`.
    """
    methods = [textwrap.dedent(method).strip("\n") for method in methods]
    written = "".join(methods)
    if "Agent(" not in written:
        methods.insert(0, agent_method())
    if "Task(" not in written:
        methods.append(task_method())
    if "Crew(" not in written:
        methods.append(crew_method())
    body = textwrap.indent("\n\n".join(methods), "    ")

    text = f"-- config/agents.yaml --\n{_lines(agents)}-- config/tasks.yaml --\n{_lines(tasks)}"
    text += f"-- crew.py --\n{IMPORTS}{_lines(imports)}\n\n@CrewBase\nclass Blog:\n{body}\n"
    if main is not None:
        text += f"-- main.py --\nfrom crew import Blog\n\n{_lines(main)}"
    if pin is not None:
        text += f"-- requirements.txt --\ncrewai=={pin}\n"
    return text + _lines(other_files)


def _method(decorator, name, value):
    return f"{decorator}\ndef {name}(self):\n    return {value}".lstrip()


def _lines(text):
    lines = textwrap.dedent(text).strip("\n")
    if not lines:
        return ""
    return lines + "\n"
