"""The `main.py` of a plan, whose `run()` starts each crew."""

import posixpath
from textwrap import indent

# The file that stands for all inputs that only a run can tell.
REQUEST_FILE = "request.json"

_IMPORTS = """\
import asyncio
import json
import os
from datetime import datetime

from crewai.flow.flow import Flow, start
"""
_LOADER = f"""\
def read_request():
    with open(os.environ.get("REQUEST", "{REQUEST_FILE}"), encoding="utf-8") as file:
        return json.load(file)
"""
# Where the inputs come from, as (lines before the kickoff, expression). `DISPLAY` is all the inputs as a dict.
SOURCES = {
    "inline": ("", "DISPLAY"),
    "variable": ("inputs = DISPLAY\n", "inputs"),
    "annotated variable": ("request: dict = DISPLAY\n", "request"),
    "constant": ("", "REQUEST_NUMBER"),
    "dict call": ("inputs = dict(KEYWORDS)\n", "inputs"),
    "assigned by key": ("inputs = {}\nASSIGNMENTS", "inputs"),
    "read": ("inputs = read_request()\n", "inputs"),
    "updated": ('inputs = {"desk": "news"}\ninputs.update(read_request())\n', "inputs"),
    "unpacked": ("", '{"desk": "news", **read_request()}'),
}
RUN_TIME_SOURCES = ("read", "updated", "unpacked")

# Each defines `start_NUMBER()`. A line `BEFORE` stands for the lines that make the inputs.
ROUTES = {
    "chain": """\
def start_NUMBER():
    BEFORE
    AWAIT(CLASS().crew().KICKOFF)
""",
    "chain in try": """\
def start_NUMBER():
    BEFORE
    try:
        return AWAIT(CLASS().crew().KICKOFF)
    except Exception as error:
        raise RuntimeError(f"The crew failed: {error}") from error
""",
    "crew in a variable": """\
def start_NUMBER():
    desk = CLASS().crew()
    BEFORE
    result = AWAIT(desk.KICKOFF)
    print(result)
""",
    "both in variables": """\
def start_NUMBER():
    BEFORE
    desk = CLASS()
    team = desk.crew()
    AWAIT(team.KICKOFF)
""",
    "attribute": """\
class Service_NUMBER:
    def __init__(self):
        self.team = CLASS().crew()

    def answer(self):
        BEFORE
        return AWAIT(self.team.KICKOFF)


def start_NUMBER():
    Service_NUMBER().answer()
""",
    "flow": """\
class Edition_NUMBER(Flow):
    @start()
    def write_story(self):
        BEFORE
        result = (
            CLASS()
            .crew()
            .KICKOFF
        )
        return str(result)


def start_NUMBER():
    Edition_NUMBER().kickoff()
""",
    "parameter": """\
def publish_NUMBER(order):
    return AWAIT(CLASS().crew().KICKOFF)


def start_NUMBER():
    BEFORE
    publish_NUMBER(EXPRESSION)
""",
    # The oracle kicks this crew off, as code outside the project would.
    "left to the caller": """\
def start_NUMBER():
    return CLASS().crew()
""",
}


def import_path(plan, module):
    """The dotted name of a module in the crews' folder."""
    path = posixpath.join(plan.crew_folder, module)
    return path.removeprefix("src/").replace("/", ".")


def main_module(plan):
    """The text of `main.py`, apart from any crew that it holds."""
    imports = _IMPORTS
    for crew in plan.crews:
        if crew.module != "main":
            imports += f"from {import_path(plan, crew.module)} import {crew.name}\n"
    parts = [imports]
    if any(kickoff.source in RUN_TIME_SOURCES for kickoff in plan.kickoffs):
        parts.append(_LOADER)
    calls = []
    for number, kickoff in enumerate(plan.kickoffs, start=1):
        parts.append(_kickoff_text(kickoff).replace("_NUMBER", f"_{number}"))
        calls.append(f"start_{number}()")
    parts.append(f"def run():\n    return [{', '.join(calls)}]\n")
    if plan.training_inputs is not None:
        call = f'{plan.crew.name}().crew().train(n_iterations=2, filename="lessons.pkl", inputs=inputs)'
        parts.append(f"def train():\n    inputs = {_display(plan.training_inputs)}\n    {call}\n")
    return "\n\n".join(parts)


def _kickoff_text(kickoff):
    before, expression = SOURCES[kickoff.source]
    passed = expression
    if kickoff.route == "parameter":
        passed = "order"
    call = f"{kickoff.method}({kickoff.arguments})".replace("INPUTS", passed)

    text = ""
    if kickoff.source == "constant":
        text = f"{expression} = DISPLAY\n\n\n"
    for line in ROUTES[kickoff.route].splitlines(keepends=True):
        if line.strip() == "BEFORE":
            margin = line.removesuffix("BEFORE\n")
            text += indent(_with_inputs(before, kickoff.inputs), margin)
        else:
            text += _with_event_loop(line, kickoff.method)
    text = text.replace("CLASS", kickoff.crew)
    text = text.replace("KICKOFF", call)
    text = text.replace("EXPRESSION", expression)
    return _with_inputs(text, kickoff.inputs)


def _with_event_loop(line, method):
    """A line whose `AWAIT(...)` runs the call if that is asynchronous, and is otherwise just the call."""
    if "AWAIT(" not in line:
        return line
    if method in ("kickoff_async", "akickoff"):
        return line.replace("AWAIT", "asyncio.run")
    return line.replace("AWAIT(", "").replace("KICKOFF)", "KICKOFF")


def _with_inputs(text, inputs):
    keywords = ", ".join(f"{name}={value}" for name, value in inputs.items())
    assignments = "".join(f'inputs["{name}"] = {value}\n' for name, value in inputs.items())
    text = text.replace("DISPLAY", _display(inputs))
    text = text.replace("KEYWORDS", keywords)
    return text.replace("ASSIGNMENTS", assignments)


def _display(inputs):
    items = ", ".join(f'"{name}": {value}' for name, value in inputs.items())
    return f"{{{items}}}"
