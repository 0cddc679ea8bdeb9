"""Effective values: a config merged over its bases, and an agent over `global`."""

import pytest

from agent_config_ls.model.analysis import Unavailable
from support.lllm import BASE_CHAIN, config


def test_an_agents_own_value_beats_a_childs_global_and_lists_replace(project):
    sample = project(BASE_CHAIN)
    writer = sample.effective("configs/cheap.yaml", "writer")
    critic = sample.effective("configs/cheap.yaml", "critic")
    assert writer["model_name"] == "gpt-99-mini"
    assert writer["model_args"] == {"temperature": 0.7, "top_p": 0.9}
    assert critic["tools"] == []
    assert critic["model_args"]["temperature"] == 0.3
    assert critic["max_interrupt_steps"] == 5
    assert writer["skills"] == ["house-tone"]
    assert writer["proxy"]["exec_env"] == "interpreter"
    assert "base" not in sample.effective("configs/cheap.yaml")


def test_a_merge_key_is_shallow(project):
    sample = project(
        config("""
        x-common: &common {model_name: m, system_prompt: Hi., model_args: {temperature: 1, top_p: 1}}
        agent_configs:
          - {<<: *common, name: a, model_args: {temperature: 0}}
        """)
    )
    assert sample.effective("configs/default.yaml", "a")["model_args"] == {"temperature": 0}


def test_an_unknown_key_leaks_to_the_agents_that_share_model_args(project):
    sample = project(
        config("""
        global: {model_name: m, system_prompt: Hi., model_args: {seed: 1}}
        agent_configs: [{name: a, seed: 2}, {name: b}, {name: c, model_args: {}}]
        """)
    )
    seeds = [sample.effective("configs/default.yaml", name)["model_args"]["seed"] for name in ("a", "b", "c")]
    assert seeds == [2, 2, 1]


def test_no_effective_config_without_its_base(project):
    with pytest.raises(Unavailable, match="no config `gone`"):
        project(config("base: gone")).effective("configs/default.yaml")
