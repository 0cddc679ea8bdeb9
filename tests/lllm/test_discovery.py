"""Which keys a package's Python gives, and what cannot be known without running it."""

import textwrap

import pytest

from agent_config_ls.model.analysis import Unavailable
from support.lllm import agent, config

HEADER = "from lllm.runtimes.native import Function, NativeTactic, Prompt, Tactic, tool\n"


def module(name, source):
    return f"-- {name} --\n{HEADER}{textwrap.dedent(source)}\n"


def prompt_findings(project, source, key, others=""):
    return project(agent(f"system_prompt_path: {key}", module("prompts/made.py", source) + others))


@pytest.mark.parametrize(
    "source",
    [
        'other_name = Prompt(path="a", prompt="x")',
        '_private: Prompt = Prompt(path="a", prompt="x")',
        'first = Prompt(path="b", prompt="x")\nsecond = first.extend(path="a")',
        'KEY = "a"\np = Prompt(path=f"{KEY}", prompt="x")',
        'from lllm import Prompt as P\np = P(path="a", prompt="x")',
        'import lllm.core as core\np = core.Prompt(path="a", prompt="x")',
        "from prompts._shared import shared",
    ],
)
def test_prompt_is_found(project, source):
    shared = module("prompts/_shared.py", 'shared = Prompt(path="a", prompt="x")')
    made = prompt_findings(project, source, "⟨:made/a⟩", shared)
    assert made.findings() == []
    assert made.definition()[0].startswith("prompts/")


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ('a = Prompt(path="system", prompt="x")', "`path` argument"),
        ('prompts = [Prompt(path="a", prompt="x")]', "no prompt"),
        ('Prompt(path="a", prompt="x")', "no prompt"),
        ('p = Prompt(path="a", prompt="x")\np = Prompt(path="other", prompt="x")', "no prompt"),
        ('if __name__ == "__main__":\n    p = Prompt(path="a", prompt="x")', "no prompt"),
        ('from .roles import writer\np = Prompt(path="a", prompt="x")', "imports from `.roles`"),
        ('from roles import writer\np = Prompt(path="a", prompt="x")', "imports from `roles`"),
        ('p = Prompt(path="a", prompt="x")\nq = Prompt(path="b", prompt="{")', "`q` has a lone brace"),
        ('p = Prompt(path="a", prompt="x")\nq = Prompt("b", "y")', "by keyword"),
        ('p = Prompt(path="a")', "`prompt=`"),
        ('with open("a.md") as file:\n    TEXT = file.read()', "no prompt"),
        ('TEXTS = {"a": "x"}\nTEXT = TEXTS["a"]', "no prompt"),
        ('def rules():\n    return "x"\nTEXT = rules()', "no prompt"),
        ('@tool\ndef f(): ...\np = Prompt(path="a", prompt="x", function_list=[f])', "no parentheses"),
    ],
)
def test_prompt_is_not_registered(project, source, says):
    made = prompt_findings(project, source, "made/a")
    assert made.rules() == ["unknown-prompt"]
    assert says in made.message()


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
        "p = Prompt(path=",
    ],
)
def test_open_module_accepts_any_key_under_its_own_name(project, source):
    assert prompt_findings(project, source, "made/anything").findings() == []
    assert prompt_findings(project, source, "roles/anything").rules() == ["unknown-prompt"]


def test_a_module_that_names_a_library_like_its_sibling_is_loaded(project):
    others = module("tools/arxiv.py", "from arxiv import Client")
    others += module("tools/papers.py", "from arxiv import Client\n@tool()\ndef find(): ...")
    made = project(agent("tools: ⟨:papers/find⟩", others))
    assert made.definition() == ["tools/papers.py:4"]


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
        from lllm.proxies import BaseProxy
        from proxies.feeds import Quotes
        class ⟨unnamed:Weather⟩(BaseProxy): ...
        class ⟨heir:Delayed⟩(Quotes): ...
        """
    made = project(agent("tools: [⟨a:desk.proxies:more/Weather⟩, ⟨b:desk.proxies:market⟩]", others))
    assert made.definition("a") == ["unnamed"]
    assert made.definition("b") == ["heir"]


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
    assert project(config("tactic_type: mine", module("tactics/mine.py", source))).rules() == rules


def test_a_plain_tactic_reads_no_agents(project):
    others = module("tactics/mine.py", "class Mine(Tactic):\n    name = 'mine'")
    assert project(config("tactic_type: mine\nagent_configs: [{name: spare}]", others)).rules() == []


def test_in_the_first_release_a_tactic_may_be_defined_anywhere(project):
    source = "-- main.py --\nfrom {} import Tactic\nclass Mine(Tactic):\n    name = 'mine'"
    assert project(config("tactic_type: mine", source.format("lllm"))).rules() == []
    assert project(config("tactic_type: mien", source.format("lllm"))).rules() == ["unknown-tactic"]
    assert project(config("tactic_type: mine", source.format("lllm.runtimes.native"))).rules() == ["unknown-tactic"]


@pytest.mark.parametrize(
    ("call", "make", "text"),
    [
        ("register_prompt", agent, "system_prompt_path: mine"),
        ("register_tool", agent, "tools: mine"),
        ("register_proxy", agent, "proxy: {activate_proxies: [mine]}"),
        ("load_builtin_proxies", agent, "proxy: {activate_proxies: [fred]}"),
        ("register_context_manager", agent, "context_manager: {type: mine}"),
        ("register_config", config, "base: mine"),
        ("register_tactic_class", config, "tactic_type: mine"),
        ("register_invoker", config, "invoker: mine"),
    ],
)
def test_code_that_registers_a_kind_opens_it(project, call, make, text):
    assert project(make(text, f"-- main.py --\nruntime.{call}(thing)")).rules() == []
    assert len(project(make(text, f"-- main.py --\n# runtime.{call}(thing)")).rules()) == 1


@pytest.mark.parametrize(
    ("source", "rules"),
    [
        ('config["global"]["model_name"] = chosen', []),
        ('config.setdefault("global", {}).update(model_name=chosen)', []),
        ('vendor_config("default", {"global": {"model_name": chosen}})', []),
        ('print(config["global"]["model_name"])', ["missing-model"]),
    ],
)
def test_python_that_sets_the_model(project, source, rules):
    made = project(config("agent_configs: [{name: a, system_prompt: Hi.}]", f"-- main.py --\n{source}"))
    assert made.rules() == rules


def test_gaps_are_reported_only_where_nothing_inherits(project):
    made = project(config("agent_configs: [{name: a, system_prompt: Hi.}]"))
    assert made.rules() == ["missing-model"]
    made.write({"configs/live.yaml": "base: default\nglobal: {model_name: gpt-4o}\n"})
    assert made.rules() == []


def test_a_change_to_python_is_seen(project):
    made = project(agent("system_prompt_path: roles/critic"))
    assert made.rules() == ["unknown-prompt"]
    made.write({"prompts/roles.py": HEADER + 'critic = Prompt(path="critic", prompt="Judge.")\n'})
    assert made.rules() == []


def test_hover_shows_a_prompt_that_is_tidied_first(project):
    source = 'from textwrap import dedent\nTEXT = dedent("""\n    One.\n    Two.\n""")\n'
    made = prompt_findings(project, source + 'p = Prompt(path="a", prompt=TEXT.strip())', "⟨:made/a⟩")
    assert "One.\nTwo." in made.hover()


@pytest.mark.parametrize(
    "source",
    [
        "from lllm.runtimes.native.proxies.builtin.wa_proxy import WAProxy",
        "from lllm import BaseProxy, ProxyRegistrator\nclass W(BaseProxy): ...\nProxyRegistrator(path='wa')(W)",
    ],
)
def test_a_proxy_may_be_registered_without_a_decorator(project, source):
    assert project(agent("tools: desk.proxies:wa", module("proxies/more.py", source))).rules() == []
    assert project(agent("tools: desk.proxies:wa")).rules() == ["unknown-tool"]


@pytest.mark.parametrize(("decorator", "rules"), [("mine('go')", []), ("staticmethod", ["unusable-tool"])])
def test_an_own_decorator_may_make_a_tactic_tool(project, decorator, rules):
    source = f"def mine(name): ...\nclass Mine(Tactic):\n    name = 'mine'\n    @{decorator}\n    def run(self): ..."
    assert project(agent("tools: ['desk.tactics:mine#go']", module("tactics/mine.py", source))).rules() == rules


@pytest.mark.parametrize(("base", "rules"), [("vendor/a", []), ("defualt", ["unknown-base"])])
def test_a_literal_registration_vouches_for_its_own_name(project, base, rules):
    assert project(config(f"base: {base}", '-- main.py --\nruntime.register_config("vendor/a", data)')).rules() == rules


def renamed_tactic(project, body, others=""):
    source = f"class Mine(NativeTactic):\n    name = 'mine'\n{textwrap.indent(body, '    ')}"
    text = "tactic_type: mine\nagent_configs: [{name: ⟨:clerk⟩, model_name: m, system_prompt: Hi.}]"
    return project(config(text, module("tactics/mine.py", source) + others)).rename("aide")


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("agent_group = [role.value for role in Role]", "cannot be read"),
        ("agent_group = ['clerk']\ndef call(self):\n    for n in ('clerk',): self.agents[n]", "by a variable"),
    ],
)
def test_a_rename_that_python_could_not_follow_is_refused(project, body, reason):
    with pytest.raises(Unavailable, match=reason):
        renamed_tactic(project, body)


def test_a_rename_takes_subclasses_and_spares_other_objects(project):
    heir = "from tactics.mine import Mine\nclass Heir(Mine):\n    name = 'h'\n    def call(self): self.agents['clerk']"
    body = "agent_group = ['clerk']\ndef call(self, agents):\n    self.sub.agents['clerk'], agents['clerk']"
    texts = renamed_tactic(project, body, module("tactics/heir.py", heir))
    assert "self.agents['aide']" in texts["tactics/heir.py"]
    assert texts["tactics/mine.py"].count("clerk") == 2
