"""Which JSON files are a crew's, `definition` in `pyproject.toml`, and the schemas in `schemas/`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from agent_config_ls.syntax.json_comments import without_comments
from support.json_crew import agent_file, crew, task
from support.samples import EXAMPLES

REPOSITORY = Path(__file__).parents[2]
NO_SHAPE = '-- crews/team.json --\n⟨error/missing-key:{⟩"tasks": [' + task() + "]}\n"


def pyproject(definition, kind='type = "crew"'):
    return f"-- pyproject.toml --\n[tool.crewai]\n{kind}\n{definition}\n"


@pytest.mark.parametrize(
    "text",
    [
        '{"agents": [{"model": "a", "tools": []}], "tasks": [{}]}',
        '{"agents": ["a"], "tasks": [{"run": "make"}]}',
        '[{"role": "Pilot"}]',
        '{"ship": ',
    ],
)
def test_the_files_of_other_programs_get_nothing(project, text):
    sample = project({"crew.json": text, "docs/agents/pilot.json": '{"role": 1}', "pyproject.toml": "[tool.crewai\n"})
    assert not sample.analyses()


def test_a_file_that_is_named_as_a_crew_is_one_whatever_it_holds(check):
    check(NO_SHAPE + pyproject('definition = "crews/team.json"'))
    main = (
        'from crewai.project import load_crew\nHERE = Path(__file__).parent\nload_crew(HERE / "crews" / "team.json")\n'
    )
    check(f"{NO_SHAPE}-- src/main.py --\n{main}")


def test_a_project_with_a_reader_of_its_own_gets_hints(check):
    mistaken = crew(writer='⟨LABEL/unknown-key:"colour"⟩: 1', keys='⟨LABEL/unknown-key:"port"⟩: 1')
    reader = '-- main.py --\nimport crewai\ndef load_crew(path): ...\nload_crew("config/crew.jsonc")\n'
    check(mistaken.replace("LABEL", "hint") + reader)
    check(mistaken.replace("LABEL", "error") + '-- main.py --\n"""See crew.jsonc"""\n')
    check(mistaken.replace("LABEL", "error") + '-- main.py --\nimport crewai\ncrewai.project.load_crew("crew.jsonc")\n')


def test_an_agent_file_that_is_never_read_gets_hints(check):
    text = '⟨hint/unused-agent:{⟩"role": "a", "goal": "b", "backstory": "c", ⟨hint/unknown-key:"colour"⟩: 1}\n'
    check(crew(other_files=f"-- agents/spare.jsonc --\n{text}-- agents/writer.json --\n{text}"))


def test_python_may_load_agents_itself(check):
    main = "-- main.py --\nfrom crewai.project import load_agent, load_crew\n"
    spare = agent_file("spare", '⟨error/unknown-key:"colour"⟩: 1')
    check(crew(other_files=f'{spare}{main}load_agent("agents/spare.jsonc")\n'))
    check(crew(agents='["writer", "far"]', other_files=f'{main}load_crew("crew.jsonc", agents_dir=FOLDER)\n'))


@pytest.mark.parametrize("path", ["crew.json", "crew", "agents", "/crew.jsonc", "~/crew.jsonc", "../crew.jsonc"])
def test_a_bad_definition(check, path):
    check(crew() + pyproject(f'definition = "⟨error/bad-definition:{path}⟩"'))


def test_other_forms_of_definition(check):
    check(crew() + pyproject('definition = " ./crew.jsonc "'))
    check(crew() + pyproject("definition = ⟨error/bad-definition:7⟩"))
    check(crew() + pyproject('⟨warning/bad-definition:definition⟩ = "crew.jsonc"', 'type = "crews"'))
    check(crew() + pyproject('definition = "flow.yaml"', 'type = "flow"'))
    check(crew() + pyproject('definition = "crew.jsonc"\n[broken'))


def test_the_shipped_schemas_are_up_to_date(tmp_path):
    subprocess.run([sys.executable, REPOSITORY / "scripts" / "write_json_crew_schemas.py", tmp_path], check=True)
    written = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert written == {path.name: path.read_bytes() for path in (REPOSITORY / "schemas").glob("crewai-json-*")}


@pytest.mark.parametrize(("kind", "file"), [("crew", "crew.jsonc"), ("agent", "agents/writer.jsonc")])
def test_the_shipped_schemas_work_alone(kind, file):
    schema = json.loads((REPOSITORY / "schemas" / f"crewai-json-{kind}.schema.json").read_bytes())
    Draft7Validator.check_schema(schema)
    for example, is_valid in (("crewai-json", True), ("crewai-json-mistakes", False)):
        value = json.loads(without_comments(EXAMPLES[example][file]))
        assert Draft7Validator(schema).is_valid(value) == is_valid
    assert not Draft7Validator(schema).is_valid({})


@pytest.mark.parametrize("file", ["crew.jsonc", "agents/writer.jsonc", "agents/editor.jsonc"])
def test_a_deleted_character_that_breaks_the_syntax_is_one_finding_in_the_whole_crew(project, file):
    sample = project(EXAMPLES["crewai-json"])
    text = sample.files[file]
    broken_count = 0
    for offset in range(len(text)):
        broken = text[:offset] + text[offset + 1 :]
        with sample.temporary_text({file: broken}):
            if sample.analysis(file).document.has_errors:
                broken_count += 1
                assert [finding.rule for finding in sample.findings()] == ["syntax-error"], broken
    assert broken_count > 30


def test_a_mistake_stays_marked_above_a_break_and_below_a_missing_comma(check):
    check(crew(writer='⟨error/unknown-key:"a"⟩: 1,\n"verbose" ⟨error/syntax-error:true,⟩\n"b": 1'))
    check(crew(writer='"verbose": true\n⟨error/syntax-error:"cache"⟩: true,\n⟨error/unknown-key:"a"⟩: 1'))


def test_a_half_typed_crew_is_known_by_the_agents_beside_it(project):
    sample = project('-- crew.json --\n{"agents": ["⟨:⟩\n' + agent_file("writer"))
    assert list(sample.completions()) == ["writer"]
