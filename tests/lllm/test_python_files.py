"""Findings in a package's Python: what keeps LLLM from loading a file, and tactics that cannot be built."""

import pytest

from agent_config_ls.cli.arguments import parse_arguments
from agent_config_ls.cli.commands import run
from support.lllm import agent, config, desk, module

USES_PROMPT = "system_prompt_path: mine/a"
PROMPT = 'p = Prompt(path="a", prompt="x")'


def alone(source, others="", file="prompts/mine.py"):
    """A package with one Python file, and an agent that needs the prompt `mine/a`."""
    agents = "agent_configs: [{name: a, model_name: m, system_prompt_path: mine/a}]"
    return f"-- lllm.toml --\n-- configs/default.yaml --\n{agents}\n-- {file} --\n{source}\n{others}"


def pinned(specifier):
    return f"-- requirements.txt --\nlllm-core{specifier}\n"


@pytest.mark.parametrize(
    ("file", "source", "lines"),
    [
        ("prompts/mine.py", 'p = Prompt⟨error/syntax-error:(path="a", prompt="x"⟩', USES_PROMPT),
        ("prompts/mine.py", 'p = Prompt(path="a", prompt="x", ⟨error/syntax-error:path="b")⟩', USES_PROMPT),
        ("tools/sums.py", "@tool()\ndef add(⟨error/syntax-error:)⟩\n    return 1\ndef b(:", "tools: sums/add"),
    ],
)
def test_a_syntax_error_is_reported_once_in_its_file(check, file, source, lines):
    second = "-- configs/second.yaml --\nbase: default\n"
    assert "`default.yaml` then fails" in check(agent(lines, module(file, source) + second)).message()


def test_a_syntax_error_in_a_tactic(check):
    source = "class Mine(Tactic⟨error/syntax-error:)⟩\n    name = 'mine'"
    check(config("tactic_type: mine", module("tactics/mine.py", source)))


def test_a_broken_file_that_nothing_needs_is_a_warning(check):
    check(agent("", module("prompts/mine.py", "p = ⟨warning/syntax-error:)⟩")))


def test_a_broken_file_that_python_needs_is_an_error(check):
    main = "-- main.py --\nfrom lllm.runtimes.native.core import load_prompt\nload_prompt('mine/a')\n"
    check(desk(module("prompts/mine.py", "p = ⟨error/syntax-error:)⟩") + main))


def test_a_broken_helper_counts_only_if_it_is_imported(check):
    others = module("prompts/mine.py", f"from prompts._texts import TEXT\n{PROMPT}")
    others += "-- prompts/_texts.py --\nTEXT = ⟨error/syntax-error:)⟩\n-- prompts/_draft.py --\nTEXT = )\n"
    check(agent(USES_PROMPT, others))


@pytest.mark.parametrize("source", ["type Text = str", "def first[T](x: T): ...", 'x = f"{d["k"]}"'])
def test_syntax_of_a_newer_python_is_no_error(check, source):
    check(agent(USES_PROMPT, module("prompts/mine.py", f"d = {{}}\n{source}\n{PROMPT}")))


def test_other_peoples_python_gets_nothing(project):
    sample = project(desk("-- scripts/old.py --\nprint 'x'\n-- app.py --\ndef load_config(n): ...\nload_config('x')"))
    assert sample.analysis("scripts/old.py") is None
    assert sample.analysis("app.py") is None
    assert project("-- tools/build.py --\nprint 'x'\n-- prompts/a.py --\nPrompt()\n").analyses() == []


def test_a_script_leaves_its_syntax_errors_to_pythons_own_tools(check):
    check(desk(module("main.py", "def main(:")))


def test_a_package_with_no_manifest(check):
    check(alone(f"from lllm.core import ⟨error/wrong-import:Promt⟩\n{PROMPT}").removeprefix("-- lllm.toml --\n"))


def test_check_on_the_folder_reports_python(project, monkeypatch, capsys):
    monkeypatch.chdir(project(alone(PROMPT)).root)
    assert run(parse_arguments(["check", "."])) == 1
    output = capsys.readouterr().out
    assert "prompts/mine.py:1:5" in output
    assert "missing-import" in output


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("from lllm import ⟨@:Prompt⟩", "from lllm.runtimes.native import Prompt"),
        ("from ⟨@:lllm.core.prompt⟩ import Prompt, tool as t", "from lllm.runtimes.native import Prompt, tool as t"),
        ("from lllm.runtimes.native import ⟨@:Promt⟩", "from lllm.runtimes.native import Prompt"),
        (
            "from lllm import ⟨@:Prompt⟩, resolve_config, endpoint",
            "from lllm.runtimes.native import Prompt\nfrom lllm.runtimes.native.core import resolve_config\n"
            "from lllm import endpoint",
        ),
    ],
)
def test_a_wrong_import(check, wrong, right):
    source = f"{wrong.replace('@', 'error/wrong-import')}\n{PROMPT}"
    sample = check(agent(USES_PROMPT, f"-- prompts/mine.py --\n{source}"))
    (finding,) = sample.findings("prompts/mine.py")
    assert sample.texts_after(finding.fixes[0].edits) == {"prompts/mine.py": f"{right}\n{PROMPT}\n"}


@pytest.mark.parametrize(
    "source",
    [
        "import lllm\nlllm.⟨error/wrong-import:resolve_config⟩('default')",
        "import ⟨error/wrong-import:lllm.core⟩",
        "def main():\n    from lllm import ⟨error/wrong-import:vendor_config⟩",
        "try:\n    from lllm import Prompt\nexcept ImportError:\n    from lllm.runtimes.native import Prompt",
        "import lllm.runtimes.native as n\nn.core.Prompt.extend, n.__file__",
        "from lllm import Tactic, as_tactic",
    ],
)
def test_imports_in_a_script(check, source):
    check(agent("", f"-- main.py --\n{source}"))


INSTALLED = "-- .venv/pyvenv.cfg --\n-- .venv/lib/python3.12/site-packages/lllm/__init__.py --\n__version__ = '{}'\n"


@pytest.mark.parametrize(
    ("module_name", "release", "rules"),
    [
        ("lllm", "", []),
        ("lllm", pinned(">=0.1"), []),
        ("lllm", pinned("==0.1.1.1"), []),
        ("lllm", pinned(">=0.2"), ["wrong-import"]),
        ("lllm", INSTALLED.format("0.2.1"), ["wrong-import"]),
        ("lllm", INSTALLED.format("0.1.1") + pinned(">=0.2"), []),
        ("lllm.runtimes.native", pinned("<0.2"), ["wrong-import"]),
        ("lllm.prompts", "", ["wrong-import"]),
        ("lllm.prompts", pinned("==0.3.0"), []),
        ("lllm.prompts", "-- lllm/__init__.py --\n", []),
    ],
)
def test_the_projects_release_decides(project, module_name, release, rules):
    assert project(alone(f"from {module_name} import Prompt\n{PROMPT}", release)).rules() == rules


def test_the_protocols_tactic_is_never_registered(check):
    source = "class Mine(Tactic):\n    name = 'mine'\n    agent_group = []\n    def call(self, task): ..."
    others = f"-- tactics/mine.py --\nfrom lllm import ⟨error/wrong-import:Tactic⟩\n{source}"
    text = check(config("tactic_type: mine", others)).fix("Change to", "error/wrong-import")["tactics/mine.py"]
    assert text.startswith("from lllm.runtimes.native import NativeTactic\nclass Mine(NativeTactic):")


def test_a_tactic_of_the_protocol_is_left_alone(check):
    check(agent("", "-- tactics/echo.py --\nfrom lllm import Tactic\nclass Echo(Tactic):\n    name = 'echo'"))


@pytest.mark.parametrize(
    ("file", "source", "text"),
    [
        ("prompts/mine.py", 'p = ⟨@:Prompt⟩(path="a", prompt="x")\nq = Prompt(path="b", prompt="x")', USES_PROMPT),
        ("prompts/mine.py", '"""Roles."""\nimport os\np = ⟨@:Prompt⟩(path="a", prompt="x")', USES_PROMPT),
        ("tools/sums.py", "@⟨@:tool⟩()\ndef add(): ...", "tools: sums/add"),
    ],
)
def test_a_name_that_is_never_imported(check, file, source, text):
    sample = check(agent(text, f"-- {file} --\n{source.replace('⟨@', '⟨error/missing-import')}"))
    with sample.temporary_text(sample.fix("Import", "error/missing-import")):
        assert sample.findings() == []


def test_a_base_class_that_is_never_imported(check):
    source = "class Mine(⟨error/missing-import:NativeTactic⟩):\n    name = 'mine'"
    check(config("tactic_type: mine", f"-- tactics/mine.py --\n{source}"))


@pytest.mark.parametrize(
    "source",
    [
        "def later(): return missing",
        "def typed(a: Missing) -> Missing: ...",
        "try:\n    missing\nexcept NameError:\n    pass",
        "from library import *\nmissing",
        "print(__file__, [a for a in 'x'], (b := 1), b)",
        "class A:\n    a = 1\n    b = a, __qualname__",
        "match {}:\n    case {**rest}: pass\nrest",
    ],
)
def test_a_name_that_loading_may_not_miss(check, source):
    check(agent(USES_PROMPT, module("prompts/mine.py", f"{source}\n{PROMPT}")))


def test_a_tactic_without_call(check):
    source = "class ⟨error/unusable-tactic:Mine⟩(NativeTactic):\n    name = 'mine'\n    agent_group = []\n"
    source += "    def run(self, task):\n        return task\n"
    source += "class ⟨warning/unusable-tactic:Draft⟩(Tactic):\n    name = 'draft'"
    sample = check(config("tactic_type: mine", module("tactics/mine.py", source)))
    text = sample.fix("Add a `call`", "error/unusable-tactic")["tactics/mine.py"]
    assert "return task\n\n    def call(self, task, **kwargs):\n        raise NotImplementedError\n" in text


@pytest.mark.parametrize(
    "source",
    [
        "class Base(Tactic):\n    name = 'base'\nclass Mine(Base):\n    name = 'mine'\n    def call(self, task): ...",
        "class Calls:\n    def call(self, task): ...\nclass Mine(Calls, Tactic):\n    name = 'mine'",
        "from library import Calls\nclass Mine(Calls, Tactic):\n    name = 'mine'",
        "class Mine(Tactic):\n    name = 'mine'\n    call = print",
    ],
)
def test_call_may_come_from_elsewhere(check, source):
    check(config("tactic_type: mine", module("tactics/mine.py", source)))


@pytest.mark.parametrize(
    "items",
    [
        '"web/fetch", "K:search", "desk.tactics:essay#outline"',
        '"tools:web/fetch", Function(name="x", description="", properties={}, function=print)',
        '"⟨error/unknown-tool:desk.tools:fetch⟩"',
        '"⟨error/unknown-tool:market⟩"',
        '"⟨error/unusable-tool:desk.proxies:market⟩"',
        '"desk.tactics:essay⟨error/unusable-tool:#outlin⟩"',
        '"web/fetch", "⟨error/duplicate-tool:desk.tools:web/fetch⟩"',
        'Function(name="⟨error/unknown-tool:fetch⟩", description="", properties={})',
    ],
)
def test_urls_in_a_function_list(check, items):
    check(agent(USES_PROMPT, module("prompts/mine.py", f'p = Prompt(path="a", prompt="x", function_list=[{items}])')))


def test_a_function_list_in_a_variable_and_in_an_unused_prompt(check):
    source = f'TOOLS = ["⟨warning/unknown-tool:web/fech⟩"]\n{PROMPT}\nq = p.extend(path="b", function_list=[*TOOLS])'
    check(agent(USES_PROMPT, module("prompts/mine.py", source)))
