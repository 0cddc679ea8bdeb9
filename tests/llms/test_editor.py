"""Completion and hover for models and their options."""

import pytest

from agent_config_ls.features.completion import MAX_ITEMS
from support import crewai, lllm, orx
from support.models import (
    PLACES,
    crew_python,
    crew_yaml,
    installed_litellm,
    json_crew_model,
    lllm_model,
    loop_model,
    orx_model,
)


def models(sample):
    return [label for label, item in sample.completions().items() if item.kind == "model"]


@pytest.mark.parametrize("place", PLACES)
def test_a_begun_name_is_completed_in_every_place(project, place):
    sample = project(PLACES[place]("⟨:gpt-ow⟩"))
    assert {"gpt-owl-9", "gpt-owl-8"} <= set(models(sample))
    assert not {"gpt-owl-7", "gpt-owl-9s", "claude-wren-9-1"} & set(models(sample))
    assert sample.accept("gpt-owl-9") in project(PLACES[place]("gpt-owl-9")).files.values()


@pytest.mark.parametrize("place", PLACES)
def test_a_name_has_its_facts_in_every_place(project, place):
    assert "Context window: 128,000 input tokens" in project(PLACES[place]("⟨:gpt-owl-9⟩")).hover()


def test_names_are_spelt_as_each_framework_needs(project):
    assert {"gpt-owl-9", "claude-wren-9-1", "gemini/gemini-9-tern"} <= set(models(project(lllm_model("⟨:⟩"))))
    assert {"openai/gpt-owl-9", "anthropic/claude-wren-9-1"} <= set(models(project(crew_yaml("⟨:⟩"))))
    assert "gpt-owl-9" not in models(project(crew_yaml("⟨:⟩")))
    assert "openai/gpt-owl-9" in models(project(lllm_model("⟨:openai/⟩")))
    assert "google/gemini-9-tern" in models(project(crew_yaml("⟨:google/⟩")))
    assert "groq/finch-9-8b" in models(project(lllm_model("⟨:finch⟩")))


def test_only_the_names_of_the_provider_that_is_set_are_offered(project):
    offered = models(project(orx_model("⟨:⟩", provider="groq")))
    assert "finch-9-8b" in offered
    assert "gpt-owl-9" not in offered
    assert all(name.startswith("claude") for name in models(project(json_crew_model("⟨:⟩", '"provider": "anthropic"'))))
    assert models(project(orx_model("⟨:⟩", provider="ours.Chat"))) == []


def test_a_long_list_is_cut_so_that_the_editor_asks_again(project):
    assert len(models(project(lllm_model("⟨:⟩")))) == MAX_ITEMS + 1


def test_names_that_the_project_uses_come_first_in_this_frameworks_spelling(project):
    others = """
        -- configs/a.yaml --
        global: {model_name: ollama/our-llama}
        -- configs/b.yaml --
        global: {model_name: gpt-owl-7}
        -- configs/c.yaml --
        global: {model_name: gpt-olw-9}
        -- configs/d.yaml --
        global: {model_name: MODEL}
        """
    spec = orx.spec("model: {provider: google, name: gemini-9-tern}")
    sample = project(lllm.agent("model_name: ⟨:⟩", others) + spec + installed_litellm())
    used = [label for label, item in sample.completions().items() if item.detail == "used in this project"]
    assert sorted(used) == ["gemini/gemini-9-tern", "ollama/our-llama"]
    assert models(sample)[:2] == used

    sample.write({"configs/a.yaml": "global: {model_name: ollama/new-llama}\n"})
    assert "ollama/new-llama" in models(sample)[:2]


def test_a_loop_offers_aliases_before_full_names(project):
    offered = list(project(loop_model("⟨:⟩", host="claude-code")).completions())
    assert offered.index("sonnet") < offered.index("claude-wren-9-1")
    assert "gpt-owl-9" not in offered


def test_llm_methods_come_before_models(project):
    offered = list(project(crew_yaml("⟨:⟩", "@llm\ndef fast(self):\n    return None")).completions())
    assert offered[0] == "fast"
    assert "openai/gpt-owl-9" in offered


def test_accepting_the_key_of_a_model_opens_its_names(project):
    sample = project(lllm.config("global:\n  ⟨:⟩"))
    assert sample.completions()["model_name"].opens_values


def test_option_keys_are_completed_but_not_those_written(project):
    sample = project(lllm.agent("model_args:\n  seed: 1\n  ⟨:te⟩"))
    assert {"temperature", "max_tokens"} <= set(sample.completions())
    assert "seed" not in sample.completions()
    assert "      temperature: \n" in sample.accept("temperature")
    assert "top_p" in project(lllm.config("global:\n  model_args:\n    ⟨:⟩")).completions()
    assert "top_p" in project(json_crew_model("gpt-owl-9", '"⟨:⟩"')).completions()


def test_options_are_those_of_the_providers_class(project):
    assert "thinking" in project(orx_model("a", "⟨:⟩", provider="anthropic")).completions()
    assert "thinking" not in project(orx_model("a", "⟨:⟩", provider="openai")).completions()


def test_an_options_values_and_its_hover(project):
    assert list(project(lllm_model("a", "reasoning_effort: ⟨:⟩")).completions()) == ["low", "medium", "high"]
    assert "How random" in project(lllm_model("a", "⟨:temperature⟩: 0")).hover()


def test_a_hover_adds_the_facts_to_the_value_in_effect(project):
    text = project(lllm_model("⟨:gpt-owl-9⟩")).hover()
    for expected in (
        "In effect",
        "Provider: `openai`",
        "Output limit: 4,000 tokens",
        "Price per million tokens: $2.50 input, $0.125 output",
        "Tools: yes. Vision: no. Structured output: not listed",
        "Retirement: no date is listed",
        "LiteLLM's model catalogue of 20",
        "installed LiteLLM `99.0`",
    ):
        assert expected in text
    assert "is to be retired on 2999-01-31. Successor: `gpt-owl-9`" in project(orx_model("⟨:gpt-owl-8⟩")).hover()


def test_a_named_model_and_an_alias_show_the_facts_too(project):
    spec = orx.spec("model: ⟨:fast⟩", "models:\n  fast: {provider: openai, name: gpt-owl-9}\n")
    assert "Output limit: 4,000" in project(spec + installed_litellm()).hover()
    assert "Usually stands for `claude-sonnet-" in project(loop_model("⟨:sonnet⟩")).hover()


def test_there_are_no_facts_for_another_servers_model_or_for_other_strings(project):
    assert "Provider" not in project(lllm_model("⟨:gpt-owl-9⟩", "api_base: 'http://localhost:1'")).hover()
    assert project(crew_python('llm="⟨:our-own⟩"')).hover() is None
    assert project(crewai.blog(imports='note = "⟨:gpt-owl-9⟩"') + installed_litellm()).hover() is None
