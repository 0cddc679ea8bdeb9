"""Accepting a completion leaves valid, well-indented text. In the tables, `|>` is the cursor."""

import pytest

ORX = "-- orx.yaml --\n"
AGENT = "agents:\n  lead:\n"
LLLM_PACKAGE = """-- lllm.toml --
[package]
name = "lab"
-- tactics/research.py --
from lllm.runtimes.native import NativeTactic, tactictool
class Research(NativeTactic):
    name = "research"
    agent_group = []
    @tactictool("cite", config={})
    def citation(self, doi): ...
-- prompts/team/roles.py --
from lllm.runtimes.native import Prompt
lead = Prompt(path="lead", prompt="Lead.")
-- configs/2025.yaml --
global: {}
-- configs/a.yaml --
"""
TOOL_URL = "lab.tactics:research#cite"


def text_after_accepting(project, opening, text, label, crlf=False):
    """The last file of `opening`, given `text`, after accepting the completion `label` at the cursor."""
    sample = project(opening + text.replace("|>", "⟨:⟩"), crlf=crlf)
    return sample.accept(label)


@pytest.mark.parametrize("crlf", [False, True])
@pytest.mark.parametrize(
    ("before", "label", "after"),
    [
        ("|>", "main_agent", "main_agent: "),
        ("ag|>\n", "agents", "agents:\n  \n"),
        (AGENT + "    ty|>pe: llm\n", "type", AGENT + "    type: llm\n"),
        (AGENT + "    to|>\n", "tools", AGENT + "    tools:\n      - \n"),
        ("agents:\n    lead:\n        pl|>\n", "planner", "agents:\n    lead:\n        planner:\n            \n"),
        (AGENT + "    tools:\n      - tr|>\n", "transfer", AGENT + "    tools:\n      - transfer:\n          \n"),
        (AGENT + "    tools:\n      |>\n", "transfer", AGENT + "    tools:\n      - transfer:\n          \n"),
        (AGENT + "    agents:\n      a|>\n  aide: {}\n", "aide", AGENT + "    agents:\n      - aide\n  aide: {}\n"),
        (AGENT + "    agents:\n    -|>\n  aide: {}\n", "aide", AGENT + "    agents:\n    - aide\n  aide: {}\n"),
        (AGENT + "    agents: |>\n  aide: {}\n", "aide", AGENT + "    agents: [aide]\n  aide: {}\n"),
        (AGENT + "    agents: ai|>\n  aide: {}\n", "aide", AGENT + "    agents: [aide]\n  aide: {}\n"),
        (AGENT + "    type:|>\n", "loop", AGENT + "    type: loop\n"),
        (AGENT + "    type: se|>quential  # note\n", "loop", AGENT + "    type: loop  # note\n"),
        (AGENT + "    type: 'l|>\n", "loop", AGENT + "    type: 'loop'\n"),
        (AGENT + '    type: "|>"\n', "loop", AGENT + '    type: "loop"\n'),
        (AGENT + "    planner: {|>}\n", "type", AGENT + "    planner: {type: }\n"),
        ("trust: {allow_unsigned: |>}\n", "false", "trust: {allow_unsigned: false}\n"),
        ("agents: {'no': {}}\nmain_agent: |>\n", "no", "agents: {'no': {}}\nmain_agent: \"no\"\n"),
        ("agents: {it's: {}}\nmain_agent: '|>'\n", "it's", "agents: {it's: {}}\nmain_agent: 'it''s'\n"),
        (
            "agents:\n  a: {output_key: draft}\n  b:\n    instructions: |\n      🎉 Read {dr|>}.\n",
            "draft",
            "agents:\n  a: {output_key: draft}\n  b:\n    instructions: |\n      🎉 Read {draft}.\n",
        ),
    ],
)
def test_accepting_in_yaml(project, before, label, after, crlf):
    if crlf:
        after = after.replace("\n", "\r\n")
    assert text_after_accepting(project, ORX, before, label, crlf=crlf) == after


@pytest.mark.parametrize(
    "typed", ["", "lab", "lab.", "lab.tactics:", "lab.tactics:research#", "lab.tactics:research#ci"]
)
@pytest.mark.parametrize(
    "form", ["global:\n  tools:\n    - {}\n", "global:\n  tools: [{}]\n", 'global:\n  tools: ["{}"]\n']
)
def test_a_url_replaces_the_part_that_is_typed(project, form, typed):
    before = form.format(typed + "|>")
    assert text_after_accepting(project, LLLM_PACKAGE, before, TOOL_URL) == form.format(TOOL_URL)


@pytest.mark.parametrize(
    ("before", "label", "after"),
    [
        ("base: |>\n", "2025", 'base: "2025"\n'),
        ("base: lab:|>\n", "lab:2025", "base: lab:2025\n"),
        (
            "global:\n  system_prompt_path: team/|>\n",
            "team/roles/lead",
            "global:\n  system_prompt_path: team/roles/lead\n",
        ),
        ("agent_configs:\n  - |>\n", "name", "agent_configs:\n  - name: \n"),
        ("agent_configs:\n- name: a\n  pro|>\n", "proxy", "agent_configs:\n- name: a\n  proxy:\n    \n"),
    ],
)
def test_accepting_in_an_lllm_config(project, before, label, after):
    assert text_after_accepting(project, LLLM_PACKAGE, before, label) == after


@pytest.mark.parametrize(
    ("before", "label", "after"),
    [
        ("|>", "package", "[package]"),
        ("[pro|>\n", "prompts", "[prompts]\n"),
        ("[|>]\n", "prompts", "[prompts]\n"),
        ("[package]\nna|>\n", "name", '[package]\nname = ""\n'),
        ('[package]\nna|> = "a"\n', "name", '[package]\nname = "a"\n'),
        ("[prompts]\n|>\n[tools]\n", "paths", "[prompts]\npaths = []\n[tools]\n"),
        ("[prompts]\npaths = [|>]\n", "texts", '[prompts]\npaths = ["texts"]\n'),
        ("[prompts]\npaths = [\n  |>\n]\n", "texts", '[prompts]\npaths = [\n  "texts"\n]\n'),
        ('[prompts]\npaths = ["./te|> under a"]\n', "./texts", '[prompts]\npaths = ["./texts under a"]\n'),
        ('[prompts]\npaths = [\n  "te|>\n]\n', "texts", '[prompts]\npaths = [\n  "texts"\n]\n'),
        ('[prompts]\npaths = [{path = "a", pre|>}]\n', "prefix", '[prompts]\npaths = [{path = "a", prefix = ""}]\n'),
        ("[prompts]\npaths = [{|>}]\n", "path", '[prompts]\npaths = [{path = ""}]\n'),
    ],
)
def test_accepting_in_toml(project, before, label, after):
    assert text_after_accepting(project, "-- texts/a.py --\n-- lllm.toml --\n", before, label) == after


@pytest.mark.parametrize(
    ("before", "label", "after"),
    [
        ("|>", "project", '{"project": {}}'),
        ("{|>}", "project", '{"project": {}}'),
        ('{"|>"}', "project", '{"project": {}}'),
        ('{"pro|>}', "project", '{"project": {}}'),
        ('{"pro|>": {}}', "project", '{"project": {}}'),
        ('{\n  pro|>\n  "scan": {}\n}', "project", '{\n  "project": {},\n  "scan": {}\n}'),
        ('{\n  "scan": {}\n  "|>\n}', "project", '{\n  "scan": {},\n  "project": {}\n}'),
        ('{"parallel": {"|>"}}', "max_workers", '{"parallel": {"max_workers": 2}}'),
        ('{"commands": {"tdd_mode": |>}}', "true", '{"commands": {"tdd_mode": true}}'),
        ('{"commands": {"tdd_mode": "|>"}}', "true", '{"commands": {"tdd_mode": true}}'),
        ('{"issues": {"capture_template": |>}}', "full", '{"issues": {"capture_template": "full"}}'),
        (
            '{"issues": {\n"capture_template": "f|>\n"base_dir": "a"}}',
            "full",
            '{"issues": {\n"capture_template": "full",\n"base_dir": "a"}}',
        ),
    ],
)
def test_accepting_in_json(project, before, label, after):
    assert text_after_accepting(project, "-- .ll/ll-config.json --\n", before, label) == after


@pytest.mark.parametrize(
    "text",
    [
        "# a comment ⟨:⟩\n",
        "main_agent: lead  # ⟨:⟩\n",
        AGENT + "    instructions: |\n      ty⟨:⟩\n",
        AGENT + "    description: Some ⟨:⟩\n",
    ],
)
def test_nothing_is_offered_in_prose(project, text):
    assert project(ORX + text).completions() == {}


def test_no_list_is_opened_above_a_block_of_items(project):
    sample = project(ORX + AGENT + "    agents: ⟨:⟩\n      - aide\n  aide: {}\n  clerk: {}\n")
    assert sample.completions() == {}


def test_only_fields_that_the_type_reads_are_offered(project):
    offered = project(ORX + AGENT + "    type: loop\n    ⟨:⟩\n").completions()
    assert list(offered) == ["description", "agents", "max_iterations", "should_continue"]


def test_import_paths_complete_segment_by_segment(project):
    sample = project("""
        -- shop/__init__.py --
        import os
        from .orders import refund
        -- shop/orders.py --
        async def refund(): ...
        -- orx.yaml --
        tools:
          a:
            function: ⟨first:⟩
          b:
            function: shop.⟨second:⟩
        """)
    assert list(sample.completions("first")) == ["shop"]
    assert list(sample.completions("second")) == ["refund", "orders"]
    assert sample.accept("refund", "second").endswith("function: shop.refund\n")


def test_aliases_complete_to_the_anchors_above(project):
    sample = project(ORX + "x-a: &careful {}\n" + AGENT + "    <<: *c⟨:⟩\nx-b: &later {}\n")
    assert list(sample.completions()) == ["careful"]
    assert "<<: *careful\n" in sample.accept("careful")


@pytest.mark.parametrize(
    ("before", "label", "after"),
    [
        ("agent_configs:\n  - api_type:|>\n", "response", "agent_configs:\n  - api_type: response\n"),
        ("global:\n  proxy: {exec_env:|>}\n", "jupyter", "global:\n  proxy: {exec_env: jupyter}\n"),
        ("global:\n  tools:\n    - lab:|>\n", "lab:research#cite", "global:\n  tools:\n    - lab:research#cite\n"),
    ],
)
def test_a_colon_in_an_item_may_end_a_key_or_start_a_url(project, before, label, after):
    assert text_after_accepting(project, LLLM_PACKAGE, before, label) == after


@pytest.mark.parametrize(
    ("opening", "text", "opened", "not_opened"),
    [
        (LLLM_PACKAGE, "|>\n", {"base", "tactic_type"}, {"global"}),
        (LLLM_PACKAGE, "agent_configs:\n  - |>\n", {"system_prompt_path", "api_type", "tools"}, {"system_prompt"}),
        (ORX, "|>\n" + AGENT, {"main_agent"}, {"version", "defaults"}),
        (ORX, "tools: {a: {}}\n" + AGENT + "    |>\n", {"type", "tools"}, {"description", "skills", "output_key"}),
        (ORX, "defaults: {model: {name: a, |>}}\n", {"provider"}, {"temperature"}),
        ("-- .loops/a.yaml --\n", "name: a\n|>\nstates: {b: {}}\n", {"from", "initial", "import"}, {"description"}),
        ("-- .loops/a.yaml --\n", "states:\n  a:\n    |>\n", {"next", "fragment", "terminal"}, {"action", "capture"}),
        ("-- texts/a.py --\n-- lllm.toml --\n", "[prompts]\n|>\n", {"paths"}, set()),
        ("-- src/a.py --\n-- .ll/ll-config.json --\n", '{"scan": {|>}}', {"focus_dirs"}, {"exclude_patterns"}),
        (
            "-- agents/a.json --\n{}\n-- crew.json --\n",
            '{"tasks": [{|>}], "agents": ["a"]}',
            {"agent"},
            {"description"},
        ),
    ],
)
def test_a_key_opens_its_values_if_there_are_any(project, opening, text, opened, not_opened):
    items = project(opening + text.replace("|>", "⟨:⟩")).completions()
    assert {key: items[key].opens_values for key in opened} == dict.fromkeys(opened, True)
    assert {key: items[key].opens_values for key in not_opened} == dict.fromkeys(not_opened, False)


def test_a_key_that_has_its_value_opens_nothing(project):
    assert not project(ORX + AGENT + "    ty⟨:⟩pe: llm\n").completions()["type"].opens_values


def test_a_json_key_brings_its_choices_in_the_snippet(project):
    items = project('-- .ll/ll-config.json --\n{"commands": {⟨:⟩}}').completions()
    assert items["tdd_mode"].insertion.snippet == '"tdd_mode": ${1|false,true|}'
