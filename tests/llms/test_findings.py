"""Misspelt and retired models, their options, and when to stay quiet."""

import pytest

from agent_config_ls.model.findings import ERROR
from support import crewai, little_loops, lllm, orx
from support.models import (
    PLACES,
    crew_python,
    crew_yaml,
    file_of_models,
    installed_litellm,
    json_crew_model,
    lllm_model,
    loop_model,
    orx_model,
)

MISSPELT = "⟨warning/misspelt-model:gpt-olw-9⟩"


def fix_titles(sample):
    return [fix.title for finding in sample.findings() for fix in finding.fixes if "model" in finding.rule]


def model_rules(sample):
    return [finding.rule for finding in sample.findings() if "model" in finding.rule]


@pytest.mark.parametrize("place", PLACES)
def test_a_misspelt_name_in_every_place(check, place):
    assert fix_titles(check(PLACES[place](MISSPELT))) == ["Change to `gpt-owl-9`"]
    assert model_rules(check(PLACES[place]("gpt-owl-9"))) == []


@pytest.mark.parametrize("place", PLACES)
def test_a_retired_model_in_every_place(check, place):
    check(PLACES[place]("⟨info/retired-model:gpt-owl-7⟩"))


@pytest.mark.parametrize(
    ("written", "intended"),
    [
        ("gptowl-9", "gpt-owl-9"),
        ("GPT-OWL-9", "gpt-owl-9"),
        ("gpt-0wl-9", "gpt-owl-9"),
        ("claude-wren-9.1", "claude-wren-9-1"),
        ("claude_wren_9_1", "claude-wren-9-1"),
        ("anthropic/claude-wern-9-1", "anthropic/claude-wren-9-1"),
        ("opnai/gpt-owl-9", "openai/gpt-owl-9"),
        ("openai:gpt-owl-9", "openai/gpt-owl-9"),
        ("groq/finsh-9-8b", "groq/finch-9-8b"),
    ],
)
def test_the_fix_keeps_the_spelling_that_was_meant(check, written, intended):
    assert fix_titles(check(lllm_model(f'"⟨warning/misspelt-model:{written}⟩"'))) == [f"Change to `{intended}`"]


@pytest.mark.parametrize(
    "name",
    [
        *("gpt-7", "claude-sonnet-9-1", "gpt-owl-10", "gpt-owl-9.1", "gpt-owl-9o", "gpt-owl-9-2031-01-01"),
        *("groq/finch-9-80b", "groq/finch-9-0.8b", "groq/finch-9-8t", "our-own-model", "gpt-owl-9s"),
        *("ft:gpt-owl-9:acme::a1", "ollama/gpt-olw-9", "ollama/llama-2", "azure/gpt4o", "azure/gpt-4", "MODEL_NAME"),
    ],
)
def test_a_name_that_may_be_right_gets_nothing(check, name):
    assert model_rules(check(lllm_model(f'"{name}"'))) == []


def test_each_framework_has_its_own_prefixes(check):
    check(crew_yaml("⟨info/retired-model:openai/gpt-owl-7⟩"))
    assert fix_titles(check(crew_yaml("⟨warning/misspelt-model:google/gemini-9-tren⟩"))) == [
        "Change to `google/gemini-9-tern`"
    ]
    check(crew_yaml("⟨warning/misspelt-model:gemini-9-tren⟩"))
    # CrewAI takes this spelling for Azure's.
    check(crew_yaml("gpt-35-turbo"))
    # Before 1.0, LiteLLM took a name like that for Vertex AI's.
    check(crew_yaml("gemini-9-tren", pin="0.102.0"))
    check(orx_model("⟨warning/misspelt-model:gemini-9-tren⟩", provider="google_genai"))
    check(orx_model("gemini-9-tren", provider="openai"))
    check(json_crew_model("⟨warning/misspelt-model:claude-wern-9-1⟩", '"provider": "claude"'))
    check(json_crew_model("claude-wern-9-1", '"provider": "openrouter"'))


def test_a_loop_takes_the_names_of_its_agent_program(check):
    assert fix_titles(check(loop_model("⟨warning/misspelt-model:sonet⟩"))) == ["Change to `sonnet`"]
    for name in ("sonnet", "opusplan", "sonnet[1m]", "gpt-olw-9"):
        assert model_rules(check(loop_model(name, host="claude-code"))) == []
    check(loop_model("sonet", host="opencode"))


def test_a_retirement_names_its_source_its_date_and_a_current_successor(check):
    message = check(lllm_model("⟨info/retired-model:openai/gpt-owl-6⟩")).message()
    assert "According to LiteLLM's model catalogue of 20" in message
    assert "was retired on 2020-06-30" in message
    assert "successor `openai/gpt-owl-9`" in message


def test_a_retirement_that_is_still_to_come_is_a_hint(check):
    (finding,) = check(orx_model("⟨hint/retired-model:gpt-owl-8⟩")).findings()
    assert "is to be retired on 2999-01-31" in finding.message


def test_models_that_litellm_no_longer_lists_are_still_known(check):
    assert "2025-10-01" in check(lllm_model("⟨info/retired-model:claude-3-5-sonnet-20241022⟩")).message()
    assert "was dropped in LiteLLM" in check(lllm_model("⟨info/retired-model:claude-2.1⟩")).message()


def test_a_slip_for_a_retired_model_says_so(check):
    assert "That one was retired on 2021-06-30" in check(orx_model("⟨warning/misspelt-model:gpt-olw-7⟩")).message()


def test_severity_raises_a_retirement(check):
    settings = '-- agent-config-ls.toml --\n[severity]\nretired-model = "error"\n'
    check(orx_model("⟨error/retired-model:gpt-owl-7⟩") + settings)


def test_nothing_is_an_error_or_a_safe_fix(project):
    texts = [
        lllm_model("gpt-olw-9", "temprature: 0"),
        lllm_model("gpt-owl-7"),
        orx_model("gpt-owl-9", "max_tokens: 4001"),
    ]
    findings = [finding for text in texts for finding in project(text).findings() if "model" in finding.rule]
    assert len(findings) == 4
    assert not any(finding.severity == ERROR or finding.fixes[0].is_safe for finding in findings)


def test_a_misspelt_option(check):
    mark = "⟨warning/misspelt-model-option:{}⟩".format
    assert fix_titles(check(lllm_model("gpt-owl-9", f"{mark('temprature')}: 0"))) == ["Change to `temperature`"]
    check(orx_model("gpt-owl-9", f"{mark('maxTokens')}: 10"))
    check(json_crew_model("gpt-owl-9", mark('"top_pp"') + ": 1"))
    check(crew_python(f'llm=LLM(model="gpt-owl-9", {mark("temprature")}=0)'))
    check(crew_python(f"llm=LLM(model=chosen(), {mark('temprature')}=0)"))


def test_options_that_are_real_or_near_none_pass(check):
    check(lllm_model("gpt-owl-9", "top_a: 1, min_tokens: 1, speed: fast, our_own: 1, n: 2, 7: 1, streaming: true"))


def test_an_option_beside_its_right_spelling_is_not_made_a_second_one(project):
    sample = project(lllm_model("gpt-owl-9", "temperature: 1, ⟨:temprature⟩: 0"))
    assert sample.rules() == ["misspelt-model-option"]
    assert "Change to `temperature`" in sample.refusals()


def test_one_mistake_keeps_its_one_finding(check):
    check(orx_model("gpt-owl-9", "⟨warning/unknown-key:temprature⟩: 0"))
    check(lllm_model("⟨warning/lookalike-character:gpt–owl-9⟩"))


def test_an_output_limit_above_the_models(check):
    sample = check(lllm_model("gpt-owl-9", "max_completion_tokens: ⟨warning/model-output-limit:4001⟩"))
    assert "at most 4,000 tokens" in sample.message()
    check(crew_python('llm=LLM(model="gpt-owl-9", max_tokens=⟨warning/model-output-limit:5_000⟩)'))
    check(orx_model("gpt-owl-9", "max_tokens: 4000"))
    check(orx_model("claude-wren-9-1", "max_tokens: 900000", provider="anthropic"))


def test_a_child_that_switches_to_a_smaller_model_gets_the_warning(check):
    base = "global:\n  model_name: gpt-owl-9-max\n  model_args: {max_tokens: 9000}\n"
    agents = "agent_configs:\n  - {name: writer, system_prompt: Write.}"
    child = "-- configs/cheap.yaml --\nbase: default\nglobal:\n  model_name: ⟨warning/model-output-limit:gpt-owl-9⟩"
    assert "The inherited `max_tokens`" in check(lllm.config(base + agents, child) + installed_litellm()).message()


def test_an_inline_model_inherits_the_limit_and_the_base_url_of_the_default(check):
    default = "defaults:\n  model: {{provider: openai, name: gpt-owl-9-max, {}}}\n".format
    agent = "model: {{provider: openai, name: {}}}".format
    check(orx.spec(agent("gpt-owl-9"), default("max_tokens: ⟨warning/model-output-limit:9000⟩")) + installed_litellm())
    check(orx.spec(agent("gpt-olw-9"), default("base_url: 'http://localhost:1'")) + installed_litellm())


@pytest.mark.parametrize("name", ["gpt-olw-9", "gpt-owl-7", "gpt-owl-9"])
def test_a_server_of_the_users_own_silences_everything(check, name):
    mistakes = "max_tokens: 9000, top_pp: 1"
    check(lllm_model(name, f"{mistakes}, api_base: 'http://localhost:1'"))
    check(lllm_model(name, mistakes) + "-- .env --\nexport OPENAI_BASE_URL=http://localhost:1\n")
    check(lllm_model(f"ollama/{name}", mistakes))
    check(orx_model(name, f"{mistakes}, base_url: 'http://localhost:1'"))
    check(orx_model(name, mistakes, provider="ollama"))
    check(orx_model(name, mistakes, provider="azure_openai"))
    check(json_crew_model(name, '"deployment_name": "ours"'))
    check(crew_python(f'llm=LLM(model="{name}", base_url=address(), top_pp=1)'))
    check(crew_python(f'llm=LLM(model="{name}", **settings())'))
    check(crew_python(f'llm="{name}"', 'import os\nos.environ["OPENAI_API_BASE"] = "http://localhost:1"'))


@pytest.mark.parametrize(
    "line", ["# OPENAI_BASE_URL=http://localhost:1", 'OPENAI_BASE_URL=""', "GROQ_API_BASE=http://a"]
)
def test_a_variable_that_sets_no_base_url_for_the_provider_silences_nothing(check, line):
    check(orx_model(MISSPELT) + f"-- .env --\n{line}\nOTHER=1\n")


def test_a_base_url_for_claude_code_silences_a_loop(check):
    check(loop_model("sonet") + '-- .claude/settings.json --\n{"env": {"ANTHROPIC_BASE_URL": "http://localhost:1"}}\n')


def test_a_global_model_is_checked_with_the_agents_that_get_it(check):
    text = "global:\n  model_name: {}\nagent_configs:\n  - {{name: writer, system_prompt: Write., {}}}".format
    check(lllm.config(text("gpt-olw-9", "model_args: {api_base: 'http://localhost:1'}")) + installed_litellm())
    check(lllm.config(text(MISSPELT, "model_name: gpt-owl-9")) + installed_litellm())


def test_a_placeholder_gets_only_its_own_finding(project):
    assert model_rules(project(lllm_model("'${MODEL}'", "temprature: 0"))) == []
    assert project(crew_yaml("'{gpt-owl-9}'")).rules() == ["unexpanded-variable"]


def test_known_names_silence_a_model_and_an_option(check):
    settings = '-- agent-config-ls.toml --\nknown-names = ["gpt-olw-9", "gpt-owl-7", "gpt-owl-9", "top_pp"]\n'
    for name in ("gpt-olw-9", "gpt-owl-7", "gpt-owl-9"):
        check(lllm_model(name, "max_tokens: 9000, top_pp: 1") + settings)


def test_the_name_of_an_llm_method_is_no_model(check):
    check(crew_yaml("gpt_owl_9", "@llm\ndef gpt_owl_9(self):\n    return None"))
    check(crew_yaml("⟨warning/misspelt-model:gpt_owl_9⟩"))


def test_another_librarys_llm_class_gets_nothing(project):
    assert project(file_of_models("gpt-olw-9", "import crewai\nfrom vllm import LLM")).analysis("llms.py") is None


def test_an_anchored_name_is_reported_once(check):
    states = "action: Write.\naction_type: prompt\nmodel: *name\nnext: done"
    check(little_loops.loop_file(states, f"llm:\n  model: &name {MISSPELT}") + installed_litellm())


def test_a_half_typed_call_may_still_get_its_base_url(project):
    text = crewai.blog(imports='from crewai import LLM\nfast = LLM(model="gpt-olw-9", base_u') + installed_litellm()
    assert model_rules(project(text)) == []
