"""Completion, hover, navigation, rename, moves, `show` and `graph` in a JSON crew."""

import pytest

from agent_config_ls.model.analysis import Edge, Unavailable
from support.json_crew import TOOL_IMPORT, agent_file, crew, task, tool_class

HOOKS = '-- desk/hooks.py --\nimport os\ndef ⟨log:log⟩(output):\n    """Keeps an output."""\n'
COUNT = f"-- tools/count.py --\n{TOOL_IMPORT}{tool_class('⟨class:Counter⟩')}"
PYPROJECT = '-- pyproject.toml --\n[tool.crewai]\ntype = "crew"\ndefinition = "⟨path:crew.jsonc⟩"\n'
OF_TOPIC = '{"description": "Of {⟨use:topic⟩}.", "expected_output": "A note", "agent": "⟨agent:writer⟩"}'
ON_TOPIC = agent_file("editor", texts='"role": "{⟨role:topic⟩} editor", "goal": "b", "backstory": "c"')


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (crew(agents='["writer", "⟨:⟩"]', other_files=agent_file("desk/editor")), {"desk/editor"}),
        (crew(task(agent='"⟨:⟩"'), keys='"manager_agent": "lead"', other_files=agent_file("a")), {"writer", "lead"}),
        (crew(task('"name": "a"'), task('"name": "b", "context": ["⟨:⟩"]'), task('"name": "c"')), {"a"}),
        (crew(task('"callback": {"python": "desk.hooks.⟨:⟩"}'), other_files=HOOKS), {"log"}),
        (crew(task('"callback": {"⟨:⟩"}')), {"python"}),
        (crew(task('"tools": ["tools.count:⟨:⟩"]'), other_files=COUNT), {"Counter"}),
        (crew(task('"output_file": "{⟨:⟩"'), OF_TOPIC, keys='"inputs": {"year": 1}'), {"year", "topic"}),
        (crew(OF_TOPIC, keys='"inputs": {"⟨:⟩"}'), {"topic"}),
        (crew(keys='"process": "⟨:⟩"'), {"sequential", "hierarchical"}),
        (crew() + PYPROJECT.replace("path:crew.jsonc", ":"), {"agents", "crew.jsonc"}),
    ],
)
def test_completion(project, text, labels):
    assert set(project(text).completions()) == labels


def test_only_a_conditional_task_is_offered_a_condition(project):
    assert "condition" in project(crew(task('"type": "ConditionalTask", "⟨:⟩"'))).completions()
    labels = project(crew(task('"⟨:⟩"'))).completions()
    assert "context" in labels and not {"condition", "agent", "output"} & set(labels)


def test_a_completed_key_gets_its_comma_before_a_comment(project):
    text = project(crew(writer='"verbose": true // why\n"max_it⟨:⟩"\n')).accept("max_iter")
    assert '"verbose": true, // why\n"max_iter": ' in text


def test_hovers(project):
    writer = '⟨top:"llm"⟩: "a", "settings": {"llm": {"model": "b", "api_key": "hush"}}, "tools": ["⟨tool:file_read⟩"]'
    sample = project(crew(OF_TOPIC, task('"callback": {"python": "⟨:desk.hooks.log⟩"}'), writer=writer) + HOOKS)
    assert "model: b" in sample.hover("agent") and "hush" not in sample.hover("agent")
    assert "model: b" in sample.hover("top")
    assert "`crewai run` asks for it" in sample.hover("use")
    assert "`FileReadTool`" in sample.hover("tool")
    assert "Keeps an output." in sample.hover()


def test_definitions(project):
    keys = '"callback": {"python": "⟨:desk⟩.hooks.log"}, "tools": ["⟨tool:custom:count⟩"]'
    sample = project(crew(task(keys)) + HOOKS + COUNT + PYPROJECT)
    assert sample.definition() == ["log"]
    assert sample.definition("tool") == ["class"]
    assert sample.definition("path") == ["crew.jsonc:1"]


def test_a_context_means_the_last_earlier_task_of_its_name(project):
    tasks = [task(f'"name": "⟨{mark}:a⟩"') for mark in ("first", "second")]
    assert project(crew(*tasks, task('"name": "a", "context": ["⟨:a⟩"]'))).definition() == ["second"]


@pytest.mark.parametrize("keys", ["", '"inputs": {"topic": 1}'])
def test_renaming_an_input_reaches_the_agent_files(project, keys):
    sample = project(crew(OF_TOPIC, agents='["writer", "editor"]', keys=keys) + ON_TOPIC)
    assert {"role", "use"} <= set(sample.references("role"))
    texts = sample.rename("subject", "role")
    assert set(texts) == {"crew.jsonc", "agents/editor.jsonc"}
    assert not any("topic" in text for text in texts.values())


def test_renaming_an_agent_renames_its_file_for_every_crew(project):
    second = f'-- second.json --\n{{"agents": ["writer"], "tasks": [{task()}]}}\n'
    sample = project(crew(OF_TOPIC) + second)
    texts = sample.rename("desk/author", "agent")
    assert texts.pop("agents/writer.jsonc") is None
    assert texts.pop("agents/desk/author.jsonc") == sample.files["agents/writer.jsonc"]
    assert [text.count('"desk/author"') for text in texts.values()] == [2, 2]


@pytest.mark.parametrize(
    ("mark", "name", "python", "reason"),
    [
        ("agent", "editor", "", "already exists"),
        ("agent", "../author", "", "cannot be called"),
        ("agent", "author", 'open("agents/writer.jsonc")', "`main.py` names the file"),
        ("use", "subject", 'crew.kickoff(inputs={"topic": 1})', "`main.py` may give"),
    ],
)
def test_renames_that_are_refused(project, mark, name, python, reason):
    sample = project(crew(OF_TOPIC) + agent_file("editor", suffix=".json") + f"-- main.py --\n{python}\n")
    with pytest.raises(Unavailable, match=reason):
        sample.rename(name, mark)


@pytest.mark.parametrize(
    ("old", "new", "file", "expected"),
    [
        ("agents/writer.jsonc", "agents/desk/author.json", "crew.jsonc", ['["desk/author"]', ': "desk/author"']),
        ("tools/count.py", "tools/tally.py", "crew.jsonc", ['"custom:tally"', '"tools.tally:Counter"']),
        ("desk", "src/office", "crew.jsonc", ['"src.office.hooks.log"']),
        ("crew.jsonc", "team.jsonc", "pyproject.toml", ['"team.jsonc"']),
    ],
)
def test_references_follow_a_moved_file(project, old, new, file, expected):
    keys = '"callback": {"python": "desk.hooks.log"}, "tools": ["custom:count", "tools.count:Counter"]'
    texts = project(crew(task(keys)) + HOOKS + COUNT + PYPROJECT).move(old, new)
    assert list(texts) == [file]
    assert all(text in texts[file] for text in expected)


def test_the_effective_crew_holds_its_agents_and_tasks(project):
    keys = '"name": "a", "output_file": "/out/a.md", "output_json": "models.Story", "config": {"markdown": "yes"}'
    keys += ', "converter_cls": {}'
    sample = project(crew(task(keys), keys='"manager_agent": "lead"', writer='"max_iter": "7"') + agent_file("lead"))
    effective = sample.effective("crew.jsonc")
    (only_task,) = effective["tasks"]
    assert (only_task["output_file"], only_task["output_json"], only_task["markdown"]) == ("out/a.md", None, True)
    assert only_task["converter_cls"] is None
    assert only_task == sample.effective("crew.jsonc", "a")
    assert effective["process"] == "sequential"
    assert effective["agents"]["writer"]["max_iter"] == 7
    assert effective["manager_agent"]["lead"] == sample.effective("crew.jsonc", "lead")
    with pytest.raises(Unavailable, match="no agent `nobody`"):
        sample.effective("crew.jsonc", "nobody")


def test_the_graph(project):
    sample = project(crew(task('"name": "a", "async_execution": true'), task(), task('"name": "b", "context": ["a"]')))
    graph = sample.analysis("crew.jsonc").graph()
    assert graph.nodes == {"a": "writer, async", "tasks[1]": "writer", "b": "writer"}
    assert graph.edges == [Edge("a", "tasks[1]"), Edge("tasks[1]", "b"), Edge("a", "b", "context")]
    assert sample.analysis("agents/writer.jsonc").graph() == graph
