"""The Python references and the tools of a JSON crew."""

import pytest

from support.json_crew import TOOL_IMPORT, crew, task, tool_class

HOOKS = """
    -- src/desk/__init__.py --
    from .hooks import *
    -- src/desk/hooks.py --
    from typing import Any
    from crewai import LLM, Agent
    from pydantic import BaseModel
    from elsewhere import made

    LIMIT = 3
    model = LLM(model="a")
    chief = Agent(role="a", goal="b", backstory="c")

    class Story(BaseModel): ...
    class Notebook: ...

    def log(output, level=0): ...
    def compare(a, b): ...
    def passes(output) -> tuple[bool, Any]: ...
    def is_short(output) -> bool: ...
    """


def reference(name, rule=None):
    """The text of a reference into `HOOKS`, marked as unusable if a `rule` is given."""
    path = f'"src.desk.{name}"'
    return f'{{"python": ⟨error/{rule}:{path}⟩}}' if rule else f'{{"python": {path}}}'


@pytest.mark.parametrize(
    ("key", "fitting", "unfitting"),
    [
        ("callback", ["log", "hooks.log", "made", "Notebook"], ["LIMIT", "compare"]),
        ("guardrail", ["log", "passes"], ["compare", "is_short"]),
        ("output_pydantic", ["Story", "made"], ["Notebook", "log", "model"]),
        ("converter_cls", ["made"], ["Story"]),
    ],
)
def test_what_a_key_of_a_task_may_refer_to(check, key, fitting, unfitting):
    values = [reference(name) for name in fitting] + [reference(name, "unusable-reference") for name in unfitting]
    check(crew(*(task(f'"{key}": {value}') for value in values), other_files=HOOKS))


def test_a_model_is_an_instance_and_may_hold_references(check):
    check(crew(writer=f'"llm": {reference("model")}', other_files=HOOKS))
    check(crew(writer=f'"llm": {{"model": "a", "max_tokens": {reference("LIMIT")}}}', other_files=HOOKS))
    for name in ("chief", "log", "Story"):
        check(crew(writer=f'"llm": {reference(name, "unusable-reference")}', other_files=HOOKS))


def test_a_guardrail_may_have_no_return_type_that_is_left_as_text(check):
    checks = "-- a.py --\nfrom __future__ import annotations\ndef b(output) -> tuple[bool, str]: ...\n"
    check(crew(task('"guardrail": {"python": ⟨error/unusable-reference:"a.b"⟩}'), other_files=checks))


@pytest.mark.parametrize(
    ("path", "advice"),
    [
        ("desk.hooks.log", "`src.desk.hooks.log`"),
        ("src.dask.hooks.log", "`src.desk.hooks.log`"),
        ("src.desk.hooks.logs", "`src.desk.hooks.log`"),
        ("src.desk.hooks", "is a module"),
        ("src.desk.nothing", "defines no"),
        ("json.dumps", "a module of your own"),
    ],
)
def test_a_reference_that_leads_nowhere(check, path, advice):
    sample = check(crew(task(f'"callback": {{"python": "⟨error/unknown-python-name:{path}⟩"}}'), other_files=HOOKS))
    assert advice in sample.message()


@pytest.mark.parametrize(
    "keys",
    [
        '"callback": {"python": " src.desk.log "}',
        '"callback": {"python": ⟨error/bad-import-path:"src.desk:log"⟩}',
        '"callback": {"python": ⟨error/bad-import-path:7⟩}',
        '"callback": {"python": "src.desk.log", ⟨error/unknown-key:"args"⟩: []}',
        '"callback": ⟨error/wrong-type:"src.desk.log"⟩',
        '⟨error/wrong-type:"callback"⟩: {"pyton": "src.desk.log"}',
        '"guardrail": ⟨warning/dropped-value:"src.desk.passes"⟩',
        '"guardrails": ⟨error/wrong-type:{"python": "src.desk.passes"}⟩',
        '"output_json": ⟨warning/dropped-value:"src.desk.Story"⟩',
        '"markdown": ⟨error/wrong-type:{"python": "src.desk.LIMIT"}⟩',
    ],
)
def test_ways_to_write_a_reference(check, keys):
    check(crew(task(keys), other_files=HOOKS))


def test_a_reference_that_settings_replaces_is_not_resolved(check):
    check(crew(writer='⟨warning/overridden-value:"llm"⟩: {"python": "a.b"}, "settings": {"llm": "a"}'))


TOOLS = f"-- tools/count.py --\n{TOOL_IMPORT}{tool_class('Counter')}\nclass Ruler: ...\n"


@pytest.mark.parametrize(
    "item",
    [
        '"FileRead", "website_search", "crewai_tools:FileReadTool", "custom:count", "tools.count:Counter"',
        '"platform:gmail", "installed.tools:Any", {"tool_type": "crewai_tools.GithubSearchTool", "gh_token": "a"}',
        '⟨hint/unknown-tool:""⟩',
        '"⟨warning/unknown-tool:TideTableTool⟩"',
        '"⟨error/unknown-tool:CodeInterpreterTool⟩"',
        '"⟨error/unknown-tool:platform:⟩"',
        '"⟨error/unusable-tool:GithubSearchTool⟩"',
        '⟨error/unusable-tool:{"python": "tools.count.Counter"}⟩',
        '"tools.count:⟨error/unusable-tool:Ruler⟩"',
        '"tools.count:⟨error/unknown-python-name:Countr⟩"',
        '{"tool_type": "crewai_tools.⟨error/unknown-tool:FileReadTol⟩"}',
        '{"tool_type": ⟨error/bad-import-path:"Counter"⟩}',
    ],
)
def test_items_of_tools(check, item):
    check(crew(writer=f'"tools": [{item}]', other_files=TOOLS))


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("filereadtool", "FileReadTool"),
        ("serper_dev_tool", "SerperDevTool"),
        ("count", "custom:count"),
        ("Counter", "custom:count"),
        ("custom:Counter", "custom:count"),
        ("custom:count.py", "custom:count"),
        ("tools.count.Counter", "tools.count:Counter"),
    ],
)
def test_the_tool_that_is_meant(check, written, meant):
    sample = check(crew(task(f'"tools": ["⟨error/unknown-tool:{written}⟩"]'), other_files=TOOLS))
    assert f"Did you mean `{meant}`?" in sample.message()


def test_tools_follow_the_release(check):
    check(crew(writer='"tools": ["⟨error/unknown-tool:TideTableTool⟩"]', pin="1.15.30"))
    check(crew(writer='"tools": ["⟨error/unknown-tool:platform:gmail⟩"]', pin="1.15.10"))


@pytest.mark.parametrize(
    ("source", "label"),
    [
        (TOOL_IMPORT + "import requests\nfrom bs4 import Soup\nsession = requests.Session()\n", "error/unusable-tool"),
        (TOOL_IMPORT + "from .base import a\n" + tool_class("A"), "error/unusable-tool"),
        (TOOL_IMPORT + "class A(BaseTool):\n    def _run(self): ...\n", "error/unusable-tool"),
        (TOOL_IMPORT + "class A(BaseTool):\n    name: str = 'a'\n    description: str = 'b'\n", "error/unusable-tool"),
        (TOOL_IMPORT + tool_class("A") + "    key: str\n", "error/unusable-tool"),
        (TOOL_IMPORT + tool_class("B") + tool_class("A"), "warning/hidden-tool"),
        (TOOL_IMPORT + tool_class("_Base") + tool_class("A", "_Base"), "fine"),
        (TOOL_IMPORT + "class A(BaseTool):\n    def __init__(self): ...\n    def _run(self): ...\n", "fine"),
        ("from crewai_tools import FileReadTool\n", "fine"),
        ("from guild import Base\nclass A(Base): ...\n", "fine"),
        ("from guild import *\n", "fine"),
        ("class A(:\n", "fine"),
    ],
)
def test_the_class_of_a_custom_tool(check, source, label):
    check(crew(writer=f'"tools": ["⟨{label}:custom:a⟩"]', other_files=f"-- tools/a.py --\n{source}"))
