"""Which release a project is checked against, and what differs between releases."""

import json

import pytest

from agent_config_ls.frameworks.crewai.catalog.release import DEFAULT_VERSION, as_of, release_table
from agent_config_ls.model.schema import shipped_schema
from support.crewai import WHOLE_CREW, agent_method, blog, crew_method, task_method

KICKOFF = 'Blog().crew().kickoff(inputs={"topic": {"name": "tides"}})'
INSTALLED = "-- .venv/lib/python3.12/site-packages/crewai/__init__.py --\n"
INSTALLED += "-- .venv/lib/python3.12/site-packages/crewai-1.9.3.dist-info/METADATA --\n"
LOCK = '-- uv.lock --\n[[package]]\nname = "crewai"\nversion = "0.102.0"\n'


def pyproject(requirement):
    return f'-- pyproject.toml --\n[project]\ndependencies = ["crewai-tools==0.1", {json.dumps(requirement)}]\n'


def poetry(constraint):
    return f"-- pyproject.toml --\n[tool.poetry.dependencies]\ncrewai = {constraint}\n"


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ("", "1.15.30, as the project names no release"),
        (INSTALLED + LOCK + pyproject("crewai==1.6.1"), "1.9.3, which the project's environment has"),
        (LOCK + pyproject("crewai==1.6.1"), "0.102.0, from `uv.lock`"),
        (pyproject("crewai[tools]==1.6.1"), "1.6.1, from `pyproject.toml`"),
        (pyproject("CrewAI[tools] >=0.86.0, <1.0.0 ; python_version > '3'"), "0.203.2"),
        (pyproject("crewai>=0.114"), "1.15.30"),
        (pyproject("crewai"), "1.15.30, as the project names no release"),
        (poetry('{extras = ["tools"], version = "^0.85.0"}'), "0.85.0"),
        (poetry('"~1.6"'), "1.6.1"),
        (poetry('"0.76.9"'), "0.76.9"),
        ("-- requirements-dev.txt --\n# crewai==0.1.0\ncrewai_tools==0.2\ncrewai~=0.100.0  # Ours.\n", "0.100.1"),
        (pyproject("crewai>=9"), "whose behaviour is not known"),
    ],
)
def test_the_release_that_is_assumed(project, files, words):
    for crlf in (False, True):
        sample = project(blog(agents="⟨:writer⟩: {role: Writer}", other_files=files), crlf=crlf)
        assert words in sample.analysis("crew.py").assumption
        assert words in sample.hover()


def test_a_member_of_a_workspace_has_its_lock_file_and_another_project_does_not(project):
    def member(requirement):
        return (blog() + pyproject(requirement)).replace("\n-- ", "\n-- blog/").replace("-- ", "-- blog/", 1) + LOCK

    assert "0.102.0" in project(member("crewai>=0.100")).analysis("blog/crew.py").assumption
    assert "1.6.1" in project(member("crewai==1.6.1")).analysis("blog/crew.py").assumption


def test_a_new_lock_file_changes_the_findings(project):
    sample = project(blog(agent_method(arguments=", memory=True")))
    assert sample.rules() == []
    sample.write({"uv.lock": LOCK.partition("\n")[2]})
    assert "comes with CrewAI 1.10.1" in sample.message()


@pytest.mark.parametrize(
    ("pin", "description"),
    [
        ("0.102.0", 'As ⟨error/stray-brace:{"a": 1}⟩ on {topic}'),
        ("0.102.0", "As {{name}} on {topic[name]}"),
        ("0.102.0", "On {⟨error/missing-input:first-name⟩}"),
        ("0.114.0", 'As {"a": 1} on {topic}, {first-name}'),
        ("1.6.1", "On {{⟨error/missing-input:name⟩}} and {⟨error/missing-input:first-name⟩}"),
    ],
)
def test_braces(check, pin, description):
    tasks = f"draft:\n  description: '{description}'\n  expected_output: A note\n  agent: writer"
    check(blog(tasks=tasks, main=KICKOFF, pin=pin))


def test_an_old_release_leaves_an_unknown_name_in_the_expected_output(check):
    tasks = (
        """draft: {description: Write., expected_output: '{"a": 1} {⟨warning/missing-input:year⟩}', agent: writer}"""
    )
    check(blog(tasks=tasks, main=KICKOFF, pin="0.102.0"))


def test_braces_raise_only_once_there_are_inputs(check):
    tasks = """draft: {description: 'As ⟨hint/stray-brace:{"a": 1}⟩', expected_output: A note, agent: writer}"""
    check(blog(tasks=tasks, main="Blog().crew().kickoff()", pin="0.102.0"))


@pytest.mark.parametrize(
    ("pin", "name"),
    [("0.102.0", "Note"), ("1.6.1", "⟨error/dropped-value:Note⟩"), ("1.15.30", "⟨warning/dropped-value:Note⟩")],
)
def test_an_output_model_in_yaml(check, pin, name):
    tasks = f"draft: {{description: Write., expected_output: A note, agent: writer, output_json: {name}}}"
    check(blog("@output_json\nclass Note:\n    pass", tasks=tasks, pin=pin))


@pytest.mark.parametrize(
    ("pin", "keys"),
    [
        ("0.102.0", "function_calling_llm: ⟨error/unknown-agent:gpt-99⟩"),
        ("0.114.0", "function_calling_llm: gpt-99"),
        ("0.55.2", "llm: ⟨error/unknown-method:gpt-99⟩"),
        ("0.120.1", "⟨warning/unknown-key:inject_date⟩: true"),
        ("0.121.0", "inject_date: true"),
        ("0.102.0", "system_template: ⟨error/invalid-value:Hello⟩"),
        ("1.6.1", "system_template: Hello"),
    ],
)
def test_an_agents_keys(check, pin, keys):
    check(blog(agents=f"writer: {{role: Writer, goal: Write, backstory: Terse., {keys}}}", pin=pin))


def test_the_oldest_releases_look_up_no_name_and_take_a_number_for_verbose(check):
    tasks = "draft: {description: Write., expected_output: A note, agent: anyone}"
    check(blog(crew_method(f"{WHOLE_CREW}, verbose=2"), tasks=tasks, pin="0.41.1"))


def test_before_0_55_a_key_on_both_sides_raises(check):
    check(blog(task_method(arguments=', ⟨error/conflicting-keys:description⟩="Rest."'), pin="0.51.1"))


def test_a_release_that_is_not_known_is_not_checked(check):
    mistakes = {"tasks": "draft: {agent: nobody}"}
    check(blog(agent_method(arguments=", novel=1"), pin="2.0.0", **mistakes))
    check(blog(agent_method(arguments=", novel=1"), pin="0.5.0", **mistakes))


def test_a_later_release_may_have_any_key_but_looks_names_up(check):
    tasks = "draft: {description: Write., expected_output: A note, novel: 1, agent: ⟨error/unknown-agent:nobody⟩}"
    check(blog(agent_method(arguments=", novel=1"), tasks=tasks, pin="1.99.0"))


def test_a_key_of_a_later_release_that_the_project_allows_is_not_unknown(check):
    check(blog(agent_method(arguments=", artifacts=True")))
    check(blog(agent_method(arguments=", ⟨warning/unknown-argument:artifacts⟩=True"), pin="1.15.30"))


def test_the_defaults_are_the_releases(project):
    assert project(blog(pin="0.86.0")).effective("config/agents.yaml", "writer")["max_iter"] == 20
    assert project(blog()).effective("config/agents.yaml", "writer")["max_iter"] == 25


@pytest.mark.parametrize(("class_name", "schema_name"), [("Agent", "crewai-agents"), ("Task", "crewai-tasks")])
def test_the_shipped_schemas_agree_with_the_table(class_name, schema_name):
    for key, shipped in shipped_schema(schema_name)["additionalProperties"]["properties"].items():
        field = as_of(release_table()[class_name][key], DEFAULT_VERSION)
        takes_names = "name" in shipped["description"].lower() and "`@" in shipped["description"]
        if not takes_names:
            types = shipped["type"] if isinstance(shipped["type"], list) else [shipped["type"]]
            assert (types, shipped.get("default")) == (field["type"], field.get("default")), key
