"""Renaming prompts, tools, tactics and proxies, and moving their files."""

import pytest

from agent_config_ls.features.file_moves import edits_for_moves
from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.steps import finish
from support.lllm import BASE_CHAIN, agent, config, desk, module

DEFAULT = "configs/default.yaml"
LOADERS = "-- main.py --\nfrom lllm.runtimes.native.core import *\n"


def changed_lines(sample, texts):
    """The new lines of each changed file, without their indentation. The files must then be as clean as before."""
    with sample.temporary_text(texts):
        assert sample.rules() == []
    old_lines = {line for text in sample.files.values() for line in text.splitlines()}
    return sorted(line.strip() for text in texts.values() for line in text.splitlines() if line not in old_lines)


def after_move(sample, old, new):
    """The texts that a move changes. The project must be clean once the file has moved."""
    texts = sample.move(old, new)
    sample.write(texts)
    (sample.root / new).parent.mkdir(parents=True, exist_ok=True)
    (sample.root / old).rename(sample.root / new)
    sample.workspace.refresh()
    assert sample.rules() == []
    return texts


@pytest.mark.parametrize(
    ("definition", "uses"),
    [
        ("writer_prompt", ["prompt"]),
        ("fetch_function", ["tool"]),
        ("essay_class", ["method", "tactic"]),
        ("outline_method", ["method"]),
        ("market_class", ["proxy"]),
        ("grouped_writer", ["tactics/flows.py:8", "writer"]),
    ],
)
def test_references_from_python(project, definition, uses):
    assert project(BASE_CHAIN).references(definition) == uses


@pytest.mark.parametrize(
    ("mark", "name"), [("path", "author"), ("key", "author"), ("key", "mine/author"), ("loaded", "author")]
)
def test_renaming_a_prompt(project, mark, name):
    others = module("prompts/mine.py", 'a = Prompt(path="⟨path:lead⟩", prompt="lead")')
    others += module("prompts/again.py", "from prompts.mine import a")
    others += LOADERS + 'load_prompt("⟨loaded:desk.prompts:again/lead⟩"), load_resource("prompts:mine/lead")'
    sample = project(agent("system_prompt_path: ⟨key:mine/lead⟩", others))
    assert sample.references("path") == ["key", "loaded", "main.py:2"]
    assert changed_lines(sample, sample.rename(name, mark)) == [
        'a = Prompt(path="author", prompt="lead")',
        'load_prompt("desk.prompts:again/author"), load_resource("prompts:mine/author")',
        "system_prompt_path: mine/author",
    ]


@pytest.mark.parametrize(
    ("source", "key", "name", "new_source", "new_key"),
    [
        ("@tool()\ndef ⟨:add⟩(): ...", "sums/add", "plus", "def plus(): ...", "sums/plus"),
        ("@tool()\ndef ⟨:add⟩(): ...", "sums/add", "sums", "def sums(): ...", "sums"),
        ("@tool()\ndef ⟨:sums⟩(): ...", "desk.tools:sums", "add", "def add(): ...", "desk.tools:sums/add"),
        ("@tool(name='⟨:add⟩')\ndef add(): ...", "desk:sums/add", "a-b", "@tool(name='a-b')", "desk:sums/a-b"),
    ],
)
def test_renaming_a_tool(project, source, key, name, new_source, new_key):
    sample = project(agent(f"tools: ⟨key:{key}⟩", module("tools/sums.py", source)))
    for mark in ("", "key"):
        assert changed_lines(sample, sample.rename(name, mark)) == sorted([new_source, f"tools: {new_key}"])


def test_renaming_a_tool_changes_the_python_that_imports_it(project):
    source = 'from tools.web import fetch\np = Prompt(path="a", prompt="x", function_list=[fetch])\n'
    source += 'q = Prompt(path="b", prompt="x", function_list=["web/fetch"])'
    sample = project(BASE_CHAIN + module("prompts/mine.py", source))
    texts = sample.rename("read", "fetch_function")
    assert texts == {file: sample.files[file].replace("fetch", "read") for file in texts}
    assert sorted(texts) == [DEFAULT, "prompts/mine.py", "tools/web.py"]


def test_renaming_a_tactic(project):
    lines = "system_prompt_path: roles/writer\ntools: ['tactics:essay#polish', 'essay#outline']"
    others = "-- configs/b.yaml --\nbase: default\ntactic_type: ⟨:essay⟩\n" + LOADERS + "c = {'tactic_type': 'essay'}"
    sample = project(agent(lines, others))
    texts = sample.rename("paper")
    assert sorted(texts) == ["configs/b.yaml", DEFAULT, "main.py", "tactics/flows.py"]
    assert texts == {
        file: sample.files[file].replace("essay", "paper").replace("an paper", "an essay") for file in texts
    }


@pytest.mark.parametrize(
    ("selector", "line"),
    [
        ("outline", '@tactictool("plan", description="Plan an essay.", config={})'),
        ("make_outline", "def plan(self, topic: str) -> str: ..."),
    ],
)
def test_renaming_a_tactics_tool(project, selector, line):
    sample = project(agent(f"tools: essay#⟨:{selector}⟩"))
    assert changed_lines(sample, sample.rename("plan")) == [line, "tools: essay#plan"]


def test_renaming_proxies(project):
    others = (
        "-- proxies/more.py --\nfrom lllm.runtimes.native.proxies import BaseProxy\nclass ⟨class:Sky⟩(BaseProxy): ..."
    )
    lines = "tools: [desk.proxies:market]\nproxy: {activate_proxies: [⟨:market⟩, more/Sky]}"
    sample = project(agent(lines, others))
    assert changed_lines(sample, sample.rename("prices")) == [
        '@ProxyRegistrator(path="prices", name="Market", description="Daily prices.")',
        "proxy: {activate_proxies: [prices, more/Sky]}",
        "tools: [desk.proxies:prices]",
    ]
    assert changed_lines(sample, sample.rename("Air", "class")) == [
        "class Air(BaseProxy): ...",
        "proxy: {activate_proxies: [market, more/Air]}",
    ]


def test_renaming_an_agent_from_its_tactic(project):
    sample = project(BASE_CHAIN)
    assert sample.rename("author", "grouped_writer") == sample.rename("author", "writer")


@pytest.mark.parametrize(
    ("mark", "name", "others", "reason"),
    [
        ("writer_prompt", "author", "", "by its `path` argument"),
        ("essay_class", "Paper", "", "by its `name` attribute"),
        ("prompt", "a b", "", "cannot be part of"),
        ("tool", "a-b", "", "not a valid Python name"),
        ("base", "cheap", "", "already"),
        ("tactic", "x", module("tactics/x.py", "class X(Tactic):\n    name = 'x'"), "already exists"),
        ("prompt", "author", "-- app.py --\nKEYS = {'a': 'roles/writer'}", "`app.py:1` may also use"),
        ("prompt", "author", LOADERS + "load_prompt(f'roles/{role}')", "`flows.py:5` may also use"),
        ("prompt", "author", "-- app.py --\nload('roles/writer\n]]'''", "`app.py` does not parse"),
        ("base", "main", "-- app.py --\nopen('configs/default.yaml')", "`app.py:1` may also use"),
        ("base", "main", LOADERS + "SIZES = {1: 'default'}\nresolve_config(SIZES[1])", "`main.py:2` may also use"),
    ],
)
def test_a_rename_that_could_miss_a_use_is_refused(project, mark, name, others, reason):
    with pytest.raises(Unavailable, match=reason):
        project(BASE_CHAIN + others).rename(name, mark)


def test_a_path_that_comes_from_a_variable_is_not_renamed(project):
    others = module("prompts/mine.py", 'ROLE = "a"\np = Prompt(path=ROLE, prompt=ROLE)')
    with pytest.raises(Unavailable, match="comes from a variable"):
        project(agent("system_prompt_path: ⟨:mine/a⟩", others)).rename("b")


def test_a_tool_that_a_prompt_declares_is_not_renamed(project):
    declared = 'p = Prompt(path="a", prompt="x", function_list=[Function(name="add", description="", properties={})])'
    others = module("tools/add.py", "@tool()\ndef ⟨:add⟩(): ...") + module("prompts/mine.py", declared)
    with pytest.raises(Unavailable, match=r"The `Function` at `mine\.py:2`"):
        project(desk(others)).rename("plus")


@pytest.mark.parametrize(
    ("others", "reason"),
    [
        (module("tactics/mine.py", "class Mine(NativeTactic)\n    agent_group = ['clerk']"), "does not parse"),
        (
            module("tactics/mine.py", "class Mine(NativeTactic)\n    agent_group = G") + "-- g.py --\nG = ['clerk']",
            "`mine.py` does not parse",
        ),
        (
            module("tactics/mine.py", "class Mine(NativeTactic):\n    name = 'm'\n    agent_group = sorted({'clerk'})"),
            "cannot be read",
        ),
        (
            module(
                "tactics/mine.py",
                "from . import x\nclass M(NativeTactic):\n    name = 'm'\n    agent_group = ['clerk']",
            ),
            "may also use",
        ),
        (module("main.py", "class Mine(NativeTactic):\n    agent_group = ['clerk']"), "`main.py:3` may also use"),
        ("-- main.py --\ntactic.agents['clerk'].respond()", "`main.py:1` may also use"),
        ("-- main.py --\nconfig['agent_configs'] = [{'name': 'clerk'}]", "`main.py:1` may also use"),
    ],
)
def test_an_agent_is_never_renamed_in_the_yaml_alone(project, others, reason):
    sample = project(config("agent_configs: [{name: ⟨:clerk⟩, model_name: m, system_prompt: Hi.}]", others))
    with pytest.raises(Unavailable, match=reason):
        sample.rename("aide")


@pytest.mark.parametrize(
    ("old", "new", "before", "after"),
    [
        ("prompts/roles.py", "prompts/team/staff.py", "roles/writer", "team/staff/writer"),
        ("prompts/roles.py", "packages/tool_kit/prompts/roles.py", "roles/writer", "K:roles/writer"),
        ("tools/web.py", "tools/net/http.py", "tools:web/fetch", "tools:net/http/fetch"),
        ("tools/web.py", "tools/fetch.py", "tools:web/fetch", "tools:fetch"),
        ("tactics/flows.py", "packages/tool_kit/tactics/flows.py", "desk.tactics:essay#", "K.tactics:essay#"),
    ],
)
def test_keys_follow_a_moved_python_file(project, old, new, before, after):
    assert after in after_move(project(BASE_CHAIN), old, new)[DEFAULT]
    assert before in BASE_CHAIN


def test_moving_a_tool_that_is_named_like_its_file_and_a_folder(project):
    others = module("prompts/team/a.py", 'p = Prompt(path="p", prompt="x", function_list=["K:search"])')
    sample = project(agent("system_prompt_path: team/a/p", others + LOADERS + "load_prompt('desk:team/a/p')"))
    texts = after_move(sample, "packages/tool_kit/tools/search.py", "packages/tool_kit/tools/archive.py")
    assert '["K:archive/search"]' in texts["prompts/team/a.py"]
    texts = after_move(sample, "prompts/team", "prompts/staff")
    assert "system_prompt_path: staff/a/p" in texts[DEFAULT]
    assert "'desk:staff/a/p'" in texts["main.py"]


def test_a_key_follows_a_file_that_does_not_parse(project):
    sample = project(agent("system_prompt_path: mine/a", module("prompts/mine.py", "p = Prompt(")))
    assert "system_prompt_path: ours/a" in sample.move("prompts/mine.py", "prompts/ours.py")[DEFAULT]


def test_a_tactic_and_a_registered_proxy_keep_their_keys(project):
    sample = project(BASE_CHAIN)
    assert sample.move("tactics/flows.py", "tactics/all/essay.py") == {}
    assert sample.move("proxies/feeds.py", "proxies/quotes.py") == {}


@pytest.mark.parametrize("table", ["", "[prompts]\n"])
def test_a_default_folder_that_moves_is_written_into_the_manifest(project, table):
    sample = project(agent("system_prompt_path: roles/writer", f'-- lllm.toml --\n{table}[package]\nname = "desk"'))
    texts = after_move(sample, "prompts", "src/texts")
    assert list(texts) == ["lllm.toml"]
    assert '[prompts]\npaths = ["src/texts"]\n' in texts["lllm.toml"]


@pytest.mark.parametrize("new", ["lib/roles.py", "prompts/_roles.py"])
def test_a_move_out_of_sight_of_lllm_is_pointed_out(project, new):
    sample = project(BASE_CHAIN)
    edits, refusals = finish(edits_for_moves(sample.workspace, {sample.root / "prompts/roles.py": sample.root / new}))
    assert edits == []
    assert "the prompt `roles/writer` is lost" in refusals[0]
