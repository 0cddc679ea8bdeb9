"""Who is in a crew: the order of its tasks, their agents, and the manager."""

import pytest

from support.crewai import DRAFT, WHOLE_CREW, WRITER, agent_method, blog, crew_method, task_method

CHIEF = WRITER + "chief: {role: Chief, goal: Lead, backstory: Stern.}"
HIERARCHICAL = f"{WHOLE_CREW}, process=Process.hierarchical"


def tasks_with(**keys_by_name):
    lines = [
        f"{name}: {{description: Do., expected_output: A note, agent: writer, {keys}}}"
        for name, keys in keys_by_name.items()
    ]
    return "\n".join(lines)


def test_a_task_needs_an_agent_only_in_a_sequential_process(check):
    tasks = "⟨error/task-without-agent:draft⟩: {description: Write., expected_output: A note}"
    check(blog(tasks=tasks))
    check(blog(tasks="draft: {description: Write., expected_output: A note, ⟨error/unknown-key:agnet⟩: writer}"))
    without_mark = "draft: {description: Write., expected_output: A note}"
    check(blog(crew_method(f'{HIERARCHICAL}, manager_llm="gpt-99"'), tasks=without_mark))
    check(blog(crew_method(f"{WHOLE_CREW}, process=self.process"), tasks=without_mark))


@pytest.mark.parametrize(
    "statement", ["self.draft().agent = self.writer()", "for one in self.tasks: assign(one)", "self.tasks = pick()"]
)
def test_code_that_changes_the_tasks_leaves_them_unchecked(check, statement):
    method = f"@crew\ndef crew(self):\n    {statement}\n    return Crew({WHOLE_CREW})"
    check(blog(method, tasks="draft: {description: Write., expected_output: A note}"))


def test_a_list_of_tasks_decides_the_order(check):
    methods = (task_method("plan"), task_method())
    tasks = tasks_with(plan="", draft="context: [⟨error/context-order:plan⟩]")
    check(blog(*methods, crew_method("agents=self.agents, tasks=[self.draft(), self.plan()]"), tasks=tasks))
    tasks = tasks_with(plan="", draft="context: [⟨warning/context-outside-crew:plan⟩]")
    check(blog(*methods, crew_method("agents=self.agents, tasks=[self.draft()]"), tasks=tasks))


def test_an_undecorated_method_makes_a_new_task_at_each_call(check):
    methods = (
        task_method("plan", decorator=""),
        task_method(arguments=", context=[⟨warning/context-outside-crew:self.plan()⟩]"),
        crew_method("agents=self.agents, tasks=[self.plan(), self.draft()]"),
    )
    check(blog(*methods, tasks=tasks_with(plan="", draft="")))


def test_an_asynchronous_task_waits_for_another_only_past_a_synchronous_one(check):
    methods = [task_method(name) for name in ("one", "two", "three", "four")]
    tasks = tasks_with(
        one="async_execution: true",
        two="async_execution: 'yes', context: [⟨error/context-order:one⟩]",
        three="",
        four="async_execution: true, context: [one, two]",
    )
    check(blog(*methods, tasks=tasks))


def test_a_conditional_task_cannot_be_first(check):
    imports = "from crewai.tasks.conditional_task import ConditionalTask"
    call = '⟨error/task-order:ConditionalTask⟩(config=self.tasks_config["draft"], condition=bool)'
    method = f"@task\ndef draft(self):\n    return {call}"
    check(blog(method, "# Task(", imports=imports))


def test_a_hierarchical_crew_needs_a_manager_with_no_tools(check):
    check(blog(crew_method(f"{WHOLE_CREW}, ⟨error/invalid-manager:process=Process.hierarchical⟩")))
    chief = agent_method("chief", ", tools=⟨error/invalid-manager:[search]⟩", decorator="")
    check(blog(agent_method(), chief, crew_method(f"{HIERARCHICAL}, manager_agent=self.chief()"), agents=CHIEF))


def test_a_manager_may_be_an_agent_method_if_the_agents_are_listed(check):
    arguments = "agents=[self.writer()], tasks=self.tasks, process=Process.hierarchical, manager_agent=self.chief()"
    check(blog(agent_method(), agent_method("chief"), crew_method(arguments), agents=CHIEF))


def test_a_repeated_role_matters_only_with_placeholders(check):
    methods = (agent_method(), agent_method("second"))
    check(blog(*methods, agents=WRITER + "second: {role: Writer, goal: Rest, backstory: Calm.}"))
    check(
        blog(
            *methods,
            agents=WRITER + "second: {role: ⟨warning/duplicate-role:Writer⟩, goal: 'On {topic}', backstory: Calm.}",
        )
    )


def test_each_call_of_an_undecorated_method_repeats_its_role(check):
    methods = (
        agent_method(decorator=""),
        task_method(arguments=", agent=self.writer()"),
        task_method("polish", ", agent=⟨warning/duplicate-role:self.writer()⟩", key="draft"),
    )
    agents = "writer: {role: Writer, goal: 'On {topic}', backstory: Terse.}"
    sample = check(blog(*methods, agents=agents, tasks="draft: {description: Write., expected_output: A note}"))
    with sample.temporary_text(sample.fix("@agent", mark="warning/duplicate-role")):
        assert not sample.rules()


def test_only_a_crew_method_gathers_the_tasks(check):
    sample = check(blog(f"def ⟨error/missing-decorator:crew⟩(self):\n    return Crew({WHOLE_CREW})"))
    assert "    @crew\n    def crew(self):" in sample.fix("@crew", mark="error/missing-decorator")["crew.py"]


def test_a_decorator_that_is_added_is_imported(check):
    methods = (task_method(), task_method("⟨warning/missing-decorator:polish⟩", decorator="", key="polish"))
    text = blog(*methods, tasks=DRAFT + tasks_with(polish=""))
    text = text.replace("output_json, task, tool", "tool").replace("@task", "@project.task")
    sample = check(text.replace("import Agent,", "import project, Agent,"))
    assert "llm, tool, task\n" in sample.fix("@task", mark="warning/missing-decorator")["crew.py"]


def test_a_method_named_crew_hides_the_decorator_below_it(check):
    second = f"@⟨error/missing-decorator:crew⟩\ndef second(self):\n    return Crew({WHOLE_CREW})"
    check(blog(task_method(), crew_method(), second))
