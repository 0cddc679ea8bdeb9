"""Renaming on both sides at once, and creating what is missing."""

import pytest

from agent_config_ls.model.analysis import Unavailable
from support.crewai import DRAFT, WRITER, agent_method, blog, task_method

EVERYWHERE = blog(
    agent_method("⟨method:writer⟩", key="⟨subscript:writer⟩"),
    task_method(),
    task_method("polish", ", agent=self.⟨call:writer⟩()"),
    agents="⟨key:writer⟩: {role: Writer, goal: Write, backstory: A writer.}",
    tasks=DRAFT.replace("writer", "⟨name:writer⟩") + "polish: {description: Polish., expected_output: A note}",
    main="assert Blog().writer().role\n\n\ndef run(blog: Blog):\n    blog.writer()",
)
TOPIC = "draft: {description: 'On {⟨:topic⟩}, the topic', expected_output: A note, agent: writer}"


@pytest.mark.parametrize("crlf", [False, True])
@pytest.mark.parametrize("mark", ["method", "subscript", "call", "key", "name"])
def test_an_agent_is_renamed_on_both_sides_from_anywhere(project, mark, crlf):
    sample = project(EVERYWHERE, crlf=crlf)
    expected = {
        file: text.replace("writer", "author").replace("A author", "A writer") for file, text in sample.files.items()
    }
    assert sample.rename("author", mark) == expected


def test_a_key_and_a_method_of_different_names_are_renamed_apart(project):
    agents = WRITER.replace("writer", "⟨key:staff⟩")
    sample = project(blog(agent_method("⟨method:writer⟩", key="staff"), agents=agents))
    assert sample.rename("senior", "key") == {
        file: sample.files[file].replace("staff", "senior") for file in ("crew.py", "config/agents.yaml")
    }
    assert sample.rename("author", "method") == {
        file: sample.files[file].replace("writer", "author") for file in ("crew.py", "config/tasks.yaml")
    }


@pytest.mark.parametrize(
    ("name", "reason"),
    [("my-writer", "Python name"), ("class", "Python name"), ("draft", "already has"), ("task", "uses the name")],
)
def test_a_name_that_a_method_cannot_have_is_refused(project, name, reason):
    with pytest.raises(Unavailable, match=reason):
        project(EVERYWHERE).rename(name, "key")


@pytest.mark.parametrize(
    "main",
    [
        "def run(blog):\n    return blog.writer()",
        'getattr(Blog(), "writer")()',
        'print(Blog().agents_config["writer"])',
    ],
)
def test_a_use_that_is_not_followed_stops_a_rename(project, main):
    sample = project(blog(agents=WRITER.replace("writer", "⟨:writer⟩"), main=main))
    with pytest.raises(Unavailable, match=r"main\.py:[34]` may also use `writer`"):
        sample.rename("author")


def test_an_input_is_renamed_in_every_kickoff_hook_and_text(project):
    hook = '@before_kickoff\ndef prepare(self, inputs):\n    print(inputs["topic"])\n    return inputs'
    main = """
        inputs = {'topic': "tides"}
        print(inputs.get('topic'))
        Blog().crew().kickoff(inputs=inputs)
        Blog().crew().test(1, "gpt-99", inputs=dict(topic="a"))
        """
    sample = project(blog(hook, agent_method(arguments=', goal="Cover " "{topic}"'), tasks=TOPIC, main=main))
    changed = sample.rename("theme")
    assert set(changed) == {"config/tasks.yaml", "crew.py", "main.py"}
    for file, text in changed.items():
        assert text == sample.files[file].replace("topic", "theme").replace("the theme", "the topic")


@pytest.mark.parametrize(
    ("arguments", "name", "reason"),
    [
        ("", "year", "already has the input"),
        ("", "the topic", "only letters"),
        (', goal=f"{self.verb} {{topic}}"', "theme", "may also use"),
        (', goal="Cover {topic}".strip()', "theme", "may also use"),
    ],
)
def test_an_input_that_cannot_be_renamed(project, arguments, name, reason):
    main = 'Blog().crew().kickoff(inputs={"topic": 1, "year": 2})'
    with pytest.raises(Unavailable, match=reason):
        project(blog(agent_method(arguments=arguments), tasks=TOPIC, main=main)).rename(name)


def test_the_missing_entry_is_created(check):
    sample = check(blog(agent_method(), agent_method("chief_editor", key="⟨error/unknown-entry:chief_editor⟩")))
    texts = sample.fix("Create", mark="error/unknown-entry")
    assert texts == {
        "config/agents.yaml": WRITER
        + "chief_editor:\n  role: Chief editor\n  goal: Fill this in.\n  backstory: Fill this in.\n"
    }
    with sample.temporary_text(texts):
        assert sample.rules() == ["unfilled-placeholder"] * 2


def test_the_missing_method_is_created_in_the_files_style(project):
    text = blog(agents=WRITER + "⟨:editor⟩: {role: Editor, goal: Cut, backstory: Strict.}")
    sample = project(text.replace("    ", "\t").replace('"', "'"), crlf=True)
    (result,) = sample.fix("Create the `@agent` method").values()
    new_method = (
        "\r\n\t@agent\r\n\tdef editor(self) -> Agent:\r\n\t\treturn Agent(config=self.agents_config['editor'])\r\n"
    )
    assert result == sample.files["crew.py"].replace("\r\n\t@task", new_method + "\r\n\t@task")


def test_a_task_that_a_context_names_is_created_above_it(check):
    tasks = (
        "draft: {description: Write., expected_output: A note, agent: writer, context: [⟨error/unknown-task:gather⟩]}"
    )
    sample = check(blog(tasks=tasks))
    with sample.temporary_text(sample.fix("Create", mark="error/unknown-task")):
        assert list(sample.analysis("crew.py").graph().nodes) == ["gather", "draft"]
        assert set(sample.rules()) == {"unfilled-placeholder"}
