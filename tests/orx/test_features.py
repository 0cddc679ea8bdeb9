"""Effective values, hover, navigation and refactoring in an orxhestra spec."""

import pytest

from agent_config_ls.features.mermaid import mermaid
from agent_config_ls.features.navigation import outline
from agent_config_ls.model.analysis import Unavailable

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
      model: {provider: openai, name: gpt-4o, ⟨shared:temperature⟩: 0.7, api_key: sk-very-secret}
      ⟨cap:max_iterations⟩: 12
    tools:
      ⟨tool:review⟩: {function: shop.⟨lookup-use:lookup⟩}
    agents:
      flow: {type: sequential, agents: [⟨use:clerk⟩, 'review']}  # the review comes last
      ⟨clerk:clerk⟩:
        model: {provider: mistral, name: small, ⟨own:temperature⟩: 0.1}
        ⟨own-cap:max_iterations⟩: 3
        planner: {type: task}
        tools: [review, {function: shop.⟨refund:refund⟩}, {builtin: ⟨builtin:shell⟩}]
        output_key: ⟨key:verdict⟩
      ⟨agent:review⟩:
        instructions: Check {verdict}, as a review.
        tools: [{transfer: {targets: ["clerk"]}}]
    """


def test_effective_agent(project):
    clerk = project(SPEC).effective("orx.yaml", "clerk")
    assert clerk["model"] == {"provider": "mistral", "name": "small", "temperature": 0.1, "api_key": "sk-very-secret"}
    assert clerk["tool_names"] == ["find_order", "refund", "shell_exec", "shell_exec_background", "write_todos"]
    assert clerk["max_iterations"] == 3


def test_hover_on_an_agent_gives_origins_and_masks_secrets(project):
    lines = [" ".join(line.split()) for line in project(SPEC).hover("agent").splitlines()]
    assert {"type: llm # default", "name: gpt-4o # orx.yaml:3", "max_iterations: 12 # orx.yaml:4"} <= set(lines)
    assert "api_key: '********' # orx.yaml:3" in lines


def test_hover_on_keys_and_names(project):
    made = project(SPEC)
    assert "Overrides: `0.7` ([`orx.yaml:3`](<orx.yaml#L3>))" in made.hover("own")
    assert "async def refund(number)" in made.hover("refund")
    assert "Pay an order back." in made.hover("refund")
    assert "`shell_exec_background`" in made.hover("builtin")
    assert "The model sees `find_order`" in made.hover("tool")


def test_overrides_lead_both_ways(project):
    made = project(SPEC)
    assert (made.definition("own"), made.definition("own-cap")) == (["shared"], ["cap"])
    assert (made.implementations("shared"), made.implementations("cap")) == (["own"], ["own-cap"])
    assert made.definition("lookup-use") == ["lookup"]
    assert made.definition("builtin") == []


def test_inlay_hints(project):
    assert sorted(project(SPEC).hints("orx.yaml")) == [
        (10, "overrides 0.7"),
        (10, "overrides gpt-4o"),
        (10, "overrides openai"),
        (11, "overrides 12"),
        (15, "openai/gpt-4o, cap 12"),
    ]


def test_outline(project):
    symbols = [f"{symbol.kind} {symbol.name}" for symbol in outline(project(SPEC).analysis("orx.yaml"))]
    assert symbols == ["tool review", "agent flow", "agent clerk", "output key verdict", "agent review"]


def test_graph(project):
    assert mermaid(project(SPEC).analysis("orx.yaml").graph()).splitlines()[1:] == [
        '  n0["flow<br/>sequential"]',
        '  n1["clerk<br/>llm, mistral/small"]',
        '  n2["review<br/>llm, openai/gpt-4o"]',
        '  n0 -->|"1"| n1',
        '  n0 -->|"2"| n2',
        '  n2 -->|"transfer"| n1',
        "  style n0 stroke-width:3px",
    ]


def test_rename_keeps_quotes_and_spares_namesakes(project):
    made = project(SPEC, crlf=True)
    before = made.files["orx.yaml"]
    expected = before.replace("'review'", "'audit'").replace("  review:\r", "  audit:\r")
    assert made.rename("audit", "agent") == {"orx.yaml": expected}
    assert made.rename("desk", "use") == {"orx.yaml": before.replace("clerk", "desk")}
    assert made.rename("ruling", "key") == {"orx.yaml": before.replace("verdict", "ruling")}


@pytest.mark.parametrize(
    ("mark", "name", "reason"),
    [
        ("clerk", "review", "already has"),
        ("clerk", "no", "would not read `no` as text"),
        ("clerk", "a, b", "without quotes"),
        ("clerk", " ", "cannot be empty"),
        ("key", "two words", "inside other text"),
        ("refund", "repay", "defined in Python"),
        ("builtin", "bash", "built in"),
    ],
)
def test_rename_is_refused_with_the_reason(project, mark, name, reason):
    with pytest.raises(Unavailable, match=reason):
        project(SPEC).rename(name, mark)


def test_rename_is_refused_while_a_use_may_be_hidden(project):
    made = project("-- orx.yaml --\nagents:\n  ⟨:lead⟩: {}\nmain_agent: a: lead\n")
    with pytest.raises(Unavailable, match="does not parse"):
        made.rename("chief")


def test_moving_a_skill_folder_updates_the_spec(project):
    made = project("-- a/b/SKILL.md --\n-- orx.yaml --\nskills:\n  s: {name: s, directory: ./a/b}\n")
    assert made.move("a", "skills") == {"orx.yaml": "skills:\n  s: {name: s, directory: ./skills/b}\n"}


def test_a_rename_that_makes_two_tools_one_is_refused(project):
    made = project(
        "-- t.py --\nasync def search(): ...\n-- orx.yaml --\nmain_agent: a\n"
        "agents:\n  a: {tools: [{agent: b}, {function: t.search}]}\n  ⟨:b⟩: {}\n"
    )
    with pytest.raises(Unavailable, match="new finding"):
        made.rename("search")


def test_doubling_braces_spares_a_placeholder(project):
    made = project(
        "-- orx.yaml --\nmain_agent: m\nagents:\n  m: {type: sequential, agents: [a, b]}\n  a: {output_key: k}\n"
        """  b: {instructions: 'As ⟨:{⟩"sum": "{k}"}'}\n"""
    )
    assert """'As {{"sum": "{k}"}}'""" in made.fix("Double")["orx.yaml"]


def test_secrets_are_masked_behind_an_alias_and_in_a_query(project):
    made = project(
        "-- orx.yaml --\nx-k: &k hush\nx-n: &n 7\nmodels:\n  m: {api_key: ⟨key:*k⟩, seed: ⟨seed:*n⟩}\n"
        "tools:\n  ⟨tool:t⟩: {mcp: {url: 'http://localhost/?page=2&access_token=hush'}}\n"
    )
    assert "n: 7" in made.hover("seed") and "page=2" in made.hover("tool")
    assert "hush" not in made.hover("key") + made.hover("tool")
