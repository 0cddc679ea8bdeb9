"""An empty file offers a starter, and accepting it gives a clean file."""

import pytest

CREW_CLASS = """\
-- crew.py --
from crewai import Agent, Crew, Task
from crewai.project import CrewBase, agent, crew, task

@CrewBase
class Research:
    @agent
    def researcher(self):
        return Agent(config=self.agents_config["researcher"])

    @task
    def research_task(self):
        return Task(config=self.tasks_config["research_task"])

    @crew
    def crew(self):
        return Crew(agents=self.agents, tasks=self.tasks)
"""
AGENTS = "-- config/agents.yaml --\nresearcher: {role: A, goal: B, backstory: C}\n"
TASKS = "-- config/tasks.yaml --\nresearch_task: {description: A, expected_output: B, agent: researcher}\n"
JSON_PROJECT = '-- pyproject.toml --\n[tool.crewai]\ntype = "crew"\ndefinition = "crew.jsonc"\n'
JSON_AGENT = '-- agents/researcher.jsonc --\n{"role": "A", "goal": "B", "backstory": "C"}\n'
JSON_CREW = """\
-- crew.jsonc --
{"agents": ["researcher"], "tasks": [{"description": "A", "expected_output": "B", "agent": "researcher"}]}
"""


def starters(sample):
    """The labels of the starters that are offered at the cursor."""
    return [label for label, item in sample.completions().items() if item.kind == "starter"]


@pytest.mark.parametrize("crlf", [False, True])
@pytest.mark.parametrize(
    ("others", "file", "comment"),
    [
        ("", "orx.yaml", "# Mine\n\n"),
        ("", ".loops/a.yaml", "# Mine\n"),
        ("-- src/a.py --\n", ".ll/ll-config.json", "\n"),
        ("", ".ll/ll.local.md", ""),
        ("", "lllm.toml", "# Mine\n"),
        ('-- lllm.toml --\n[package]\nname = "a"\n', "configs/default.yaml", "# Mine\n"),
        (CREW_CLASS + TASKS, "config/agents.yaml", "# Mine\n"),
        (CREW_CLASS + AGENTS, "config/tasks.yaml", "# Mine\n"),
        (JSON_PROJECT + JSON_AGENT, "crew.jsonc", "// Mine\n"),
        (JSON_PROJECT + JSON_CREW, "agents/researcher.jsonc", "/* Mine */\n"),
    ],
)
def test_the_starter_gives_a_clean_file(project, others, file, comment, crlf):
    for text in ("⟨:⟩", f"{comment}  ne⟨:⟩\n"):
        sample = project(f"{others}-- {file} --\n{text}", crlf=crlf)
        (label,) = starters(sample)
        assert next(iter(sample.completions())) == label
        accepted = sample.accept(label)
        assert "${" not in accepted
        assert accepted.count("\r\n") in (0, accepted.count("\n"))
        with sample.temporary_text({file: accepted}):
            assert sample.findings(file) == []
            assert sample.analysis(file).root.pairs()


@pytest.mark.parametrize(
    "text",
    [
        "-- orx.yaml --\nversion: a\n⟨:⟩\n",
        "-- orx.yaml --\n⟨:⟩\nversion: a\n",
        "-- orx.yaml --\n# Mine ⟨:⟩\n",
        "-- orx.yaml --\nmain_agent: ⟨:⟩\n",
        "-- .ll/ll-config.json --\n{\n⟨:⟩\n}\n",
        "-- .ll/ll.local.md --\n# Notes\n⟨:⟩\n",
        "-- .claude/commands/ll/a.md --\n⟨:⟩\n",
        f"{JSON_PROJECT}-- crew.jsonc --\n/*\n⟨:⟩\n*/\n",
    ],
)
def test_no_starter_is_offered_beside_other_content(project, text):
    assert starters(project(text)) == []
