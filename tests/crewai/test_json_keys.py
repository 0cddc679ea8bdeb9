"""The keys and values of a JSON crew and of its agent files."""

import pytest

from support.json_crew import TASK_TEXTS, agent_file, crew, task

POET = """
    -- kinds.py --
    from crewai import Agent

    class Poet(Agent):
        metre: str = "free"
        max_iter: float = 2.5
    """


@pytest.mark.parametrize(
    ("key", "advice"),
    [
        ("$schema", "editor's settings"),
        ("max_iters", "Did you mean `max_iter`?"),
        ("temperature", "option of the model"),
        ("name", "identified by its `role`"),
        ("knowledge", "set only by CrewAI"),
    ],
)
@pytest.mark.parametrize("form", ["{}", '"settings": {{{}}}'])
def test_an_unknown_key_of_an_agent_is_fatal(check, key, advice, form):
    sample = check(crew(writer=form.format(f'"verbose": true, ⟨error/unknown-key:"{key}"⟩: 5')))
    assert advice in sample.message()


def test_unknown_keys_of_a_crew_and_a_task(check):
    check(crew(task('⟨error/unknown-key:"depends_on"⟩: []'), keys='⟨error/unknown-key:"settings"⟩: {}'))
    check(crew(writer='"settings": {"cache": true, ⟨error/unknown-key:"type"⟩: "Agent"}'))


def test_a_misspelt_required_key_is_one_mistake(check):
    check(crew(task('⟨error/unknown-key:"agnet"⟩: "writer"', agent=None)))
    texts = '"role": "a", ⟨error/unknown-key:"gaol"⟩: "b", "backstory": "c"'
    check(crew(agents='["writer", "poet"]', other_files=agent_file("poet", texts=texts)))


@pytest.mark.parametrize(
    "text",
    [
        '⟨error/missing-key:{⟩"role": "a"}',
        '{"role": "a", "goal": ⟨error/missing-key:null⟩, "backstory": "c"}',
        '{"from_repository": "poet"}',
        '{"role": "", "goal": "", "backstory": ""}',
        "⟨error/wrong-type:[]⟩",
    ],
)
def test_what_an_agent_needs(check, text):
    check(crew(agents='["writer", "poet"]', other_files=f"-- agents/poet.json --\n{text}\n"))


def test_a_required_key_counts_only_at_the_top_level(check):
    poet = '-- agents/poet.json --\n⟨error/missing-key:{⟩"role": "a", "goal": "b", "settings": {"backstory": "c"}}\n'
    assert "top level" in check(crew(agents='["writer", "poet"]', other_files=poet)).message()


def test_what_a_crew_and_a_task_need(check):
    check(crew('{"name": "⟨error/missing-key:draft⟩", "agent": "writer"}', '⟨error/wrong-type:"draft"⟩'))
    check(crew(agents="⟨error/invalid-value:[]⟩"))
    check('-- crew.jsonc --\n⟨error/missing-key:{⟩"agents": ["writer"]}\n' + agent_file("writer"))


@pytest.mark.parametrize(
    "keys",
    [
        '"max_iter": "7", "verbose": "yes", "tools": null',
        '"max_iter": ⟨error/wrong-type:"many"⟩',
        '"date_format": ⟨error/wrong-type:2026⟩',
        '"type": ⟨error/invalid-value:"Agnet"⟩',
        '"max_iter": ⟨error/invalid-value:0⟩',
        '"config": {"verbose": ⟨error/wrong-type:"loud"⟩}',
        '"knowledge_sources": [⟨error/wrong-type:"notes.txt"⟩]',
        '"planning_config": {⟨warning/unknown-key:"max_step"⟩: 3}',
        '⟨hint/deprecated-key:"reasoning"⟩: true',
        '⟨error/missing-key:"llm"⟩: {"temperature": 0}',
        '⟨error/missing-key:"embedder"⟩: {}',
        '"llm": {"model_name": "gpt-99", "api_key": "abc$DEF"}',
        '"llm": "⟨warning/unexpanded-variable:${MODEL}⟩"',
        '"llm": {"model": "a", "extra_headers": {"X": "Bearer ⟨warning/unexpanded-variable:${KEY}⟩"}}',
    ],
)
def test_values_of_an_agent(check, keys):
    check(crew(writer=keys))


@pytest.mark.parametrize(
    "keys",
    [
        '"output_file": ⟨error/invalid-value:"../a.md"⟩',
        '"output_json": {"type": "object"}, ⟨error/conflicting-keys:"output_pydantic"⟩: {"type": "object"}',
        '"output_json": {"type": "object"}, "output_pydantic": ⟨warning/dropped-value:7⟩',
        '"input_files": {"a": "data/a.txt", "b": "https://example.com/../b", "c": ⟨error/invalid-value:"../c"⟩}',
        '"input_files": {"a": {"source": ⟨error/invalid-value:"file:///etc/a"⟩}}',
        '⟨error/unknown-key:"condition"⟩: null',
    ],
)
def test_values_of_a_task(check, keys):
    check(crew(task(keys)))


def test_any_empty_value_counts_as_no_inputs(check):
    check(crew(keys='"inputs": []'))
    check(crew(keys='"inputs": ⟨error/wrong-type:["topic"]⟩'))


def test_the_value_that_settings_replaces_is_marked_and_not_checked(check):
    sample = check(crew(writer='"settings": {"max_iter": 3}, ⟨warning/overridden-value:"max_iter"⟩: "many"'))
    assert sample.effective("agents/writer.jsonc")["max_iter"] == 3


def test_a_repeated_key_is_marked_where_it_is_lost(check):
    check(crew(writer='⟨warning/duplicate-key:"max_iter"⟩: "many", "max_iter": 3'))


def test_an_own_class_adds_keys_and_defaults(check):
    sample = check(crew(writer='"type": {"python": "kinds.Poet"}, "metre": "iambic"', other_files=POET))
    effective = sample.effective("agents/writer.jsonc")
    assert (effective["metre"], effective["max_iter"]) == ("iambic", 2.5)
    check(crew(writer='"type": {"python": "kinds.Poet"}, "max_iter": 1.5', other_files=POET))
    check(crew(writer='"type": {"python": "kinds.Poet"}, ⟨error/unknown-key:"meter"⟩: "a"', other_files=POET))


def test_a_class_with_an_unknown_base_may_have_any_key(check):
    kinds = "-- kinds.py --\nfrom guild import Bard\n\nclass Poet(Bard): ...\n"
    check(crew(writer='"type": {"python": "kinds.Poet"}, "metre": 1, ⟨error/unknown-key:"id"⟩: 1', other_files=kinds))


def test_keys_follow_the_release(check):
    sample = check(crew(writer='⟨error/unknown-key:"use_better_compaction"⟩: true', pin="1.15.10"))
    assert "comes with CrewAI 1.15.29" in sample.message()
    check(crew(writer='"conversational": true'))
    check(crew(writer='"new_thing": 1, ⟨warning/unknown-key:"max_iters"⟩: 5', pin="1.99.0"))
    check(crew(writer='"max_iters": 5', pin="9.0"))
    check(crew(writer='⟨hint/unknown-key:"max_iters"⟩: 5', pin="1.6.1"))


@pytest.mark.parametrize(("pin", "rules"), [("1.15.30", ["byte-order-mark"]), ("1.15.53", [])])
def test_a_byte_order_mark_fails_in_some_releases(project, pin, rules):
    assert project(crew(pin=pin), bom=True).rules("crew.jsonc") == rules


def test_a_suppression_comment(check):
    check(crew(f'{{{TASK_TEXTS}, "agent": "nobody"}} // agent-config-ls: ignore[unknown-agent]'))
    check(crew(writer='\n// agent-config-ls: ignore[unknown-key]\n"max_iters": 5'))
