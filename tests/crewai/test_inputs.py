"""Placeholders, and the inputs that kickoffs and hooks have for them."""

import pytest

from support.crewai import WRITER, agent_method, blog, crew_method, task_method

MISSING = "error/missing-input"


def about(placeholder):
    return f"draft: {{description: 'Write about {placeholder}.', expected_output: A note, agent: writer}}"


@pytest.mark.parametrize(
    "main",
    [
        'Blog().crew().kickoff({"year": 1})',
        "Blog().crew().kickoff(inputs=dict(year=1))",
        'blog = Blog()\ncrew = blog.crew()\ninputs = {"year": 1}\ncrew.kickoff(inputs=inputs)',
        'inputs = {}\ninputs["year"] = 1\nprint(inputs["year"], f"{inputs}")\nBlog().crew().kickoff(inputs=inputs)',
        'def run(given):\n    Blog().crew().kickoff(inputs=given)\n\n\nrun({"year": 1})',
        'crew = Blog()\ncrew = crew.crew()\ncrew.kickoff(inputs={"year": 1})',
        'async def run():\n    await Blog().crew().kickoff_async(inputs={"year": 1})',
        'Blog().crew().kickoff_for_each(inputs=[{"year": year} for year in (1, 2)])',
        'def make():\n    return Blog().crew()\n\n\nmake().kickoff(inputs={"year": 1})',
        'import crew as module\n\nmodule.Blog().crew().kickoff(inputs={"year": 1})',
        """
        class Flow:
            def __init__(self):
                self.blog = Blog().crew()

            def run(self):
                self.blog.kickoff(inputs={"year": 1})
        """,
    ],
)
def test_a_kickoff_is_followed_to_its_class(check, main):
    check(blog(tasks=about(f"{{⟨{MISSING}:topic⟩}}"), main=main))


def test_a_kickoff_is_followed_through_a_function_of_another_file(check):
    other_files = '-- app.py --\nfrom main import make\n\nmake().kickoff(inputs={"year": 1})'
    main = "def make():\n    return Blog().crew()"
    check(blog(tasks=about(f"{{⟨{MISSING}:topic⟩}}"), main=main, other_files=other_files))


@pytest.mark.parametrize(
    "main",
    [
        'Blog().crew().kickoff(inputs={"year": 1, **more})',
        'Blog().crew().kickoff(inputs={"year": 1, name: 2})',
        "Blog().crew().kickoff(**options)",
        "def run(inputs):\n    Blog().crew().kickoff(inputs=inputs)",
        'def run(given):\n    given.update(more)\n    Blog().crew().kickoff(inputs=given)\n\n\nrun({"year": 1})',
        'inputs = {"year": 1}\nfill([inputs])\nBlog().crew().kickoff(inputs=inputs)',
        'inputs = {"year": 1}\nfill(inputs)\nBlog().crew().kickoff(inputs=inputs)',
        'inputs = {"year": 1}\ninputs[name] = 2\nBlog().crew().kickoff(inputs=inputs)',
        'inputs = {"year": 1}\ninputs |= more\nBlog().crew().kickoff(inputs=inputs)',
        'inputs = {"year": 1}\nif more:\n    inputs = more\nBlog().crew().kickoff(inputs=inputs)',
        'runs = [{"year": 1}]\nruns[0].update(more)\nBlog().crew().kickoff_for_each(inputs=runs)',
        'crew = Blog().crew()\ncrew.tasks.pop()\ncrew.kickoff(inputs={"year": 1})',
        'crew = Blog().crew()\ncrew.tasks[0].description = "Rest."\ncrew.kickoff(inputs={"year": 1})',
        'other.kickoff(inputs={"year": 1})',
    ],
)
def test_inputs_that_only_running_would_tell_are_not_reported(check, main):
    check(blog(tasks=about("{topic}"), main=main))


def test_a_kickoff_that_lacks_what_another_gives(check):
    main = f"""
        def run():
            Blog().crew().kickoff(inputs={{"topic": "tides"}})


        def again():
            Blog().crew().kickoff(inputs=⟨{MISSING}:{{"topik": "tides"}}⟩)


        def train():
            Blog().crew().train(n_iterations=1, filename="a", inputs=⟨hint/missing-input:{{"year": 1}}⟩)
        """
    check(blog(tasks=about("{topic}"), main=main))


def test_a_placeholder_in_python(check):
    description = f', description=("Write "  # First.\n        "about {{⟨{MISSING}:topics⟩}}.")'
    check(blog(task_method(arguments=description), main='Blog().crew().kickoff(inputs={"topic": 1})'))


def test_a_text_that_code_passes_on_is_filled_in_and_one_that_it_formats_is_not(check):
    method = """
        @task
        def draft(self):
            entry = self.tasks_config["draft"]
            text = entry["description"].format(early=1)
            return Task(description=text, expected_output=entry["expected_output"], agent=self.writer())
        """
    tasks = f"draft: {{description: 'On {{early}}', expected_output: 'On {{⟨{MISSING}:late⟩}}'}}"
    check(blog(method, tasks=tasks, main='Blog().crew().kickoff(inputs={"year": 1})'))


def test_a_second_crew_of_the_class_may_reuse_agents_that_are_filled_in(check):
    again = "def again(self):\n    Crew(agents=[self.writer()], tasks=[self.draft()]).kickoff()"
    main = 'Blog().crew().kickoff(inputs={"topic": 1})'
    check(blog(task_method(), again, crew_method(), tasks=about("{topic}"), main=main))


def test_the_managers_text_is_never_filled_in(check):
    agents = WRITER + "chief: {role: 'Chief of {desk}', goal: Lead, backstory: Stern.}"
    arguments = "agents=self.agents, tasks=self.tasks, process=Process.hierarchical, manager_agent=self.chief()"
    methods = (agent_method(), agent_method("chief", decorator=""), crew_method(arguments))
    check(blog(*methods, agents=agents, main='Blog().crew().kickoff(inputs={"year": 1})'))


@pytest.mark.parametrize(
    ("body", "placeholder"),
    [
        ('inputs["topic"] = 1; return inputs', "{topic}"),
        ('inputs.setdefault("topic", 1); return inputs', "{topic}"),
        ("inputs.update(load()); return inputs", "{topic}"),
        ('return {**inputs, "day": 1}', "{topic}"),
        ('inputs["day"] = 1; return inputs', f"{{⟨{MISSING}:topic⟩}}"),
        ('return {"day": 1}', f"{{⟨{MISSING}:year⟩}}"),
    ],
)
def test_a_hook_adds_to_the_inputs_or_replaces_them(check, body, placeholder):
    hook = f"@before_kickoff\ndef prepare(self, inputs):\n    {body}"
    check(blog(hook, tasks=about(placeholder), main='Blog().crew().kickoff(inputs={"year": 1})'))


def test_a_hook_without_return_loses_the_inputs(check):
    hook = '@before_kickoff\ndef ⟨warning/no-inputs:prepare⟩(self, given):\n    given["day"] = 1'
    sample = check(blog(hook, tasks=about("{year}"), main='Blog().crew().kickoff(inputs={"year": 1})'))
    assert '        given["day"] = 1\n        return given\n' in sample.fix("return", "warning/no-inputs")["crew.py"]


@pytest.mark.parametrize("value", ["(1, 2)", "{1, 2}", "datetime.now()", "b'a'"])
def test_a_value_of_another_type_raises_even_if_it_is_not_used(check, value):
    main = f'from datetime import datetime\n\nBlog().crew().kickoff(inputs={{"day": ⟨error/wrong-type:{value}⟩}})'
    check(blog(main=main))
    check(blog(main=main.replace("⟨", '[{"at": ⟨').replace("⟩", "⟩}]")))


def test_a_kickoff_through_a_method_that_is_not_there(check):
    check(blog(main="Blog().⟨error/missing-crew-method:krew⟩().kickoff()"))
