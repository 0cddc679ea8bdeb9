"""The names in a crew's YAML, the subscripts in its Python, and the files that join the two."""

import pytest

from support.crewai import DRAFT, WRITER, agent_method, blog, crew_method, task_method


def draft_with(keys):
    return f"draft: {{description: Write., expected_output: A note, {keys}}}\n"


def writer_with(keys):
    return f"writer: {{role: Writer, goal: Write, backstory: Terse., {keys}}}\n"


@pytest.mark.parametrize(
    "keys",
    [
        "agent: ⟨error/unknown-agent:writr⟩",
        "agent: ⟨error/wrong-type:[writer]⟩",
        "agent: ⟨error/wrong-type:7⟩",
        "agent: ⟨error/wrong-type:false⟩",
        "agent: ⟨error/wrong-type:{}⟩",
        "agent: ⟨error/wrong-type:''⟩",
        "agent: writer, context: [⟨error/unknown-task:plan⟩]",
        "agent: writer, context: [⟨error/context-order:draft⟩]",
        "agent: writer, context: [⟨error/wrong-type:1⟩]",
        "agent: writer, context: []",
        "agent: writer, context: null",
        "agent: writer, tools: [⟨error/unknown-tool:search⟩]",
        "agent: writer, tools: [⟨error/wrong-type:1⟩]",
        "agent: writer, callbacks: [⟨error/unknown-method:log⟩]",
        "agent: writer, callback: ⟨error/wrong-type:log⟩",
        "agent: writer, output_json: ⟨error/unknown-method:Note⟩",
    ],
)
def test_names_in_a_task(check, keys):
    check(blog(tasks=draft_with(keys)))


def test_a_lone_name_in_place_of_a_list(check):
    tasks = (
        DRAFT
        + "polish: {description: Polish., expected_output: A note, agent: writer, context: ⟨error/wrong-type:draft⟩}"
    )
    sample = check(blog(task_method(), task_method("polish"), tasks=tasks))
    assert "letter by letter" in sample.message()


def test_names_are_looked_up_in_an_entry_that_nothing_reads(check):
    tasks = (
        DRAFT + "⟨hint/unused-entry:later⟩: {agent: ⟨error/unknown-agent:nobody⟩, markdown: ⟨hint/wrong-type:often⟩}"
    )
    check(blog(tasks=tasks))


def test_a_task_under_a_name_that_is_found_and_lost(check):
    log = "@callback\ndef log(self):\n    return print"
    check(blog(log, tasks=draft_with("agent: writer, ⟨warning/dropped-value:callbacks⟩: [log]")))
    check(blog(log, tasks=draft_with("agent: writer, guardrail: ⟨warning/dropped-value:log⟩")))


def test_a_callback_must_return_the_function(check):
    method = "@callback\ndef ⟨error/unusable-method:log⟩(self, step):\n    print(step)"
    check(blog(method, agents=writer_with("step_callback: log")))


@pytest.mark.parametrize(
    "model",
    [
        "gpt-99",
        "groq/some-model",
        '"⟨warning/unexpanded-variable:${MODEL}⟩"',
        '"a/⟨warning/unexpanded-variable:{model}⟩"',
    ],
)
def test_a_model_name_is_never_an_error(check, model):
    check(blog(agents=writer_with(f"llm: {model}")))


def test_a_model_method_needs_its_decorator(check):
    check(blog("def small(self):\n    return None", agents=writer_with("llm: ⟨warning/missing-decorator:small⟩")))


def test_the_tool_decorator_of_crewai_tools_does_not_count(check):
    method = '@as_tool("Search")\ndef search(self):\n    return None'
    imports = "from crewai.tools import tool as as_tool"
    check(blog(method, imports=imports, agents=writer_with("tools: [⟨error/unknown-tool:search⟩]")))


@pytest.mark.parametrize(
    ("member", "imports"),
    [
        ("@staffed\ndef editor(self):\n    return None", "def staffed(method):\n    return agent(method)"),
        ("editor = make_editor()", ""),
        ("def __getattr__(self, name):\n    return None", ""),
        ("def __init__(self):\n    self.editor = None", ""),
    ],
)
def test_a_method_that_code_may_add_is_not_reported(check, member, imports):
    check(blog(member, imports=imports, tasks=draft_with("agent: editor")))


def test_a_base_class_from_outside_the_project_may_have_any_method(check):
    text = blog(imports="from staffing import Staff", tasks=draft_with("agent: editor"))
    check(text.replace("class Blog:", "class Blog(Staff):"))


def test_a_context_may_be_lower_in_the_file_if_arguments_replace_its_names(check):
    tasks = (
        draft_with("agent: writer, context: [plan]")
        + "plan: {description: Plan., expected_output: A list, agent: writer}"
    )
    check(blog(task_method("plan", ", agent=self.writer()"), task_method(), tasks=tasks))


def test_a_lower_entry_that_is_built_through_a_context_argument(check):
    tasks = """
        plan: {description: Plan., expected_output: A list}
        draft: {description: Write., expected_output: A note, agent: writer, context: [⟨error/context-order:plan⟩]}
        gather: {description: Gather., expected_output: Quotes, agent: writer}
        """
    plan = task_method("plan", ", agent=self.writer(), context=[self.gather()]")
    check(blog(task_method("gather"), plan, task_method(), tasks=tasks))


def test_an_alias_of_an_entry_shares_it_and_a_merge_does_not(check):
    anchored = "draft: &draft {description: Write., expected_output: A note, agent: writer}\n"
    methods = (task_method(), task_method("again"))
    check(blog(*methods, tasks=anchored + "again: ⟨error/shared-entry:*draft⟩"))
    check(blog(*methods, tasks=anchored + "again: {<<: *draft}"))


def test_an_entry_that_merges_itself_is_still_checked(check):
    check(
        blog(agents="writer: &writer\n  role: Writer\n  <<: *writer\n  goal: Write\n  backstory: ⟨error/wrong-type:1⟩")
    )


@pytest.mark.parametrize("entry", ["version: ⟨error/wrong-type:1⟩", "⟨error/wrong-type:editor⟩:"])
def test_every_top_level_value_must_be_a_mapping(check, entry):
    check(blog(agents=WRITER + entry))


def test_an_empty_file_gets_one_error_and_a_fix_that_fills_it(check):
    sample = check(blog(agents="⟨error/wrong-type:# To do.⟩"))
    (text,) = sample.fix("Create the entries", mark="error/wrong-type").values()
    assert text == "# To do.\nwriter:\n  role: Writer\n  goal: Fill this in.\n  backstory: Fill this in.\n"


@pytest.mark.parametrize(
    "path",
    [
        '⟨error/missing-config-file:"config/agent.yaml"⟩',
        '⟨error/missing-config-file:"config/staff.yaml"⟩',
        '⟨error/missing-config-file:Path(__file__).parent / "config/agents.yaml"⟩',
        "⟨error/missing-config-file:None⟩",
        'str(Path(__file__).parent / "config/agents.yaml")',
        '"/srv/blog/agents.yaml"',
        '"./config/../config/agents.yaml"',
    ],
)
def test_paths(check, path):
    check(blog(f"agents_config = {path}", imports="from pathlib import Path"))


def test_a_path_after_a_colon_is_only_an_annotation(check):
    sample = check(blog('agents_config: ⟨warning/dropped-value:"staff.yaml"⟩', 'tasks_config: "config/tasks.yaml"'))
    assert 'agents_config = "staff.yaml"' in sample.fix("Change", mark="warning/dropped-value")["crew.py"]


def test_a_file_of_any_name_and_content_is_found_beside_its_class(check):
    check(blog('agents_config = "staff.yml"', other_files="-- staff.yml --\n⟨error/wrong-type:- writer⟩"))


def test_a_crew_that_git_ignores_is_checked_when_it_is_asked_about(project):
    text = blog(tasks=draft_with("agent: nobody")).replace("\n-- ", "\n-- drafts/").replace("-- ", "-- drafts/", 1)
    sample = project(text + "-- .gitignore --\ndrafts/\n")
    assert (sample.rules(), sample.rules("drafts/config/tasks.yaml")) == ([], ["unknown-agent"])


def test_a_missing_file_that_nothing_reads_is_a_hint(check):
    writer = '@agent\ndef writer(self):\n    return Agent(role="Writer", goal="Write", backstory="Terse.")'
    check(blog('agents_config = ⟨hint/missing-config-file:"none.yaml"⟩', writer))


@pytest.mark.parametrize(
    "body",
    [
        'return Agent(config=self.agents_config["⟨error/unknown-entry:writr⟩"])',
        'return Agent(config=self.agents_config.get("⟨error/unknown-entry:writr⟩"))',
        'return Agent(config=self.agents_config.get("spare", {}), role="R", goal="G", backstory="B")',
        'entries = self.agents_config; return Agent(config=entries["⟨error/unknown-entry:writr⟩"])',
        'return Agent(config=self.tasks_config["⟨error/unknown-entry:writer⟩"])',
        'return Agent(config=self.tasks_config["⟨error/unknown-entry:draft⟩"])',
        'entry = self.agents_config["writer"]; return Agent(config=entry, llm=entry["⟨error/unknown-entry:rol⟩"])',
        'key = "⟨error/unknown-entry:writr⟩"; return Agent(config=self.agents_config[key])',
        'return Agent(⟨error/unknown-argument:self.agents_config["writer"]⟩)',
        'return Agent(config=self.agents_config["x" if "x" in self.agents_config else "writer"])',
        'return Agent(config=self.agents_config["x"] if "x" in self.agents_config else self.agents_config["writer"])',
        'self.agents_config["x"] = {}; return Agent(config=self.agents_config["x"])',
        'return Agent(**self.agents_config["writer"], ⟨error/conflicting-keys:goal⟩="Rest")',
    ],
)
def test_subscripts(check, body):
    check(blog(f"@agent\ndef writer(self):\n    {body}"))


def test_a_subscript_in_a_method_that_never_runs_is_a_hint(check):
    check(blog(agent_method(), agent_method("spare", decorator="", key="⟨hint/unknown-entry:spare⟩")))


def test_init_runs_before_the_files_are_loaded(check):
    check(blog('def __init__(self):\n    self.first = self.agents_config["⟨error/unknown-entry:writer⟩"]'))
    check(blog("def __init__(self):\n    self.first = ⟨error/unknown-entry:self.writer()⟩"))
    check(blog("def __init__(self):\n    self.first = lambda: self.writer()"))
    by_hand = 'def __init__(self):\n    self.agents_config = load()\n    self.first = self.agents_config["other"]'
    check(blog(by_hand))


def test_a_subclass_reads_the_files_beside_its_own(check):
    other_files = """
        -- weekly/crew.py --
        from crewai import Crew, Task
        from crewai.project import crew, task

        from staff import Staff


        class Weekly(Staff):
            @task
            def digest(self):
                return Task(config=self.tasks_config["digest"])

            @crew
            def crew(self):
                return Crew(agents=self.agents, tasks=self.tasks)
        -- weekly/config/tasks.yaml --
        digest: {description: Sum up., expected_output: A note, agent: ⟨error/unknown-agent:clerc⟩}
        -- staff.py --
        from crewai import Agent
        from crewai.project import CrewBase, agent


        @CrewBase
        class Staff:
            @agent
            def clerk(self):
                return Agent(role="Clerk", goal="File", backstory="Tidy.")
        """
    check(blog(crew_method(), other_files=other_files))
