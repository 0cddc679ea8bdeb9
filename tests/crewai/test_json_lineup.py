"""How the agents, tasks, manager and inputs of a JSON crew fit together."""

import pytest

from support.json_crew import agent_file, crew, task

CONDITIONAL = '"type": "ConditionalTask", "condition": {"python": "rules.always"}'
RULES = "-- rules.py --\ndef always(output): ...\n"
HIERARCHY = '"process": "hierarchical", "manager_agent": "lead"'


@pytest.mark.parametrize("name", ["writr", "writer.jsonc", "agents/writer"])
def test_a_listed_agent_without_a_file_is_one_mistake(check, name):
    sample = check(crew(task(agent=f'"{name}"'), agents=f'["⟨error/unknown-agent:{name}⟩"]'))
    assert "Did you mean `writer`?" in sample.message()


def test_a_task_that_spells_a_misspelt_agent_rightly_gets_no_error(check):
    check(crew(agents='["⟨error/unknown-agent:writr⟩"]'))


def test_the_agent_of_a_task_must_be_listed(check):
    sample = check(crew(task(agent='"⟨error/unknown-agent:editor⟩"'), other_files=agent_file("editor")))
    assert '["writer", "editor"]' in sample.fix("Add `editor`", "error/unknown-agent")["crew.jsonc"]
    check(crew(task(agent='"⟨error/unknown-agent:Writer⟩"')))
    check(crew(task('"name": "⟨error/task-without-agent:draft⟩"', agent=None)))


def test_creating_a_missing_agent_lists_it_too(project):
    texts = project(crew(task(agent='"⟨:desk/critic⟩"'))).fix("Create")
    assert '["writer", "desk/critic"]' in texts["crew.jsonc"]
    assert '"backstory": "Fill this in."' in texts["agents/desk/critic.jsonc"]


def test_no_file_is_created_outside_the_agents_folder(project):
    actions = project(crew(agents='["writer", "⟨:../critic⟩"]')).actions()
    assert actions and not any("Create" in title for title in actions)


def test_context_takes_earlier_tasks_only(check):
    first = task('"name": "draft", "context": ["⟨error/context-order:polish⟩", "⟨error/context-order:draft⟩"]')
    check(crew(first, task('"name": "polish", "context": ["draft", "⟨error/unknown-task:drafts⟩"]')))


def test_asynchronous_tasks(check):
    first = task('"name": "a", "async_execution": true')
    check(crew(first, task('"async_execution": ⟨error/task-order:"yes"⟩')))
    check(crew(first, task('"async_execution": true, "context": ["⟨error/context-order:a⟩"]'), task()))
    check(crew(first, task(), task('"async_execution": true, "context": ["a"]')))


def test_conditional_tasks(check):
    check(crew(task(), task(CONDITIONAL), other_files=RULES))
    first = CONDITIONAL.replace('"ConditionalTask"', '⟨error/task-order:"conditional"⟩')
    check(crew(task(first), task(), other_files=RULES))
    check(crew(task(), task('"type": ⟨error/missing-key:"ConditionalTask"⟩')))


def test_the_manager(check):
    lead = agent_file("lead", '"tools": [""]')
    check(crew(task(agent=None), task(agent='"lead"'), keys=HIERARCHY, other_files=lead))
    check(crew(keys='"process": ⟨error/invalid-manager:"hierarchical"⟩'))
    check(crew(keys=HIERARCHY, agents='["writer", "⟨error/invalid-manager:lead⟩"]', other_files=lead))
    check(
        crew(task('"guardrail": ⟨error/task-without-agent:"Be kind."⟩', agent=None), keys=HIERARCHY, other_files=lead)
    )


def test_a_manager_has_no_tools_and_no_placeholders(check):
    texts = '"role": "{⟨warning/unexpanded-variable:topic⟩} lead", "goal": "b", "backstory": "c"'
    lead = agent_file("lead", '"settings": {⟨error/invalid-manager:"tools"⟩: ["FileReadTool"]}', texts)
    check(crew(keys=HIERARCHY, other_files=lead))


def test_an_agent_that_never_works(check):
    editor = agent_file("editor")
    check(crew(agents='["writer", "⟨hint/unused-agent:editor⟩"]', other_files=editor))
    assert not check(crew(agents='["writer", "editor"]', writer='"allow_delegation": 1', other_files=editor)).findings()


def about(text):
    return f'{{"description": "{text}", "expected_output": "A note", "agent": "writer"}}'


def test_a_placeholder_with_no_default_is_asked_for(check):
    assert not check(crew(about(r"Write of {topic}, as {{topic}} or {\"a\": 1}."))).findings()


def test_doubled_braces_are_not_asked_for(check):
    check(crew(about("Of {topic}, by {{⟨error/missing-input:author⟩}}.")))
    check(crew(about("By {{⟨hint/missing-input:author⟩}}.")))
    check(crew(about("Of {topic}, by {{author}}."), keys='"inputs": {"author": "me"}'))
    main = '-- main.py --\nfrom crewai.project import load_crew_and_kickoff as run\nrun("crew.jsonc", {"author": 1})\n'
    check(crew(about("Of {topic}, by {{author}}."), other_files=main))


def test_an_unused_input_names_the_placeholder_that_it_may_be_meant_for(check):
    sample = check(crew(about("Of {topci}."), keys='"inputs": {"⟨hint/unused-input:topic⟩": 1}'))
    assert "`{topci}`" in sample.findings()[0].message
