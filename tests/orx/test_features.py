"""Effective values, hover, navigation and refactoring in an orxhestra spec."""

import pytest

from agent_config_ls.features.mermaid import mermaid
from agent_config_ls.features.navigation import outline
from agent_config_ls.model.analysis import Unavailable
from support.project import values_in

SPEC = """
    -- shop.py --
    from langchain_core.tools import tool

    @tool("find_order")
    def ⟨lookup:lookup⟩(number): ...

    async def refund(number):
        '''Pay an order back.'''
    -- orx.yaml --
    main_agent: flow
    defaults:
      model: {provider: openai, name: gpt-99, ⟨shared:temperature⟩: 0.7, api_key: sk-very-secret}
      ⟨shared-limit:max_iterations⟩: 12
    tools:
      ⟨tool:review⟩: {function: shop.⟨lookup-use:lookup⟩}
    agents:
      flow: {type: sequential, agents: [⟨use:clerk⟩, 'review']}  # the review comes last
      ⟨clerk:clerk⟩:
        model: {provider: mistral, name: small, ⟨own:temperature⟩: 0.1}
        ⟨own-limit:max_iterations⟩: 3
        planner: {type: task}
        tools: [review, {function: shop.⟨refund:refund⟩}, {builtin: ⟨builtin:shell⟩}]
        output_key: ⟨key:verdict⟩
      ⟨agent:review⟩:
        instructions: Check {verdict}, as a review.
        tools: [{transfer: {targets: ["clerk"]}}]
    """


def test_an_effective_agent_has_the_defaults_and_its_tool_names(project):
    clerk = project(SPEC).effective("orx.yaml", "clerk")
    assert clerk["model"] == {"provider": "mistral", "name": "small", "temperature": 0.1, "api_key": "sk-very-secret"}
    assert clerk["tool_names"] == ["find_order", "refund", "shell_exec", "shell_exec_background", "write_todos"]
    assert clerk["max_iterations"] == 3


def test_hover_on_an_agent_gives_origins_and_masks_secrets(project):
    text = project(SPEC).hover("agent")
    lines = values_in(text)
    assert {"type: llm # default", "name: gpt-99 # orx.yaml:3", "max_iterations: 12 # orx.yaml:4"} <= set(lines)
    assert "api_key: '********' # orx.yaml:3" in lines


def test_hover_describes_overrides_functions_and_tools(project):
    sample = project(SPEC)
    assert "Overrides: `0.7` ([`orx.yaml:3`](<orx.yaml#L3>))" in sample.hover("own")
    assert "async def refund(number)" in sample.hover("refund")
    assert "Pay an order back." in sample.hover("refund")
    assert "`shell_exec_background`" in sample.hover("builtin")
    assert "The model sees `find_order`" in sample.hover("tool")


def test_definitions_and_implementations(project):
    sample = project(SPEC)
    assert sample.definition("own") == ["shared"]
    assert sample.definition("own-limit") == ["shared-limit"]
    assert sample.implementations("shared") == ["own"]
    assert sample.implementations("shared-limit") == ["own-limit"]
    assert sample.definition("lookup-use") == ["lookup"]
    assert sample.definition("builtin") == []


def test_inlay_hints_show_what_is_overridden_or_inherited(project):
    assert sorted(project(SPEC).hints("orx.yaml")) == [
        (10, "overrides 0.7"),
        (10, "overrides gpt-99"),
        (10, "overrides openai"),
        (11, "overrides 12"),
        (15, "openai/gpt-99, max_iterations: 12"),
    ]


def test_the_outline_lists_symbols_in_file_order(project):
    analysis = project(SPEC).analysis("orx.yaml")
    symbols = [f"{symbol.kind} {symbol.name}" for symbol in outline(analysis)]
    assert symbols == ["tool review", "agent flow", "agent clerk", "output key verdict", "agent review"]


def test_the_graph_shows_steps_and_transfers(project):
    graph = project(SPEC).analysis("orx.yaml").graph()
    assert mermaid(graph).splitlines()[1:] == [
        '  n0["flow<br/>sequential"]',
        '  n1["clerk<br/>llm, mistral/small"]',
        '  n2["review<br/>llm, openai/gpt-99"]',
        '  n0 -->|"1"| n1',
        '  n0 -->|"2"| n2',
        '  n2 -->|"transfer"| n1',
        "  style n0 stroke-width:3px",
    ]


def test_rename_keeps_quotes_and_leaves_other_things_of_that_name(project):
    sample = project(SPEC, crlf=True)
    before = sample.files["orx.yaml"]
    expected = before.replace("'review'", "'audit'").replace("  review:\r", "  audit:\r")
    assert sample.rename("audit", "agent") == {"orx.yaml": expected}
    assert sample.rename("desk", "use") == {"orx.yaml": before.replace("clerk", "desk")}
    assert sample.rename("ruling", "key") == {"orx.yaml": before.replace("verdict", "ruling")}


@pytest.mark.parametrize(
    ("mark", "name", "reason"),
    [
        ("clerk", "review", "already has"),
        ("clerk", "no", "would not read `no` as a string"),
        ("clerk", "a, b", "without quotes"),
        ("clerk", " ", "cannot be empty"),
        ("key", "two words", "inside a longer string"),
        ("builtin", "bash", "built in"),
    ],
)
def test_rename_is_refused_with_the_reason(project, mark, name, reason):
    with pytest.raises(Unavailable, match=reason):
        project(SPEC).rename(name, mark)


def test_rename_is_refused_while_a_use_may_be_hidden(project):
    sample = project("-- orx.yaml --\nagents:\n  ⟨:lead⟩: {}\nmain_agent: a: lead\n")
    with pytest.raises(Unavailable, match="does not parse"):
        sample.rename("chief")


def test_moving_a_skill_folder_updates_the_spec(project):
    sample = project("-- a/b/SKILL.md --\n-- orx.yaml --\nskills:\n  s: {name: s, directory: ./a/b}\n")
    assert sample.move("a", "skills") == {"orx.yaml": "skills:\n  s: {name: s, directory: ./skills/b}\n"}


def test_a_rename_that_gives_two_tools_one_name_is_refused(project):
    sample = project("""
        -- t.py --
        async def search(): ...
        -- orx.yaml --
        main_agent: a
        agents:
          a: {tools: [{agent: b}, {function: t.search}]}
          ⟨:b⟩: {}
        """)
    with pytest.raises(Unavailable, match="new problem"):
        sample.rename("search")


def test_doubling_braces_leaves_a_placeholder_alone(project):
    sample = project("""
        -- orx.yaml --
        main_agent: m
        agents:
          m: {type: sequential, agents: [a, b]}
          a: {output_key: k}
          b: {instructions: 'As ⟨:{⟩"sum": "{k}"}'}
        """)
    assert """'As {{"sum": "{k}"}}'""" in sample.fix("Double")["orx.yaml"]


def test_secrets_are_masked_behind_an_alias_and_in_a_query(project):
    sample = project("""
        -- orx.yaml --
        x-k: &k hush
        x-n: &n 7
        models:
          m: {api_key: ⟨key:*k⟩, seed: ⟨seed:*n⟩}
        tools:
          ⟨tool:t⟩: {mcp: {url: 'http://localhost/?page=2&access_token=hush'}}
        """)
    assert "n: 7" in sample.hover("seed")
    assert "page=2" in sample.hover("tool")
    assert "hush" not in sample.hover("key")
    assert "hush" not in sample.hover("tool")
