"""Completion, hover, navigation, `show` and `graph` for a crew, on both sides."""

import pytest

from agent_config_ls.features import navigation
from agent_config_ls.features.mermaid import mermaid
from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.inputs import SourceCell
from support.crewai import DRAFT, WRITER, agent_method, blog, crew_method, task_method
from support.project import values_in

TOPIC = "draft: {description: 'On {topic} in {year}', expected_output: A note, agent: writer}"


def writer_with_line(line):
    return f"@agent\ndef writer(self):\n    {line}\n# Agent("


@pytest.mark.parametrize(
    ("typed", "result"),
    [
        ('return Agent(config=self.agents_config["⟨:⟩"])', 'agents_config["writer"])\n'),
        ("return Agent(config=self.agents_config['wr⟨:⟩'])", "agents_config['writer'])\n"),
        ('return Agent(config=self.agents_config["wr⟨:⟩])', 'agents_config["writer"])\n'),
        ('return Agent(config=self.agents_config["wr⟨:⟩', 'agents_config["writer"\n'),
        ("return Agent(config=self.agents_config[⟨:⟩])", 'agents_config["writer"])\n'),
        ("return Agent(config=self.agents_config[⟨:⟩", 'agents_config["writer"\n'),
        ('return Agent(\n        config=self.agents_config["⟨:⟩\n    )', 'agents_config["writer"\n'),
        ('return Agent(\n        config=self.agents_config["⟨:⟩"]\n        verbose=True,\n    )', None),
    ],
)
def test_a_subscript_completes_however_far_it_is_typed(project, typed, result):
    sample = project(blog(writer_with_line(typed)))
    assert list(sample.completions()) == ["writer"]
    assert result is None or result in sample.accept("writer")


@pytest.mark.parametrize(
    ("typed", "result"),
    [
        ('{"year": 1, "⟨:⟩"})', '{"year": 1, "topic"})'),
        ('{"year": 1, "t⟨:⟩": 2})', '{"year": 1, "topic": 2})'),
        ('{"year": 1, ⟨:⟩})', '{"year": 1, "topic"})'),
        ('{"⟨:⟩", "year": 1})', '{"topic", "year": 1})'),
        ('{\n    "⟨:⟩"\n    "year": 1,\n})', '{\n    "topic"\n    "year"'),
        ('{\n    "year": 1,\n    "to⟨:⟩\n})', '    "topic"\n})'),
    ],
)
def test_the_keys_of_inputs_complete_to_the_placeholders(project, typed, result):
    sample = project(blog(tasks=TOPIC, main=f"Blog().crew().kickoff(inputs={typed}"))
    assert list(sample.completions()) == ["topic"]
    assert result in sample.accept("topic")


@pytest.mark.parametrize("text", ['"On {⟨:⟩}"', '"On {t⟨:⟩"', '"""\n    On {⟨:⟩}\n    """'])
def test_a_placeholder_completes_in_python(project, text):
    method = task_method(arguments=f", description={text}")
    sample = project(blog(method, main='Blog().crew().kickoff(inputs={"topic": "tides"})'))
    assert list(sample.completions()) == ["topic"]


@pytest.mark.parametrize("line", ["return Agent(ver⟨:⟩)", "return self.⟨:⟩", 'print("⟨:⟩")', "names = [⟨:⟩]", "⟨:⟩"])
def test_other_python_is_left_to_its_own_server(project, line):
    sample = project(blog(writer_with_line(line)))
    assert sample.completions() == {}
    assert sample.hover() is None
    assert navigation.outline(sample.analysis("crew.py")) == []


def test_keys_complete_for_the_projects_release(project):
    agents = "writer:\n  role: Writer\n  ⟨:⟩"
    newest = project(blog(agents=agents)).completions()
    assert {"goal", "llm", "planning"} <= set(newest)
    assert {"role", "id", "agent_executor"}.isdisjoint(newest)
    assert "planning" not in project(blog(agents=agents, pin="0.102.0")).completions()


def test_a_path_completes_and_follows_its_file(project):
    sample = project(blog('agents_config = "⟨path:config/agents.yaml⟩"'))
    assert "config/tasks.yaml" in sample.completions("path")
    assert 'agents_config = "config/staff.yaml"' in sample.move("config/agents.yaml", "config/staff.yaml")["crew.py"]


def test_hover_shows_each_value_with_its_origin(project):
    agents = "writer:\n  role: Writer\n  goal: Write\n  backstory: Terse.\n  ⟨key:max_iter⟩: 4"
    sample = project(blog(agent_method("⟨:writer⟩", ", max_iter=9, tools=[Search()]", key="writer"), agents=agents))
    lines = values_in(sample.hover())
    for line in (
        "role: Writer # config/agents.yaml:2",
        "max_iter: 9 # crew.py:9",
        "tools: <[Search()]> # crew.py:9",
        "cache: true # default",
    ):
        assert line in lines
    assert "Overridden; in effect: `9`" in sample.hover("key")
    assert sample.hints("config/agents.yaml") == [(5, "overridden by 9")]


def test_a_secret_in_a_hover_is_masked(project):
    method = agent_method("⟨:writer⟩", ', llm=LLM(model="a", api_key="sk-hidden")', key="writer")
    tasks = "draft: {description: 'Use {⟨input:api_key⟩}', expected_output: A note, agent: writer}"
    sample = project(blog(method, tasks=tasks, main='Blog().crew().kickoff(inputs={"api_key": "sk-hidden"})'))
    assert "sk-hidden" not in sample.hover() + sample.hover("input")


def test_a_placeholder_leads_to_the_usual_kickoff_and_is_found_from_all(project):
    main = """
        def train():
            Blog().crew().train(1, "a", inputs={"⟨trained:topic⟩": "a"})


        def run():
            Blog().crew().kickoff(inputs={"⟨given:topic⟩": "tides"})
        """
    sample = project(blog(tasks=TOPIC.replace("{topic}", "{⟨:topic⟩}"), main=main))
    assert sample.definition() == ["given"]
    assert "" in sample.references("trained")


def test_show_of_the_class(project):
    sample = project(
        blog(
            agent_method("author", key="writer"),
            task_method(arguments=", agent=self.author()"),
            tasks=DRAFT.replace(", agent: writer", ""),
        )
    )
    effective = sample.effective("crew.py")
    assert effective["crews"]["crew"] == {"agents": ["author"], "tasks": ["draft"], "process": "sequential"}
    assert (effective["tasks"]["draft"]["agent"], effective["tasks"]["draft"]["name"]) == ("author", "draft")
    assert sample.effective("crew.py", "author") == sample.effective("config/agents.yaml", "writer")
    with pytest.raises(Unavailable, match="no agent or task `nobody`"):
        sample.effective("config/agents.yaml", "nobody")


def test_the_graph_has_the_tasks_in_the_order_of_the_run(project):
    tasks = DRAFT + "plan: {description: Plan., expected_output: A list, agent: writer, async_execution: true}"
    methods = (task_method("plan"), task_method(arguments=", context=[self.plan()]"))
    assert mermaid(project(blog(*methods, tasks=tasks)).analysis("config/tasks.yaml").graph()).splitlines()[1:5] == [
        '  n0["plan<br/>writer, async"]',
        '  n1(["draft<br/>writer"])',
        "  n0 --> n1",
        '  n0 -->|"context"| n1',
    ]
    with pytest.raises(Unavailable, match="Only running"):
        project(blog(crew_method("tasks=pick()"))).analysis("crew.py").graph()


def test_the_graph_of_a_subclass_leaves_out_the_crew_that_it_overrides(project):
    subclass = """
        -- night.py --
        from crewai import Crew
        from crewai.project import crew
        from crew import Blog

        class Night(Blog):
            @crew
            def crew(self):
                return Crew(agents=[self.writer()], tasks=[self.draft(), self.plan()])
        """
    methods = (task_method("plan", key="draft"), task_method(), crew_method("tasks=[self.plan(), self.draft()]"))
    graph = project(blog(*methods, other_files=subclass)).analysis("night.py").graph()
    assert [node for node in graph.nodes if "Blog" not in node] == ["Night.crew: draft", "Night.crew: plan"]


def test_python_that_concerns_no_crew_gets_nothing(project):
    other_files = """
        -- plain.py --
        from crewai import Agent, Crew

        Crew(agents=[Agent(model="a")]).kickoff()
        -- sport.py --
        match.kickoff(inputs={})
        -- flow.yaml --
        schema: crewai.flow/v1
        """
    sample = project(blog(other_files=other_files))
    assert [sample.analysis(file) for file in ("plain.py", "sport.py", "flow.yaml")] == [None, None, None]


@pytest.mark.parametrize(("file", "text"), [("lib/tools.py", "screw = 1\n"), ("deploy/a/b/compose.yaml", "a: 1\n")])
def test_an_unrelated_file_starts_no_search_of_the_project(project, file, text):
    sample = project(blog(other_files=f"-- {file} --\n{text}"))
    assert sample.analysis(file) is None
    paths_read = {key[1] for key in sample.workspace.store.inputs if key[0] is SourceCell}
    assert sample.root / "crew.py" not in paths_read


def test_a_broken_line_gets_no_finding_and_hides_no_other(check):
    broken = "@task\ndef draft(self):\n    return Task(config=self.tasks_config[\n"
    check(blog(agent_method(arguments=", ⟨warning/unknown-argument:model⟩=1"), broken))
    check(blog("@agent\ndef editor(self", tasks=DRAFT.replace("writer", "editor")))
    check(blog(tasks=TOPIC, main='Blog().crew().kickoff(inputs={\n    "year": 1,\n    "topic":\n})'))


def test_a_broken_entry_gives_no_finding_in_the_class(project):
    sample = project(blog(agents="writer:\n  role: {topic} writer\n  goal: Write\n  backstory: Terse."))
    assert sample.rules() == ["syntax-error"]


def test_suppression_comments_in_python(check):
    suppressed = agent_method(arguments=", model=1") + "  # type: ignore  # agent-config-ls: ignore[unknown-argument]"
    check(blog(suppressed))
    in_a_string = agent_method(
        arguments=', ⟨warning/unknown-argument:model⟩="# agent-config-ls: ignore[unknown-argument]"'
    )
    sample = check(blog(in_a_string))
    with sample.temporary_text(sample.fix("Suppress", mark="warning/unknown-argument")):
        assert sample.rules() == []


def test_removing_a_suppression_keeps_another_tools_comment(check):
    sample = check(
        blog(agent_method() + "  # agent-config-ls: ignore[⟨hint/unused-suppression:not-called⟩]  # noqa: E501")
    )
    assert '"writer"])  # noqa: E501\n' in sample.fix("Remove", mark="hint/unused-suppression")["crew.py"]


def test_text_in_other_scripts_keeps_its_spans(check):
    method = agent_method("автор", ', goal="目標 🙂", ⟨warning/unknown-argument:model⟩="é"')
    check(blog(method, agents=WRITER.replace("writer", "автор"), tasks=DRAFT.replace("writer", "автор")))


def test_show_has_what_a_task_makes_of_its_values(project):
    keys = "output_file: /out/a.md, max_retries: 1, guardrail: Be kind., guardrails: [Be brief.], agent"
    task = project(blog(tasks=DRAFT.replace("agent", keys))).effective("config/tasks.yaml", "draft")
    assert (task["output_file"], task["guardrail_max_retries"], task["guardrail"]) == ("out/a.md", 1, None)
