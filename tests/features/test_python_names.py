"""References, rename and file moves between a config and the Python that it names, in each framework."""

import pytest

from agent_config_ls.features.file_moves import edits_for_moves
from agent_config_ls.features.rename import prepare_rename
from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.steps import finish
from support.json_crew import crew, task

TOOLS = '''-- shop/tools.py --
def ⟨definition:find⟩(order: str) -> str:
    """Look an order up."""
    return ⟨helper:lookup⟩(order)

def lookup(⟨parameter:order⟩): ...
'''


def spec(path="shop.tools.⟨use:find⟩"):
    return f"-- orx.yaml --\nmain_agent: a\nagents:\n  a:\n    tools: [{{function: {path}}}]\n"


def with_main(source):
    return spec() + TOOLS + f"-- main.py --\n{source}\n"


def refusals_of_move(sample, old, new):
    return finish(edits_for_moves(sample.workspace, {sample.root / old: sample.root / new})).refusals


@pytest.mark.parametrize("mark", ["definition", "import", "call", "attribute"])
def test_references_and_rename_start_anywhere_in_python(project, mark):
    source = "import shop.tools\nfrom shop.tools import ⟨import:find⟩\n⟨call:find⟩('1'), shop.tools.⟨attribute:find⟩"
    sample = project(with_main(source))
    assert sample.references(mark) == ["use"]
    expected = {file: text.replace("find", "seek") for file, text in sample.files.items()}
    assert sample.rename("seek", mark) == expected
    assert sample.rename("seek", "use") == expected


@pytest.mark.parametrize("mark", ["helper", "parameter", "local", "text"])
def test_a_name_that_no_config_has_is_left_to_pythons_own_server(project, mark):
    sample = project(with_main("def run(find):\n    return ⟨local:find⟩, '⟨text:find⟩'"))
    assert sample.references(mark) == []
    assert finish(prepare_rename(sample.workspace, *sample.position(mark))) is None


@pytest.mark.parametrize("crlf", [False, True])
@pytest.mark.parametrize(
    "source",
    [
        "from shop.tools import @ as find_order\nfind_order()",
        "from shop.tools import @ as @\n@()",
        "from shop.tools import *\n@()",
        "from shop import tools as t\nt.@(), 'text'.find('t')",
        "from shop.tools import (\n    lookup,  # find\n    @,\n)\n__all__ = ['@']",
        "def run():\n    from shop.tools import @\n    return @()\ndef other(find): return find",
        "from shop.tools import @\ndef run(find=@): return find",
        "from shop.tools import @\nprint('é名', f'find {@(1)}', dict(find=@))",
        "from shop.tools import @\ndef run():\n    global @\n    return @",
        "from unittest.mock import patch\npatch('shop.tools.@'), patch('re.find')",
        "from shop import tools\ngetattr(tools, '@'), getattr(str, 'find')",
        "from shop.tools import @\nclass Desk:\n    def find(self): return @(), self.find",
    ],
)
def test_a_rename_changes_each_use_in_python_and_nothing_else(project, source, crlf):
    texts = project(with_main(source.replace("@", "find")), crlf=crlf).rename("seek", "use")
    assert texts["main.py"].replace("\r\n", "\n") == source.replace("@", "seek") + "\n"


def test_a_rename_follows_re_exports(project):
    others = """\
-- shop/__init__.py --
from .tools import find, find as ⟨alias:locate⟩
-- shop/api.py --
from . import *
-- main.py --
from shop.api import find
from shop import locate
-- other.py --
def find(): ...
"""
    sample = project(spec("shop.⟨use:find⟩}, {function: shop.⟨alias_use:locate⟩") + TOOLS + others)
    texts = sample.rename("seek", "definition")
    assert texts == {file: sample.files[file].replace("find", "seek") for file in texts}
    assert sorted(texts) == ["main.py", "orx.yaml", "shop/__init__.py", "shop/tools.py"]
    assert sample.references("definition") == ["alias_use", "use"]

    for mark in ("alias", "alias_use"):
        texts = sample.rename("spot", mark)
        assert texts == {file: sample.files[file].replace("locate", "spot") for file in texts}
        assert sorted(texts) == ["main.py", "orx.yaml", "shop/__init__.py"]


def test_renaming_a_class_changes_its_quoted_types(project):
    source = "from typing import Literal\nclass @: ...\ndef ask(a: 'list[@]', b: Literal['Answer']) -> '@': ...\n"
    config = "-- orx.yaml --\nmain_agent: a\nagents:\n  a: {output_schema: models.⟨:Answer⟩}\n"
    texts = project(f"{config}-- models.py --\n{source.replace('@', 'Answer')}").rename("models.Reply")
    assert texts["models.py"] == source.replace("@", "Reply")
    assert "models.Reply}" in texts["orx.yaml"]


@pytest.mark.parametrize(
    ("others", "name", "reason"),
    [
        ("", "lookup", "`tools.py` already uses"),
        ("", "str", "`tools.py` already uses"),
        ("", "find-order", "not a valid Python name"),
        ("", "class", "not a valid Python name"),
        ("-- main.py --\nfrom shop.tools import find\ndef run(seek): find()", "seek", "`main.py` already uses"),
        ("-- main.py --\nfrom shop.tools import find\ndef run(:", "seek", "`main.py` does not parse"),
        ("-- tests/a.py --\nfrom tools import find", "seek", "`a.py:1` may also use"),
        ("-- main.py --\nimport importlib\nimportlib.import_module(NAME).find()", "seek", "`main.py:2` may also"),
        ("-- main.py --\ndef test(tools): tools.find()", "seek", "`main.py:1` may also"),
        ("-- main.py --\ntry:\n    from shop.tools import find\nexcept OSError:\n    find = None", "seek", "may also"),
        ('-- pyproject.toml --\n[project.scripts]\nfind = "shop.tools:find"', "seek", "`pyproject.toml:2` may also"),
        (spec("tools.find").replace("orx.yaml", "far/orx.yaml"), "seek", "`orx.yaml:4` may also"),
    ],
)
def test_a_rename_that_could_break_python_is_refused(project, others, name, reason):
    with pytest.raises(Unavailable, match=reason):
        project(spec() + TOOLS + others).rename(name, "use")


def test_a_name_from_a_library_is_not_renamed(project):
    with pytest.raises(Unavailable, match="outside this project"):
        project(spec() + "-- shop/tools.py --\nfrom library import find\n").rename("seek", "use")


@pytest.mark.parametrize(
    ("old", "new", "path"),
    [
        ("shop/tools.py", "shop/orders/search.py", "shop.orders.search.find"),
        ("shop/tools.py", "shop/orders/__init__.py", "shop.orders.find"),
        ("shop/tools.py", "tools.py", "tools.find"),
        ("shop", "store", "store.tools.find"),
    ],
)
def test_a_dotted_path_follows_its_file(project, old, new, path):
    sample = project(spec() + TOOLS)
    assert sample.move(old, new) == {"orx.yaml": sample.files["orx.yaml"].replace("shop.tools.find", path)}


def test_a_spec_that_moves_with_its_python_is_unchanged(project):
    sample = project(spec("tools.find").replace("orx.yaml", "shop/orx.yaml") + TOOLS)
    assert sample.move("shop", "store") == {}
    assert refusals_of_move(sample, "shop", "store") == []


def test_a_move_that_no_dotted_path_can_follow_is_pointed_out(project):
    (refusal,) = refusals_of_move(project(spec() + TOOLS), "shop/tools.py", "shop/my-tools.py")
    assert "`shop.tools` cannot be imported" in refusal


EXTENSION = """\
-- .ll/ll-config.json --
{"project": {"src_dir": "src"}, "extensions": ["hooks:⟨use:Audit⟩"]}
-- hooks.py --
class ⟨definition:Audit⟩: ...
-- src/main.py --
from hooks import Audit
"""


def test_a_little_loops_extension(project):
    sample = project(EXTENSION)
    assert sample.references("definition") == ["use"]
    assert sample.rename("Log", "definition") == {
        file: text.replace("Audit", "Log") for file, text in sample.files.items()
    }
    assert '"team.hooks:Audit"' in sample.move("hooks.py", "src/team/hooks.py")[".ll/ll-config.json"]


CREW_PYTHON = """\
-- hooks.py --
def ⟨callback:log⟩(output): ...
-- tools/count.py --
from crewai.tools import BaseTool
class ⟨class:Counter⟩(BaseTool):
    class Inner: ...
"""


@pytest.mark.parametrize("path", ["hooks.log", " hooks.log "])
def test_a_python_reference_of_a_json_crew(project, path):
    sample = project(crew(task(f'"callback": {{"python": "⟨use:{path}⟩"}}')) + CREW_PYTHON)
    assert sample.references("callback") == ["use"]
    texts = sample.rename("note", "callback")
    assert texts == {file: sample.files[file].replace("log", "note") for file in ("crew.jsonc", "hooks.py")}
    assert f'"{path.replace("hooks", "desk.events")}"' in sample.move("hooks.py", "desk/events.py")["crew.jsonc"]


def test_the_tools_of_a_json_crew(project):
    tools = '"tools": ["⟨custom:custom:count⟩", "⟨path:tools.count:Counter⟩", "⟨inner:tools.count:Counter.Inner⟩"]'
    sample = project(crew(task(tools)) + CREW_PYTHON)
    assert sample.references("class") == ["custom", "inner", "path"]

    texts = sample.rename("Tally", "class")
    assert '["custom:count", "tools.count:Tally", "tools.count:Tally.Inner"]' in texts["crew.jsonc"]
    assert "class Tally(" in texts["tools/count.py"]

    texts = sample.rename("tally", "custom")
    assert '["custom:tally", "tools.tally:Counter", "tools.tally:Counter.Inner"]' in texts["crew.jsonc"]
    assert texts["tools/count.py"] is None
    assert texts["tools/tally.py"] == sample.files["tools/count.py"]


def test_a_custom_tool_that_python_imports_is_not_renamed(project):
    main = "-- main.py --\nfrom tools.count import Counter\n"
    with pytest.raises(Unavailable, match=r"`main\.py` may import"):
        project(crew(task('"tools": ["⟨:custom:count⟩"]')) + CREW_PYTHON + main).rename("tally")


LOOP = """\
-- orx.yaml --
main_agent: ⟨agent:critic⟩
agents:
  critic: {output_key: ⟨key:verdict⟩}
"""


@pytest.mark.parametrize(
    ("mark", "source"),
    [
        ("agent", "def go_on(event):\n    return event.agent_name != 'critic'"),
        ("key", "def read(ctx):\n    return ctx.state['verdict']"),
        ("key", "def read(ctx)\n    return ctx.state['verdict']"),
    ],
)
def test_an_orxhestra_name_that_python_reads_is_not_renamed(project, mark, source):
    with pytest.raises(Unavailable, match=r"`hooks\.py:2` may also use"):
        project(f"{LOOP}-- hooks.py --\n{source}\n").rename("other", mark)
    assert list(project(f"{LOOP}-- hooks.py --\nWORDS = 'critic', 'verdict'\n").rename("other", mark)) == ["orx.yaml"]


def test_a_json_crews_task_that_python_reads_is_not_renamed(project):
    main = "-- main.py --\ndrafts = [each for each in result.tasks_output if each.name == 'draft']\n"
    with pytest.raises(Unavailable, match=r"`main\.py:1` may also use"):
        project(crew(task('"name": "⟨:draft⟩"')) + main).rename("outline")


CLASSIC_CREW = """\
-- crew.py --
from crewai import Agent
from crewai.project import CrewBase, agent
@CrewBase
class Desk:
    @agent
    def ⟨method:writer⟩(self):
        return Agent(config=self.agents_config["author"])
-- config/agents.yaml --
⟨entry:author⟩: {role: Writer, goal: Write., backstory: Writes.}
"""


@pytest.mark.parametrize("mark", ["method", "entry"])
def test_a_classic_crew_is_not_renamed_past_python_that_does_not_parse(project, mark):
    assert "crew.py" in project(CLASSIC_CREW).rename("other", mark)
    main = "-- main.py --\nfrom crew imprt Desk\nDesk().writer(), Desk().agents_config['author']\n"
    with pytest.raises(Unavailable, match=r"`main\.py` does not parse"):
        project(CLASSIC_CREW + main).rename("other", mark)
