"""Hover, definition, references, inlay hints and graphs in LLLM packages."""

import pytest

from support.lllm import BASE_CHAIN, config, desk


@pytest.mark.parametrize(
    ("mark", "phrases"),
    [
        ("writer", ["o9", "temperature: 0.7", "top_p: 0.9", "defaults.yaml:3", "default"]),
        ("base", ["cheap", "default", "K:defaults", "gpt-99-mini"]),
        ("third_model", ["LiteLLM", "Overrides", "o9", "default.yaml#L4", "defaults.yaml#L2"]),
        ("prompt", ["Write about {topic}."]),
        ("tool", ["Fetch one page."]),
        ("method", ["Plan an essay."]),
        ("tactic", ["`writer` and `critic`"]),
        ("skill", ["Our voice."]),
        ("proxy", ["Daily prices."]),
    ],
)
def test_hover(project, mark, phrases):
    text = project(BASE_CHAIN).hover(mark)
    assert [phrase for phrase in phrases if phrase not in text] == []


def test_hover_on_a_model_argument_that_overrides_nothing(project):
    assert "In effect: `7`" in project(config("global: {model_args: {⟨:seed⟩: 7}}")).hover()


@pytest.mark.parametrize(
    ("mark", "target"),
    [
        ("base", "configs/default.yaml:1"),
        ("by_alias", "packages/tool_kit/configs/defaults.yaml:1"),
        ("third_model", "second_model"),
        ("second_model", "first_model"),
        ("prompt", "writer_prompt"),
        ("tool", "fetch_function"),
        ("method", "outline_method"),
        ("tactic", "essay_class"),
        ("writer", "grouped_writer"),
        ("proxy", "market_class"),
        ("skill", ".agents/skills/tone/SKILL.md:1"),
    ],
)
def test_definition(project, mark, target):
    assert project(BASE_CHAIN).definition(mark) == [target]


def test_definition_of_a_dependency(project):
    sample = project(desk('-- lllm.toml --\n[dependencies]\npackages = ["⟨:packages/tool_kit⟩ as K"]'))
    assert sample.definition() == ["packages/tool_kit/lllm.toml:1"]


def test_references_join_all_spellings(project):
    sample = project(BASE_CHAIN)
    assert sample.references("by_name") == sample.references("first_model") == ["by_alias", "by_name"]
    assert sample.references("tactic") == ["method", "tactic"]


def test_implementations_are_the_overriding_keys(project):
    assert project(BASE_CHAIN).implementations("first_model") == ["second_model", "third_model"]


def test_inlay_hints(project):
    sample = project(BASE_CHAIN)
    assert (7, "inherits o9") in sample.hints("configs/default.yaml")
    assert sample.hints("configs/cheap.yaml") == [(3, "overrides o9"), (4, "overrides 0.1")]


def test_graphs(project):
    sample = project(BASE_CHAIN)
    base_graph = sample.analysis("configs/cheap.yaml").graph()
    assert base_graph.edges == [("cheap", "default", "base"), ("default", "K:defaults", "base")]
    dependency_graph = sample.analysis("lllm.toml").graph()
    assert dependency_graph.edges == [("desk", "kit", "as K")]
    circular_graph = project(config("base: default")).analysis("configs/default.yaml").graph()
    assert circular_graph.edges == [("default", "default", "base")]
    broken_graph = project(config("base: gone")).analysis("configs/default.yaml").graph()
    assert broken_graph.nodes["gone"] == "not found"
