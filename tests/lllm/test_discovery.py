"""Which keys a package's Python gives, and which modules may give any key."""

import pytest

from support.lllm import LLLM_IMPORTS, agent, config, module


def with_prompt_module(source, key, others=""):
    """The package with `source` as prompts/mine.py, and an agent whose prompt is `key`."""
    return agent(f"system_prompt_path: {key}", module("prompts/mine.py", source) + others)


@pytest.mark.parametrize(
    "source",
    [
        'other_name = Prompt(path="a", prompt="x")',
        '_private: Prompt = Prompt(path="a", prompt="x")',
        'first = Prompt(path="b", prompt="x")\nsecond = first.extend(path="a")',
        'KEY = "a"\np = Prompt(path=f"{KEY}", prompt="x")',
        'from lllm.runtimes.native.core import Prompt as P\np = P(path="a", prompt="x")',
        'import lllm.runtimes.native.core as core\np = core.Prompt(path="a", prompt="x")',
        "from prompts._shared import shared",
    ],
)
def test_prompt_is_found(project, source):
    shared = module("prompts/_shared.py", 'shared = Prompt(path="a", prompt="x")')
    sample = project(with_prompt_module(source, "⟨:mine/a⟩", shared))
    assert sample.findings() == []
    assert sample.definition()[0].startswith("prompts/")


@pytest.mark.parametrize(
    ("source", "phrase"),
    [
        ('a = Prompt(path="system", prompt="x")', "`path` argument"),
        ('prompts = [Prompt(path="a", prompt="x")]', "no prompt"),
        ('Prompt(path="a", prompt="x")', "no prompt"),
        ('p = Prompt(path="a", prompt="x")\np = Prompt(path="other", prompt="x")', "no prompt"),
        ('if __name__ == "__main__":\n    p = Prompt(path="a", prompt="x")', "no prompt"),
        ('from .roles import writer\np = Prompt(path="a", prompt="x")', "imports from `.roles`"),
        ('from roles import writer\np = Prompt(path="a", prompt="x")', "imports from `roles`"),
        ('p = Prompt(path="a", prompt="x")\nq = Prompt(path="b", prompt="{")', "`q` has an unmatched brace"),
        ('p = Prompt(path="a", prompt="x")\nq = Prompt("b", "y")', "by keyword"),
        ('p = Prompt(path="a")', "`prompt=`"),
        ('with open("a.md") as file:\n    TEXT = file.read()', "no prompt"),
        ('TEXTS = {"a": "x"}\nTEXT = TEXTS["a"]', "no prompt"),
        ('def rules():\n    return "x"\nTEXT = rules()', "no prompt"),
        ('@tool\ndef f(): ...\np = Prompt(path="a", prompt="x", function_list=[f])', "no parentheses"),
    ],
)
def test_prompt_is_not_registered(project, source, phrase):
    sample = project(with_prompt_module(source, "mine/a"))
    assert sample.rules() == ["unknown-prompt"]
    assert phrase in sample.message()


@pytest.mark.parametrize(
    "source",
    [
        'for name in NAMES:\n    globals()[name] = Prompt(path=name, prompt="x")',
        'def make(name):\n    return Prompt(path=name, prompt="x")\np = make("a")',
        'import os\np = Prompt(path=os.environ["ROLE"], prompt="x")',
        'from functools import partial\nmake = partial(Prompt, prompt="x")\np = make(path="a")',
        'import types\nall = types.SimpleNamespace(a=Prompt(path="a", prompt="x"))\np = all.a',
        'p = Prompt(path="b", prompt="x")\np.path = "a"',
        "from installed_library import p",
        "from installed_library import *",
    ],
)
def test_open_module_accepts_any_key_under_its_own_name(project, source):
    assert project(with_prompt_module(source, "mine/anything")).findings() == []
    assert project(with_prompt_module(source, "roles/anything")).rules() == ["unknown-prompt"]


def test_a_module_that_names_a_library_like_its_sibling_is_loaded(project):
    others = module("tools/arxiv.py", "from arxiv import Client")
    others += module("tools/papers.py", "from arxiv import Client\n@tool()\ndef find(): ...")
    sample = project(agent("tools: ⟨:papers/find⟩", others))
    assert sample.definition() == ["tools/papers.py:4"]


def test_an_underscore_hides_a_file_and_not_a_folder(project):
    source = 'p = Prompt(path="a", prompt="x")'
    others = module("prompts/_hidden.py", source) + module("prompts/_drafts/open.py", source)
    assert project(agent("system_prompt_path: _drafts/open/a", others)).findings() == []
    assert "starts with `_`" in project(agent("system_prompt_path: _hidden/a", others)).message()


def test_a_prompt_among_the_tools_is_no_prompt(project):
    others = module("tools/texts.py", 'p = Prompt(path="a", prompt="x")')
    assert project(agent("system_prompt_path: texts/a", others)).rules() == ["unknown-prompt"]


@pytest.mark.parametrize(
    ("source", "key", "rules"),
    [
        ("@tool()\ndef sums(): ...", "sums", []),
        ("@tool()\ndef sums(): ...", "sums/sums", ["unknown-tool"]),
        ('@tool("add")\ndef plus(): ...', "sums/plus", []),
        ('@tool(name="add")\ndef plus(): ...', "sums/add", []),
        ('@tool(name="add")\ndef plus(): ...', "sums/plus", ["unknown-tool"]),
        ('def plus(): ...\nadd = Function.from_callable(plus, name="add")', "sums/add", []),
        ('add = Function(name="add", description="d", properties={}, function=sum)', "sums/add", []),
        ('add = Function(name="add", description="d", properties={})', "sums/add", ["unusable-tool"]),
        ("import functools\nmine = functools.partial(tool, 'd')\n@mine()\ndef add(): ...", "sums/add", []),
        ("@tool\ndef add(): ...", "sums/add", ["unknown-tool"]),
    ],
)
def test_tool_keys(project, source, key, rules):
    assert project(agent(f"tools: desk.tools:{key}", module("tools/sums.py", source))).rules() == rules


def test_a_data_file_is_no_tool(project):
    assert project(agent("tools: desk.tools:rates.json", "-- tools/rates.json --\n{}")).rules() == ["unknown-tool"]


def test_proxy_keys(project):
    others = """
        -- proxies/more.py --
        from lllm.runtimes.native.proxies import BaseProxy
        from proxies.feeds import Quotes
        class ⟨unnamed:Weather⟩(BaseProxy): ...
        class ⟨subclass:Delayed⟩(Quotes): ...
        """
    sample = project(agent("tools: [⟨a:desk.proxies:more/Weather⟩, ⟨b:desk.proxies:market⟩]", others))
    assert sample.definition("a") == ["unnamed"]
    assert sample.definition("b") == ["subclass"]


@pytest.mark.parametrize(
    ("source", "rules"),
    [
        ("from tactics.flows import Essay\nclass Mine(Essay):\n    name = 'mine'", ["missing-agent"]),
        ("class Mine(Tactic):\n    name = 'mine'", []),
        ("class Mine(Tactic):\n    name = 'mine'\n    agent_group = ('a',)", ["missing-agent"]),
        ("class Mine(NativeTactic):\n    name = 'mine'", ["unusable-tactic"]),
        ("class Mine(NativeTactic):\n    name = 'mine'\n    agent_group = names()", []),
        ("class Mine(NativeTactic):\n    name = computed()", []),
        ("class Mine(NativeTactic):\n    name = 'mine'\n    if FAST:\n        agent_group = ['a']", []),
        ("G = ['a']\nG.remove('a')\nclass Mine(NativeTactic):\n    name = 'mine'\n    agent_group = G", []),
        ("G = ['a']\nclass Mine(NativeTactic):\n    name = 'mine'\n    G = []\n    agent_group = G", []),
        ("class Named(Tactic):\n    def __init_subclass__(c): ...\nclass Mine(Named): ...", []),
        (
            "class Mine(NativeTactic):\n    name = 'mine'\n    agent_group = ['a']\n"
            "    def __init__(self, config): config['agent_configs'] = AGENTS",
            [],
        ),
        ("class Mine:\n    name = 'mine'", ["unknown-tactic"]),
    ],
)
def test_tactics(project, source, rules):
    sample = project(config("tactic_type: mine", module("tactics/mine.py", source)))
    assert sample.rules("configs/default.yaml") == rules


def test_a_plain_tactic_reads_no_agents(project):
    others = module("tactics/mine.py", "class Mine(Tactic):\n    name = 'mine'\n    def call(self, task): ...")
    assert project(config("tactic_type: mine\nagent_configs: [{name: spare}]", others)).rules() == []


def test_a_change_to_python_is_seen(project):
    sample = project(agent("system_prompt_path: roles/critic"))
    assert sample.rules() == ["unknown-prompt"]
    sample.write({"prompts/roles.py": LLLM_IMPORTS + 'critic = Prompt(path="critic", prompt="Judge.")\n'})
    assert sample.rules() == []


def test_hover_shows_a_prompt_that_is_trimmed_first(project):
    source = 'from textwrap import dedent\nTEXT = dedent("""\n    One.\n    Two.\n""")\n'
    sample = project(with_prompt_module(source + 'p = Prompt(path="a", prompt=TEXT.strip())', "⟨:mine/a⟩"))
    assert "One.\nTwo." in sample.hover()


@pytest.mark.parametrize(
    "source",
    [
        "from lllm.runtimes.native.proxies.builtin.wa_proxy import WAProxy",
        "from lllm.runtimes.native.proxies import BaseProxy, ProxyRegistrator\n"
        "class W(BaseProxy): ...\nProxyRegistrator(path='wa')(W)",
    ],
)
def test_a_proxy_may_be_registered_without_a_decorator(project, source):
    assert project(agent("tools: desk.proxies:wa", module("proxies/more.py", source))).rules() == []
    assert project(agent("tools: desk.proxies:wa")).rules() == ["unknown-tool"]


@pytest.mark.parametrize(("decorator", "rules"), [("mine('go')", []), ("staticmethod", ["unusable-tool"])])
def test_an_own_decorator_may_make_a_tactic_tool(project, decorator, rules):
    source = f"def mine(name): ...\nclass Mine(Tactic):\n    name = 'mine'\n    @{decorator}\n    def call(self): ..."
    assert project(agent("tools: ['desk.tactics:mine#go']", module("tactics/mine.py", source))).rules() == rules
