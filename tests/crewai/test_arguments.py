"""The keys and keyword arguments of `Agent`, `Task` and `Crew`, and their values."""

import pytest

from support.crewai import WHOLE_CREW, agent_method, blog, crew_method, task_method

UNKNOWN = "warning/unknown-argument"


@pytest.mark.parametrize(
    ("method", "title", "result"),
    [
        (agent_method(arguments=f', ⟨{UNKNOWN}:model⟩="gpt-99"'), "Change", '"writer"], llm="gpt-99")'),
        (agent_method(arguments=f", ⟨{UNKNOWN}:max_iterations⟩=3"), "Change", '"writer"], max_iter=3)'),
        (agent_method(arguments=f', ⟨{UNKNOWN}:temperature⟩="hot"'), "Remove", '"writer"])'),
        (agent_method(arguments=f", ⟨{UNKNOWN}:temperature⟩=1, cache=False"), "Remove", '"writer"], cache=False)'),
        (task_method(arguments=f", ⟨{UNKNOWN}:output_format⟩=Note"), "output_pydantic", "output_pydantic=Note)"),
        (task_method(arguments=f', ⟨{UNKNOWN}:output_format⟩="markdown"'), "Change", '"draft"], markdown=True)'),
        (crew_method(f"{WHOLE_CREW}, ⟨{UNKNOWN}:Verbose⟩=True"), "Change", "self.tasks, verbose=True)"),
    ],
)
def test_an_argument_that_is_dropped(check, method, title, result):
    sample = check(blog(method))
    assert result in sample.fix(title, mark=UNKNOWN)["crew.py"]


def test_removing_an_argument_takes_its_line(check):
    method = f"""
        @agent
        def writer(self):
            return Agent(
                ⟨{UNKNOWN}:rules⟩=["Be brief."],
                config=self.agents_config["writer"],  # type: ignore[index]
            )
        """
    text = check(blog(method)).fix("Remove", mark=UNKNOWN)["crew.py"]
    assert 'Agent(\n            config=self.agents_config["writer"],  # type: ignore[index]\n' in text


@pytest.mark.parametrize(
    "imports",
    ["from crewai import Agent as Worker", "import crewai\nWorker = None", "from crewai.agent import Agent as Worker"],
)
def test_the_classes_are_found_under_any_import(check, imports):
    constructor = "crewai.Agent" if "None" in imports else "Worker"
    extra = f'def extra(self):\n    return {constructor}(role="R", goal="G", backstory="B", ⟨{UNKNOWN}:model⟩="m")'
    check(blog(agent_method(), extra, imports=imports))


def test_a_class_of_the_project_is_not_crewais(check):
    imports = "from crewai import Agent as Base\n\n\nclass Agent(Base):\n    mood: str"
    text = blog(agent_method(arguments=', mood="calm"'), imports=imports)
    check(text.replace("import Agent, Crew", "import Crew"))


@pytest.mark.parametrize(
    "method",
    [
        crew_method(f"{WHOLE_CREW}, verbose=⟨error/wrong-type:2⟩"),
        crew_method(f"{WHOLE_CREW}, verbose=1"),
        agent_method(arguments=', backstory=⟨error/wrong-type:("Terse.",)⟩'),
        task_method(arguments=', description=⟨error/wrong-type:("Write.", f"In {year}.")⟩'),
        task_method(arguments=', description=("Write." "Be brief.")'),
        crew_method(f"{WHOLE_CREW}, verbose=level"),
        crew_method(f'{WHOLE_CREW}, process=⟨error/invalid-value:"sequental"⟩'),
        agent_method(arguments=', max_iter="3", max_rpm=None, llm=None'),
        agent_method(arguments=', max_iter=⟨error/wrong-type:"few"⟩'),
        agent_method(arguments=", max_iter=⟨error/wrong-type:None⟩"),
        agent_method(arguments=", max_execution_time=⟨error/invalid-value:0⟩"),
        agent_method(arguments=", role=⟨error/wrong-type:7⟩"),
        agent_method(arguments=', tools=[⟨error/wrong-type:"search"⟩]'),
        agent_method(arguments=', ⟨error/invalid-value:id⟩="a"'),
        agent_method(arguments=", ⟨hint/deprecated-key:reasoning⟩=True"),
        task_method(arguments=', agent=⟨error/wrong-type:"writer"⟩'),
        task_method(arguments=', output_file=⟨error/invalid-value:"~/a.md"⟩'),
        task_method(arguments=', output_file=⟨error/invalid-value:"{a-b}.md"⟩'),
        task_method(arguments=', output_file=⟨warning/dropped-value:"/out/a.md"⟩'),
        task_method(arguments=', output_file="/out/{topic}.md"'),
    ],
)
def test_literal_arguments(check, method):
    check(blog(method))


def test_a_value_that_an_argument_beats_is_not_checked(check):
    agents = "writer: {role: Writer, goal: Write, backstory: Terse., ⟨hint/overridden-value:max_iter⟩: few}"
    check(blog(agent_method(arguments=", max_iter=3"), agents=agents))
    agents = "writer: {role: Writer, goal: Write, backstory: Terse., max_iter: ⟨error/wrong-type:few⟩}"
    check(blog(agent_method(arguments=", max_iter=None"), agents=agents))


def test_a_required_key_may_come_from_either_side(check):
    check(blog(agent_method(arguments=", goal=self.goal"), agents="writer: {role: Writer, backstory: Terse.}"))
    check(blog(agent_method(arguments=", **self.more"), agents="writer: {role: Writer}"))
    check(blog(agent_method(arguments=', from_repository="writer"'), agents="writer: {verbose: true}"))
    check(blog(agents="⟨error/missing-key:writer⟩: {role: Writer}"))
    misspelt = agent_method(arguments=', ⟨error/unknown-argument:gaol⟩="Write"')
    check(blog(misspelt, agents="writer: {role: Writer, backstory: Terse.}"))


def test_a_key_that_code_reads_is_not_unknown_but_the_key_of_another_dict_is_no_read(check):
    agents = "writer: {role: Writer, goal: Write, backstory: Terse., engine: a, ⟨warning/unknown-key:model⟩: b}"
    arguments = ', llm=self.agents_config["writer"]["engine"], embedder={"model": small}'
    check(blog(agent_method(arguments=arguments), agents=agents))


@pytest.mark.parametrize(
    "method",
    [
        crew_method("agents=[⟨error/not-called:self.writer⟩], tasks=[⟨error/not-called:self.draft⟩]"),
        crew_method("agents=[⟨error/wrong-type:self.draft()⟩], tasks=self.tasks"),
        crew_method("agents=⟨error/wrong-type:self.writer()⟩, tasks=self.tasks"),
        agent_method(arguments=", tools=[⟨error/not-called:SerperDevTool⟩]"),
        agent_method(arguments=", tools=⟨error/wrong-type:SerperDevTool()⟩"),
        agent_method(arguments=", tools=[SerperDevTool(), ⟨error/wrong-type:plain⟩, self.search]"),
    ],
)
def test_objects_of_the_wrong_kind(check, method):
    imports = "from crewai_tools import SerperDevTool\n\n\ndef plain(text):\n    return text"
    check(blog("@property\ndef search(self):\n    return SerperDevTool()", method, imports=imports))


def test_two_output_models(check):
    arguments = ", output_json=Note, ⟨error/conflicting-keys:output_pydantic⟩=Note"
    check(blog(task_method(arguments=arguments), imports="class Note:\n    pass"))


def test_a_call_outside_the_class_has_its_arguments_checked(check):
    check(blog(imports=f'helper = Agent(role="R", goal="G", backstory="B", ⟨{UNKNOWN}:model⟩="m")'))


def test_a_placeholder_alone_is_a_mapping_to_yaml(check):
    sample = check(blog(agents="writer:\n  role: ⟨error/wrong-type:{topic}⟩\n  goal: Write\n  backstory: Terse."))
    assert 'role: "{topic}"\n' in sample.fix("Change", mark="error/wrong-type")["config/agents.yaml"]


def test_a_folded_value_keeps_its_newline(check):
    task = "draft:\n  description: Write.\n  expected_output: A note\n"
    check(blog(tasks=task + "  agent: writer\n  markdown: ⟨error/wrong-type:>⟩\n    true"))
    check(blog(tasks=task + "  agent: writer\n  output_file: ⟨warning/trailing-newline:>⟩\n    a.md"))
    check(blog(tasks=task + "  agent: >\n⟨error/unknown-agent:    writer⟩"))
