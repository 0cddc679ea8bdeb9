"""The completions, fixes and hovers for where a spec's author is stuck."""

import pytest

TEAM = """\
-- orx.yaml --
main_agent: flow
tools:
  orders: {builtin: shell}
  ask: {agent: ⟨named:researcher⟩}
agents:
  flow: {type: sequential, agents: [lead, deputy]}
  researcher: {}
  editor: {}
  deputy: {tools: [ask]}
  lead:
    """


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("tools: [orders, re⟨:⟩]", "tools: [orders, {agent: researcher}]"),
        ('tools: [orders, "re⟨:⟩"]', "tools: [orders, {agent: researcher}]"),
        ("tools: ⟨:⟩", "tools: [{agent: researcher}]"),
        ("tools:\n      - re⟨:⟩", "tools:\n      - agent: researcher"),
        ("tools:\n      ⟨:⟩", "tools:\n      - agent: researcher"),
    ],
)
def test_an_agent_completes_as_a_tool(project, before, after):
    assert project(f"{TEAM}{before}\n").accept("researcher").endswith(f"    {after}\n")


def test_tools_come_before_the_agents_that_can_still_become_tools(project):
    offered = project(TEAM + "tools: [{agent: editor}, ⟨:⟩]\n").completions()
    assert list(offered) == ["orders", "ask", "researcher", "deputy"]
    assert list(project(TEAM + "type: react\n    tools: [⟨:⟩]\n").completions()) == ["orders", "ask"]


@pytest.mark.parametrize(
    ("before", "after"),
    [("tools: [orders, NAME]", "tools: [orders, {agent: editor}]"), ("tools:\n      - NAME", "- agent: editor")],
)
def test_an_agents_name_among_tools_is_fixed(check, before, after):
    sample = check(TEAM + before.replace("NAME", "⟨error/unknown-tool:editor⟩") + "\n")
    assert "`editor` is an agent" in sample.message()
    assert sample.fix("agent: editor", "error/unknown-tool")["orx.yaml"].endswith(f"{after}\n")


@pytest.mark.parametrize(
    "lines", ["tools: [{agent: ⟨:⟩}]", "tools: [{transfer: {targets: [⟨:⟩]}}]", "type: loop\n    agents: [⟨:⟩]"]
)
def test_agents_that_would_make_a_cycle_are_not_offered(project, lines):
    assert list(project(f"{TEAM}{lines}\n").completions()) == ["researcher", "editor", "deputy"]


def test_a_named_tool_is_not_offered_the_agents_that_lead_to_it(project):
    assert list(project(TEAM + "{}\n").completions("named")) == ["researcher", "editor", "lead"]


@pytest.mark.parametrize(
    ("key", "before", "after"),
    [
        ("session_service", "database", "sqlite+aiosqlite:///sessions.db"),
        ("session_service", "in_memory", "memory"),
        ("session_service", "postgres://db/chats", "postgresql+asyncpg://db/chats"),
        ("artifact_service", "none", "null"),
        ("artifact_service", "./out", "file:./out"),
        ("artifact_service", "files", "file"),
    ],
)
def test_a_service_is_fixed(check, key, before, after):
    sample = check(f"{TEAM}{{}}\nrunner:\n  {key}: ⟨error/bad-import-path:{before}⟩\n")
    first_fix = next(iter(sample.actions("error/bad-import-path").values()))
    fixed = sample.texts_after(first_fix.edits)
    assert fixed["orx.yaml"].endswith(f"  {key}: {after}\n")
    with sample.temporary_text(fixed):
        assert sample.rules() == []


def test_a_missing_skill_is_created(project):
    sample = project(TEAM + "skills: [tone]\nskills:\n  tone: {name: tone, directory: ⟨:skills/tone⟩}\n")
    created = sample.fix("Create `skills/tone/SKILL.md`")
    assert created["skills/tone/SKILL.md"].startswith("---\nname: tone\n")
    sample.write(created)
    assert sample.rules() == []


@pytest.mark.parametrize("directory", ["../tone", "~/tone", "$SKILLS/tone", "orx.yaml/tone"])
def test_no_skill_is_created_at_a_path_that_is_not_plain(project, directory):
    sample = project(TEAM + f"skills: [tone]\nskills:\n  tone: {{name: tone, directory: ⟨:{directory}⟩}}\n")
    assert sample.rules() == ["missing-skill-folder"]
    assert not any("Create" in title for title in sample.actions())


def test_a_models_keys_are_described_for_the_place_where_they_stand(project):
    sample = project("""
        -- orx.yaml --
        defaults:
          model: {⟨default:provider⟩: openai}
        models:
          fast: {⟨named:provider⟩: openai}
        agents:
          lead:
            model: {⟨inline:provider⟩: openai}
        """)
    assert "for agents that have no `model`" in sample.hover("default")
    assert "not taken from `defaults.model`" in sample.hover("inline")
    for mark in ("default", "named"):
        assert "from `defaults.model`" not in sample.hover(mark)
    assert "Default: `anthropic`" in sample.hover("default")
    assert "**provider** `openai`\n\nBuilt into orxhestra." in sample.hover("default")
