"""Names that a project's Python looks up, as in `resolve_config("cheap")`."""

import pytest

from support.lllm import BASE_CHAIN, config

IMPORTS = """\
from lllm.runtimes.native import NativeTactic, Prompt, tactictool
from lllm.runtimes.native.core import *
from lllm.runtimes.native.core.config import load_package, vendor_config
from lllm.runtimes.native.core.runtime import load_runtime
"""


def main(source):
    return f"-- main.py --\n{IMPORTS}{source}\n"


@pytest.mark.parametrize(
    ("call", "name", "finding", "definition"),
    [
        ("resolve_config(@)", "cheap", "error/unknown-config", "configs/cheap.yaml:1"),
        ("load_config(path=@)", "desk:cheap", "error/unknown-config", "configs/cheap.yaml:1"),
        ("vendor_config(@, {})", "K:defaults", "error/unknown-config", "packages/tool_kit/configs/defaults.yaml:1"),
        ("tactictool('t', config=@)", "cheap", "warning/unknown-config", "configs/cheap.yaml:1"),
        ("load_prompt(@)", "roles/writer", "error/unknown-prompt", "writer_prompt"),
        ("agent.receive_prompt(@)", "roles/writer", "error/unknown-prompt", "writer_prompt"),
        ("load_runtime().get_prompt(@)", "roles/writer", "error/unknown-prompt", "writer_prompt"),
        ("load_resource(@)", "desk.prompts:roles/writer", "error/unknown-prompt", "writer_prompt"),
        ("load_tool(@)", "web/fetch", "error/unknown-tool", "fetch_function"),
        ("load_tactic(@)", "essay", "error/unknown-tactic", "essay_class"),
        ("build_tactic({}, @)", "essay", "error/unknown-tactic", "essay_class"),
        ("load_proxy(@)", "market", "error/unknown-proxy", "market_class"),
    ],
)
def test_each_call_is_checked_completed_and_followed(project, check, call, name, finding, definition):
    sample = check(BASE_CHAIN + main(call.replace("@", f'"⟨here:{name}⟩"')))
    assert sample.definition("here") == [definition]
    assert name in sample.completions("here")
    sample = check(BASE_CHAIN + main(call.replace("@", f'"⟨{finding}:{name}x⟩"')))
    assert f"Change to `{name}`" in sample.actions(finding)


@pytest.mark.parametrize("typed", ['resolve_config("⟨:⟩")', 'resolve_config("ch⟨:⟩', "config = resolve_config('⟨:⟩"])
def test_completion_while_typing(project, typed):
    assert sorted(project(BASE_CHAIN + main(typed)).completions()) == ["K:defaults", "cheap", "default", "other"]


@pytest.mark.parametrize(
    "source",
    [
        'NAME = "⟨error/unknown-config:chaep⟩"\nresolve_config(NAME)',
        'import lllm.runtimes.native.core as core\ncore.resolve_config("⟨error/unknown-config:cheap.yaml⟩")',
        'load_resource("prompts:⟨error/unknown-prompt:writer⟩")',
        'load_resource(⟨error/invalid-value:"roles/writer"⟩)',
        'from pathlib import Path\nload_package(Path(__file__).parent / "lllm.toml")\n'
        'load_config("⟨error/unknown-config:x⟩")',
        'from lllm.runtimes.native.core import load_config as read\nread("⟨error/unknown-config:x⟩")',
        'load_resource("assets:logo.png")',
        'def resolve_config(name): ...\nresolve_config("x")',
        'settings.get_config("x")',
        'resolve_config(f"{size}")',
        'try:\n    resolve_config("local")\nexcept KeyError:\n    pass',
        'load_package("../other/lllm.toml")\nresolve_config("other:x")',
        'runtime.register_config("made", {})\nresolve_config("made")',
        'def run(name="none"):\n    return name != "none" and resolve_config(name)',
    ],
)
def test_only_a_sure_failure_is_reported(check, source):
    check(BASE_CHAIN + main(source))


@pytest.mark.parametrize(
    "source",
    [
        "resolve_config(@)",
        "def run(name=@):\n    resolve_config(name)",
        "def run(name):\n    resolve_config(name)\nrun(@)",
        "for name in ('default', @):\n    resolve_config(name)",
        "import os\nresolve_config(os.environ.get('CONFIG', @))",
        "import sys\nresolve_config(sys.argv[1] if sys.argv[1:] else @)",
        "parser.add_argument('--config', default=@)\nresolve_config(parser.parse_args().config)",
        "from settings import NAME\nresolve_config(NAME)\n-- settings.py --\nNAME = @",
    ],
)
def test_a_configs_name_in_python_follows_its_file(project, source):
    sample = project(BASE_CHAIN + main(source.replace("@", '"⟨here:cheap⟩"')))
    file = sample.mark("here").file
    assert sample.references("third_model") == ["here"]
    expected = sample.files[file].replace("cheap", "small/fast")
    assert sample.move("configs/cheap.yaml", "configs/small/fast.yaml") == {file: expected}


def test_renaming_a_config_moves_its_file(project):
    sample = project(BASE_CHAIN + main('resolve_config("⟨here:desk:default⟩")'))
    for mark in ("here", "base"):
        texts = sample.rename("team/main", mark)
        assert texts["main.py"].endswith('resolve_config("desk:team/main")\n')
        assert texts["configs/cheap.yaml"].startswith("base: team/main\n")
        assert texts["configs/default.yaml"] is None
        assert texts["configs/team/main.yaml"] == sample.files["configs/default.yaml"]


def test_an_alias_is_renamed_in_python_too(project):
    texts = project(BASE_CHAIN + main('resolve_config("K:defaults")')).rename("J", "by_alias")
    assert texts["main.py"].endswith('resolve_config("J:defaults")\n')


@pytest.mark.parametrize(
    ("source", "rules"),
    [
        ('build_tactic(resolve_config("default"))', ["missing-model"]),
        (
            'config = load_config("default")\nprint(config["tactic_type"])\nbuild_tactic(config=config)',
            ["missing-model"],
        ),
        ('from tactics.flows import Essay\nEssay(resolve_config("default"))', ["missing-model"]),
        ('def run(name="default"):\n    build_tactic(resolve_config(name))', ["missing-model"]),
        ('build_tactic(resolve_config("cheap"))', []),
        ('print(resolve_config("default"))', []),
        ('config = resolve_config("default")\nadd_model(config)\nbuild_tactic(config)', []),
        ('config = resolve_config("default")\nconfig["global"] = chosen\nbuild_tactic(config)', []),
        ('build_tactic(vendor_config("default", overrides))', []),
    ],
)
def test_a_base_that_python_builds_directly_must_be_complete(project, source, rules):
    base = "tactic_type: essay\nagent_configs:\n- {name: writer, system_prompt: A., model_name: m}\n"
    child = "-- configs/cheap.yaml --\nbase: default\nglobal: {model_name: m}\n"
    sample = project(config(base + "- {name: critic, system_prompt: B.}", child + main(source)))
    assert sample.rules() == sample.rules("configs/default.yaml") == rules
    assert all("builds it directly" in finding.message for finding in sample.findings("configs/default.yaml"))
