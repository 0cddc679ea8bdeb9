"""What a project's own code may do at run time, so that a name or a model is not reported as missing."""

import pytest

from support.lllm import agent, config


def test_in_the_first_release_a_tactic_may_be_defined_anywhere(project):
    source = "-- main.py --\nfrom {} import Tactic\nclass Mine(Tactic):\n    name = 'mine'"
    assert project(config("tactic_type: mine", source.format("lllm"))).rules() == []
    assert project(config("tactic_type: mien", source.format("lllm"))).rules() == ["unknown-tactic"]
    assert project(config("tactic_type: mine", source.format("lllm.runtimes.native"))).rules() == ["unknown-tactic"]


@pytest.mark.parametrize(
    ("call", "make_files", "text"),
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
def test_code_that_registers_a_kind_opens_it(project, call, make_files, text):
    assert project(make_files(text, f"-- main.py --\nruntime.{call}(thing)")).rules() == []
    assert len(project(make_files(text, f"-- main.py --\n# runtime.{call}(thing)")).rules()) == 1


@pytest.mark.parametrize(("base", "rules"), [("vendor/a", []), ("defualt", ["unknown-base"])])
def test_a_literal_registration_excuses_only_its_own_name(project, base, rules):
    others = '-- main.py --\nruntime.register_config("vendor/a", data)'
    assert project(config(f"base: {base}", others)).rules() == rules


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
    sample = project(config("agent_configs: [{name: a, system_prompt: Hi.}]", f"-- main.py --\n{source}"))
    assert sample.rules() == rules
